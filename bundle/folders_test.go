package bundle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
)

const webhookTask = "# Retry a webhook\nStatus: todo\n\n## Acceptance Criteria\n- [ ] A webhook gets a retry with backoff and jitter.\n"

// otherFiles gives a project enough pieces for a word to be rare.
func otherFiles(folder string, count int) (archive string) {
	for i := range count {
		archive += fmt.Sprintf("-- %s/note%d.md --\n# Colours %d\nThey are green.\n", folder, i, i)
	}
	return archive
}

func TestASpecificationInTheTasksFolderIsText(t *testing.T) {
	const design = "# Design\n## Delivery\nEach webhook retry MUST wait for its backoff, with jitter: the rule.\n"
	for name, archive := range map[string]string{
		"in a crowd": "-- work/hooks/4_task.md --\n" + webhookTask + "-- work/hooks/techspec.md --\n" + design + otherFiles("work/hooks", 30),
		"just above": "-- docs/projects/hooks/tasks/4_task.md --\n" + webhookTask + "-- docs/projects/hooks/notes.md --\n" + design,
	} {
		t.Run(name, func(t *testing.T) {
			p := load(t, archive+otherFiles("elsewhere", 10))
			p.expect(&bundle.Bundle{Text: textOf(p.bundle(strings.Fields(archive)[1], bundle.Options{}))}, "the rule")
		})
	}
}

func TestAShardIsGivenInPlaceOfItsStaleChapter(t *testing.T) {
	const rule = "Each webhook retry MUST wait for its backoff, with jitter, at most %s times.\n"
	p := load(t, "-- docs/stories/US-1.md --\n"+webhookTask+
		"-- docs/architecture.md --\n# Architecture\n## Delivery\n"+fmt.Sprintf(rule, "three")+
		"-- docs/architecture/delivery.md --\n# Delivery\n"+fmt.Sprintf(rule, "seven")+otherFiles("elsewhere", 10))
	built := p.bundle("US-1", bundle.Options{})
	p.expect(built, "!!three times")
	p.expect(&bundle.Bundle{Text: textOf(built)}, "seven times")
}

func TestASpecificationThatWasWrittenFromAStoryIsText(t *testing.T) {
	p := load(t, "-- backlog/US-2-retry.md --\n"+webhookTask+"-- specifications/US-9-retry-spec.md --\n"+
		"# Specification: Retry\n**Source:** backlog/US-2-retry.md\n## Delivery\nEach webhook retry MUST wait for its backoff: the rule.\n"+
		otherFiles("elsewhere", 10))
	p.expect(&bundle.Bundle{Text: textOf(p.bundle("US-2", bundle.Options{}))}, "the rule")
}

func TestTheHeadingsOverATaskStandInItsHeader(t *testing.T) {
	p := load(t, "-- tasks.md --\n# Plan\n## Tasks\n### Phase 2: Delivery\n- [ ] T001 Retry a webhook\n")
	p.expect(p.bundle("tasks.md#T001", bundle.Options{}), `· under "Phase 2: Delivery"`, "!### Phase")
}

func TestAFileThatIsOnlyATreeIsInTheMap(t *testing.T) {
	tree := "```\n" + strings.Repeat("├── handlers/webhook_delivery.go\n", 30) + "```\n"
	p := load(t, "-- BE-1.md --\n---\ndepends_on: [tree.md]\n---\n# BE-1: Retry\n-- tree.md --\n# Source tree\n\n## Folders\n"+tree)
	if built := p.bundle("BE-1", bundle.Options{}); len(built.Nodes) != 1 || len(built.Map) != 1 {
		t.Error(built.Text)
	}
}

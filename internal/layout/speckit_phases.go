package layout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
)

var (
	storyPhase    = regexp.MustCompile(`(?i)\buser stor(?:y|ies) \d|\bUS-?\d`)
	blockingPhase = regexp.MustCompile(`(?i)(?:^|[^\w-])(?:blocking|blocks\b|must complete before)`)
	groundPhase   = regexp.MustCompile(`(?i)^(?:phase [\w.]+\W+)?(?:setup|foundation(?:al)?)\b`)
	freePhase     = regexp.MustCompile(`(?i)optional|parallel|non-?blocking|not blocking`)
	lastPhase     = regexp.MustCompile(`(?i)\bpolish(?:$|\s*[^\w\s]| and\b)|\bfinal phase\b|\bcross-cutting\b`)
	// blockingNote matches what a phase says of itself above its tasks.
	blockingNote = regexp.MustCompile(`(?i)\bblocks all\b|\bcan (?:begin|start) until this\b|\bthis phase must be completed? before`)
	// phaseHeading matches "Phase 3", "User Story 2" and "US2".
	phaseHeading = regexp.MustCompile(`(?i)\b(?:(phase) |user story |US-?)(\d+(?:\.\d+)?[a-z]?)\b`)
	// statedOrder matches "- **User Story 3 (P2)**: Depends on US2", without the remark that may follow.
	statedOrder = regexp.MustCompile(`(?im)^\s*[-*] \*\*([^*\n]+)\*\*:? *(?:depends on|can start after|requires) ` +
		`((?:[^;,.\n(—–-]|\.\d|, (?:and )?(?:US|User|Phase)|\([^)\n]{1,8}\))*)`)
)

// specKitPhases reads the order of spec-kit's template. Setup and the foundation block all that follows, the stories then run
// side by side, and polish waits for them all. A line under "Dependencies" may put one story after another.
func specKitPhases(document *graph.Document, _ Finder) []Stage {
	phases := phasesOf(document.Root())
	firstStory := slices.IndexFunc(phases, isStoryPhase)
	stages := make([]Stage, len(phases))
	var blocking, since []int // the latest blocking phase, and the others after it
	for i, phase := range phases {
		tasks := tasksIn(phase)
		stages[i] = Stage{Name: phase.Title, Tasks: tasks, Required: tasks, After: slices.Clone(blocking)}
		isFree := freePhase.MatchString(phase.Title)
		opening := document.Text[phase.Span.Start:tasks[0].Span.Start]
		switch {
		case isStoryPhase(phase):
		case blockingPhase.MatchString(phase.Title), blockingNote.MatchString(opening),
			!isFree && (i < firstStory || groundPhase.MatchString(phase.Title)):
			blocking = []int{i}
			continue
		case isFree:
			continue
		case lastPhase.MatchString(phase.Title):
			stages[i].After = append(stages[i].After, since...)
			since = nil
		}
		since = append(since, i)
	}
	addStatedOrder(document, stages)
	return statedTaskOrder(document, stages)
}

// phasesOf returns the outermost sections among which a list's tasks are divided.
func phasesOf(node *graph.Node) []*graph.Node {
	sections := lists.Filter(node.Children, func(n *graph.Node) bool { return !n.Kind.IsWork() && len(tasksIn(n)) > 0 })
	if len(sections) == 1 {
		return phasesOf(sections[0])
	}
	return sections
}

// isStoryPhase reports whether a phase serves a story, by its title or, in any language, by the tags of all its tasks.
func isStoryPhase(phase *graph.Node) bool {
	if groundPhase.MatchString(phase.Title) {
		return false
	}
	isUntagged := func(task *graph.Node) bool { return !strings.Contains(TitleTags(task.Title), "[US") }
	return storyPhase.MatchString(phase.Title) || !slices.ContainsFunc(tasksIn(phase), isUntagged)
}

func addStatedOrder(document *graph.Document, stages []Stage) {
	byName := map[string]int{}
	for i, stage := range slices.Backward(stages) {
		for _, key := range phaseKeys(stage.Name) {
			byName[key] = i
		}
	}
	for _, line := range statedOrder.FindAllStringSubmatch(document.Text, -1) {
		for _, later := range phaseKeys(line[1]) {
			for _, earlier := range phaseKeys(line[2]) {
				if before, known := byName[earlier]; known && before < byName[later] {
					stages[byName[later]].After = append(stages[byName[later]].After, before)
				}
			}
		}
	}
}

// phaseKeys returns a key for each phase or story that a text names.
func phaseKeys(text string) []string {
	matches := phaseHeading.FindAllStringSubmatch(text, -1)
	return lists.Map(matches, func(match []string) string { return name.ID(match[1] + match[2]) })
}

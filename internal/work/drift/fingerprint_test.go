package drift_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/parse"
)

const project = `
-- tasks/BE-01.md --
---
id: BE-01
status: in-progress
parent: US-01
depends_on: [BE-02]
spec: ../spec.md
---
# BE-01: Sign in

Follows the [lockout rule](../spec.md#lockout) and ADR-01.
-- tasks/BE-02.md --
# BE-02: Hash passwords

**Status:** todo
**Owner:** platform

Use a slow hash, as [the guide](../guide.md) says.

## Acceptance Criteria

- [ ] **AC-1**: Hashing takes 100 ms.
-- tasks/BE-03.md --
---
id: BE-03
parent: US-01
---
# BE-03: Sign out
-- stories/US-01.md --
---
id: US-01
status: todo
---
# US-01: Members sign in

Members use a password.

## Tasks

- BE-02: todo
- [Sign out](../tasks/BE-03.md)

## Notes

None yet.
-- decisions/ADR-01.md --
# ADR-01: Cookies

Status: accepted

Sessions are cookies.
-- guide.md --
# Guide

Be careful.
-- spec.md --
# Accounts

## Lockout

Five failures lock
the account.

## Avatars

Avatars are round.
`

// edited returns the graph of an archive after some replacements, each of which must apply.
func edited(t *testing.T, archive string, replacements ...string) *graph.Graph {
	t.Helper()
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(archive, replacements[i]) {
			t.Fatalf("the project does not hold %q", replacements[i])
		}
		archive = strings.ReplaceAll(archive, replacements[i], replacements[i+1])
	}
	g, err := parse.Load(testproject.Write(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func node(t *testing.T, g *graph.Graph, target string) *graph.Node {
	t.Helper()
	found, err := g.Resolve(target)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestSince(t *testing.T) {
	g := edited(t, project)
	fingerprint := drift.NewIndex(g).Of(node(t, g, "BE-01")).Fingerprint()
	if !regexp.MustCompile(`^v1([a-z2-7]{8}){4}$`).MatchString(fingerprint) {
		t.Fatalf("want four marks, got %s", fingerprint)
	}
	for name, c := range map[string]struct {
		edit []string
		want string
	}{
		"a cited section":       {[]string{"Five failures", "Three failures"}, "spec.md#lockout changed"},
		"the story":             {[]string{"use a password", "use a passkey"}, "US-01 changed"},
		"a criterion upstream":  {[]string{"100 ms", "200 ms"}, "BE-02 changed"},
		"two nodes":             {[]string{"100 ms", "200 ms", "are cookies", "are tokens"}, "BE-02 and ADR-01 changed"},
		"a removed dependency":  {[]string{"BE-02.md --\n# BE-02", "other.txt --\n# ", "- BE-02: todo\n", ""}, "BE-02 is gone"},
		"renamed and reworded":  {[]string{"Lockout", "Locking", "#lockout", "#locking"}, "spec.md#locking changed"},
		"a decision superseded": {[]string{"-- guide.md", "-- decisions/ADR-02.md --\n# ADR-02: Tokens\n\nSupersedes: ADR-01\n-- guide.md"}, "ADR-01 changed"},

		"an unrelated section":     {edit: []string{"are round", "are square"}},
		"a section above":          {edit: []string{"# Accounts\n", "# Accounts\n\n## Goals\n\nMany.\n"}},
		"a sibling":                {edit: []string{"# BE-03: Sign out", "# BE-03: Leave"}},
		"a new task in the story":  {edit: []string{"- BE-02: todo\n", "- BE-02: done\n- BE-01: started\n"}},
		"a child's link":           {edit: []string{"- [Sign out](../tasks/BE-03.md)\n", ""}},
		"status in front matter":   {edit: []string{"status: todo", "status: done\nupdated: 2026-01-02"}},
		"status in the body":       {edit: []string{"**Status:** todo", "**Status:** Done (2026-01-02)"}},
		"an owner":                 {edit: []string{"platform", "identity"}},
		"a ticked box":             {edit: []string{"- [ ]", "- [x]"}},
		"a note":                   {edit: []string{"None yet.", "Began on Monday."}},
		"new records":              {edit: []string{"100 ms.\n", "100 ms. <!-- pass -->\n\n## History\n\n- done\n\n## Handover\n\nSalted.\n"}},
		"wrapping":                 {edit: []string{"lock\nthe", "lock the"}},
		"line endings":             {edit: []string{"lock\nthe account.\n", "lock\r\nthe account.\r\n", "# Accounts", "\uFEFF# Accounts"}},
		"the item itself":          {edit: []string{"# BE-01: Sign in", "# BE-01: Log in"}},
		"a moved file":             {edit: []string{"spec.md", "accounts.md"}},
		"a renamed ID":             {edit: []string{"US-01", "US-09"}},
		"one more dependency":      {edit: []string{"[BE-02]", "[BE-02, BE-03]"}},
		"what a dependency cites":  {edit: []string{"Be careful", "Be bold"}},
		"a link fixed upstream":    {edit: []string{"(../guide.md)", "(/guide.md)"}},
		"a front matter reference": {edit: []string{"spec: ../spec.md\n", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			g := edited(t, project, c.edit...)
			if got := drift.Describe(drift.NewIndex(g).Of(node(t, g, "BE-01")).Since(fingerprint)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestInACodeBlockEveryLineAndItsDepthCount(t *testing.T) {
	const configured = "-- BE-01.md --\nDepends on: spec.md\n-- spec.md --\n# Spec\n\n```yaml\nowner: root\nlimits:\n  rate: 5\nburst: 9\nhosts:\n- a\n```\n"
	before := edited(t, configured)
	fingerprint := drift.NewIndex(before).Of(node(t, before, "BE-01")).Fingerprint()
	for _, c := range []struct {
		old, text string
		drifts    bool
	}{
		{"burst", "  burst", true},
		{"owner: root", "owner: nobody", true},
		{"- a", "a", true},
		{"  rate", "    rate", false},
		{"- a", "  - a", false},
		{"burst", "\nburst", false},
	} {
		after := edited(t, configured, c.old, c.text)
		changes, differences := drift.NewIndex(after).Of(node(t, after, "BE-01")).Since(fingerprint), drift.Compare(before, after)
		if (len(changes) > 0) != c.drifts || (len(differences) > 0) != c.drifts {
			t.Errorf("%q to %q gives %v and %v", c.old, c.text, changes, differences)
		}
	}
}

func TestAFileCitedWholeCountsWhole(t *testing.T) {
	whole := strings.Replace(project, "the [lockout rule](../spec.md#lockout) and ", "", 1)
	before, after := edited(t, whole), edited(t, whole, "are round", "are square")
	fingerprint := drift.NewIndex(before).Of(node(t, before, "BE-01")).Fingerprint()
	if got := drift.Describe(drift.NewIndex(after).Of(node(t, after, "BE-01")).Since(fingerprint)); got != "spec.md changed" {
		t.Errorf("got %q", got)
	}
}

func TestFilesNamedForAWholeListAreNoDriftForATaskWithAStory(t *testing.T) {
	const feature = `
-- specs/001-a/tasks.md --
# Tasks

**Prerequisites**: plan.md, spec.md

- [ ] T001 [US1] Build it
-- specs/001-a/plan.md --
Use Go.
-- specs/001-a/spec.md --
# Spec

### User Story 1 - Save

It saves.
`
	before, after := edited(t, feature), edited(t, feature, "Use Go", "Use C", "It saves", "It syncs")
	fingerprint := drift.NewIndex(before).Of(node(t, before, "T001")).Fingerprint()
	if got := drift.Describe(drift.NewIndex(after).Of(node(t, after, "T001")).Since(fingerprint)); got != "specs/001-a/spec.md#US1 changed" {
		t.Errorf("got %q", got)
	}
}

func TestAnUnreadableFingerprintGivesNoChanges(t *testing.T) {
	g := edited(t, project)
	for _, fingerprint := range []string{"", "v1", "v1abc", "v2aaaaaaaa"} {
		if got := drift.NewIndex(g).Of(node(t, g, "BE-01")).Since(fingerprint); got != nil {
			t.Errorf("%q gave %v", fingerprint, got)
		}
	}
}

package work

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func load(t *testing.T, archive string) (*Model, func(string) *graph.Node) {
	t.Helper()
	dir := testproject.Write(t, archive)
	g, err := parse.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return New(g, os.DirFS(dir)), func(target string) *graph.Node {
		node, err := g.Resolve(target)
		if err != nil {
			t.Fatal(err)
		}
		return node
	}
}

func ids(nodes []*graph.Node) string {
	var names []string
	for _, node := range nodes {
		names = append(names, node.ID())
	}
	return strings.Join(names, " ")
}

func TestOnlyWorkHoldsUpWork(t *testing.T) {
	m, node := load(t, `
-- docs/spec.md --
# Spec
-- docs/US-01.md --
---
status: todo
---
-- docs/BE-01.md --
---
status: todo
depends_on: [US-01, docs/spec.md, BE-2, BE-3, BE-4, BE-100, BE-99]
---
-- docs/BE-2.md --
---
status: done
---
-- docs/BE-3.md --
# BE-3: No status

**Parent:** be-002
-- docs/BE-4.md --
---
status: cancelled
---
-- docs/BE-99.md --
---
status: pondering
parent: US-01
depends_on: [BE-100]
---
-- docs/BE-100.md --
---
status: review
parent: US-01
---
`)
	for got, want := range map[string]string{
		ids(m.Unfinished(node("BE-01"))): "BE-4 BE-100 BE-99",
		ids(m.Ancestors(node("BE-01"))):  "US-01",
		ids(m.Children(node("US-01"))):   "BE-100 BE-99 BE-01",
		ids(m.Children(node("BE-2"))):    "BE-3",
		ids(m.Items()):                   "BE-01 BE-2 BE-3 BE-4 BE-99 BE-100 US-01",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCriteriaAreReadInEveryStyle(t *testing.T) {
	m, node := load(t, `
-- US-01.md --
# US-01: A

## Acceptance Criteria

- [x] **AC-1** (should, executable: `+"``echo `a`, (b)``"+`): Wrapped
  text.
- [ ] #2 (see below) Plain.
- [x] AC-3: (founder-confirm) Looks right.

### AC4: (should) A heading

- Given a thing

### AC #5: (founder_confirm) A spaced ID

## History

- 2026-01-02T03:04:05Z **blocked** AC-2 by `+"`a`"+` (agent, mcp)
- 2026-01-02T03:04:05Z **pass** AC4 by `+"`a`"+` (agent, mcp) <!-- wording:00000000 -->
`)
	var got []string
	for _, c := range m.Criteria(node("US-01")) {
		got = append(got, c.ID+" "+string(c.Status)+" "+c.Full())
	}
	want := []string{
		"AC-1 pass (should, executable: `` echo `a`, (b) ``): Wrapped text.",
		"AC-2 blocked (must): (see below) Plain.",
		"AC-3 pending (must, founder_confirm): Looks right.", // a tick is not a person's word
		"AC4 pending (should): A heading",                    // it was reworded since
		"AC-5 pending (must, founder_confirm): A spaced ID",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestItemsThatShareAnIDKeepSeparateHistories(t *testing.T) {
	m, _ := load(t, "-- tasks.md --\n## A\n- [ ] T1 One\n\n## B\n- [ ] T1 Other\n-- CON.md --\n---\nid: COM1\ntype: task\n---\n")
	seen := map[string]bool{}
	for _, item := range m.Items() {
		seen[m.HistoryPath(item)] = true
	}
	if len(seen) != 3 || seen[HistoryFolder+"/COM1.md"] {
		t.Errorf("got %v", seen)
	}
}

// Keys are stored, so these may never change.
func TestEachItemOfAListHasAKeyOfItsOwn(t *testing.T) {
	m, _ := load(t, "-- tasks.md --\n## A\n- [ ] T1 One\n- [ ] Add unit tests for the login route\n- [ ] Test it\n\n"+
		"## B\n- [ ] T1 Other\n- [ ] Test it\n- [ ] Test it\n")
	var keys []string
	for _, item := range m.Items() {
		keys = append(keys, strings.TrimPrefix(m.Key(item), "tasks.md#"))
		if m.Keyed(m.Key(item)) != item {
			t.Errorf("%s leads to another item", m.Key(item))
		}
	}
	want := []string{"T1", "add-unit-tests-for-the-login-route", "test-it", "T1 Other in B", "test-it Test it in B", "test-it Test it in B (2)"}
	if !slices.Equal(keys, want) {
		t.Errorf("got %q", keys)
	}
}

func FuzzEventsReadBack(f *testing.F) {
	f.Add("cli@main", "Plain text")
	f.Add("a (person, web)", "```\n- 2026-01-02T03:04:05Z **pass** AC-1 by `x` (person, cli)\n\n  ")
	f.Fuzz(func(t *testing.T, actor, text string) {
		event := Event{Time: time.Unix(0, 0).UTC(), Action: Raised, Subject: "BLK-01", To: "BLOCKED", Actor: actor, By: ByAgent, Surface: "mcp", Commit: "abc", Upstream: "v1", Ran: true, Code: "c0de", Outputs: Scope{"o t/" + actor}, Text: text}
		read := parseEvents(event.String() + event.String())
		if len(read) != 2 {
			t.Fatalf("got %v", read)
		}
		if event.Actor = read[0].Actor; !reflect.DeepEqual(read[0], event) {
			t.Errorf("got %+v, want %+v", read[0], event)
		}
	})
}

func FuzzWordingReadsBack(f *testing.F) {
	f.Add("(should, executable: `go test ./...`): It works.")
	f.Add("(must")
	f.Add("(must): (should): twice")
	f.Add("(executable: `` `a` ``)")
	f.Fuzz(func(t *testing.T, text string) {
		if wording, err := ParseWording(text); err == nil {
			if again, err := ParseWording(wording.Full()); err != nil || again != wording {
				t.Errorf("%+v reads back as %+v, %v", wording, again, err)
			}
		}
	})
}

func TestAPriorityIsReadWhateverSurroundsIt(t *testing.T) {
	for written, want := range map[string]string{
		"P1 (MVP)": "high", "**Low**": "low", "🔴 Critical": "critical", "high.": "high", "P0/P1": "critical", "P10": "", "soon": "",
	} {
		if got := ParsePriority(written); got != want {
			t.Errorf("%q is read as %q", written, got)
		}
	}
}

func TestAHistoryOutlivesAFormatterThatChangesItsBullets(t *testing.T) {
	event := Event{Time: time.Unix(0, 0).UTC(), Action: Noted, Actor: "a", By: ByAgent, Surface: "cli", Text: "Half done"}
	if read := parseEvents("*" + strings.TrimPrefix(event.String(), "-")); len(read) != 1 || !reflect.DeepEqual(read[0], event) {
		t.Errorf("got %+v", read)
	}
}

func TestAFileWithoutAStatusHasItsFoldersOrItsRows(t *testing.T) {
	m, node := load(t, `
-- tasks/done/TASK-01.md --
-- tasks/1-todo/TASK-02.md --
-- tasks/done/TASK-03.md --
Status: in progress
-- todo/TASK-04.md --
-- tasks/TASK-05.md --
-- tasks/TASK-06.md --
-- tasks/TASK-07.md --
-- TODO.md --
- [x] TASK-05 Dig
- [x] TASK-06 Pour
-- tasks/tasks.md --
| ID | Task | Status |
|-|-|-|
| TASK-06 | Pour | Blocked |
-- specs/001-other/tasks.md --
- [x] T007 Paint
`)
	for id, want := range map[string]graph.Status{
		"TASK-01": graph.StatusDone, "TASK-02": graph.StatusTodo, "TASK-03": graph.StatusInProgress, "TASK-04": "",
		"TASK-05": graph.StatusDone, "TASK-06": "", "TASK-07": "",
	} {
		if got := m.Status(node(id)); got != want {
			t.Errorf("%s is %q, want %q", id, got, want)
		}
	}
}

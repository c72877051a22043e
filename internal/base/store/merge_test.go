package store

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/git"
)

func TestEntriesMergeAndRealConflictsRemain(t *testing.T) {
	const (
		conflict     = ""
		list, ticked = "- [ ] One\r\n- [ ] Two\r\n- [x] Three", "- [x] One\r\n- [ ] Two\r\n- [x] Three"
		tasks, rows  = "Tasks\n=========\n\n- [ ] T1 One\n", "| ID | Status |\n|-|-|\n| T1 | todo |\n"
		two, three   = "- [ ] T2 Two\n  - Category: simple\n", "- [ ] T3 Three\n  - Category: simple\n"
		rest         = "\n## Later\n\n- [ ] T9 Nine\n  - Category: simple\n"
	)
	for name, c := range map[string]struct{ base, ours, theirs, want string }{
		"ticks":                  {list, ticked, "- [ ] One\r\n- [X] Two\r\n- [ ] Three", "- [x] One\r\n- [X] Two\r\n- [ ] Three"},
		"a tick by a new entry":  {list, ticked, "- [ ] One\r\n- [ ] New\r\n- [ ] Two\r\n- [x] Three", "- [x] One\r\n- [ ] New\r\n- [ ] Two\r\n- [x] Three"},
		"rows":                   {"| T1 | todo |\n| T2 | todo |\n", "| T1 | done |\n| T2 | todo |\n", "| T1 | todo |\n| T2 | doing |\n", "| T1 | done |\n| T2 | doing |\n"},
		"a tick of a rewording":  {list, ticked, "- [ ] 1\r\n- [ ] Two\r\n- [x] Three", conflict},
		"a tick of a removal":    {list, ticked, "- [ ] Two\r\n- [x] Three", conflict},
		"two marks for the same": {list, ticked, "- [-] One\r\n- [ ] Two\r\n- [x] Three", conflict},
		"prose":                  {"The limit is 5\nin each hour.\n", "The limit is 9\nin each hour.\n", "The limit is 5\nin each week.\n", conflict},

		"two new tasks":              {tasks + rest, tasks + two + rest, tasks + three + rest, tasks + two + three + rest},
		"two new tasks, set apart":   {tasks, tasks + "\n" + two, tasks + "\n" + three, tasks + "\n" + two + "\n" + three},
		"two new tasks, and a tick":  {list, ticked + "\r\n- [ ] Four", list + "\r\n- [ ] Five", ticked + "\r\n- [ ] Four\r\n- [ ] Five"},
		"two new rows":               {rows, rows + "| T2 | todo |\n", rows + "| T3 | todo |\n", rows + "| T2 | todo |\n| T3 | todo |\n"},
		"two new tasks of one ID":    {tasks, tasks + "- [ ] **T2**: Ours\n", tasks + "- [ ] **T2**: Theirs\n", conflict},
		"two new fields":             {tasks, tasks + "  - Status: done\n", tasks + "  - Status: cancelled\n", conflict},
		"a new task and a new field": {tasks, tasks + two, tasks + "  - Priority: high\n", conflict},
		"a new task and a subtask":   {tasks, tasks + two, tasks + "  - [ ] T1.1 Part\n", conflict},
		"a new task and a heading":   {tasks, tasks + two + "\n## Later\n", tasks + three, conflict},
		"a final newline":            {list, list + "\r\n", ticked, ticked + "\r\n"},
	} {
		merged, clean, err := Merge(t.Context(), git.Sides{Base: c.base, Ours: c.ours, Theirs: c.theirs})
		if err != nil || clean == (c.want == conflict) || clean == strings.Contains(merged, "<<<<<<< ours") || clean && merged != c.want {
			t.Errorf("%s: got %q, %v, %v", name, merged, clean, err)
		}
	}
}

// Where only one side changed anything the merge is that side.
func FuzzMerge(f *testing.F) {
	f.Add("- [ ] a\n- [ ] a\n1. [x] b", "- [x] a\n1. [ ] b\n")
	f.Add("- [ ] a\n", "- [ ] a\r")
	f.Fuzz(func(t *testing.T, unchanged, changed string) {
		if strings.Contains(unchanged+changed, "\x00") {
			t.Skip("git merges no binary file")
		}
		for _, sides := range []git.Sides{{Base: unchanged, Ours: unchanged, Theirs: changed}, {Base: unchanged, Ours: changed, Theirs: unchanged}} {
			if merged, clean, err := Merge(t.Context(), sides); merged != changed || !clean {
				t.Errorf("%q gave %q, %v", sides, merged, err)
			}
		}
	})
}

package store

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/git"
)

func TestNeighbouringEntriesMergeAndRealConflictsRemain(t *testing.T) {
	const list, ticked = "- [ ] One\r\n- [ ] Two\r\n- [x] Three", "- [x] One\r\n- [ ] Two\r\n- [x] Three"
	for name, c := range map[string]struct{ base, ours, theirs, want string }{
		"ticks":                  {list, ticked, "- [ ] One\r\n- [X] Two\r\n- [ ] Three", "- [x] One\r\n- [X] Two\r\n- [ ] Three"},
		"a tick by a new entry":  {list, ticked, "- [ ] One\r\n- [ ] New\r\n- [ ] Two\r\n- [x] Three", "- [x] One\r\n- [ ] New\r\n- [ ] Two\r\n- [x] Three"},
		"rows":                   {"| T1 | todo |\n| T2 | todo |\n", "| T1 | done |\n| T2 | todo |\n", "| T1 | todo |\n| T2 | doing |\n", "| T1 | done |\n| T2 | doing |\n"},
		"a tick of a rewording":  {list, ticked, "- [ ] 1\r\n- [ ] Two\r\n- [x] Three", ""},
		"a tick of a removal":    {list, ticked, "- [ ] Two\r\n- [x] Three", ""},
		"two marks for the same": {list, ticked, "- [-] One\r\n- [ ] Two\r\n- [x] Three", ""},
		"prose":                  {"The limit is 5\nin each hour.\n", "The limit is 9\nin each hour.\n", "The limit is 5\nin each week.\n", ""},
	} {
		base, ours, theirs := ShareEntryEdits(c.base, c.ours, c.theirs)
		merged, conflicts, err := git.MergeText(t.Context(), base, ours, theirs)
		if err != nil || conflicts != (c.want == "") || conflicts != strings.Contains(string(merged), "<<<<<<< ours") || !conflicts && string(merged) != c.want {
			t.Errorf("%s: got %q, %v, %v", name, merged, conflicts, err)
		}
	}
}

// Where only one side changed anything the merge is that side, and sharing must keep it so.
func FuzzShareEntryEdits(f *testing.F) {
	f.Add("- [ ] a\n- [ ] a\n1. [x] b", "- [x] a\n1. [ ] b\n")
	f.Fuzz(func(t *testing.T, unchanged, changed string) {
		if base, ours, theirs := ShareEntryEdits(unchanged, unchanged, changed); base != ours || theirs != changed {
			t.Errorf("got %q, %q, %q", base, ours, theirs)
		}
	})
}

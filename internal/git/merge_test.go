package git

import (
	"strings"
	"testing"
)

func TestTicksMergeAndRealConflictsRemain(t *testing.T) {
	const base = "- [ ] One\r\n- [ ] Two\r\n- [x] Three"
	for name, c := range map[string]struct{ ours, theirs, want string }{
		"neighbours":             {"- [x] One\r\n- [ ] Two\r\n- [x] Three", "- [ ] One\r\n- [X] Two\r\n- [ ] Three", "- [x] One\r\n- [X] Two\r\n- [ ] Three"},
		"a tick by a rewording":  {"- [x] One\r\n- [ ] Two\r\n- [x] Three", "- [ ] One\r\n- [ ] 2\r\n- [x] Three", "- [x] One\r\n- [ ] 2\r\n- [x] Three"},
		"a tick of a rewording":  {"- [x] One\r\n- [ ] Two\r\n- [x] Three", "- [ ] 1\r\n- [ ] Two\r\n- [x] Three", ""},
		"a tick of a removal":    {"- [x] One\r\n- [ ] Two\r\n- [x] Three", "- [ ] Two\r\n- [x] Three", ""},
		"two marks for the same": {"- [x] One\r\n- [ ] Two\r\n- [x] Three", "- [-] One\r\n- [ ] Two\r\n- [x] Three", ""},
	} {
		merged, conflicts, err := MergeChecklist(t.Context(), []byte(base), []byte(c.ours), []byte(c.theirs))
		if err != nil || conflicts != (c.want == "") || conflicts != strings.Contains(string(merged), "<<<<<<< ours") || !conflicts && string(merged) != c.want {
			t.Errorf("%s: got %q, %v, %v", name, merged, conflicts, err)
		}
	}
}

// Where only one side changed anything, the merge is that side, so agreeing must leave it alone.
func FuzzAgreeOnBoxes(f *testing.F) {
	f.Add("- [ ] a\n- [ ] a\n1. [x] b", "- [x] a\n1. [ ] b\n")
	f.Fuzz(func(t *testing.T, base, theirs string) {
		if got := agreeOnBoxes([3]string{base, base, theirs}); string(got[0]) != string(got[1]) || string(got[2]) != theirs {
			t.Errorf("got %q", got)
		}
	})
}

package ledger

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/testproject"
)

func frozenSample(t testing.TB) []byte {
	raw, err := os.ReadFile("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

func TestFirstFormatIsReadWhole(t *testing.T) {
	raw := frozenSample(t)
	if l, err := decode(raw); err != nil || !bytes.Equal(l.Copy().Encode(), raw) {
		t.Errorf("it was not written back the same: %v", err)
	}
}

func TestUnusableLedgerSaysWhatToDo(t *testing.T) {
	for content, advice := range map[string]string{`{"version": 2, "claims": []}`: "upgrade docugraph", `{"version": 1, "cla`: "delete it"} {
		at := Locate(testproject.Write(t, "-- .docugraph/ledger/ledger.json --\n"+content), nil, "")
		if _, err := at.Read(); err == nil || !strings.Contains(err.Error(), advice) || !strings.Contains(err.Error(), at.File()) {
			t.Errorf("%s: %v", content, err)
		}
	}
}

func TestOnlyAReadOnlyFolderIsToldToMove(t *testing.T) {
	for cause, told := range map[error]bool{fs.ErrPermission: true, syscall.EROFS: true, syscall.ENOSPC: false} {
		if err := (Location{}).unwritable(&fs.PathError{Err: cause}); strings.Contains(err.Error(), "DOCUGRAPH_LEDGER_DIR") != told {
			t.Errorf("got %v", err)
		}
	}
}

func TestWorktreesShareALedgerAndProjectsDoNot(t *testing.T) {
	main := testproject.Repository(t, "-- app/a.md --\n")
	linked := testproject.Worktree(t, main, "feature")
	file := func(root, configured string) string { return Locate(root, git.Find(root), configured).File() }
	for _, configured := range []string{"", "../shared"} {
		top, inner := file(main, configured), file(filepath.Join(main, "app"), configured)
		if top == inner || file(linked, configured) != top || file(filepath.Join(linked, "app"), configured) != inner {
			t.Errorf("with %q the main checkout has %s and %s, the worktree %s", configured, top, inner, file(linked, configured))
		}
	}
}

func TestNamingTheUsualFolderKeepsTheUsualLock(t *testing.T) {
	dir := testproject.Repository(t, "-- a.md --\n")
	if named, usual := Locate(dir, git.Find(dir), ".git/docugraph/"), Locate(dir, git.Find(dir), ""); named != usual {
		t.Errorf("got %+v, want %+v", named, usual)
	}
}

// Refs on a remote, and the ledgers of projects in subfolders, are found by these.
func TestLabelsNeverChange(t *testing.T) {
	for text, want := range map[string]string{"BE-02": "be-02-02846d1183cc", "apps/Café": "apps-cafe-9d88d89a8622", "登录": "1e2df9c3075a", strings.Repeat("long/", 9): "long-long-long-long-long-long-long-long-d98a7befa05f"} {
		if got := label(text); got != want {
			t.Errorf("%s has the label %s, want %s", text, got, want)
		}
	}
}

func TestLabelsAreRefsThatDifferInMoreThanCase(t *testing.T) {
	seen := map[string]bool{}
	for _, key := range []string{"BE-01", "be-01", "specs/a b/tasks.md#T001", "登录", "--force", "x.lock", strings.Repeat("long/", 99)} {
		name := label(key)
		testproject.Git(t, ".", "check-ref-format", "refs/docugraph/"+name)
		if seen[strings.ToLower(name)] || len(name) > 60 {
			t.Errorf("%q has the label %q", key, name)
		}
		seen[strings.ToLower(name)] = true
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(frozenSample(f))
	f.Add([]byte(`{"claims": null, "notes": {"a": null}}`))
	f.Add([]byte(`{"later": [1e400], "Claims": {"$unknown": {"agent": "a", "later": {}}}}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		l, err := decode(raw)
		if err != nil {
			return
		}
		l.Claims["a"], l.Reserved["a"] = Claim{}, 1
		if again, err := decode(l.Encode()); err != nil || !bytes.Equal(again.Encode(), l.Encode()) || again.Reserved["a"] != 1 {
			t.Errorf("what was written does not read back: %v", err)
		}
	})
}

func TestMembersOfALaterReleaseSurviveAWrite(t *testing.T) {
	l, err := decode([]byte(`{"version": 1, "leases": {"a": [9007199254740993]}, "Stops": {"US-01": {"by": "a"}},
		"claims": {"BE-01": {"agent": "a", "pid": 7}, "BE-02": {"agent": "b", "gone": true}},
		"notes": {"BE-01": [{"text": "one"}, {"text": "two", "pinned": false}]},
		"blockers": [{"id": "BLK-01", "answer": "", "options": ["x"]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	l = l.Copy()
	claim := l.Claims["BE-01"]
	claim.Branch = "moved"
	l.Claims = map[string]Claim{"BE-09": claim, "BE-02": {Agent: "c"}}
	l.Notes["BE-01"], l.Blockers[0].Answer = l.Notes["BE-01"][1:], "yes"
	clear(l.Stops)
	got := regexp.MustCompile(`\s|"\w+": "0001-[^"]*",?`).ReplaceAllString(string(l.Encode()), "") // spaces, and times that were not set
	const want = `{"blockers":[{"answer":"yes","by":"","id":"BLK-01","item":"","options":["x"],"summary":""}],` +
		`"claims":{"BE-02":{"agent":"c",},"BE-09":{"agent":"a","branch":"moved","pid":7,}},"leases":{"a":[9007199254740993]},` +
		`"notes":{"BE-01":[{"by":"","pinned":false,"text":"two"}]},"version":1}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

package rewrite_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestFixChangesOnlyWhatIsClear(t *testing.T) {
	dir := testproject.Write(t, `
-- docs/design.md --
# Design
## 6. Storage
## Flow 9: Reorder the dashboard
-- docs/US-07-ssh-vpn.md --
Status: done
-- docs/EP-02-alerting.md --
Status: done
`)
	page := "\uFEFF[a](docs/design.md#5-storage) [b](docs/DESIGN.md?x=1 \"T\")\r\n[c](docs\\design.md) [d](docs/US-07-ssh-via-vpn.md)\r\n" +
		"[e](docs/EP-02-deployment.md) [f](docs/design.md#dashboard)\r\n[g](design.md) <!-- docugraph-ignore -->"
	want := "\uFEFF[a](docs/design.md#6-storage) [b](docs/design.md?x=1 \"T\")\r\n[c](docs/design.md) [d](docs/US-07-ssh-vpn.md)\r\n" +
		"[e](docs/EP-02-deployment.md) [f](docs/design.md#dashboard)\r\n[g](design.md) <!-- docugraph-ignore -->"
	testproject.Put(t, dir, "page.md", page)
	s := open(t, dir)
	if planned := must(s.Fix(t.Context(), maintain.FixRequest{DryRun: true}))(t); len(planned.Edits) != 4 || testproject.Read(t, dir, "page.md") != page {
		t.Errorf("the dry run planned %+v", planned.Edits)
	}
	if must(s.Fix(t.Context(), maintain.FixRequest{}))(t); testproject.Read(t, dir, "page.md") != want {
		t.Errorf("got %q", testproject.Read(t, dir, "page.md"))
	}
	if again := must(s.Fix(t.Context(), maintain.FixRequest{}))(t); len(again.Edits)+len(again.ModifiedFiles) > 0 {
		t.Errorf("a second run made %+v", again.Edits)
	}
	if got := located(validate(t, s).Diagnostics); !slices.Equal(got, []string{"page.md:3 stale-link", "page.md:3 stale-link"}) {
		t.Errorf("left %q", got)
	}
}

func TestFixLeavesAFileWithAConflictAndFixesTheRest(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\n[b](B.md)\n\n<<<<<<< ours\n=======\n>>>>>>> theirs\n-- b.md --\n[a](A.md)\n")
	fixed := must(open(t, dir).Fix(t.Context(), maintain.FixRequest{}))(t)
	if !slices.Equal(fixed.ModifiedFiles, []string{"b.md"}) || !slices.Equal(fixed.ToCheck, []string{"a.md holds a merge conflict"}) {
		t.Errorf("changed %q and left %q", fixed.ModifiedFiles, fixed.ToCheck)
	}
}

func TestFixWritesOnlyWhatStillLeadsToTheSamePlace(t *testing.T) {
	for name, c := range map[string]struct{ before, after, toCheck string }{
		"a name that YAML must quote": {
			before: "---\ndepends_on: [old/queues.md]\n---\n", after: "---\ndepends_on: [\"@team/queues.md\"]\n---\n",
		},
		"a name that a bare path cannot hold": {
			before: "Depends on: old/storage.md\n\n[it](old/storage.md)\n", after: "Depends on: old/storage.md\n\n[it](a,%20b/storage.md)\n",
			toCheck: "BUG-1.md:1: a, b/storage.md would not lead to",
		},
		"a part that has no anchor": {before: "[it](spec.md#FR-1)\n", after: "[it](spec.md#FR-1)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Repository(t, "-- old/queues.md --\n# Q\n-- old/storage.md --\n# D\n-- @team/.keep --\n-- a, b/.keep --\n"+
				"-- spec.md --\n# Spec\n## Requirements\n\n- **FR-1**: A\n-- BUG-1.md --\n"+c.before)
			testproject.Git(t, dir, "mv", "old/queues.md", "@team")
			testproject.Git(t, dir, "mv", "old/storage.md", "a, b")
			want := declarations(load(t, dir))
			fixed := must(open(t, dir).Fix(t.Context(), maintain.FixRequest{}))(t)
			if got, toCheck := testproject.Read(t, dir, "BUG-1.md"), strings.Join(fixed.ToCheck, ""); got != c.after || !strings.HasPrefix(toCheck, c.toCheck) || (toCheck == "") != (c.toCheck == "") {
				t.Errorf("got %q, and %q to check", got, toCheck)
			}
			if got := declarations(load(t, dir)); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("the edges were %q, and are %q", want, got)
			}
		})
	}
}

package rewrite_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestRenameKeepsDocumentsInSight(t *testing.T) {
	dir := testproject.Write(t, "-- .docugraph.yaml --\nexclude: [drafts]\n-- .gitignore --\nbuild/\n-- docs/design.md --\n# A\n-- other/.docugraph.yaml --\n-- site/.gitignore --\n*.gen.md\n")
	s, before := open(t, dir), archiveOf(t, dir)
	for _, dryRun := range []bool{true, false} {
		for _, c := range [][2]string{
			{"docs/design.md", "build/"}, {"docs/design.md", "node_modules/d.md"}, {"docs/design.md", ".git/x.md"}, {"docs/design.md", "drafts/d.md"},
			{"docs/design.md", "other/d.md"}, {"docs/design.md", "site/d.gen.md"}, {"docs/design.md", "docs/.d.md"}, {"docs", "build/docs"},
		} {
			if _, err := s.Rename(t.Context(), maintain.RenameRequest{Old: c[0], New: c[1], DryRun: dryRun}); err == nil || !strings.Contains(err.Error(), "would not be read") {
				t.Fatalf("%s to %s gave %v", c[0], c[1], err)
			}
		}
	}
	if archiveOf(t, dir) != before {
		t.Error("a refusal wrote")
	}
	testproject.Put(t, dir, ".docugraph.yaml", "include: ['**', build]\n")
	must(s.Rename(t.Context(), maintain.RenameRequest{Old: "docs/design.md", New: "build/"}))(t)
	if load(t, dir).Document("build/design.md") == nil {
		t.Error("the included folder is not read")
	}
}

func TestRenameLosesNoReference(t *testing.T) {
	for _, citing := range []string{
		"---\ndepends_on: [docs/design.md#6-storage]\n---\n", "---\ndepends_on:\n  - docs/design.md\n---\n", "---\nspec: 'docs/design.md'\n---\n",
		"+++\nspec = \"docs/design.md\"\n+++\n", "---\ndepends_on: [design]\n---\n", "Depends on: docs/design.md\n", "Depends on: `docs/design.md`\n",
		"Depends on: [[design]]\n", "Depends on: [it](docs/design.md)\n", "Depends on: <a href='docs/design.md'>it</a>\n",
	} {
		for _, next := range []string{"docs/plain.md", "docs/a, b.md", "docs/my (new) #1.md", "docs/it's.md", "docs/[x].md"} {
			dir := testproject.Write(t, "-- docs/design.md --\n# D\n## 6. Storage\n-- BE-01.md --\n"+citing)
			s, before, want := open(t, dir), archiveOf(t, dir), declarations(load(t, dir))
			if len(want) == 0 {
				t.Fatalf("%q is no reference", citing)
			}
			_, err := s.Rename(t.Context(), maintain.RenameRequest{Old: "docs/design.md", New: next})
			if err != nil {
				if next == "docs/plain.md" || strings.Contains(citing, "](") || !strings.Contains(err.Error(), "BE-01.md:") || archiveOf(t, dir) != before {
					t.Errorf("%q, %s: %v", citing, next, err)
				}
			} else if got, after := declarations(load(t, dir)), validate(t, s); !slices.Equal(got, want) || after.Errors+after.Warnings > 0 {
				t.Errorf("%q has %q and %q", testproject.Read(t, dir, "BE-01.md"), got, located(after.Diagnostics))
			}
		}
	}
}

func TestRenameKeepsTheFilesOfAContractTogether(t *testing.T) {
	dir := testproject.Write(t, "-- api/main.yaml --\nopenapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths:\n  /a:\n    get:\n      operationId: a\n"+
		"      responses: {'200': {$ref: 'parts.yaml#/OK'}}\n-- api/parts.yaml --\nOK: {description: OK}\n-- BUG-1.md --\nCalls `operationId: a` of [it](api/main.yaml).\n")
	s := open(t, dir)
	if _, err := s.Rename(t.Context(), maintain.RenameRequest{Old: "api/parts.yaml", New: "other/"}); err == nil || !strings.Contains(err.Error(), "parts of one contract") {
		t.Errorf("moving one part gave %v", err)
	}
	moved := must(s.Rename(t.Context(), maintain.RenameRequest{Old: "api", New: "contract"}))(t)
	if after := validate(t, s); len(moved.Moves) != 2 || len(moved.ToCheck)+len(after.Diagnostics) > 0 {
		t.Errorf("moving their folder gave %+v and %q", moved.Plan, located(after.Diagnostics))
	}
}

func TestRenameWaitsForABranchThatFinishedTheItem(t *testing.T) {
	dir := testproject.Repository(t, "-- BE-01.md --\n---\nstatus: todo\n---\n")
	topic := testproject.Worktree(t, dir, "topic")
	must(open(t, topic).Done(t.Context(), workflow.DoneRequest{ID: "BE-01"}))(t)
	testproject.Commit(t, topic)
	s, request := open(t, dir), maintain.RenameRequest{Old: "BE-01", New: "BE-02"}
	if _, err := s.Rename(t.Context(), request); err == nil || !strings.Contains(err.Error(), "finished on topic") {
		t.Fatalf("before the merge: %v", err)
	}
	testproject.Git(t, dir, "merge", "--quiet", "topic")
	must(s.Rename(t.Context(), request))(t)
}

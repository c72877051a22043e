package rewrite_test

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func archiveOf(t *testing.T, dir string) string {
	t.Helper()
	var archive txtar.Archive
	if err := fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (!strings.HasPrefix(file, ".docugraph/") || path.Ext(file) == ".md") {
			archive.Files = append(archive.Files, txtar.File{Name: file, Data: []byte(testproject.Read(t, dir, file))})
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return string(txtar.Format(&archive))
}

func TestRename(t *testing.T) {
	for name, c := range map[string]struct {
		old, next     string
		before, after string
		left          []string
	}{
		"an ID": {
			"us-01", "US-09", `-- .docugraph/history/US-01.md --
Kept.
-- BE-01.md --
---
parent: "US-01" # the story
---
See [US-01](s/US-01_a.md#us-01-sign-in), Story 1, US-01#AC-1 and [it][ref]; not US-010 or US-01.2.

    US-01 in code

[ref]: <s/US-01_a.md>
-- s/US-01_a.md --
---
id: US-01
---
# US-01: Sign in
## Acceptance Criteria
- [ ] It works.
`, `-- .docugraph/history/US-09.md --
Kept.
<!-- item:{"path":"s/US-09_a.md","id":"US-09","title":"Sign in","global":true,"file":true,"lines":"I2aq","former":"L0pQ"} -->
-- BE-01.md --
---
parent: "US-09" # the story
---
See [US-09](s/US-09_a.md#us-09-sign-in), Story 9, US-09#AC-1 and [it][ref]; not US-010 or US-01.2.

    US-01 in code

[ref]: <s/US-09_a.md>
-- s/US-09_a.md --
---
id: US-09
---
# US-09: Sign in
## Acceptance Criteria
- [ ] It works.
`, []string{"BE-01.md:6 still says US-01"},
		},
		"one of two files with an ID": {
			"BE-07_b.md", "BE-08",
			"-- BE-01.md --\nDepends on: BE-07\n\n[BE-07](BE-07_b.md)\n-- BE-07_a.md --\n# BE-07: A\n-- BE-07_b.md --\n# BE-07: B\n",
			"-- BE-01.md --\nDepends on: BE-07\n\n[BE-08](BE-08_b.md)\n-- BE-07_a.md --\n# BE-07: A\n-- BE-08_b.md --\n# BE-08: B\n",
			[]string{"BE-01.md:1 still says BE-07", "BE-07_a.md:1 still says BE-07"},
		},
		"an ID that each folder has": {
			"specs/001-a/tasks.md#T001", "T009",
			"-- specs/001-a/tasks.md --\n- [ ] T001 One\n- [ ] T002 Two (depends on T001)\n-- specs/002-b/tasks.md --\n- [ ] T001 One\n- [ ] T002 Two (depends on T001)\n",
			"-- specs/001-a/tasks.md --\n- [ ] T009 One\n- [ ] T002 Two (depends on T009)\n-- specs/002-b/tasks.md --\n- [ ] T001 One\n- [ ] T002 Two (depends on T001)\n",
			nil,
		},
		"an end of a range": {
			"FR-1", "FR-9",
			"-- BE-01.md --\nImplements: FR-1–FR-3\n-- spec.md --\n- **FR-1**: A\n- **FR-2**: B\n- **FR-3**: C\n",
			"-- BE-01.md --\nImplements: FR-1–FR-3\n-- spec.md --\n- **FR-9**: A\n- **FR-2**: B\n- **FR-3**: C\n",
			[]string{"BE-01.md:1 will no longer lead to what is now spec.md#FR-1"},
		},
		"a decision named by its number": {
			"ADR-0003", "ADR-0012",
			"-- BE-01.md --\nFollows ADR 3.\n-- adr/0003-queue.md --\n# 3. Use a queue\n",
			"-- BE-01.md --\nFollows ADR 12.\n-- adr/0012-queue.md --\n# 12. Use a queue\n", nil,
		},
		"a file": {
			"docs/design.md", "docs/new one/plan b.md", `-- BE-01.md --
---
spec: docs/design.md
---
[docs/design.md](./docs/design.md#a), [[design|it]], ` + "`docs/design.md:1-2`" + `
-- docs/design.md --
# A
[up](../BE-01.md) [code](../main.go) ![x](x.png) <img src="x.png"> [self](#a) [web](https://example.invalid/a.md)
`, `-- BE-01.md --
---
spec: docs/new one/plan b.md
---
[docs/new one/plan b.md](./docs/new%20one/plan%20b.md#a), [[plan b|it]], ` + "`docs/new one/plan b.md:1-2`" + `
-- docs/new one/plan b.md --
# A
[up](../../BE-01.md) [code](../../main.go) ![x](../x.png) <img src="../x.png"> [self](#a) [web](https://example.invalid/a.md)
`, []string{"docs/new one/plan b.md will be read as a document, no longer as a plan"},
		},
		"a file whose name is its ID": {
			"BE-01.md", "t/BE-02.md",
			"-- BE-01.md --\n# BE-01: A\n-- FE-01.md --\nDepends on: BE-01\n", "-- FE-01.md --\nDepends on: BE-02\n-- t/BE-02.md --\n# BE-02: A\n", nil,
		},
		"a name that YAML must quote, and a link in HTML": {
			"docs/notes.md", "docs/a, b.md",
			"-- BE-01.md --\n---\ndepends_on: [docs/notes.md#a, c.md]\n---\nSee <a href=\"docs/notes.md\">it</a>.\n-- docs/notes.md --\n# A\n",
			"-- BE-01.md --\n---\ndepends_on: [\"docs/a, b.md#a\", c.md]\n---\nSee <a href=\"docs/a,%20b.md\">it</a>.\n-- docs/a, b.md --\n# A\n", nil,
		},
		"a file named without its folder": {
			"draft.md", "outline.md",
			"-- a.md --\n[it](docs/draft.md)\n-- docs/draft.md --\nD\n", "-- a.md --\n[it](docs/outline.md)\n-- docs/outline.md --\nD\n", nil,
		},
		"a name that makes another reference ambiguous": {
			"b/draft.md", "b/notes.md",
			"-- BE-01.md --\nDepends on: notes.md\n-- a/notes.md --\nA\n-- b/draft.md --\nB\n",
			"-- BE-01.md --\nDepends on: notes.md\n-- a/notes.md --\nA\n-- b/notes.md --\nB\n",
			[]string{"BE-01.md:1 will no longer lead to what is now a/notes.md"},
		},
		"a contract that every bundle carries": {
			"s.sql", "db/",
			"-- .docugraph.yaml --\nalways: [s.sql]\n-- BE-01.md --\nReads `table: a` of [it](s.sql).\n-- s.sql --\nCREATE TABLE a (x int);\n",
			"-- .docugraph.yaml --\nalways: [s.sql]\n-- BE-01.md --\nReads `table: a` of [it](db/s.sql).\n-- db/s.sql --\nCREATE TABLE a (x int);\n",
			[]string{".docugraph.yaml lists s.sql under always"},
		},
		"a folder": {
			"docs", "manual/en",
			"-- README.md --\n[a](docs/a.md) [all](docs/) ![x](docs/x.png)\n-- docs/a.md --\n[b](b.md) [up](../README.md)\n-- docs/b.md --\nB\n-- docs/x.png --\nX\n",
			"-- README.md --\n[a](manual/en/a.md) [all](manual/en/) ![x](manual/en/x.png)\n-- manual/en/a.md --\n[b](b.md) [up](../../README.md)\n-- manual/en/b.md --\nB\n-- manual/en/x.png --\nX\n",
			nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, c.before)
			s := open(t, dir)
			planned := must(s.Rename(t.Context(), maintain.RenameRequest{Old: c.old, New: c.next, DryRun: true}))(t)
			if archiveOf(t, dir) != c.before {
				t.Fatal("the dry run wrote")
			}
			done := must(s.Rename(t.Context(), maintain.RenameRequest{Old: c.old, New: c.next}))(t)
			if got := archiveOf(t, dir); got != c.after {
				t.Errorf("got\n%s", got)
			}
			if !slices.Equal(done.ToCheck, c.left) || !slices.Equal(done.Edits, planned.Edits) || !slices.Equal(done.Moves, planned.Moves) {
				t.Errorf("left %q; did %+v, planned %+v", done.ToCheck, done.Plan, planned.Plan)
			}
		})
	}
}

func TestRenameRefuses(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "BE-77.md", "Untitled.\n")
	s, before := open(t, dir), archiveOf(t, dir)
	for _, c := range [][3]string{
		{"BE-01", "be-2", "already the ID"},
		{"BE-01", "two words", "not an ID"},
		{"REQ-SEC-01", "rule", "would not be read"},
		{"BE-01", "../out.md", "not a path inside"},
		{"BE-01", filepath.Join(t.TempDir(), "out.md"), "not a path inside"},
		{"BE-01", ".git/a.md", "would not be read"},
		{"BE-01", "docs/00_VISION.md", "exists already"},
		{"BE-01", "docs/a.txt", "would not be read"},
		{"BE-77", "docs/webhook.md", "has its ID from its name"},
		{"docs/00_VISION.md", "V-1", "has no ID"},
		{"table:users", "members", "name in a contract"},
		{"BE-01#AC-1", "docs/a.md", "a part of"},
		{"docs", "docs/inner", "inside it"},
	} {
		if _, err := s.Rename(t.Context(), maintain.RenameRequest{Old: c[0], New: c[1]}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Fatalf("%s to %s gave %v", c[0], c[1], err)
		}
	}
	if archiveOf(t, dir) != before {
		t.Error("a refusal wrote")
	}
}

// declarations lists the edges that are written down, by the titles of their ends.
func declarations(g *graph.Graph) []string {
	var edges []string
	for node := range g.Nodes() {
		for _, edge := range g.From(node) {
			if edge.Span.End > 0 && edge.Relation != graph.Background {
				edges = append(edges, strings.Map(func(r rune) rune {
					if r >= '0' && r <= '9' {
						return -1
					}
					return r
				}, edge.From.Title+" "+string(edge.Relation)+" "+edge.To.Title))
			}
		}
	}
	slices.Sort(edges)
	return edges
}

func TestRenamingEveryIDKeepsTheGraph(t *testing.T) {
	renamed := 0
	for _, fixture := range testproject.Fixtures(t) {
		dir := testproject.Copy(t, fixture)
		g, s := load(t, dir), open(t, dir)
		want, faults := declarations(g), validate(t, s)
		for node := range g.Nodes() {
			prefix := strings.TrimRight(node.Local, "0123456789")
			if !node.Global || prefix == node.Local || node.Kind.IsContract() || g.Shadowed(node) {
				continue
			}
			request := maintain.RenameRequest{Old: node.Local, New: prefix + strconv.Itoa(40+renamed%50), DryRun: true}
			if planned := must(s.Rename(t.Context(), request))(t); slices.ContainsFunc(planned.ToCheck, func(note string) bool { return strings.Contains(note, "will no longer lead") }) {
				continue
			}
			request.DryRun = false
			for _, note := range must(s.Rename(t.Context(), request))(t).ToCheck {
				if file, _, _ := strings.Cut(note, ":"); strings.HasPrefix(file, "src/") { // as its reader would
					testproject.Put(t, dir, file, strings.ReplaceAll(testproject.Read(t, dir, file), request.Old, request.New))
				}
			}
			renamed++
			if got, after := declarations(load(t, dir)), validate(t, s); !slices.Equal(got, want) || after.Errors+after.Warnings > faults.Errors+faults.Warnings {
				t.Errorf("%s: after %+v, %d edges of %d, and %q", fixture, request, len(got), len(want), located(after.Diagnostics))
				break
			}
		}
	}
	if renamed < 30 {
		t.Errorf("renamed only %d", renamed)
	}
}

func FuzzRename(f *testing.F) {
	f.Add("Depends on: US-01, Story 1–3\n[US-01](US-01.md#us-01-a) [[US-01]] ![](a.png) `US-01.md:1`", "US-02")
	f.Add("---\nparent: 1\n---\n### US-01: A\n[a]: US-01.md", "a/b.md")
	f.Fuzz(func(t *testing.T, text, next string) {
		dir := testproject.Write(t, "-- US-01.md --\n# US-01: A\n")
		testproject.Put(t, dir, "BE-01.md", text)
		s := open(t, dir)
		rewrite, err := s.Rename(t.Context(), maintain.RenameRequest{Old: "US-01.md", New: next, DryRun: true})
		if err != nil {
			return
		}
		for i, edit := range rewrite.Edits {
			if i > 0 && rewrite.Edits[i-1].Path == edit.Path && rewrite.Edits[i-1].Span.End > edit.Span.Start || edit.Old == "" {
				t.Errorf("a stray or overlapping edit: %+v", rewrite.Edits)
			}
		}
	})
}

package lsp_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/serve/lsp/lsptest"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestDiagnosticsFollowUnsavedTextInEveryOpenFile(t *testing.T) {
	for _, encoding := range []string{"utf-16", "utf-8"} {
		a := startWith(t, testproject.Copy(t, "product"), encoding, capable(encoding))
		a.open(logout, "\uFEFF"+strings.ReplaceAll(a.text(logout), "\n", "\r\n"))
		a.expect(logout)
		a.replace(logout, "## Acceptance", "😀 é [a](gone.md)\r\n\r\n## Acceptance")
		a.expect(logout, "broken-link: gone.md")
		a.replace(login, "id: BE-01", "id: BE-71")
		a.replace(login, "# BE-01", "# BE-71")
		a.expect(logout, "unknown-reference: BE-01", "broken-link: gone.md")

		a.close(login) // without saving
		a.expect(logout, "broken-link: gone.md")
		a.close(logout)
		_, err := a.Await(a.ctx, logout, func(p lsptest.Published) bool { return p.Diagnostics != nil && len(p.Diagnostics) == 0 })
		must(t, err)
	}
}

func TestChangesOnDiskAreSeenWithoutNotice(t *testing.T) {
	a := start(t, testproject.Copy(t, "product"))
	a.replace(logout, "[BE-01]", "[BE-01, BE-77]")
	a.expect(logout, "unknown-reference: BE-77")
	testproject.Put(t, a.Dir, "docs/tasks/BE-77_new.md", "# BE-77: Written by an agent\n")
	a.expect(logout)
}

func TestCitationsInUnsavedCodeAreChecked(t *testing.T) {
	const file, ignored = "src/auth/sessions.js", "node_modules/a/index.js"
	a := start(t, testproject.Copy(t, "product"))
	testproject.Put(t, a.Dir, ignored, "")
	a.open(ignored, "// See BE-77.\n")
	a.replace(file, "(ADR-01)", "(😀 ADR-77)")
	a.expect(file, "unknown-citation: ADR-77")
	a.expect(ignored)
	a.open("docs/decisions/ADR-77_new.md", "# ADR-77: Not saved yet\n")
	a.expect(file)
}

func TestTheConfigurationCountsUnsaved(t *testing.T) {
	const settings = ".docugraph.yaml"
	a := start(t, testproject.Copy(t, "product"))
	a.replace(logout, "[BE-01]", "[BE-77]")
	a.expect(logout, "unknown-reference: BE-77")
	a.open(settings, "# A\nrulez: {}\n")
	a.expect(settings, ": rulez: {}\n")
	a.replace(settings, "rulez: {}", "rules: {unknown-reference: off}")
	a.expect(settings)
	a.expect(logout)

	testproject.Put(t, a.Dir, settings, "rulez: {}\n")
	a.close(settings)
	a.replace(logout, "BE-77", "BE-78")
	a.expect(logout)
	a.replace(logout, "BE-78", "BE-79")
	a.expect(logout)
	if shown := a.Shown(); strings.Count(shown, "rulez") != 1 {
		t.Errorf("a faulty configuration that is not open is to be reported once: %q", shown)
	}
}

func TestEachFileBelongsToItsOwnProject(t *testing.T) {
	dir := testproject.Write(t, "-- BE-01.md --\n# BE-01: Outer\n-- in+ner é/.docugraph.yaml --\n-- in+ner é/BE-02.md --\n# BE-02: Inner\n")
	linked := filepath.Join(t.TempDir(), "linked")
	if err := os.Symlink(dir, linked); err != nil {
		t.Skip(err)
	}
	a := start(t, linked)
	const text = "---\ntype: task\nstatus: done\ndepends_on: [BE-01, BE-02]\n---\n"
	a.open("BE-03.md", text)
	a.open("in+ner é/BE-03.md", text)
	a.expect("BE-03.md", "unknown-reference: BE-02")
	a.expect("in+ner é/BE-03.md", "unknown-reference: BE-01")
	equal(t, a.describe(ask[[]location](a, "textDocument/definition", a.at("in+ner é/BE-03.md", "BE-‸02"))), "in+ner é/BE-02.md:1 BE-02")
}

var rounds = flag.Int("lsp.rounds", 6, "how many rounds of random edits each fixture gets")

// TestDiagnosticsEqualValidateAfterRandomEdits keeps a second copy of each fixture, in which every edit is saved.
func TestDiagnosticsEqualValidateAfterRandomEdits(t *testing.T) {
	for seed, fixture := range testproject.Fixtures(t) {
		t.Run(fixture, func(t *testing.T) {
			t.Parallel()
			random, encoding := rand.New(rand.NewPCG(uint64(seed), 19)), []string{"utf-16", "utf-8"}[seed%2]
			a := startWith(t, testproject.Copy(t, fixture), encoding, capable(encoding))
			saved, compared := testproject.Copy(t, fixture), 0
			files := slices.DeleteFunc(slices.Sorted(maps.Keys(filesOf(t, saved))), func(file string) bool {
				return !facts.IsReadable(file) || file == ".docugraph.yaml"
			})
			files = append(files, "docs/new/BE-01.md")
			for _, dir := range []string{a.Dir, saved} {
				testproject.Put(t, dir, files[len(files)-1], "")
			}
			for range *rounds {
				for range 6 {
					file := files[random.IntN(len(files))]
					a.editAtRandom(random, file, a.text(files[random.IntN(len(files))]))
					testproject.Put(t, saved, file, a.text(file))
				}
				report, err := serviceAt(t, saved).Validate(a.ctx, maintain.ValidateRequest{})
				must(t, err)
				for file := range a.texts {
					compared += a.expectFindings(file, report.Diagnostics)
				}
			}
			if compared == 0 {
				t.Error("the edits caused no finding, so nothing was compared")
			}
		})
	}
}

var insertions = []string{
	"😀", "é", "\n", "\r\n", "\n\n", "```\n", "---\n", " [a](gone.md) ", " [a](#nowhere) ", "\n\nDepends on: BE-99, T001, US-01\n",
	" `table: nothing` ", "\n- [x] T001 Again\n", "\n## FR-001: Twice\n", "\nstatus: done\n", "\n<!-- docugraph-ignore -->\n",
	" [NEEDS CLARIFICATION: why?] ",
}

// editAtRandom changes a file in the editor, or as an agent would on disk. Other is a text to take lines from.
func (a *author) editAtRandom(random *rand.Rand, file, other string) {
	text := a.text(file)
	boundary := func(at int) int {
		for at < len(text) && (!utf8.RuneStart(text[at]) || at > 0 && text[at-1] == '\r') {
			at++
		}
		return min(at, len(text))
	}
	at := boundary(random.IntN(len(text) + 1))
	lines := strings.SplitAfter(other, "\n")
	switch _, open := a.texts[file]; random.IntN(8) {
	case 0:
		a.splice(file, at, boundary(at+random.IntN(200)), "")
	case 1, 2:
		at = source.LineStart(text, at)
		a.splice(file, at, at, lines[random.IntN(len(lines))])
	case 3:
		a.splice(file, 0, len(text), strings.NewReplacer("todo", "done", "[ ]", "[x]", "[x]", "[ ]", "done", "todo", "To Do", "Done").Replace(text))
	case 4:
		a.splice(file, 0, len(text), strings.ReplaceAll(source.WithLF(text), "\n", "\r\n"))
	case 5:
		if open {
			a.close(file)
		}
		testproject.Put(a.t, a.Dir, file, strings.ReplaceAll(text, "1", "7"))
	default:
		a.splice(file, at, at, insertions[random.IntN(len(insertions))])
	}
}

// expectFindings waits until a file's diagnostics are validate's findings for it, and returns how many those are.
func (a *author) expectFindings(file string, findings []maintain.Finding) int {
	a.t.Helper()
	lines := strings.Split(source.WithLF(a.text(file)), "\n")
	position := func(line, column int) lsptest.Position {
		before := string([]rune(lines[line-1])[:column-1])
		return lsptest.Position{Line: line - 1, Character: a.position(before, len(before)).Character}
	}
	var want []lsptest.Diagnostic
	for _, f := range findings {
		if f.Path == file {
			want = append(want, lsptest.Diagnostic{
				Range: lsptest.Range{Start: position(f.Line, f.Column), End: position(f.EndLine, f.EndColumn)},
				Code:  f.Code, Message: strings.TrimSuffix(fmt.Sprintf("%s\n%s", f.Message, f.Suggestion), "\n"),
				Severity: 1 + slices.Index([]graph.Severity{"error", "warning", "info"}, f.Severity),
			})
		}
	}
	got, err := a.Await(a.ctx, file, func(p lsptest.Published) bool {
		return p.Version != nil && *p.Version == a.versions[file] && slices.Equal(p.Diagnostics, want)
	})
	if err != nil {
		a.t.Fatalf("%v\ngot  %+v\nwant %+v", err, got.Diagnostics, want)
	}
	return len(want)
}

package lsp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/docugraph/docugraph/internal/serve/lsp"
	"github.com/docugraph/docugraph/internal/serve/lsp/lsptest"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
)

type object = lsptest.Object

const (
	login  = "docs/tasks/BE-01_auth-login.md"
	logout = "docs/tasks/BE-02_auth-logout.md"
	flow   = "docs/interactions/IX-01_sign-in.md"

	// patience is only ever used up by a test that fails.
	patience = time.Minute
)

// An author is a client with a server of its own. It keeps its texts and counts columns without the server's code.
type author struct {
	*lsptest.Client
	t        *testing.T
	ctx      context.Context
	encoding string
	texts    map[string]string
	versions map[string]int
}

func capable(encoding string) object {
	return object{
		"general":   object{"positionEncodings": []string{encoding}},
		"workspace": object{"workspaceEdit": object{"documentChanges": true, "resourceOperations": []string{"rename"}}},
		"textDocument": object{
			"hover": object{"contentFormat": []string{"markdown"}}, "documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
		},
	}
}

func start(t *testing.T, dir string) *author { return startWith(t, dir, "utf-16", capable("utf-16")) }

func startWith(t *testing.T, dir, encoding string, capabilities object) *author {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	var log strings.Builder
	served := make(chan error)
	go func() {
		served <- lsp.Serve(ctx, in, out, lsp.Options{Service: service.Options{NoCache: true}, Poll: 30 * time.Millisecond, Log: &log})
	}()
	client, err := lsptest.Connect(ctx, fromServer, toServer, dir, capabilities)
	must(t, err)
	t.Cleanup(func() {
		_ = client.Close()
		if err := <-served; err != nil || log.Len() > 0 {
			t.Errorf("the server ended with %v, and logged %q", err, log.String())
		}
		cancel()
	})
	return &author{client, t, ctx, encoding, map[string]string{}, map[string]int{}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (a *author) text(file string) string {
	if text, open := a.texts[file]; open {
		return text
	}
	return testproject.Read(a.t, a.Dir, file)
}

func (a *author) open(file, text string) {
	a.texts[file], a.versions[file] = text, 1
	must(a.t, a.Open(a.ctx, file, text))
}

func (a *author) close(file string) {
	delete(a.texts, file)
	must(a.t, a.Notify(a.ctx, "textDocument/didClose", object{"textDocument": object{"uri": a.URI(file)}}))
}

// splice edits a file without saving it, and opens it first if need be.
func (a *author) splice(file string, start, end int, text string) {
	if _, open := a.texts[file]; !open {
		a.open(file, a.text(file))
	}
	old := a.texts[file]
	a.texts[file] = old[:start] + text + old[end:]
	a.versions[file]++
	must(a.t, a.Change(a.ctx, file, a.versions[file], &lsptest.Range{Start: a.position(old, start), End: a.position(old, end)}, text))
}

// replace puts new text in the place of old, and returns a request's parameters for the place that ‸ marks in it.
func (a *author) replace(file, old, marked string) object {
	a.t.Helper()
	start := strings.Index(a.text(file), old)
	if start < 0 {
		a.t.Fatalf("%s lacks %q", file, old)
	}
	before, after, _ := strings.Cut(marked, "‸")
	a.splice(file, start, start+len(old), before+after)
	return a.At(file, a.position(a.texts[file], start+len(before)))
}

// at returns a request's parameters for the place that ‸ marks in a piece of a file.
func (a *author) at(file, marked string) object {
	a.t.Helper()
	return a.replace(file, strings.Replace(marked, "‸", "", 1), marked)
}

func (a *author) position(text string, offset int) lsptest.Position {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	at := lsptest.Position{Line: strings.Count(text[:offset], "\n"), Character: len(line)}
	if a.encoding == "utf-16" {
		at.Character = len(utf16.Encode([]rune(line)))
	}
	return at
}

func (a *author) offset(text string, at lsptest.Position) int {
	start := len(strings.Join(strings.SplitAfter(text, "\n")[:at.Line], ""))
	if a.encoding == "utf-8" {
		return start + at.Character
	}
	return start + len(string(utf16.Decode(utf16.Encode([]rune(text[start:]))[:at.Character])))
}

func (a *author) slice(file string, r lsptest.Range) string {
	text := a.text(file)
	return text[a.offset(text, r.Start):a.offset(text, r.End)]
}

func try[Result any](a *author, method string, params object) (result Result, err error) {
	var raw json.RawMessage
	if _, err = a.Call(a.ctx, method, params, &raw); err == nil && len(raw) > 0 {
		err = json.Unmarshal(raw, &result)
	}
	return result, err
}

func ask[Result any](a *author, method string, params object) Result {
	a.t.Helper()
	result, err := try[Result](a, method, params)
	must(a.t, err)
	return result
}

func with(params object, key string, value any) object {
	params[key] = value
	return params
}

// expect waits until the diagnostics of a file's latest version are these, each given as "code: marked text".
func (a *author) expect(file string, want ...string) {
	a.t.Helper()
	var got []string
	_, err := a.Await(a.ctx, file, func(p lsptest.Published) bool {
		if got = nil; p.Version == nil || *p.Version != a.versions[file] {
			return false
		}
		for _, d := range p.Diagnostics {
			got = append(got, d.Code+": "+a.slice(file, d.Range))
		}
		return slices.Equal(got, want)
	})
	if err != nil {
		a.t.Fatalf("%v: got %q, want %q", err, got, want)
	}
}

type location struct {
	URI   string
	Range lsptest.Range
}

// describe returns each location as "path:line text".
func (a *author) describe(locations []location) (lines []string) {
	for _, l := range locations {
		lines = append(lines, fmt.Sprintf("%s:%d %s", a.Path(l.URI), l.Range.Start.Line+1, a.slice(a.Path(l.URI), l.Range)))
	}
	return lines
}

type textEdit struct {
	Range   lsptest.Range
	NewText string
}

type workspaceEdit struct {
	Changes         map[string][]textEdit
	DocumentChanges []struct {
		Kind, OldURI, NewURI string
		TextDocument         struct {
			URI     string
			Version *int
		}
		Edits []textEdit
	}
}

// applyAndSave carries out an edit as an editor does, then saves and closes every file.
func (a *author) applyAndSave(edit workspaceEdit) {
	a.t.Helper()
	change := func(file string, edits []textEdit) {
		for _, e := range slices.Backward(edits) {
			a.splice(file, a.offset(a.text(file), e.Range.Start), a.offset(a.text(file), e.Range.End), e.NewText)
		}
	}
	for uri, edits := range edit.Changes {
		change(a.Path(uri), edits)
	}
	for _, c := range edit.DocumentChanges {
		file := a.Path(c.TextDocument.URI)
		if _, open := a.texts[file]; c.Kind == "" && open != (c.TextDocument.Version != nil) || open && *c.TextDocument.Version != a.versions[file] {
			a.t.Errorf("the edit of %s is for another version", file)
		}
		change(file, c.Edits)
	}
	for file, text := range a.texts {
		testproject.Put(a.t, a.Dir, file, text)
		a.close(file)
	}
	for _, c := range edit.DocumentChanges {
		if c.Kind == "rename" {
			a.move(a.Path(c.OldURI), a.Path(c.NewURI))
		}
	}
}

func (a *author) move(from, to string) {
	must(a.t, os.MkdirAll(filepath.Dir(filepath.Join(a.Dir, to)), 0o755))
	must(a.t, os.Rename(filepath.Join(a.Dir, from), filepath.Join(a.Dir, to)))
}

func serviceAt(t *testing.T, dir string) *service.Service {
	s, err := service.New(service.Options{Root: dir, NoCache: true})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// filesOf returns the text of every file in a folder.
func filesOf(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if file, _ := filepath.Rel(dir, path); err == nil && !entry.IsDir() {
			files[filepath.ToSlash(file)] = testproject.Read(t, dir, file)
		}
		return err
	}))
	return files
}

func equal(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func holds(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

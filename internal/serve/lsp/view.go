package lsp

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/service/editor"
)

// errNoProject is answered with null: editors ask about every file of a type, wherever it is.
var errNoProject = errors.New("the file is in no project")

// A view is the editor's state at one moment. It never changes.
type view struct {
	*sender
	client
	projects *projects
	folders  []string
	buffers  map[uri.URI]*buffer
	// diskEvents counts the changes other than typing. They often come with a change on disk.
	diskEvents int
}

// A buffer is one version of an open file.
type buffer struct {
	lineTable
	uri     uri.URI
	version int32
	project *project
	path    string // from the project's root
}

// update replaces the view by a changed copy, and has that checked.
func (s *server) update(change func(next *view)) {
	next := *s.view
	next.diskEvents++
	next.buffers = map[uri.URI]*buffer{}
	maps.Copy(next.buffers, s.view.buffers)
	change(&next)
	s.view = &next
	select {
	case <-s.changed: // it is out of date
	default:
	}
	s.changed <- s.view
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	document := params.TextDocument
	if p, path := s.view.place(document.URI); p != nil {
		opened := &buffer{newLineTable(source.Normalize(document.Text)), document.URI, document.Version, p, path}
		s.update(func(next *view) { next.buffers[document.URI] = opened })
	}
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	known := s.view.buffers[params.TextDocument.URI]
	if known == nil {
		return fmt.Errorf("%s is not open in a project", params.TextDocument.URI)
	}
	changed := *known
	changed.version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			changed.lineTable = newLineTable(source.Normalize(change.Text))
		case *protocol.TextDocumentContentChangePartial:
			span := changed.spanOf(change.Range, s.view.encoding)
			keepsMark := changed.marked && change.Range.Start != protocol.Position{}
			changed.lineTable = newLineTable(changed.text[:span.Start] + source.Normalize(change.Text) + changed.text[span.End:])
			changed.marked = changed.marked || keepsMark
		}
	}
	s.update(func(next *view) { next.buffers[changed.uri], next.diskEvents = &changed, s.view.diskEvents })
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	s.update(func(next *view) { delete(next.buffers, params.TextDocument.URI) })
	return nil
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	removed := lists.Map(params.Event.Removed, folderPath)
	s.update(func(next *view) {
		kept := lists.Filter(next.folders, func(folder string) bool { return !slices.Contains(removed, folder) })
		next.folders = slices.Concat(kept, lists.Map(params.Event.Added, folderPath))
	})
	return nil
}

func (s *server) didChangeOnDisk(*protocol.DidChangeWatchedFilesParams) error {
	s.update(func(*view) {})
	return nil
}

// place returns a file's project, which may be nil, and its path there.
func (v *view) place(file uri.URI) (*project, string) {
	if open := v.buffers[file]; open != nil {
		return open.project, open.path
	}
	if !file.IsFile() {
		return nil, ""
	}
	native := filepath.Clean(file.FsPath())
	p := v.projects.of(filepath.Dir(native), v.folders)
	if p == nil {
		return nil, ""
	}
	return p, p.pathOf(native)
}

// A scope is one project in a view. It converts that project's locations, and serves one goroutine.
type scope struct {
	editor.Editor
	encoding
	dir     string
	buffers map[string]*buffer // by path
	tables  map[string]lineTable
}

func (v *view) scopeOf(p *project) *scope {
	s := &scope{encoding: v.encoding, dir: p.dir, buffers: map[string]*buffer{}, tables: map[string]lineTable{}}
	unsaved := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(v.buffers)) { // two may be of one file, through a symbolic link
		if open := v.buffers[key]; open.project == p {
			s.buffers[open.path], s.tables[open.path], unsaved[open.path] = open, open.lineTable, open.text
		}
	}
	s.Editor = p.Editor(unsaved)
	return s
}

// in returns the scope of a file, and its path there.
func (v *view) in(file uri.URI) (*scope, string, error) {
	p, path := v.place(file)
	if p == nil {
		return nil, "", errNoProject
	}
	return v.scopeOf(p), path, nil
}

// cursor returns the place that a request is about. The file need not be open.
func (v *view) cursor(at protocol.TextDocumentPositionParams) (*scope, editor.Cursor, error) {
	s, path, err := v.in(at.TextDocument.URI)
	if err != nil {
		return nil, editor.Cursor{}, err
	}
	text, err := s.Text(path)
	return s, editor.Cursor{Path: path, Offset: s.table(path, text).offset(at.Position, s.encoding)}, err
}

func (s *scope) table(path, text string) lineTable {
	if known, ok := s.tables[path]; !ok || known.text != text {
		s.tables[path] = newLineTable(text)
	}
	return s.tables[path]
}

func (s *scope) uriOf(path string) uri.URI {
	if open := s.buffers[path]; open != nil {
		return open.uri
	}
	return uri.File(filepath.Join(s.dir, filepath.FromSlash(path)))
}

func (s *scope) rangeOf(at editor.Location) protocol.Range {
	return s.table(at.Path, at.Text).rangeOf(at.Span, s.encoding)
}

func (s *scope) location(at editor.Location) protocol.Location {
	return protocol.Location{URI: s.uriOf(at.Path), Range: s.rangeOf(at)}
}

// openProjects returns the projects of the open files, in the order of their folders.
func (v *view) openProjects() []*project {
	var all []*project
	for _, open := range v.buffers {
		all = append(all, open.project)
	}
	slices.SortFunc(all, func(a, b *project) int { return strings.Compare(a.dir, b.dir) })
	return slices.Compact(all)
}

// Package editor answers an author's questions about a place in a file: what is named there, what else names it,
// what could be typed next, and which edits would rename it. It changes no document: the author's editor does.
//
// Offsets count bytes of a file's text as source.Decode gives it.
package editor

import (
	"context"
	"io"
	"os"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/parse"
)

// An Editor is a project as it would be if some files were saved.
type Editor struct {
	session     work.Session
	unsaved     map[string]string
	sessionWith func(parse.Overlay) work.Session
}

// New returns a project with unsaved texts, by their paths from the root, laid over it.
func New(sessionWith func(parse.Overlay) work.Session, unsaved map[string]string) Editor {
	return Editor{sessionWith(parse.Overlay{Files: unsaved}), unsaved, sessionWith}
}

// WhileTyping returns the editor that takes the files on disk as they last were, which is much faster.
func (e Editor) WhileTyping() Editor {
	e.session = e.sessionWith(parse.Overlay{Files: e.unsaved, SameDisk: true})
	return e
}

// A Cursor is a place between two characters of a file.
type Cursor struct {
	Path   string
	Offset int
}

// A Location is a stretch of a file, with the text that its offsets are into.
type Location struct {
	Path, Text string
	Span       graph.Span
}

// Written returns the text at the location.
func (l Location) Written() string { return l.Text[l.Span.Start:l.Span.End] }

func locate(document *graph.Document, span graph.Span) Location {
	return Location{document.Path, document.Text, span}
}

// touches reports whether a cursor is in a span or at either end of it.
func touches(span graph.Span, offset int) bool { return span.Start <= offset && offset <= span.End }

// Text returns any file of the project, as the author sees it.
func (e Editor) Text(file string) (string, error) {
	if text, ok := e.unsaved[file]; ok {
		return source.Decode([]byte(text)), nil
	}
	opened, err := os.OpenInRoot(e.session.Root, file)
	if err != nil {
		return "", err
	}
	defer func() { _ = opened.Close() }()
	raw, err := io.ReadAll(opened)
	return source.Decode(raw), err
}

// maintenance keeps seeing the project as a model does, so that offsets from both agree.
func (e Editor) maintenance(m *work.Model) maintain.Maintenance {
	session := e.session
	session.Open = func(context.Context, string) (work.Checkout, error) { return m.Checkout, nil }
	return maintain.New(session)
}

package service

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// text returns any file's text, with the edits staged so far. A missing file is fs.ErrNotExist.
func (tx *transaction) text(path string) (string, error) { return tx.batch.Text(path) }

// touch refuses the first edit of a file that holds a merge conflict, or that is no longer the one
// which the rules were checked against.
func (tx *transaction) touch(path string) error {
	if tx.touched[path] {
		return nil
	}
	text, err := tx.text(path)
	document := tx.graph.Document(path)
	switch {
	case document != nil && (errors.Is(err, fs.ErrNotExist) || err == nil && text != document.Text):
		return fail(Refused, "cannot write %s: %v", path, store.ErrChanged)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fileError(err)
	}
	if line := conflictLine(path, text, tx.view); line > 0 {
		return fail(Refused, "%s:%d holds merge conflict markers, so it is not written; finish the merge first", path, line)
	}
	tx.touched[path] = true
	return nil
}

// splice stages edits of a file, in offsets of its text.
func (tx *transaction) splice(path string, splices ...store.Splice) error {
	if err := tx.touch(path); err != nil {
		return err
	}
	return tx.batch.Splice(path, splices...)
}

// put stages a file's whole text. In a file that exists, only what differs is rewritten.
func (tx *transaction) put(path, text string) error {
	if err := tx.touch(path); err != nil {
		return err
	}
	return tx.batch.Put(path, text)
}

// create stages a new file, and refuses to overwrite one.
func (tx *transaction) create(path, text string) error {
	if err := tx.batch.Create(path, []byte(text)); err != nil {
		return fileError(err)
	}
	tx.touched[path] = true
	return nil
}

// rename stages a move, and refuses to overwrite a file.
func (tx *transaction) rename(from, to string) error {
	if err := tx.touch(from); err != nil {
		return err
	}
	if err := tx.batch.Rename(from, to); err != nil {
		return fileError(err)
	}
	tx.touched[to] = true
	return nil
}

// conflictLine returns the line of a file's first merge conflict, or zero. In Markdown the reader
// decides, since it knows an example in a code block from the real thing.
func conflictLine(path, text string, v *view) int {
	at := check.ConflictAt(text)
	if at < 0 {
		return 0
	}
	if !facts.IsMarkdown(path) {
		return strings.Count(text[:at], "\n") + 1
	}
	for _, diagnostic := range layout.Read(path, text, v.config.Vocabulary()).Diagnostics {
		if diagnostic.Code == "merge-conflict" {
			return diagnostic.Line
		}
	}
	return 0
}

// fileError tells the failures that the caller can mend from those of the machine.
func fileError(err error) error {
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, store.ErrChanged) {
		return &Error{Kind: Refused, Err: err}
	}
	return err
}

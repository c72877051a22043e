package workflow

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// Text returns any file's text, with the edits staged so far. A missing file is fs.ErrNotExist.
func (tx *Transaction) Text(path string) (string, error) { return tx.batch.Text(path) }

// checkWritable refuses the first edit of a file that holds a merge conflict, or that is no longer the one
// which the rules were checked against.
func (tx *Transaction) checkWritable(path string) error {
	if tx.touched[path] {
		return nil
	}
	text, err := tx.Text(path)
	document := tx.Graph.Document(path)
	switch {
	case document != nil && (errors.Is(err, fs.ErrNotExist) || err == nil && text != document.Text):
		return fault.Errorf(fault.Refused, "cannot write %s: %v", path, store.ErrChanged)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fileError(err)
	}
	if line := conflictLine(path, text, tx.words); line > 0 {
		return fault.Errorf(fault.Refused, "%s:%d holds merge conflict markers, so it is not written; finish the merge first",
			path, line)
	}
	tx.touched[path] = true
	return nil
}

// Splice stages edits of a file, in offsets of its text.
func (tx *Transaction) Splice(path string, splices ...store.Splice) error {
	if err := tx.checkWritable(path); err != nil {
		return err
	}
	return tx.batch.Splice(path, splices...)
}

// Put stages a file's whole text. In a file that exists, only what differs is rewritten.
func (tx *Transaction) Put(path, text string) error {
	if err := tx.checkWritable(path); err != nil {
		return err
	}
	return tx.batch.Put(path, text)
}

// createFile stages a new file, and refuses to overwrite one.
func (tx *Transaction) createFile(path, text string) error {
	if err := tx.batch.Create(path, []byte(text)); err != nil {
		return fileError(err)
	}
	tx.touched[path] = true
	return nil
}

// Rename stages a move, and refuses to overwrite a file.
func (tx *Transaction) Rename(from, to string) error {
	if err := tx.checkWritable(from); err != nil {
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
func conflictLine(path, text string, words *vocab.Vocabulary) int {
	at := git.ConflictAt(text)
	if at < 0 {
		return 0
	}
	if !facts.IsMarkdown(path) {
		return strings.Count(text[:at], "\n") + 1
	}
	for _, diagnostic := range layout.Read(path, text, words).Diagnostics {
		if diagnostic.Code == "merge-conflict" {
			return diagnostic.Line
		}
	}
	return 0
}

// fileError tells the failures that the caller can fix from those of the machine.
func fileError(err error) error {
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, store.ErrChanged) {
		return fault.Wrap(fault.Refused, err)
	}
	return err
}

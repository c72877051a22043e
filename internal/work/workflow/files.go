package workflow

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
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

// Move stages a move of a file that is not edited, without reading it.
func (tx *Transaction) Move(from, to string) error { return fileError(tx.batch.Move(from, to)) }

// KeepJournal lets the next write finish this one if its process is killed between two files.
func (tx *Transaction) KeepJournal() { tx.batch.KeepJournal(journalOf(tx.Checkout)) }

func journalOf(checkout work.Checkout) string {
	return filepath.Join(checkout.LedgerAt.Dir(), fmt.Sprintf("journal-%.6x.json", sha256.Sum256([]byte(checkout.Root))))
}

// recoverKilledWrite deals with a write that left its journal behind, and returns what to tell the caller, or "".
func recoverKilledWrite(checkout work.Checkout) (string, error) {
	switch recovery, err := store.Recover(checkout.Root, journalOf(checkout)); {
	case err != nil:
		return "", fileError(err)
	case len(recovery.Changed) > 0:
		return fmt.Sprintf("an interrupted rename or fix is left as it is, since %s has changed; "+
			"docugraph validate lists any reference that it left behind", recovery.Changed[0]), nil
	case len(recovery.Finished) > 0:
		return "an interrupted rename or fix was finished first, in " + display.Count(len(recovery.Finished), "file"), nil
	}
	return "", nil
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

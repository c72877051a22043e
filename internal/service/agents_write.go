package service

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/store"
)

// lockPatience outlasts a queue of writers that each wait for a remote.
const lockPatience = 2 * time.Minute

// A transaction is one write. It holds the lock, sees the project as it is under that lock, and
// stages changes to files and to the ledger, none of which happens unless all its rules pass.
type transaction struct {
	*view
	service *Service
	team    *team

	batch    *store.Batch
	touched  map[string]bool
	saved    []byte // the ledger as its file has it
	warnings []string
	after    []func(*view) error
}

// write runs a change as a transaction. The change may run again when another clone wins a race
// for the remote, so it has no effect but through the transaction.
func (s *Service) write(change func(tx *transaction) error) (Written, error) {
	if err := s.require(RoleWork); err != nil {
		return Written{}, err
	}
	// Compiling before the lock leaves little to do while others wait, and says where the lock is.
	v, err := s.viewEvenIfEmpty()
	if err != nil {
		return Written{}, err
	}
	unlock, err := s.ledgerLocation(v, s.repository()).Lock(lockPatience)
	if errors.Is(err, store.ErrBusy) {
		return Written{}, fail(Refused, "%v; nothing was changed, so try again", err)
	} else if err != nil {
		return Written{}, err
	}
	defer unlock()
	return s.attempt(change)
}

func (s *Service) attempt(change func(tx *transaction) error) (Written, error) {
	tx := &transaction{}
	if err := tx.moveTo(s); err != nil {
		return Written{}, err
	}
	defer func() { _ = tx.batch.Close() }()
	tx.saved = tx.team.ledger.Encode()
	if err := change(tx); err != nil {
		return Written{}, err
	}
	if err := tx.commit(); err != nil {
		return Written{}, err
	}
	var err error
	if len(tx.after) > 0 {
		err = tx.runAfter()
	}
	return Written{ModifiedFiles: tx.batch.Changed(), Root: tx.service.Root(), Branch: tx.team.place.Branch, Warnings: tx.warnings}, err
}

// moveTo points the transaction at a worktree as it is now. Staged edits would be lost, so there are none.
func (tx *transaction) moveTo(s *Service) error {
	v, err := s.viewEvenIfEmpty()
	if err != nil {
		return err
	}
	team, err := s.team(v)
	if err != nil {
		return err
	}
	batch, err := store.NewBatch(s.Root())
	if err != nil {
		return err
	}
	if tx.team != nil {
		team.ledger, team.location = tx.team.ledger, tx.team.location
		_ = tx.batch.Close()
	}
	tx.view, tx.service, tx.team, tx.batch, tx.touched = v, s, team, batch, map[string]bool{}
	return nil
}

// commit writes the ledger before the files: a writer killed in between leaves a claim or a
// reserved number unused, never an ID or a start that the others cannot see.
func (tx *transaction) commit() error {
	tx.team.tend()
	before := tx.saved
	if err := tx.saveLedger(tx.team.ledger.Encode()); err != nil {
		return err
	}
	if err := tx.batch.Commit(); err != nil {
		return errors.Join(fileError(err), tx.saveLedger(before))
	}
	return nil
}

func (tx *transaction) saveLedger(encoded []byte) error {
	if bytes.Equal(encoded, tx.saved) {
		return nil
	}
	if err := tx.team.location.Write(encoded); err != nil {
		return err
	}
	tx.saved = encoded
	return nil
}

func (tx *transaction) runAfter() error {
	v, err := tx.service.viewEvenIfEmpty()
	if err != nil {
		return err
	}
	tx.view, tx.team.view = v, v
	for _, step := range tx.after {
		if err := step(v); err != nil {
			return err
		}
	}
	return nil
}

// then runs a step once the write is on the disk and before another can follow it.
func (tx *transaction) then(step func(after *view) error) { tx.after = append(tx.after, step) }

// warn adds a warning to the result.
func (tx *transaction) warn(format string, arguments ...any) {
	tx.warnings = append(tx.warnings, fmt.Sprintf(format, arguments...))
}

// fileError tells the failures that the caller can mend from those of the machine.
func fileError(err error) error {
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, store.ErrChanged) {
		return &Error{Kind: Refused, Err: err}
	}
	return err
}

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

// reparse returns a Markdown file as it will be read once the staged edits are written. Its
// references are not resolved.
func (tx *transaction) reparse(path string) (*graph.Document, error) {
	text, err := tx.text(path)
	if err != nil {
		return nil, err
	}
	return layout.Read(path, text, tx.config.Vocabulary()).Document, nil
}

// conflictLine returns the line of a file's first merge conflict, or zero. In Markdown the reader
// decides, since it knows an example in a code block from the real thing.
func conflictLine(path, text string, v *view) int {
	const opening, closing = "\n<<<<<<< ", "\n>>>>>>> "
	before, rest, _ := strings.Cut("\n"+text, opening)
	if !strings.Contains(rest, closing) {
		return 0
	}
	if !facts.IsMarkdown(path) {
		return strings.Count(before, "\n") + 1
	}
	for _, diagnostic := range layout.Read(path, text, v.config.Vocabulary()).Diagnostics {
		if diagnostic.Code == "merge-conflict" {
			return diagnostic.Line
		}
	}
	return 0
}

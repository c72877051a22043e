package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// lockPatience outlasts a queue of writers that each wait for a remote.
	lockPatience = 2 * time.Minute
	// A write that loses a race for the remote waits a random time, which grows, and starts again.
	mostRaces   = 20
	raceBackoff = 20 * time.Millisecond
)

// A transaction is one write. It holds the lock, sees the project as it is under that lock, and
// stages changes to files and to the ledger, none of which happens unless all its rules pass.
type transaction struct {
	*view
	ctx     context.Context // the request's; once it ends, nothing is committed
	service *Service
	team    *team

	batch    *store.Batch
	touched  map[string]bool // files that touch has passed
	saved    []byte          // the ledger as its file has it
	remote   remoteState
	carried  []string       // files copied to a workspace
	undo     []func() error // of what was done to git, in order
	warnings []string
	after    []func(*view) error // see then
}

// write runs a change as a transaction. The change may run again when another clone wins a race
// for the remote, so it has no effect but through the transaction.
func (s *Service) write(ctx context.Context, change func(tx *transaction) error) (Written, error) {
	if err := s.require(RoleWork); err != nil {
		return Written{}, err
	}
	// Compiling before the lock leaves little to do while others wait, and says where the lock is.
	v, err := s.viewEvenIfEmpty(ctx)
	if err != nil {
		return Written{}, err
	}
	unlock, err := s.ledgerLocation(v, s.repository()).Lock(ctx, lockPatience)
	if errors.Is(err, store.ErrBusy) {
		return Written{}, fail(Refused, "%v; nothing was changed, so try again", err)
	} else if err != nil {
		return Written{}, cmp.Or(cancelled(ctx), err)
	}
	defer unlock()
	for race := range mostRaces {
		if written, err := s.attempt(ctx, change); !errors.Is(err, git.ErrRaced) {
			return written, err
		}
		time.Sleep(rand.N(raceBackoff * time.Duration(race+1)))
	}
	return Written{}, fail(Refused, "other clones got to the remote first %d times running; nothing was changed, so try again",
		mostRaces)
}

func (s *Service) attempt(ctx context.Context, change func(tx *transaction) error) (Written, error) {
	tx := &transaction{ctx: ctx}
	if err := tx.moveTo(s); err != nil {
		return Written{}, err
	}
	defer func() { _ = tx.batch.Close() }()
	tx.team.identity = s.identifyWriter(tx.team.repository)
	tx.saved = tx.team.ledger.Encode()
	if err := tx.pull(); err != nil {
		return Written{}, err
	}
	before := tx.team.ledger.Copy()
	tx.team.forgetReopened()
	err := change(tx)
	if err == nil {
		err = tx.commit()
	}
	if err != nil {
		return Written{}, errors.Join(err, tx.rollBack(before))
	}
	if err = tx.runAfter(); err != nil {
		err = fmt.Errorf("the change was written, but then: %w", err)
	}
	modified := append(tx.batch.Changed(), tx.carried...)
	slices.Sort(modified)
	return Written{
		ModifiedFiles: slices.Compact(modified), Root: tx.service.Root(), Branch: tx.team.place.Branch, Warnings: tx.warnings,
	}, err
}

// moveTo points the transaction at a worktree as it is now. Staged edits would be lost, so there are none.
func (tx *transaction) moveTo(s *Service) error {
	v, err := s.viewEvenIfEmpty(tx.ctx)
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
		team.ledger, team.location, team.place.Clone = tx.team.ledger, tx.team.location, tx.team.place.Clone
		team.identity = tx.team.identity
		_ = tx.batch.Close()
	}
	tx.view, tx.service, tx.team = v, s, team
	tx.batch, tx.touched = batch, map[string]bool{}
	return nil
}

// commit writes the ledger before the files: a writer killed in between leaves a claim or a
// reserved number unused, never an ID or a start that the others cannot see.
func (tx *transaction) commit() error {
	// A full disk must show first, since it would also keep the ledger from being taken back.
	tx.batch.Sweep()
	if err := tx.batch.Prepare(); err != nil {
		return fileError(err)
	}
	// This is the last point at which the request can be cancelled: a write is never left half done.
	if err := cancelled(tx.ctx); err != nil {
		return err
	}
	tx.team.tend()
	if err := tx.push(); err != nil {
		return err
	}
	if err := tx.saveLedger(); err != nil {
		return err
	}
	return fileError(tx.batch.Commit())
}

// rollBack takes back whatever a failed write has let others see.
func (tx *transaction) rollBack(before *ledger.Ledger) (err error) {
	for _, undo := range slices.Backward(tx.undo) {
		err = errors.Join(err, undo())
	}
	before.Remote = tx.team.ledger.Remote // what the remote holds is a fact, which is not taken back
	tx.team.ledger = before
	if tx.remote.pushed {
		_ = tx.push() // what cannot be taken back now is by the next write
	}
	return errors.Join(err, tx.saveLedger())
}

func (tx *transaction) saveLedger() error {
	encoded := tx.team.ledger.Encode()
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
	if len(tx.after) == 0 {
		return nil
	}
	v, err := tx.service.viewEvenIfEmpty(context.WithoutCancel(tx.ctx)) // the write has happened
	if err != nil {
		return err
	}
	tx.view = v
	tx.team.view = v
	tx.team.project = tx.service.workOf(v)
	tx.team.merged = nil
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

// Package workflow changes stories and tasks. Each operation is one transaction: under the lock that
// all worktrees share, it checks its rules against a fresh work.Model, stages edits to files and to the
// ledger, and commits all of them or none.
package workflow

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// lockTimeout outlasts a queue of writers that each wait for a remote.
	lockTimeout = 2 * time.Minute
	// A write that loses a race for the remote waits a random time, which grows, and starts again.
	maxRaces    = 20
	raceBackoff = 20 * time.Millisecond
)

// Workflow has the operations that change work, for one session.
type Workflow struct{ session work.Session }

// New returns the operations of a session.
func New(session work.Session) Workflow { return Workflow{session} }

// A Transaction is one write. Its Model is the project as it was once the lock was held: staged edits
// to files do not show in it, and changes to the ledger do.
type Transaction struct {
	*work.Model
	ctx     context.Context // the request's; once it ends, nothing is committed
	session work.Session
	words   *vocab.Vocabulary

	batch      *store.Batch
	touched    map[string]bool             // files that checkWritable has passed
	successors map[*graph.Node]*graph.Node // items as this write leaves them; see Follow
	steps      layout.Steps                // see addSteps
	saved      []byte                      // the ledger as its file has it
	remote     remoteState
	workspace  string         // the worktree that starting an item gave it, if any
	copied     []string       // files copied to that workspace
	replacedIn string         // the copy that keeps what an update replaced
	removed    []string       // notes and comments that went with what an edit replaced
	undo       []func() error // of what was done outside the batch, in order
	warnings   []string
	after      func(*work.Model) // see Then
}

// Write runs a change as a transaction. The change runs again when another clone wins a race for the
// remote, so it must have no effect except through the transaction.
func Write(ctx context.Context, session work.Session, change func(tx *Transaction) error) (Written, error) {
	if err := session.Caller.RequireWriter(); err != nil {
		return Written{}, err
	}
	// Compiling before the lock leaves little to do while others wait, and says where the lock is.
	checkout, err := session.Open(ctx, session.Root)
	if err != nil {
		return Written{}, err
	}
	unlock, err := checkout.LedgerAt.Lock(ctx, lockTimeout)
	if errors.Is(err, store.ErrBusy) {
		return Written{}, fault.Errorf(fault.Refused, "%v; nothing was changed, so try again", err)
	} else if err != nil {
		return Written{}, cmp.Or(fault.Cancelled(ctx), err)
	}
	defer unlock()

	recovered, err := recoverKilledWrite(checkout)
	if err != nil {
		return Written{}, err
	}
	for race := range maxRaces {
		switch written, err := attempt(ctx, session, change); {
		case errors.Is(err, git.ErrRaced):
		case recovered == "":
			return written, err
		case err != nil:
			return written, fmt.Errorf("%s. Then: %w", recovered, err)
		default:
			written.Warnings = append(written.Warnings, recovered)
			return written, nil
		}
		time.Sleep(rand.N(raceBackoff * time.Duration(race+1)))
	}
	return Written{}, fault.Errorf(fault.Refused,
		"other clones got to the remote first %d times in a row; nothing was changed, so try again", maxRaces)
}

func attempt(ctx context.Context, session work.Session, change func(tx *Transaction) error) (Written, error) {
	m, err := session.ReadWork(ctx)
	if err != nil {
		return Written{}, err
	}
	// Only a write asks for a person's name, since that starts git.
	if m.Caller.Person && m.Caller.Surface == work.SurfaceCLI && m.Identity.Client != "" && m.Repository != nil {
		m.Identity.Agent = cmp.Or(work.CleanName(m.Repository.UserName(ctx)), m.Identity.Agent)
	}
	tx := &Transaction{ctx: ctx, session: session, saved: m.Ledger.Encode()}
	if err := tx.use(m); err != nil {
		return Written{}, err
	}
	defer func() { _ = tx.batch.Close() }()
	if err := tx.pull(); err != nil {
		return Written{}, err
	}

	before := tx.Ledger.Copy()
	tx.forgetReopened()
	if err = change(tx); err == nil {
		err = tx.commit()
	}
	if err != nil {
		return Written{}, errors.Join(err, tx.rollBack(before))
	}
	if tx.after != nil {
		// The write has happened, so its caller must learn of it even after cancelling.
		after, err := tx.modelAt(context.WithoutCancel(ctx), tx.Root)
		if err != nil {
			return Written{}, fmt.Errorf("the change was written, but then: %w", err)
		}
		tx.after(after)
	}
	modified := append(tx.batch.Changed(), tx.copied...)
	slices.Sort(modified)
	return Written{ModifiedFiles: slices.Compact(modified), Root: tx.Root, Branch: tx.Place.Branch, Warnings: tx.warnings}, nil
}

// modelAt returns a worktree as it is now, with the transaction's ledger.
func (tx *Transaction) modelAt(ctx context.Context, root string) (*work.Model, error) {
	checkout, err := tx.session.Open(ctx, root)
	if err != nil {
		return nil, err
	}
	checkout.LedgerAt = tx.LedgerAt // the one that is locked, whatever that worktree's configuration says
	return tx.In(ctx, checkout), nil
}

// use points the transaction at a model's worktree. It drops staged edits, so it comes before any.
func (tx *Transaction) use(m *work.Model) error {
	batch, err := store.NewBatch(m.Root)
	if err != nil {
		return err
	}
	if tx.batch != nil {
		_ = tx.batch.Close()
	}
	tx.Model, tx.words, tx.batch, tx.touched = m, m.Config.Vocabulary(), batch, map[string]bool{}
	tx.successors = map[*graph.Node]*graph.Node{}
	tx.steps = layout.Steps{Moves: map[string]string{}, Files: map[string]string{}}
	return nil
}

// Then sets a step to run once the write is on the disk, and before the lock is released.
func (tx *Transaction) Then(step func(after *work.Model)) { tx.after = step }

// commit writes the ledger before the files: a writer killed in between leaves a claim or a
// reserved number unused, never an ID or a start that the others cannot see.
func (tx *Transaction) commit() error {
	if err := tx.stageSteps(); err != nil {
		return err
	}
	// A full disk must show first, since it would also keep the ledger from being taken back.
	tx.batch.Sweep()
	if err := tx.batch.Prepare(tx.ctx); err != nil {
		return cmp.Or(fault.Cancelled(tx.ctx), fileError(err))
	}
	// This is the last point at which the request can be cancelled: a write is never left half done.
	if err := fault.Cancelled(tx.ctx); err != nil {
		return err
	}
	tx.renewAndPrune()
	tx.syncProfiles()
	if err := tx.push(); err != nil {
		return err
	}
	if err := tx.saveLedger(); err != nil {
		return err
	}
	return fileError(tx.batch.Commit())
}

// rollBack takes back whatever a failed write has let others see.
func (tx *Transaction) rollBack(before *ledger.Ledger) (err error) {
	for _, undo := range slices.Backward(tx.undo) {
		err = errors.Join(err, undo())
	}
	before.Remote = tx.Ledger.Remote // what the remote holds is a fact, which is not taken back
	tx.Ledger = before
	if tx.remote.pushed {
		_ = tx.push() // what cannot be taken back now is by the next write
	}
	return errors.Join(err, tx.saveLedger())
}

func (tx *Transaction) saveLedger() error {
	encoded := tx.Ledger.Encode()
	if bytes.Equal(encoded, tx.saved) {
		return nil
	}
	if err := tx.LedgerAt.Write(encoded); err != nil {
		return err
	}
	tx.saved = encoded
	return nil
}

// warn adds a warning to the result.
func (tx *Transaction) warn(format string, arguments ...any) {
	tx.warnings = append(tx.warnings, fmt.Sprintf(format, arguments...))
}

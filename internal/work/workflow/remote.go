package workflow

import (
	"context"
	"errors"
	"time"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// remoteTimeout bounds one exchange with a remote.
const remoteTimeout = 20 * time.Second

// remoteState is a transaction's dealings with the remote that coordinates clones.
type remoteState struct {
	*ledger.Remote // nil where none is configured
	name           string
	failure        error  // why it cannot be used
	needed         string // what is refused without it; empty if the write can be shared later
	pushed, warned bool
}

// pull brings the ledger up to date with the other clones, and saves it at once, so that reads
// see their changes even if this write is refused.
func (tx *Transaction) pull() error {
	remote := &tx.remote
	if remote.name = tx.Config.CoordinationRemote; remote.name == "" {
		return nil
	}
	if tx.Repository == nil {
		remote.failure = errors.New("the project is not in a git repository")
		return nil
	}
	ctx, cancel := context.WithTimeout(tx.ctx, remoteTimeout)
	defer cancel()
	tx.Ledger.Join()
	tx.Place.Clone = tx.Ledger.Clone
	remote.Remote = tx.LedgerAt.Remote(tx.Repository, remote.name)
	if remote.failure = remote.Pull(ctx, tx.Ledger); errors.Is(remote.failure, git.ErrRaced) {
		return remote.failure
	}
	return tx.saveLedger()
}

// push publishes the ledger's changes. A claim or an ID that the other clones cannot learn of is
// refused. Anything else holds in this clone, and goes with the next write that gets through.
func (tx *Transaction) push() error {
	remote := &tx.remote
	if remote.name == "" {
		return nil
	}
	if remote.failure == nil {
		ctx, cancel := context.WithTimeout(context.Background(), remoteTimeout)
		defer cancel()
		err := remote.Push(ctx, tx.Ledger)
		if errors.Is(err, git.ErrRaced) {
			return err
		}
		remote.failure = err
		remote.pushed = remote.pushed || err == nil
	}
	switch {
	case remote.failure == nil: // all is published
	case remote.needed != "":
		return fault.Errorf(fault.Refused, "%s, because the coordinating remote %s cannot be used: %v. "+
			"Try again when it can, or take coordination_remote out of the configuration to work alone",
			remote.needed, remote.name, remote.failure)
	case !remote.warned:
		remote.warned = true
		tx.warn("other clones do not know of this yet, because the remote %s cannot be used: %v. "+
			"The next write that reaches it tells them", remote.name, remote.failure)
	}
	return nil
}

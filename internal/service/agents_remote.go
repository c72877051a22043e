package service

import (
	"context"
	"errors"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// remotePatience bounds one exchange with a remote.
const remotePatience = 20 * time.Second

// remoteState is a transaction's dealings with the remote that coordinates clones.
type remoteState struct {
	*ledger.Remote // nil where none is configured
	name           string
	failure        error  // why it cannot be used
	needed         string // what is refused without it; empty if the write can be shared later
	pushed, warned bool
}

// pull brings the ledger up to date with the other clones, and saves it at once, so that reads
// learn the news even if this write is refused.
func (tx *transaction) pull() error {
	remote, t := &tx.remote, tx.team
	if remote.name = tx.config.CoordinationRemote; remote.name == "" {
		return nil
	}
	if t.repository == nil {
		remote.failure = errors.New("the project is not in a git repository")
		return nil
	}
	ctx, cancel := context.WithTimeout(tx.ctx, remotePatience)
	defer cancel()
	t.ledger.Join()
	t.place.Clone = t.ledger.Clone
	remote.Remote = t.location.Remote(t.repository, remote.name)
	if remote.failure = remote.Pull(ctx, t.ledger); errors.Is(remote.failure, git.ErrRaced) {
		return remote.failure
	}
	return tx.saveLedger()
}

// push publishes the ledger's changes. A claim or an ID that the other clones cannot learn of is
// refused. Anything else holds in this clone, and goes with the next write that gets through.
func (tx *transaction) push() error {
	remote := &tx.remote
	if remote.name == "" {
		return nil
	}
	if remote.failure == nil {
		ctx, cancel := context.WithTimeout(context.Background(), remotePatience)
		defer cancel()
		err := remote.Push(ctx, tx.team.ledger)
		if errors.Is(err, git.ErrRaced) {
			return err
		}
		remote.failure = err
		remote.pushed = remote.pushed || err == nil
	}
	switch {
	case remote.failure == nil: // all is published
	case remote.needed != "":
		return fail(Refused, "%s, because the coordinating remote %s cannot be used: %v. "+
			"Try again when it can, or take coordination_remote out of the configuration to work alone",
			remote.needed, remote.name, remote.failure)
	case !remote.warned:
		remote.warned = true
		tx.warn("other clones do not know of this yet, because the remote %s cannot be used: %v. "+
			"The next write that reaches it tells them", remote.name, remote.failure)
	}
	return nil
}

package workflow

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// retention is how long the ledger remembers finished work, notes and answers. By then the
	// documents that hold them are merged or abandoned.
	retention = 90 * 24 * time.Hour
	// maxNotes is how many of an item's notes are handed over: the latest.
	maxNotes = 10
	// renewalsPerTimeout spaces renewals out, since each rewrites the ledger and may be a push.
	renewalsPerTimeout = 10
)

// claim takes an item for the caller, unless another agent has it or has finished it.
func (tx *Transaction) claim(node *graph.Node) error {
	key, id := tx.describedKey(node), tx.Graph.Address(node)
	if err := cmp.Or(tx.refuseIfFinished(node), tx.refuseIfInDoubt(node)); err != nil {
		return err
	}
	claim := ledger.Claim{Agent: tx.Identity.Claimant, Client: tx.Identity.Client, Since: tx.Now, Renewed: tx.Now}
	switch held := tx.ClaimOn(node); {
	case held == nil: // it is free
	case held.Mine:
		claim = tx.Ledger.Claims[key]
	case held.Stale:
		tx.warn("%s was taken over from %s, whose claim was stale; look there for unfinished work", id, held.Holder())
	default:
		return fault.Errorf(fault.Refused,
			"%s is claimed by %s; take other work (docugraph next), or have the claim released (docugraph release %s)",
			id, held.Holder(), id)
	}
	claim.Place = tx.Place
	claim.Uses = tx.contractsOf(node)
	tx.Ledger.Claims[key] = claim
	delete(tx.Ledger.Finished, key)
	tx.remote.needed = id + " was not claimed"
	return tx.takeUpClaim(key)
}

// takeUpClaim ties a claim of the caller's to its connection, so that no other connection counts as its holder.
func (tx *Transaction) takeUpClaim(key string) error {
	claim, isClaimed := tx.Ledger.Claims[key]
	if !isClaimed || tx.Caller.Connection == nil || !tx.IsMine(claim) {
		return nil
	}
	claim.Connection = tx.Caller.Connection.ID()
	tx.Ledger.Claims[key] = claim
	return tx.Caller.Connection.Announce(tx.LedgerAt)
}

func (tx *Transaction) refuseIfFinished(node *graph.Node) error {
	if branch, id := tx.FinishedOn(node), tx.Graph.Address(node); branch != "" {
		return fault.Errorf(fault.Refused, "%s is already finished on branch %s, which is not merged here; "+
			"merge it, or to do the work again run: docugraph release %s", id, branch, id)
	}
	return nil
}

// contractsOf returns the tables and operations that an item itself uses.
func (tx *Transaction) contractsOf(node *graph.Node) []string {
	var used []string
	for part := range node.All() {
		for _, edge := range tx.Graph.From(part) {
			if edge.Relation.Upstream() && (edge.To.Kind == graph.KindTable || edge.To.Kind == graph.KindOperation) {
				used = append(used, edge.To.ID())
			}
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// warnOfOverlap names the other active tasks that use a table or an operation which this one does.
// A story is left out: it overlaps with each of its own tasks.
func (tx *Transaction) warnOfOverlap(node *graph.Node) {
	own := tx.contractsOf(node)
	if len(own) == 0 || node.Kind != graph.KindTask {
		return
	}
	uses, where := map[string][]string{}, map[string]string{}
	for _, other := range tx.Items() {
		inProgress := other.Kind == graph.KindTask && tx.FileStatus(other) == graph.StatusInProgress
		if inProgress && tx.FinishedOn(other) == "" {
			uses[tx.Key(other)] = tx.contractsOf(other)
			where[tx.Key(other)] = "in progress"
		}
	}
	for key, claim := range tx.Ledger.Claims {
		other := tx.Keyed(key) // nil if it exists only in the holder's worktree
		mayBeOpenTask := other == nil || other.Kind == graph.KindTask && !tx.HasEnded(other)
		if mayBeOpenTask && !tx.IsStale(claim) {
			uses[key] = append(uses[key], claim.Uses...)
			where[key] = "claimed by " + claim.Agent
		}
	}
	for _, key := range slices.Sorted(maps.Keys(uses)) {
		shared := lists.Filter(own, func(id string) bool { return slices.Contains(uses[key], id) })
		if len(shared) > 0 && key != tx.Key(node) {
			tx.warn("%s (%s) also uses %s; agree on any change to it", tx.KeyAddress(key), where[key], strings.Join(shared, ", "))
		}
	}
}

// refuseIfClaimedElsewhere keeps an agent from proving or finishing what is claimed in another
// worktree, since the work itself is there. A person gets a warning.
func (tx *Transaction) refuseIfClaimedElsewhere(node *graph.Node, done string) error {
	switch held := tx.ClaimOn(node); {
	case held == nil || held.Stale || held.Here: // nobody works on it elsewhere
	case tx.Caller.Person:
		tx.warn("%s is %s in this worktree, but was claimed by %s, where its work may be", held.ID, done, held.Holder())
	default:
		return fault.Errorf(fault.Refused, "%s is claimed by %s, and is to be %s there; if that is you, name that worktree as the root",
			held.ID, held.Holder(), done)
	}
	return nil
}

// shareFinish ends the claim on an item, and tells the other worktrees that it is not to be done again.
func (tx *Transaction) shareFinish(node *graph.Node) error {
	key := tx.describedKey(node)
	if err := tx.refuseIfClaimedElsewhere(node, "finished"); err != nil {
		return err
	}
	if err := cmp.Or(tx.refuseIfFinished(node), tx.refuseIfInDoubt(node)); err != nil {
		return err
	}
	delete(tx.Ledger.Claims, key)
	if tx.Repository != nil {
		tx.Ledger.Finished[key] = ledger.Finished{By: tx.Identity.Agent, Place: tx.Place, Commit: tx.Repository.Head(), At: tx.Now}
	}
	return nil
}

// reopen makes an item free for anyone: neither claimed nor finished.
func (tx *Transaction) reopen(node *graph.Node) {
	delete(tx.Ledger.Claims, tx.Key(node))
	delete(tx.Ledger.Finished, tx.Key(node))
}

// shareStop halts an item in every worktree. Stopping it again changes nothing.
func (tx *Transaction) shareStop(node *graph.Node, reason string) {
	if tx.StopOn(node) == nil {
		tx.Ledger.Stops[tx.describedKey(node)] = ledger.Stop{Title: node.Title, Reason: reason, By: tx.Identity.Agent, At: tx.Now}
	}
}

// liftStop lifts the stop on an item, and reports whether there was one.
func (tx *Transaction) liftStop(node *graph.Node) bool {
	stopped := tx.StopOn(node) != nil
	delete(tx.Ledger.Stops, tx.Key(node))
	return stopped
}

func (tx *Transaction) shareNote(key, text string) {
	notes := append(tx.Ledger.Notes[key], ledger.Note{Text: text, By: tx.Identity.Agent, At: tx.Now})
	tx.Ledger.Notes[key] = lists.Last(notes, maxNotes)
}

// shareVerdict tells the other worktrees of a reviewer's decision, which they would otherwise learn of only by a merge.
func (tx *Transaction) shareVerdict(node *graph.Node, event work.Event) {
	if tx.Repository != nil {
		key := tx.describedKey(node)
		tx.Ledger.Verdicts[key] = append(tx.Ledger.Verdicts[key], ledger.Verdict{Entry: event.String(), Place: tx.Place, At: tx.Now})
	}
}

// reserveNumber returns a number in a sequence of IDs that no worktree was given before, and not below lowest.
func (tx *Transaction) reserveNumber(sequence string, lowest int) int {
	reserved := tx.Ledger.Reserved
	tx.remote.needed = "no ID was given out"
	reserved[sequence] = max(lowest, reserved[sequence]+1)
	return reserved[sequence]
}

// shareBlocker shows a blocker of an item to every worktree.
func (tx *Transaction) shareBlocker(node *graph.Node, blocker ledger.Blocker) {
	blocker.Item, blocker.By, blocker.Place, blocker.At = tx.describedKey(node), tx.Identity.Agent, tx.Place, tx.Now
	tx.Ledger.Blockers = append(tx.Ledger.Blockers, blocker)
}

// shareAnswer closes the open blocker with this ID, if the ledger has it.
func (tx *Transaction) shareAnswer(id, text string) {
	for i := range tx.Ledger.Blockers {
		if blocker := &tx.Ledger.Blockers[i]; blocker.Open() && strings.EqualFold(blocker.ID, id) {
			blocker.Answer, blocker.AnsweredBy, blocker.AnsweredAt = text, tx.Identity.Agent, tx.Now
			return
		}
	}
}

// renewAndPrune renews the caller's claims, since any write shows that it is alive, and forgets what is old.
func (tx *Transaction) renewAndPrune() {
	l := tx.Ledger
	old := func(at time.Time) bool { return tx.Now.Sub(at) > retention }
	for key, claim := range l.Claims {
		if tx.IsMine(claim) && tx.Now.Sub(claim.Renewed) > tx.Config.StaleAfter()/renewalsPerTimeout {
			claim.Renewed = tx.Now
			l.Claims[key] = claim
		}
	}
	maps.DeleteFunc(l.Claims, func(_ string, claim ledger.Claim) bool { return old(claim.Renewed) && tx.IsStale(claim) })
	maps.DeleteFunc(l.Finished, func(_ string, finished ledger.Finished) bool { return old(finished.At) })
	maps.DeleteFunc(l.Notes, func(_ string, notes []ledger.Note) bool { return len(notes) == 0 || old(notes[len(notes)-1].At) })
	maps.DeleteFunc(l.Verdicts, func(_ string, all []ledger.Verdict) bool { return len(all) == 0 || old(all[len(all)-1].At) })
	l.Created = slices.DeleteFunc(l.Created, func(created ledger.Created) bool { return old(created.At) })
	l.Blockers = slices.DeleteFunc(l.Blockers, func(b ledger.Blocker) bool { return !b.Open() && old(b.AnsweredAt) })
}

// forgetReopened drops the records of work finished on this branch that its documents have taken
// back, as a reset or an edit by hand does. Work that went to another branch or a stash is still finished.
func (tx *Transaction) forgetReopened() {
	maps.DeleteFunc(tx.Ledger.Finished, func(key string, finished ledger.Finished) bool {
		if !tx.IsThisBranch(finished.Place) || finished.Branch == "" {
			return false
		}
		node := tx.Keyed(key)
		return node != nil && !tx.HasEnded(node) && tx.FinishedOn(node) == ""
	})
}

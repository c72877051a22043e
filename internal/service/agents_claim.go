package service

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// retention is how long the ledger remembers finished work, notes and answers. By then the
	// documents that hold them are merged or abandoned.
	retention = 90 * 24 * time.Hour
	// mostNotes is how many of an item's notes are handed over: the latest.
	mostNotes = 10
	// renewalsPerTimeout spaces renewals out, since each rewrites the ledger and may be a push.
	renewalsPerTimeout = 10
)

// claim takes an item for the caller, unless another agent has it or has finished it.
func (tx *transaction) claim(node *graph.Node) error {
	t, key, id := tx.team, tx.team.key(node), tx.graph.Address(node)
	if err := tx.refuseIfFinished(node); err != nil {
		return err
	}
	claim := ledger.Claim{Agent: t.claimant, Client: t.client, Since: t.now, Renewed: t.now}
	switch held := t.claimOn(node); {
	case held == nil: // it is free
	case held.Mine:
		claim = t.ledger.Claims[key]
	case held.Stale:
		tx.warn("%s was taken over from %s, whose claim was stale; look there for unfinished work", id, held.holder())
	default:
		return fail(Refused, "%s is claimed by %s; take other work (docugraph next), or have the claim released (docugraph release %s)",
			id, held.holder(), id)
	}
	claim.Place = t.place
	claim.Uses = tx.contractsOf(node)
	t.ledger.Claims[key] = claim
	delete(t.ledger.Finished, key)
	tx.remote.needed = id + " was not claimed"
	return nil
}

func (tx *transaction) refuseIfFinished(node *graph.Node) error {
	if branch, id := tx.team.finishedElsewhere(node), tx.graph.Address(node); branch != "" {
		return fail(Refused, "%s is already finished on branch %s, which is not merged here; "+
			"merge it, or to do the work again run: docugraph release %s", id, branch, id)
	}
	return nil
}

// contractsOf returns the tables and operations that an item itself uses.
func (v *view) contractsOf(node *graph.Node) []string {
	var used []string
	for part := range node.All() {
		for _, edge := range v.graph.From(part) {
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
func (tx *transaction) warnOfOverlap(node *graph.Node) {
	own := tx.contractsOf(node)
	if len(own) == 0 || node.Kind != graph.KindTask {
		return
	}
	uses, where := map[string][]string{}, map[string]string{}
	for _, other := range tx.team.project.Items() {
		inProgress := other.Kind == graph.KindTask && tx.team.project.Status(other) == graph.StatusInProgress
		if inProgress && tx.team.finishedElsewhere(other) == "" {
			uses[tx.team.key(other)] = tx.contractsOf(other)
			where[tx.team.key(other)] = "in progress"
		}
	}
	for key, claim := range tx.team.ledger.Claims {
		other := tx.team.item(key) // nil if it exists only in the holder's worktree
		mayBeOpenTask := other == nil || other.Kind == graph.KindTask && !tx.team.isOver(other)
		if mayBeOpenTask && !tx.team.isStale(claim) {
			uses[key] = append(uses[key], claim.Uses...)
			where[key] = "claimed by " + claim.Agent
		}
	}
	for _, key := range slices.Sorted(maps.Keys(uses)) {
		shared := slices.DeleteFunc(slices.Clone(own), func(id string) bool { return !slices.Contains(uses[key], id) })
		if len(shared) > 0 && key != tx.team.key(node) {
			tx.warn("%s (%s) also uses %s; agree on any change to it", tx.team.address(key), where[key], strings.Join(shared, ", "))
		}
	}
}

// refuseIfClaimedElsewhere keeps an agent from proving or finishing what is claimed in another
// worktree, since the work itself is there. A person gets a warning.
func (tx *transaction) refuseIfClaimedElsewhere(node *graph.Node, done string) error {
	t := tx.team
	switch held := t.claimOn(node); {
	case held == nil || held.Stale || t.isHere(t.ledger.Claims[tx.team.key(node)].Place): // nobody works on it elsewhere
	case t.person:
		tx.warn("%s is %s in this worktree, but was claimed by %s, where its work may be", held.ID, done, held.holder())
	default:
		return fail(Refused, "%s is claimed by %s, and is to be %s there; if that is you, name that worktree as the root",
			held.ID, held.holder(), done)
	}
	return nil
}

// finish ends the claim on an item, and tells the other worktrees that it is not to be done again.
func (tx *transaction) finish(node *graph.Node) error {
	t, key := tx.team, tx.team.key(node)
	if err := tx.refuseIfClaimedElsewhere(node, "finished"); err != nil {
		return err
	}
	if err := tx.refuseIfFinished(node); err != nil {
		return err
	}
	delete(t.ledger.Claims, key)
	if t.repository != nil {
		t.ledger.Finished[key] = ledger.Finished{By: t.agent, Place: t.place, Commit: t.repository.Head(), At: t.now}
	}
	return nil
}

// reopen makes an item free for anyone: neither claimed nor finished.
func (tx *transaction) reopen(node *graph.Node) {
	delete(tx.team.ledger.Claims, tx.team.key(node))
	delete(tx.team.ledger.Finished, tx.team.key(node))
}

// stop halts an item in every worktree. Stopping it again changes nothing.
func (tx *transaction) stop(node *graph.Node, reason string) {
	if t := tx.team; t.stopOn(node) == nil {
		t.ledger.Stops[tx.team.key(node)] = ledger.Stop{Title: node.Title, Reason: reason, By: t.agent, At: t.now}
	}
}

// resume lifts the stop on an item, and reports whether there was one.
func (tx *transaction) resume(node *graph.Node) bool {
	stopped := tx.team.stopOn(node) != nil
	delete(tx.team.ledger.Stops, tx.team.key(node))
	return stopped
}

// note leaves a text for whoever takes the item over, in whichever worktree.
func (tx *transaction) note(node *graph.Node, text string) { tx.noteOn(tx.team.key(node), text) }

func (tx *transaction) noteOn(key, text string) {
	t := tx.team
	notes := append(t.ledger.Notes[key], ledger.Note{Text: text, By: t.agent, At: t.now})
	t.ledger.Notes[key] = notes[max(0, len(notes)-mostNotes):]
}

// reserve returns a number in a sequence of IDs, at least least, that no worktree was given before.
func (tx *transaction) reserve(sequence string, least int) int {
	reserved := tx.team.ledger.Reserved
	tx.remote.needed = "no ID was given out"
	reserved[sequence] = max(least, reserved[sequence]+1)
	return reserved[sequence]
}

// raise shows a blocker of an item to every worktree.
func (tx *transaction) raise(node *graph.Node, blocker ledger.Blocker) {
	t := tx.team
	blocker.Item, blocker.By, blocker.Place, blocker.At = tx.team.key(node), t.agent, t.place, t.now
	t.ledger.Blockers = append(t.ledger.Blockers, blocker)
}

// answer closes the open blocker with this ID and returns it, or nil if the ledger has none.
func (tx *transaction) answer(id, text string) *ledger.Blocker {
	t := tx.team
	for i := range t.ledger.Blockers {
		if blocker := &t.ledger.Blockers[i]; blocker.Open() && strings.EqualFold(blocker.ID, id) {
			blocker.Answer, blocker.AnsweredBy, blocker.AnsweredAt = text, t.agent, t.now
			return blocker
		}
	}
	return nil
}

// tend renews the caller's claims, since any write shows that it is alive, and forgets what is old.
func (t *team) tend() {
	l := t.ledger
	old := func(at time.Time) bool { return t.now.Sub(at) > retention }
	for key, claim := range l.Claims {
		if t.holds(claim) && t.now.Sub(claim.Renewed) > t.view.config.StaleAfter()/renewalsPerTimeout {
			claim.Renewed = t.now
			l.Claims[key] = claim
		}
	}
	maps.DeleteFunc(l.Claims, func(_ string, claim ledger.Claim) bool { return old(claim.Renewed) && t.isStale(claim) })
	maps.DeleteFunc(l.Finished, func(_ string, finished ledger.Finished) bool { return old(finished.At) })
	maps.DeleteFunc(l.Notes, func(_ string, notes []ledger.Note) bool { return len(notes) == 0 || old(notes[len(notes)-1].At) })
	l.Created = slices.DeleteFunc(l.Created, func(created ledger.Created) bool { return old(created.At) })
	l.Blockers = slices.DeleteFunc(l.Blockers, func(b ledger.Blocker) bool { return !b.Open() && old(b.AnsweredAt) })
}

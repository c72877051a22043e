package service

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// A team is the ledger as one caller sees it from one worktree. Reading it never asks a remote.
type team struct {
	view       *view
	project    *work.Project
	repository *git.Repository // nil without git
	location   ledger.Location
	ledger     *ledger.Ledger

	identity
	place  ledger.Place
	now    time.Time
	merged map[string]bool // nil until git was asked; see wasMerged
}

// Claim says who is working on an item.
type Claim struct {
	ID       string    `json:"id"`
	Agent    string    `json:"agent"`
	Branch   string    `json:"branch,omitempty"`
	Worktree string    `json:"worktree,omitempty"` // the project's root where the agent works
	Since    time.Time `json:"since"`
	Renewed  time.Time `json:"renewed"`
	Stale    bool      `json:"stale"` // anyone may take it over
	Mine     bool      `json:"mine"`
	// OtherClone is set for an agent that is known only through the coordinating remote.
	OtherClone bool `json:"other_clone,omitempty"`
}

// Coordination is what the worktrees of a repository know of each other.
type Coordination struct {
	Claims            []Claim             `json:"claims"`
	Stopped           []Stopped           `json:"stopped"`
	FinishedElsewhere []FinishedElsewhere `json:"finished_elsewhere"`
}

// Stopped is an item on which work was halted.
type Stopped struct {
	ID     string    `json:"id"`
	Title  string    `json:"title"`
	Reason string    `json:"reason,omitempty"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
}

// FinishedElsewhere is an item that is finished on a branch which this worktree has not merged.
type FinishedElsewhere struct {
	ID     string    `json:"id"`
	Branch string    `json:"branch"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
}

func (s *Service) ledgerLocation(v *view, repository *git.Repository) ledger.Location {
	return ledger.Locate(s.Root(), repository, cmp.Or(os.Getenv("DOCUGRAPH_LEDGER_DIR"), v.config.LedgerDir))
}

// team reads the ledger.
func (s *Service) team(v *view) (*team, error) {
	t := &team{view: v, project: s.workOf(v), repository: s.repository(), now: time.Now().UTC().Truncate(time.Second)}
	t.identity = s.identify(t.repository)
	t.location = s.ledgerLocation(v, t.repository)
	t.place = ledger.Place{Root: s.Root()}
	if t.repository != nil {
		t.place.Worktree, t.place.Branch = t.repository.Name(), t.repository.Branch()
	}
	var err error
	if t.ledger, err = t.location.Read(); err != nil {
		return nil, err
	}
	t.place.Clone = t.ledger.Clone
	return t, nil
}

// key names an item in the ledger, the same in every worktree whatever lines it stands on.
func (t *team) key(node *graph.Node) string { return t.project.Key(node) }

// item returns the node that a key names in this worktree, or nil.
func (t *team) item(key string) *graph.Node { return t.project.Keyed(key) }

// address returns a key as a target that can be passed back.
func (t *team) address(key string) string {
	if node := t.item(key); node != nil {
		return t.view.graph.Address(node)
	}
	return key
}

func (t *team) isHere(place ledger.Place) bool {
	return place.Clone == t.place.Clone && place.Worktree == t.place.Worktree
}

// holds reports whether a claim is the caller's. One without a name of its own is the same agent
// in the worktree where it asked and in the one that starting gave it.
func (t *team) holds(claim ledger.Claim) bool {
	if claim.Client == "" || t.client == "" {
		return claim.Client == t.client && claim.Agent == t.claimant
	}
	return claim.Client == t.client && claim.Clone == t.place.Clone && (claim.Agent == t.claimant || t.isHere(claim.Place))
}

// isStale reports whether a claim's holder has been silent too long, or its worktree was removed.
func (t *team) isStale(claim ledger.Claim) bool {
	removed := t.repository != nil && claim.Clone == t.place.Clone && !t.repository.HasWorktree(claim.Worktree)
	return removed || t.now.Sub(claim.Renewed) > t.view.config.StaleAfter()
}

func (t *team) describeClaim(id string, claim ledger.Claim) *Claim {
	return &Claim{
		ID: id, Agent: claim.Agent, Branch: claim.Branch, Worktree: claim.Root, Since: claim.Since, Renewed: claim.Renewed,
		Stale: t.isStale(claim), Mine: t.holds(claim), OtherClone: claim.Clone != t.place.Clone,
	}
}

// claimOn returns the claim on an item, or nil.
func (t *team) claimOn(node *graph.Node) *Claim {
	claim, ok := t.ledger.Claims[t.key(node)]
	if !ok || t.isOver(node) {
		return nil
	}
	return t.describeClaim(t.view.graph.Address(node), claim)
}

// isOver reports whether this worktree's documents say that nobody is to work on an item any more.
func (t *team) isOver(node *graph.Node) bool { return endsWork(t.project.Status(node)) }

func endsWork(status graph.Status) bool {
	return work.Finished(status) || status == graph.StatusReviewReady
}

// holder says who holds the claim, and where.
func (c *Claim) holder() string {
	text := c.Agent
	if c.Branch != "" {
		text += " on branch " + c.Branch
	}
	if c.OtherClone {
		text += " in another clone"
	} else if c.Branch != "" && c.Worktree != "" {
		text += " in " + c.Worktree
	}
	return text + " since " + c.Since.Format(time.RFC3339)
}

// stopOn returns the stop on this very item, or nil.
func (t *team) stopOn(node *graph.Node) *ledger.Stop {
	if stop, ok := t.ledger.Stops[t.key(node)]; ok {
		return &stop
	}
	return nil
}

// blockers returns the blockers of every worktree, open and answered, oldest first.
func (t *team) blockers() []ledger.Blocker { return t.ledger.Blockers }

// unavailable says why an item is not to be offered to the caller; it is empty for one that is free.
func (t *team) unavailable(node *graph.Node) string {
	if stop := t.stopOn(node); stop != nil {
		return "stopped by " + stop.By
	}
	if branch := t.finishedElsewhere(node); branch != "" {
		return "finished on branch " + branch + ", which is not merged here"
	}
	// The caller's own claim counts too where it works on the item in another worktree.
	if claim := t.claimOn(node); claim != nil && !claim.Stale && (!claim.Mine || !t.isHere(t.ledger.Claims[t.key(node)].Place)) {
		return "claimed by " + claim.holder()
	}
	return ""
}

// summary returns who holds what, what is stopped, and what waits to be merged.
func (t *team) summary() Coordination {
	all := Coordination{Claims: []Claim{}, Stopped: []Stopped{}, FinishedElsewhere: []FinishedElsewhere{}}
	for _, key := range slices.Sorted(maps.Keys(t.ledger.Claims)) {
		if node := t.item(key); node == nil || !t.isOver(node) {
			all.Claims = append(all.Claims, *t.describeClaim(t.address(key), t.ledger.Claims[key]))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(t.ledger.Stops)) {
		stop := t.ledger.Stops[key]
		all.Stopped = append(all.Stopped, Stopped{
			ID: t.address(key), Title: stop.Title, Reason: stop.Reason, By: stop.By, At: stop.At,
		})
	}
	for _, key := range slices.Sorted(maps.Keys(t.ledger.Finished)) {
		finished := t.ledger.Finished[key]
		if node := t.item(key); node != nil && t.finishedElsewhere(node) != "" {
			all.FinishedElsewhere = append(all.FinishedElsewhere, FinishedElsewhere{
				ID: t.view.graph.Address(node), Branch: t.branchOf(finished.Place), By: finished.By, At: finished.At,
			})
		}
	}
	return all
}

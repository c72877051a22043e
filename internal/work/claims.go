package work

import (
	"maps"
	"slices"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// Claim says who is working on an item.
type Claim struct {
	ID       string    `json:"id"`
	Agent    string    `json:"agent"`
	Branch   string    `json:"branch,omitempty"`
	Worktree string    `json:"worktree,omitempty"` // the project's root where the agent works
	Since    time.Time `json:"since"`
	Renewed  time.Time `json:"renewed"`
	Stale    bool      `json:"stale" help:"Anyone may take it over."`
	Mine     bool      `json:"mine"`
	// OtherClone is set for an agent that is known only through the coordinating remote.
	OtherClone bool `json:"other_clone,omitempty"`
	Here       bool `json:"-"` // the agent works in this worktree

	otherConnection bool // the agent has the caller's name
}

// Holder says who holds the claim, where and since when.
func (c *Claim) Holder() string {
	text := c.Agent
	if c.otherConnection {
		text = "another connection of " + text
	}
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

// ClaimOn returns the claim on an item, or nil. A claim no longer counts once the item has ended here.
func (m *Model) ClaimOn(item *graph.Node) *Claim {
	if len(m.Ledger.Claims) == 0 || m.HasEnded(item) {
		return nil
	}
	return m.ClaimOnKey(m.Key(item))
}

// ClaimOnKey returns the ledger's claim under a key, or nil. Its item may exist only in another worktree.
func (m *Model) ClaimOnKey(key string) *Claim {
	claim, ok := m.Ledger.Claims[key]
	if !ok {
		return nil
	}
	return &Claim{
		ID: m.KeyAddress(key), Agent: claim.Agent, Branch: claim.Branch, Worktree: claim.Root,
		Since: claim.Since, Renewed: claim.Renewed,
		Stale: m.IsStale(claim), Mine: m.IsMine(claim), OtherClone: claim.Clone != m.Place.Clone, Here: m.IsHere(claim.Place),
		otherConnection: claim.Agent == m.Identity.Claimant && m.isOtherConnection(claim),
	}
}

// Claims returns every claim that counts, by key.
func (m *Model) Claims() []Claim {
	claims := []Claim{}
	for _, key := range slices.Sorted(maps.Keys(m.Ledger.Claims)) {
		if item := m.Keyed(key); item == nil || !m.HasEnded(item) {
			claims = append(claims, *m.ClaimOnKey(key))
		}
	}
	return claims
}

// KeyAddress returns a key as a target that can be passed back.
func (m *Model) KeyAddress(key string) string {
	if item := m.Keyed(key); item != nil {
		return m.Graph.Address(item)
	}
	return key
}

// IsHere reports whether a place is this worktree.
func (m *Model) IsHere(place ledger.Place) bool {
	return place.Clone == m.Place.Clone && place.Worktree == m.Place.Worktree
}

// IsMine reports whether a claim is the caller's. An unnamed agent is the same agent in the worktree
// where it asked to start and in the workspace that starting gave it.
func (m *Model) IsMine(claim ledger.Claim) bool {
	who := m.Identity
	if m.isOtherConnection(claim) {
		return false
	}
	if claim.Client == "" || who.Client == "" {
		return claim.Client == who.Client && claim.Agent == who.Claimant
	}
	return claim.Client == who.Client && claim.Clone == m.Place.Clone && (claim.Agent == who.Claimant || m.IsHere(claim.Place))
}

// isOtherConnection reports whether a claim is held through a connection that is still open, and the
// caller has another. Once it has closed, the same client's next connection can take the claim up.
func (m *Model) isOtherConnection(claim ledger.Claim) bool {
	own := m.Caller.Connection.ID()
	return own != "" && claim.Connection != "" && claim.Connection != own && m.LedgerAt.IsConnected(claim.Connection)
}

// IsStale reports whether a claim's holder has been silent too long, or its worktree was removed.
func (m *Model) IsStale(claim ledger.Claim) bool {
	removed := m.Repository != nil && claim.Clone == m.Place.Clone && !m.Repository.HasWorktree(claim.Worktree)
	return removed || m.Now.Sub(claim.Renewed) > m.Config.StaleAfter()
}

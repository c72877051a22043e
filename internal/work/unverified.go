package work

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// Unverified names an item's executable criteria that have a result, but no passing run that counts.
type Unverified struct {
	ID       string       `json:"id"`
	Status   graph.Status `json:"status,omitempty"`
	Reported []string     `json:"reported,omitempty" help:"Reported or ticked as passed, and not run."`
	Outdated []string     `json:"outdated,omitempty" help:"Passed a run, and then the code changed."`
	Failed   []string     `json:"failed,omitempty"`
}

// Describe returns the criteria with their states, as in "AC-1 failed; AC-2 reported, not run", or "" if there are none.
func (u Unverified) Describe() string {
	var parts []string
	add := func(ids []string, state string) {
		if len(ids) > 0 {
			parts = append(parts, strings.Join(ids, ", ")+" "+state)
		}
	}
	add(u.Failed, "failed")
	add(u.Outdated, "ran before the code changed")
	add(u.Reported, "reported, not run")
	return strings.Join(parts, "; ")
}

// UnverifiedOf returns those of one item, and whether it has any.
func (m *Model) UnverifiedOf(item *graph.Node) (u Unverified, found bool) {
	if !strings.Contains(strings.ToLower(item.Text()), Executable) {
		return u, false // this spares reading the criteria
	}
	for _, c := range m.Criteria(item) {
		switch {
		case c.NotRun:
			u.Reported = append(u.Reported, c.ID)
		case c.CodeChanged:
			u.Outdated = append(u.Outdated, c.ID)
		case c.Method == Executable && c.Status == Fail:
			u.Failed = append(u.Failed, c.ID)
		}
	}
	u.ID, u.Status = m.Graph.Address(item), m.Status(item)
	return u, len(u.Reported)+len(u.Outdated)+len(u.Failed) > 0
}

// Unverified returns those of all work that is not archived or cancelled, unfinished work first.
func (m *Model) Unverified() []Unverified {
	var all []Unverified
	for _, item := range m.Items() {
		if item.Document.Archived {
			continue
		}
		if u, found := m.UnverifiedOf(item); found && !m.IsDropped(item) {
			all = append(all, u)
		}
	}
	return lists.MoveToEnd(all, func(u Unverified) bool { return u.Status == graph.StatusDone })
}

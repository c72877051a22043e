package work

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Pending is the status of a criterion that has no result; the others are Pass, Fail and Blocked.
const Pending Action = "pending"

// A Criterion is a condition on which an item counts as done, with its latest result.
type Criterion struct {
	ID string `json:"id"`
	Wording
	Status Action `json:"status" enum:"pending,pass,fail,blocked"`
	// Evidence is the latest report; a box that was ticked by hand has none.
	Evidence *Event   `json:"evidence,omitempty"`
	Changed  []string `json:"changed,omitempty" help:"What changed upstream after the pass, which then counts as unproven."`
	NotRun   bool     `json:"not_run,omitempty" help:"The pass of a command was reported or ticked, and docugraph check did not run it."`

	Node    *graph.Node    `json:"-"`
	Changes []drift.Change `json:"-"` // Changed, in detail
}

// Proven reports whether the criterion has a pass that still counts.
func (c Criterion) Proven() bool { return c.Status == Pass && len(c.Changed) == 0 }

// AwaitsPerson reports whether the criterion is unproven, and only a person can prove it.
func (c Criterion) AwaitsPerson() bool { return c.Method == FounderConfirm && !c.Proven() }

// Blocking reports whether the criterion keeps its item from being done.
func (c Criterion) Blocking() bool { return c.Level == Must && !c.Proven() }

// Unproven returns the criteria that keep an item from being done.
func (m *Model) Unproven(item *graph.Node) []Criterion {
	return slices.DeleteFunc(m.Criteria(item), func(c Criterion) bool { return !c.Blocking() })
}

// Criteria returns an item's criteria. A ticked box is a pass and an empty one is none, so that
// people can still work by hand; but only a person's report passes a founder_confirm.
func (m *Model) Criteria(item *graph.Node) []Criterion {
	criteria := writtenCriteria(item)
	basis := sync.OnceValue(func() *drift.Basis { return drift.Of(m.Graph, item) })
	for i := range criteria {
		c := &criteria[i]
		c.Status, c.Evidence = m.resultOf(item, *c, criteria)
		if c.Method == FounderConfirm && c.Status == Pass && (c.Evidence == nil || c.Evidence.By != ByPerson) {
			c.Status = Pending
		}
		if c.Status == Pass && c.Evidence != nil && c.Evidence.Upstream != "" {
			c.Changes = basis().Since(c.Evidence.Upstream)
			c.Changed = changeNames(c.Changes)
		}
		c.NotRun = c.Runnable() && c.Status == Pass && (c.Evidence == nil || !c.Evidence.Ran)
	}
	return criteria
}

// writtenCriteria returns an item's criteria without results. Each has an ID that Find tells from the others.
func writtenCriteria(item *graph.Node) []Criterion {
	nodes := edit.Criteria(item)
	criteria := make([]Criterion, len(nodes))
	taken := map[string]bool{}
	for i, node := range nodes {
		position := strconv.Itoa(i + 1)
		id := cmp.Or(node.Local, "AC-"+position)
		for taken[name.ID(id)] {
			id += "." + position
		}
		taken[name.ID(id)] = true
		criteria[i] = Criterion{Wording: WordingOf(node), Node: node, ID: id}
	}
	return criteria
}

// resultOf weighs the latest report on one of an item's criteria against its box.
func (m *Model) resultOf(item *graph.Node, c Criterion, all []Criterion) (Action, *Event) {
	wording := c.Digest()
	// Numbers by position shift when a criterion is inserted, so a unique wording outweighs them.
	unique := !slices.ContainsFunc(all, func(other Criterion) bool { return other.Node != c.Node && other.Wording == c.Wording })
	report, reported := m.Last(item, func(e Event) bool {
		byID := e.Subject == c.ID && cmp.Or(e.Wording, wording) == wording
		return IsResult(e.Action) && (byID || unique && e.Wording == wording)
	})
	_, boxed := c.Node.Field("checkbox")
	ticked := c.Node.Status == graph.StatusDone
	switch {
	case reported && (!boxed || ticked == (report.Action == Pass)):
		return report.Action, &report
	case ticked && (reported || !m.passedBeforeRewording(item, c.ID, all)):
		return Pass, nil
	}
	return Pending, nil
}

// passedBeforeRewording reports whether a criterion's box was ticked by a report on its earlier wording.
// That tick is not a person's, and proves nothing about the new wording.
func (m *Model) passedBeforeRewording(item *graph.Node, id string, criteria []Criterion) bool {
	last, reported := m.Last(item, func(e Event) bool { return IsResult(e.Action) && e.Subject == id })
	stillWritten := slices.ContainsFunc(criteria, func(c Criterion) bool { return c.Digest() == last.Wording })
	return reported && last.Action == Pass && !stillWritten
}

// IsResult reports whether an action is the result of a criterion.
func IsResult(action Action) bool { return action == Pass || action == Fail || action == Blocked }

// ParseResult returns the result that a word names, or "".
func ParseResult(word string) Action {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "pass", "passed":
		return Pass
	case "fail", "failed":
		return Fail
	case "blocked":
		return Blocked
	}
	return ""
}

// Find returns the index of the criterion that is named by its ID, in any spelling, or by its number; or -1.
func Find(criteria []Criterion, id string) int {
	for _, key := range []string{name.ID(id), name.ID("AC-" + id)} {
		if i := slices.IndexFunc(criteria, func(c Criterion) bool { return name.ID(c.ID) == key }); i >= 0 {
			return i
		}
	}
	return -1
}

// CriterionIDs lists criteria for a message.
func CriterionIDs(criteria []Criterion) string {
	return strings.Join(lists.Map(criteria, func(c Criterion) string { return c.ID }), ", ")
}

// FindCriterion is Find with an error that lists the item's criteria.
func (m *Model) FindCriterion(node *graph.Node, criteria []Criterion, id string) (int, error) {
	if i := Find(criteria, strings.TrimSpace(id)); i >= 0 {
		return i, nil
	}
	if len(criteria) == 0 {
		return 0, fault.Errorf(fault.Invalid, "%s has no criteria; add them with update_task (docugraph task update)",
			m.Graph.Address(node))
	}
	return 0, fault.Errorf(fault.Invalid, "%s has no criterion %q; it has %s", m.Graph.Address(node), id, CriterionIDs(criteria))
}

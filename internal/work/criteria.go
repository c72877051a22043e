package work

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Pending is the status of a criterion that has no result; the others are Pass, Fail and Blocked.
const Pending Action = "pending"

// Stale is the state of a pass that no longer counts.
const Stale = "stale"

// A Criterion is a condition on which an item counts as done, with its latest result.
type Criterion struct {
	ID string `json:"id"`
	Wording
	Status Action `json:"status" enum:"pending,pass,fail,blocked"`
	// Evidence is the latest report; a box that was ticked by hand has none.
	Evidence    *Event   `json:"evidence,omitempty"`
	Changed     []string `json:"changed,omitempty" help:"What changed upstream after the pass, which then counts as unproven."`
	NotRun      bool     `json:"not_run,omitempty" help:"The pass of a command was reported or ticked, and docugraph check did not run it."`
	Source      string   `json:"source,omitempty" enum:"run,reported,ticked" help:"How the result came about."`
	CodeChanged bool     `json:"code_changed,omitempty" help:"The code changed after the run that passed, which then counts as unproven."`

	Node    *graph.Node    `json:"-"`
	Changes []drift.Change `json:"-"` // Changed, in detail
}

// The sources of a result.
const (
	Run      = "run"
	Reported = "reported"
	Ticked   = "ticked"
)

// IsStale reports whether the criterion passed, and then its upstream or its code changed.
func (c Criterion) IsStale() bool { return len(c.Changed) > 0 || c.CodeChanged }

// State returns the criterion's status, or "stale".
func (c Criterion) State() string {
	if c.IsStale() {
		return Stale
	}
	return string(c.Status)
}

// Proven reports whether the criterion has a pass that still counts.
func (c Criterion) Proven() bool { return c.Status == Pass && !c.IsStale() }

// ProvenByRun reports whether that pass is a run, and one whose code is known.
func (c Criterion) ProvenByRun() bool { return c.Proven() && c.Source == Run && c.Evidence.Code != "" }

// AwaitsPerson reports whether the criterion is unproven, and only a person can prove it.
func (c Criterion) AwaitsPerson() bool { return c.Method == FounderConfirm && !c.Proven() }

// Blocking reports whether the criterion keeps its item from being done.
func (c Criterion) Blocking() bool { return c.Level == Must && !c.Proven() }

// Unproven returns the criteria that keep an item from being done.
func (m *Model) Unproven(item *graph.Node) []Criterion {
	return lists.Filter(m.Criteria(item), Criterion.Blocking)
}

// Criteria returns an item's criteria with their results. The code is held against a run only until the item is
// finished: after that it changes with every other task.
func (m *Model) Criteria(item *graph.Node) []Criterion {
	criteria := m.recordedCriteria(item)
	for i := range criteria {
		c := &criteria[i]
		if c.NotRun {
			if run, failed := m.FailedRun(item, *c, criteria); failed {
				*c = Criterion{ID: c.ID, Wording: c.Wording, Node: c.Node, Status: Fail, Evidence: &run, Source: Run}
			}
		}
		c.CodeChanged = c.Source == Run && !m.HasEnded(item) && m.RanOnOtherCode(*c)
	}
	return criteria
}

// recordedCriteria is Criteria without a look at the code. A ticked box is a pass and an empty one is none, so
// that people can still work by hand; but only a person's report passes a founder_confirm.
func (m *Model) recordedCriteria(item *graph.Node) []Criterion {
	criteria := writtenCriteria(item)
	for i := range criteria {
		c := &criteria[i]
		c.Status, c.Evidence = m.resultOf(item, *c, criteria)
		switch {
		case c.Evidence != nil && c.Evidence.Ran:
			c.Source = Run
		case c.Evidence != nil:
			c.Source = Reported
		case c.Status == Pass:
			c.Source = Ticked
		}
		c.NotRun = c.Method == Executable && c.Status == Pass && c.Source != Run
		byAgent := c.Method == FounderConfirm && c.Status == Pass && (c.Evidence == nil || c.Evidence.By != ByPerson)
		if byAgent || c.NotRun && m.Config.RunsOnly() {
			c.Status = Pending
		}
		if c.Changes = m.Drifts.Since(item, m.fingerprintOfPass(item, *c)); len(c.Changes) > 0 {
			c.Changed = changeNames(c.Changes)
		}
	}
	return criteria
}

// fingerprintOfPass returns what a criterion passed against, or "". A tick has no date, so it goes by the finishing
// of its item, which relied on it.
func (m *Model) fingerprintOfPass(item *graph.Node, c Criterion) string {
	switch {
	case c.Status != Pass:
		return ""
	case c.Evidence != nil:
		return c.Evidence.Upstream
	}
	finish, _ := m.Last(item, func(e Event) bool { return e.Action == Done || e.Action == Reviewed })
	if finish.Upstream == "" || !m.HasEnded(item) {
		return ""
	}
	return finish.Upstream
}

// RanOnOtherCode reports whether a criterion's pass is a run of code that is no longer the one checked out.
// Code that cannot be read counts as other code.
func (m *Model) RanOnOtherCode(c Criterion) bool {
	if c.Status != Pass || c.Source != Run || c.Evidence.Code == "" {
		return false
	}
	code, err := m.Code()
	return err != nil || code.Digest(c.Command, c.Evidence.Outputs) != c.Evidence.Code
}

// FailedRun returns the latest run of a criterion's command on the code that is checked out, if it failed. No
// report or tick outranks it, however the criterion is reworded. Where the code is not known, a failure stands.
// Until the item is finished, a run for any other item counts too.
func (m *Model) FailedRun(item *graph.Node, c Criterion, all []Criterion) (Event, bool) {
	if !c.Runnable() {
		return Event{}, false
	}
	isResult := resultsOf(c, all)
	ranOnThisCode := func(e Event) bool {
		code, err := m.Code()
		return err == nil && code.Digest(c.Command, e.Outputs) == e.Code
	}
	var run Event
	// Without a failure there is no need to read the code.
	if slices.ContainsFunc(m.History(item), func(e Event) bool { return e.Ran && e.Action == Fail }) {
		run, _ = m.Last(item, func(e Event) bool {
			if !e.Ran {
				return false
			}
			if e.Code == "" {
				return isResult(e) && (m.Repository == nil || strings.HasPrefix(m.Repository.Head(), e.Commit))
			}
			_, err := m.Code()
			return err != nil && isResult(e) || ranOnThisCode(e)
		})
	}
	if run.Action != Fail && !m.HasEnded(item) {
		if i := slices.IndexFunc(m.failures(), ranOnThisCode); i >= 0 {
			run = m.failures()[i]
		}
	}
	return run, run.Action == Fail
}

// listFailures returns the failed runs of all items, except those whose command has since passed on the same code.
func (m *Model) listFailures() []Event {
	var runs []Event
	passedAt := map[string]time.Time{} // by the digest of a command and its code
	for _, item := range m.Items() {
		for _, e := range m.History(item) {
			switch {
			case e.Code == "":
			case e.Action == Fail:
				runs = append(runs, e)
			case e.Time.After(passedAt[e.Code]):
				passedAt[e.Code] = e.Time
			}
		}
	}
	return lists.Filter(runs, func(e Event) bool { return !passedAt[e.Code].After(e.Time) })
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

// resultsOf returns the test for the events that are results of one of an item's criteria.
func resultsOf(c Criterion, all []Criterion) func(Event) bool {
	wording := c.Digest()
	// Numbers by position shift when a criterion is inserted, so a unique wording outweighs them.
	unique := !slices.ContainsFunc(all, func(other Criterion) bool { return other.Node != c.Node && other.Wording == c.Wording })
	return func(e Event) bool {
		byID := e.Subject == c.ID && cmp.Or(e.Wording, wording) == wording
		return IsResult(e.Action) && (byID || unique && e.Wording == wording)
	}
}

// resultOf weighs the latest report on one of an item's criteria against its box.
func (m *Model) resultOf(item *graph.Node, c Criterion, all []Criterion) (Action, *Event) {
	report, reported := m.Last(item, resultsOf(c, all))
	_, boxed := c.Node.Field("checkbox")
	ticked := c.Node.Status == graph.StatusDone
	switch {
	case reported && (!boxed || report.Shared || ticked == (report.Action == Pass)):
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

// PersonsResults returns the results that people have given one of an item's criteria, from their last pass on.
func (m *Model) PersonsResults(item *graph.Node, c Criterion, all []Criterion) (results []Event) {
	isResult := resultsOf(c, all)
	for _, e := range m.History(item) {
		if e.By != ByPerson || e.Ran || !isResult(e) {
			continue
		}
		if e.Action == Pass {
			results = nil
		}
		results = append(results, e)
	}
	return results
}

package work

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Wait is an unfinished dependency.
type Wait struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	Status    string `json:"status"`
	ClaimedBy string `json:"claimed_by,omitempty"`
	Branch    string `json:"branch,omitempty" help:"Where it is finished, but not merged here."`
	Stage     string `json:"stage,omitempty" help:"Its phase or wave, where that is why it comes first."`
}

// Waits returns what holds an item up: its dependencies, and the first few tasks of a stage that comes before its own.
func (m *Model) Waits(item *graph.Node) []Wait {
	dependencies, hold := m.Unfinished(item), m.stageHold(item)
	waits := lists.Map(dependencies, m.waitFor)
	for _, task := range hold.tasks {
		if !slices.Contains(dependencies, task) {
			wait := m.waitFor(task)
			wait.Stage = hold.stage
			waits = append(waits, wait)
		}
	}
	return waits
}

func (m *Model) waitFor(dependency *graph.Node) Wait {
	wait := Wait{ID: m.Graph.Address(dependency), Title: edit.Title(dependency), Status: string(m.Status(dependency))}
	if a := m.Assignment(dependency); !a.ClaimStale {
		wait.ClaimedBy, wait.Branch = a.ClaimedBy, a.FinishedOn
	}
	return wait
}

// DescribeWaits lists dependencies, each with its status, for a message.
func DescribeWaits(waits []Wait) string {
	text := strings.Join(lists.Map(waits, func(wait Wait) string {
		if wait.Branch != "" {
			return wait.ID + " (finished only on branch " + wait.Branch + ", which is not merged here)"
		}
		return wait.ID + " (" + Assignment{ClaimedBy: wait.ClaimedBy}.Annotate(graph.Status(wait.Status)) + ")"
	}), ", ")
	if len(waits) > 0 && waits[len(waits)-1].Stage != "" {
		text += fmt.Sprintf(", since %q comes first", waits[len(waits)-1].Stage)
	}
	return text
}

// IsReady reports whether an item is offered to the caller.
func (m *Model) IsReady(item *graph.Node) bool {
	// Putting the waits into words costs more than all the rest, so they are tested first.
	return m.Status(item) == graph.StatusTodo && len(m.stageHold(item).tasks) == 0 && len(m.Unfinished(item)) == 0 &&
		m.whyNotReady(item) == ""
}

// whyNotReady says why an item is not offered to the caller, or returns "".
func (m *Model) whyNotReady(item *graph.Node) string {
	if item.Kind == graph.KindEpic {
		return "is an epic, whose stories are started instead"
	}
	if stop := m.StopOn(item); stop != nil {
		return "stopped by " + stop.By
	}
	if branch := m.FinishedOn(item); branch != "" {
		return "finished on branch " + branch + ", which is not merged here"
	}
	// The caller's own claim counts too where it works on the item in another worktree.
	if claim := m.ClaimOn(item); claim != nil && !claim.Stale && (!claim.Mine || !claim.Here) {
		return "claimed by " + claim.Holder()
	}
	if id := m.OpenBlocker(item); id != "" {
		return "blocked by " + id
	}
	if reason := m.Withheld(item); reason != "" {
		return reason
	}
	if status := m.Status(item); status != graph.StatusTodo {
		return "is " + cmp.Or(string(status), "without a status")
	}
	if waits := m.Waits(item); len(waits) > 0 {
		return "waits for " + DescribeWaits(waits)
	}
	if m.RefuseIfStopped(item) != nil {
		return "is part of work that was stopped"
	}
	if Shelved(item) {
		return "is a draft or in an archive"
	}
	return ""
}

// Withheld says what in the documents is too uncertain to offer an unfinished item, or returns "".
func (m *Model) Withheld(item *graph.Node) string {
	const advice = " (see docugraph validate)"
	if m.HasEnded(item) {
		return ""
	}
	if doubts := m.DoubtsHolding(item); len(doubts) > 0 {
		return "may be " + doubts[0].Describe() + advice
	}
	if broken := m.BrokenDependencies(item); len(broken) > 0 {
		return "depends on " + strings.Join(broken, ", ") + ", which names nothing or several things" + advice
	}
	return ""
}

package service

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// A workState is the work as one request sees it: the documents, with the ledger laid over them.
type workState struct {
	*view
	project *work.Project
	team    *team
	caller  Caller
	// blockers are those of this worktree's files and of the ledger, each once.
	blockers func() []blocker
}

// workOf returns the work that the documents hold.
func (s *Service) workOf(v *view) *work.Project { return work.New(v.graph, os.DirFS(s.Root())) }

func (s *Service) newWorkState(v *view, t *team) *workState {
	w := &workState{view: v, project: s.workOf(v), team: t, caller: s.caller}
	w.blockers = sync.OnceValue(w.listBlockers)
	return w
}

// readWork returns the work for a request that only reads. A project may have none yet.
func (s *Service) readWork(ctx context.Context) (*workState, error) {
	v, err := s.viewEvenIfEmpty(ctx)
	if err != nil {
		return nil, err
	}
	t, err := s.team(v)
	if err != nil {
		return nil, err
	}
	return s.newWorkState(v, t), nil
}

// readWorkLeniently returns the work in a view. A ledger that cannot be read must not keep anyone from the
// documents, so it counts as empty.
func (s *Service) readWorkLeniently(v *view) (w *workState, ledgerFault error) {
	t, err := s.team(v)
	if err != nil {
		t = &team{view: v, project: s.workOf(v), ledger: &ledger.Ledger{}}
	}
	return s.newWorkState(v, t), err
}

// statusIn returns a function that gives a node's status as the work loop has it, which its text may be
// unable to show. The work is read when it is first needed.
func (s *Service) statusIn(v *view) func(*graph.Node) graph.Status {
	read := sync.OnceValue(func() *workState {
		w, _ := s.readWorkLeniently(v)
		return w
	})
	return func(node *graph.Node) graph.Status {
		if !node.Kind.IsWork() || work.Finished(node.Status) {
			return node.Status
		}
		return read().status(node)
	}
}

// live returns the stories and tasks that are not archived.
func (w *workState) live() []*graph.Node {
	return slices.DeleteFunc(slices.Clone(w.project.Items()), func(n *graph.Node) bool {
		return n.Kind == graph.KindEpic || n.Document.Archived
	})
}

func (w *workState) liveStories() []*graph.Node {
	return slices.DeleteFunc(w.live(), func(n *graph.Node) bool { return n.Kind != graph.KindStory })
}

// status returns where an item stands, with the stops, blockers and answers of other worktrees.
func (w *workState) status(item *graph.Node) graph.Status {
	status := w.project.Status(item)
	switch {
	case work.Finished(status):
		return status
	case w.team.stopOn(item) != nil:
		return graph.StatusCancelled
	case w.openBlocker(item) != "":
		return graph.StatusBlocked
	case status == graph.StatusBlocked && w.wasBlockedByBlocker(item):
		// Its blockers were all answered, by hand or in another worktree.
		return w.project.Before(item, graph.StatusBlocked)
	}
	return status
}

// wasBlockedByBlocker tells an item that a blocker made BLOCKED from one that someone set so.
func (w *workState) wasBlockedByBlocker(item *graph.Node) bool {
	move, _ := w.project.LastMove(item)
	return move.To == graph.StatusBlocked && move.Action != work.Moved && len(w.blockersOn(item)) > 0
}

// isUnfinished reports whether an item states a status, and one in which work remains.
func (w *workState) isUnfinished(item *graph.Node) bool {
	status := w.status(item)
	return status != "" && !work.Finished(status)
}

// isUnderWay reports whether an item is in progress, blocked or in review.
func (w *workState) isUnderWay(item *graph.Node) bool {
	status := w.status(item)
	return status == graph.StatusInProgress || status == graph.StatusBlocked || status == graph.StatusReviewReady
}

func (w *workState) state(item *graph.Node) work.State {
	return work.State{ID: w.graph.Address(item), Status: w.status(item), Blocker: w.openBlocker(item)}
}

// stopped returns the refusal that a stop of an item, or of one above it, gives; or nil.
func (w *workState) stopped(item *graph.Node) error {
	for _, halted := range append([]*graph.Node{item}, w.project.Ancestors(item)...) {
		event, inFile := w.project.Stopped(halted)
		reason := event.Text
		if stop := w.team.stopOn(halted); stop != nil {
			reason = stop.Reason
		} else if !inFile {
			continue
		}
		if reason != "" {
			reason = "\nReason: " + reason
		}
		return fail(Refused, "🛑 Development of %s was cancelled. Stop working on it now. "+
			"A person can undo this with: docugraph resume %s%s", edit.Title(halted), w.graph.Address(halted), reason)
	}
	return nil
}

// stoppedForAgents is stopped for a request that only reads, which a person may still make.
func (w *workState) stoppedForAgents(item *graph.Node) error {
	if w.caller.Person {
		return nil
	}
	return w.stopped(item)
}

// Wait is something that holds an item up.
type Wait struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	// Branch is set when the work is finished there, and not merged here.
	Branch string `json:"branch,omitempty"`
}

// waits returns what holds an item up.
func (w *workState) waits(item *graph.Node) []Wait {
	waits := []Wait{}
	for _, dependency := range w.project.Unfinished(item) {
		waits = append(waits, Wait{
			ID: w.graph.Address(dependency), Title: edit.Title(dependency), Status: string(w.status(dependency)),
			Branch: w.team.finishedElsewhere(dependency),
		})
	}
	return waits
}

func describeWaits(waits []Wait) string {
	parts := make([]string, len(waits))
	for i, wait := range waits {
		state := wait.Status
		if wait.Branch != "" {
			state = "finished only on branch " + wait.Branch + ", which is not merged here"
		}
		parts[i] = wait.ID + " (" + state + ")"
	}
	return strings.Join(parts, ", ")
}

// holdUp says why an item is not ready to be started, or returns "".
func (w *workState) holdUp(item *graph.Node) string {
	if why := w.team.unavailable(item); why != "" {
		return why
	}
	if id := w.openBlocker(item); id != "" {
		return "blocked by " + id
	}
	if status := w.status(item); status != graph.StatusTodo {
		return "is " + cmp.Or(string(status), "without a status")
	}
	if waits := w.waits(item); len(waits) > 0 {
		return "waits for " + describeWaits(waits)
	}
	if w.stopped(item) != nil {
		return "is part of work that was stopped"
	}
	return ""
}

func (w *workState) isReady(item *graph.Node) bool {
	return item.Kind != graph.KindEpic && !work.Shelved(item) && w.status(item) == graph.StatusTodo && w.holdUp(item) == ""
}

// drifted returns what has changed upstream of an item in progress since it was started.
func (w *workState) drifted(node *graph.Node) []drift.Change {
	if !w.isUnderWay(node) {
		return nil
	}
	if started, ok := w.project.Started(node); ok {
		return drift.Of(w.graph, node).Since(started.Upstream)
	}
	return nil
}

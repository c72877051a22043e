package service

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/work"
)

// A workState is the work as one request sees it: the documents, with the ledger laid over them.
type workState struct {
	*view
	project *work.Project
	team    *team
	// blockers are those of this worktree's files and of the ledger, each once.
	blockers func() []blocker
}

// A blocker is a Blocker with the nodes that it has in this worktree; either may be nil.
type blocker struct {
	Blocker
	item, file *graph.Node
}

// The statuses of a blocker.
const (
	blockerOpen     = "open"
	blockerAnswered = "answered"
)

// workOf returns the work that the documents hold.
func (s *Service) workOf(v *view) *work.Project { return work.New(v.graph, os.DirFS(s.Root())) }

func (s *Service) newWorkState(v *view, t *team) *workState {
	w := &workState{view: v, project: s.workOf(v), team: t}
	w.blockers = sync.OnceValue(w.listBlockers)
	return w
}

// readWork returns the work for a request that only reads. A project may have none yet.
func (s *Service) readWork() (*workState, error) {
	v, err := s.viewEvenIfEmpty()
	if err != nil {
		return nil, err
	}
	t, err := s.team(v)
	if err != nil {
		return nil, err
	}
	return s.newWorkState(v, t), nil
}

func (w *workState) listBlockers() []blocker {
	var all []blocker
	for _, b := range w.project.Blockers() {
		listed := blocker{item: b.Item, file: b.Node, Blocker: Blocker{
			ID: b.ID, Status: blockerAnswered, Summary: b.Summary, Attempting: b.Attempting, Failing: b.Failing,
			DecisionNeeded: b.DecisionNeeded, Answer: b.Answer, RaisedBy: b.RaisedBy, RaisedAt: b.RaisedAt, Path: b.Node.Document.Path,
		}}
		if b.Open {
			listed.Status = blockerOpen
		}
		if b.Item != nil {
			listed.ItemID = w.graph.Address(b.Item)
		}
		all = append(all, listed)
	}
	for _, b := range w.team.blockers() {
		i := slices.IndexFunc(all, func(listed blocker) bool { return listed.ID == b.ID })
		if i < 0 {
			i, all = len(all), append(all, blocker{item: w.item(b.Item), Blocker: Blocker{
				ID: b.ID, ItemID: w.address(b.Item), Status: blockerOpen, Summary: b.Summary, Attempting: b.Attempting, Failing: b.Failing,
				DecisionNeeded: b.DecisionNeeded, RaisedBy: b.By, RaisedAt: b.At.Format(time.RFC3339),
			}})
		}
		if !b.Open() && all[i].Status == blockerOpen {
			all[i].Status, all[i].Answer = blockerAnswered, b.Answer
		}
	}
	return all
}

func (w *workState) blockersOn(item *graph.Node) []blocker {
	var found []blocker
	for _, b := range w.blockers() {
		if b.item == item {
			found = append(found, b)
		}
	}
	return found
}

// openBlocker returns the ID of an item's first open blocker, or "".
func (w *workState) openBlocker(item *graph.Node) string {
	for _, b := range w.blockers() {
		if b.item == item && b.Status == blockerOpen {
			return b.ID
		}
	}
	return ""
}

// status returns where an item stands, with the stops, blockers and answers of other worktrees.
func (w *workState) status(item *graph.Node) graph.Status {
	status := w.project.Status(item)
	switch {
	case work.Finished(status):
	case w.team.stopOn(item) != nil:
		return graph.StatusCancelled
	case w.openBlocker(item) != "":
		return graph.StatusBlocked
	case w.wasUnblocked(item):
		return w.project.Before(item, graph.StatusBlocked)
	}
	return status
}

// wasUnblocked reports an item that says BLOCKED because of blockers that were all answered since,
// by hand or in another worktree.
func (w *workState) wasUnblocked(item *graph.Node) bool {
	if w.project.Status(item) != graph.StatusBlocked || w.openBlocker(item) != "" {
		return false
	}
	move, _ := w.project.LastMove(item)
	return move.To == graph.StatusBlocked && move.Action != work.Moved && len(w.blockersOn(item)) > 0 &&
		w.project.Before(item, graph.StatusBlocked) != graph.StatusBlocked
}

func (w *workState) state(item *graph.Node) work.State {
	return work.State{ID: w.graph.Address(item), Status: w.status(item), Blocker: w.openBlocker(item)}
}

// stopped returns the refusal that a stop of an item, or of one above it, gives; or nil.
func (w *workState) stopped(item *graph.Node) error {
	for _, halted := range append([]*graph.Node{item}, w.project.Ancestors(item)...) {
		event, inFile := w.project.Stopped(halted)
		reason, stop := event.Text, w.team.stopOn(halted)
		if stop != nil {
			reason = stop.Reason
		} else if !inFile {
			continue
		}
		if reason != "" {
			reason = "\nReason: " + reason
		}
		return fail(Refused, "🛑 Development of %s was cancelled. Stop working on it now. A person can undo this with: docugraph resume %s%s",
			edit.Title(halted), w.graph.Address(halted), reason)
	}
	return nil
}

// resolveItem returns the story, task or epic that a target names.
func (w *workState) resolveItem(target string) (*graph.Node, error) {
	if strings.TrimSpace(target) == "" {
		return nil, fail(Invalid, "name a story or task, by an ID such as US-01 or by its path")
	}
	if len(w.graph.Documents()) == 0 {
		return nil, fail(NotFound, "unknown target %q: %s", target, w.emptyNotice())
	}
	node, err := w.resolve(target)
	if err != nil {
		return nil, err
	}
	if !node.Kind.IsWork() {
		return nil, fail(Invalid, "%s is a %s, not a story or task; list those with select_tasks (docugraph task list)", w.graph.Address(node), node.Kind)
	}
	return w.project.Item(node), nil
}

// emptyNotice tells a new project from a wrong folder, which look the same; it is "" if there are documents.
func (w *workState) emptyNotice() string {
	if len(w.graph.Documents()) > 0 {
		return ""
	}
	return fmt.Sprintf("no documents found in %s. In a new project, create a story. Otherwise: %s", w.team.place.Root, rootAdvice)
}

// resolveEpic returns the epic that a target names, or nil if it names nothing. Documents often
// describe one epic several times, so those that share its ID are not ambiguous.
func (w *workState) resolveEpic(target string) (*graph.Node, error) {
	node, err := w.resolve(target)
	switch named := graph.Preferred(w.graph.Named(name.ID(target)), target); {
	case KindOf(err) == NotFound:
		return nil, nil
	case err != nil && len(named) > 0 && named[0].Kind == graph.KindEpic && named[0].Global:
		node = named[0]
	case err != nil:
		return nil, err
	case node.Kind != graph.KindEpic:
		return nil, fail(Invalid, "%s is a %s, not an epic", w.graph.Address(node), node.Kind)
	}
	return w.project.Item(node), nil
}

// waits returns what holds an item up.
func (w *workState) waits(item *graph.Node) []Wait {
	waits := []Wait{}
	for _, dependency := range w.project.Unfinished(item) {
		waits = append(waits, Wait{
			ID: w.graph.Address(dependency), Title: dependency.Title, Status: string(w.status(dependency)), Branch: w.team.finishedElsewhere(dependency),
		})
	}
	return waits
}

func describeWaits(waits []Wait) string {
	parts := make([]string, len(waits))
	for i, wait := range waits {
		if parts[i] = fmt.Sprintf("%s (%s)", wait.ID, wait.Status); wait.Branch != "" {
			parts[i] = fmt.Sprintf("%s (finished only on branch %s, which is not merged here)", wait.ID, wait.Branch)
		}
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

// parseStatus reads a status in any known spelling.
func (v *view) parseStatus(written string) (graph.Status, error) {
	if status := v.config.Vocabulary().Status(written); status.Known() {
		return status, nil
	}
	return "", fail(Invalid, "unknown status %q; use DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED", written)
}

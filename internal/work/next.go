package work

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// This file orders the work that is ready, and says what to know before taking it.

// oldAfterDays is how long an item's file may go unchanged before the item counts as old.
const oldAfterDays = 90

// A liveness says how likely ready work is to be wanted now. The likeliest is the lowest.
type liveness int

const (
	tasksDone liveness = iota // a story that only waits to be finished
	underWay                  // its story or list is being worked on
	recent
	old
	onlyInRoadmap
)

// A Note is something to know about an item before taking it up.
type Note struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

func (n Note) String() string { return n.ID + " " + n.Text }

// Ready returns the items that can be started: by priority, then live work first, then tasks before stories. What is left
// over from finished work comes last, since it was more likely forgotten in the file than left to do.
func (m *Model) Ready(items []*graph.Node) []*graph.Node {
	type ranked struct {
		item *graph.Node
		rank [4]int
	}
	ready := lists.Map(lists.Filter(items, m.IsReady), func(item *graph.Node) ranked { return ranked{item: item} })
	for i := range ready {
		item, rank := ready[i].item, &ready[i].rank
		if m.DoneParent(item) != nil {
			rank[0] = 1
		}
		rank[1], rank[2] = slices.Index(Priorities, m.Priority(item)), int(m.liveness(item))
		if item.Kind != graph.KindTask {
			rank[3] = 1
		}
	}
	slices.SortStableFunc(ready, func(a, b ranked) int { return slices.Compare(a.rank[:], b.rank[:]) })
	return lists.Map(ready, func(r ranked) *graph.Node { return r.item })
}

func (m *Model) liveness(item *graph.Node) liveness {
	switch {
	case m.hasOnlyDoneTasks(item):
		return tasksDone
	case isOnlyInRoadmap(item):
		return onlyInRoadmap
	case m.oldFiles()[item.Document] && !m.hasRecentHistory(item):
		return old
	case m.activeGroups()[m.groupOf(item)]:
		return underWay
	}
	return recent
}

// Caution says why a ready item may not be wanted, or returns "".
func (m *Model) Caution(item *graph.Node) string {
	switch m.liveness(item) {
	case old:
		return fmt.Sprintf("is old: its file has not changed in %d days, so make sure that it is still to do", oldAfterDays)
	case onlyInRoadmap:
		form := "heading"
		if !strings.HasPrefix(item.Text(), "#") {
			form = "line"
		}
		return "is only a " + form + " in a roadmap, with no criteria or tasks; plan it before you build it"
	default:
		return ""
	}
}

// Notes names the stories among some items that are next because their tasks are done, and then gives the Caution of each
// item that is offered.
func (m *Model) Notes(items, offered []*graph.Node) (notes []Note) {
	for _, story := range lists.First(lists.Filter(items, m.awaitsFinishing), maxHeldUp) {
		notes = append(notes, Note{m.Graph.Address(story), "is next: all its tasks are done, so prove its criteria and mark it done"})
	}
	for _, item := range offered {
		if caution := m.Caution(item); caution != "" {
			notes = append(notes, Note{m.Graph.Address(item), caution})
		}
	}
	return notes
}

// awaitsFinishing reports whether the caller could finish a story now. One that is a heading without a status, as in a
// specification, is never marked done.
func (m *Model) awaitsFinishing(story *graph.Node) bool {
	if story.Kind != graph.KindStory || Shelved(story) || m.FinishedOn(story) != "" {
		return false
	}
	if claim := m.ClaimOn(story); claim != nil && !claim.Stale && !claim.Mine {
		return false
	}
	status := m.Status(story)
	isOpen := status == graph.StatusDiscovery || status == graph.StatusTodo || status == graph.StatusInProgress
	return (isOpen || status == "" && story.Parent == nil) && m.hasOnlyDoneTasks(story)
}

// hasOnlyDoneTasks reports whether an item is a story with a task that is done, and none that is neither done nor cancelled.
func (m *Model) hasOnlyDoneTasks(story *graph.Node) bool {
	if story.Kind != graph.KindStory {
		return false
	}
	statuses := lists.Map(m.children()[story], m.Status)
	return slices.Contains(statuses, graph.StatusDone) &&
		!slices.ContainsFunc(statuses, func(s graph.Status) bool { return !Finished(s) })
}

func isOnlyInRoadmap(item *graph.Node) bool {
	return item.Parent != nil && layout.IsRoadmap(item.Document) && len(edit.Criteria(item)) == 0 &&
		!slices.ContainsFunc(item.Children, func(n *graph.Node) bool { return n.Kind.IsWork() || n.Role == graph.RoleSteps })
}

// A group is the work that goes together: a story and its tasks, a list, or the folder of a plan.
type group struct {
	story *graph.Node
	path  string
}

func (m *Model) groupOf(item *graph.Node) group {
	switch {
	case item.Parent != nil:
		return group{path: item.Document.Path}
	case item.Kind == graph.KindTask && !item.Global:
		return group{path: folder(item)}
	case item.Kind == graph.KindTask:
		return group{story: cmp.Or(m.Parent(item), item)}
	}
	return group{story: item}
}

// findActiveGroups returns the groups in which something is in progress or in review, or was moved lately.
func (m *Model) findActiveGroups() map[group]bool {
	active := map[group]bool{}
	for _, item := range m.LiveItems() {
		status := m.Status(item)
		if status == graph.StatusInProgress || status == graph.StatusReviewReady ||
			status == graph.StatusDone && m.hasRecentHistory(item) {
			active[m.groupOf(item)] = true
		}
	}
	return active
}

func (m *Model) oldBefore() time.Time { return m.Now.AddDate(0, 0, -oldAfterDays) }

func (m *Model) hasRecentHistory(item *graph.Node) bool {
	history := m.History(item)
	return len(history) > 0 && history[len(history)-1].Time.After(m.oldBefore())
}

// findOldFiles returns the files with work to do that have not changed lately. A clone gives every file a new time, so git
// decides where there is git. Age only orders work, so where git cannot tell, nothing is old.
func (m *Model) findOldFiles(ctx context.Context) map[*graph.Document]bool {
	files := map[*graph.Document]bool{}
	for _, item := range m.LiveItems() {
		if m.Status(item) == graph.StatusTodo {
			files[item.Document] = false
		}
	}
	if m.Repository == nil {
		for document := range files {
			info, err := fs.Stat(m.Files, document.Path)
			files[document] = err == nil && info.ModTime().Before(m.oldBefore())
		}
		return files
	}
	commit := m.Repository.CommitAt(ctx, m.oldBefore())
	if commit == "" {
		return nil
	}
	then, _ := m.Repository.Files(ctx, commit, m.FolderInRepository(), func(path string) bool {
		_, wanted := files[m.Graph.Document(path)]
		return wanted
	})
	for path, text := range then {
		document := m.Graph.Document(path)
		files[document] = source.Decode([]byte(text)) == document.Text
	}
	return files
}

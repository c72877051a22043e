package layout

import (
	"path"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A Finder gives a hook the project's other files. A *graph.Graph is one.
type Finder interface {
	Document(path string) *graph.Document
	Auxiliary() []*graph.Document
	Named(key string) []*graph.Node
	AtFragment(document *graph.Document, fragment string) []*graph.Node
}

// ownerOf returns the layout that keeps an item's status: one whose auxiliary file lists the item, else
// that of the item's own file.
func ownerOf(item *graph.Node, find Finder) *Layout {
	for _, file := range find.Auxiliary() {
		if l := Of(file); l.tracks != nil && l.tracks(item, find) {
			return l
		}
	}
	return Of(item.Document)
}

// Status returns an item's status as its layout records it, which may be in another file.
func Status(item *graph.Node, find Finder) graph.Status {
	if l := ownerOf(item, find); l.status != nil {
		return l.status(item, find)
	}
	return item.Status
}

// statusFolders are the columns of a board that is kept as folders. "backlog" and "active" also hold work in any status.
var statusFolders = map[string]graph.Status{
	"todo": graph.StatusTodo, "to do": graph.StatusTodo, "doing": graph.StatusInProgress, "in progress": graph.StatusInProgress,
	"blocked": graph.StatusBlocked, "done": graph.StatusDone, "completed": graph.StatusDone, "completed tasks": graph.StatusDone,
	"closed": graph.StatusDone, "cancelled": graph.StatusCancelled,
}

// FolderStatus returns the status that the name of a file's folder gives, as tasks/done does, or "".
func FolderStatus(document *graph.Document) graph.Status {
	folder := path.Dir(document.Path)
	status := statusFolders[vocab.Normalize(path.Base(folder))]
	if status == graph.StatusTodo && !vocab.NamesWorkFolder(path.Base(path.Dir(folder))) {
		return "" // a folder todo by itself holds all the work
	}
	return status
}

// StatusFile returns the other file by which an item's tool tells its status, or "". It need not exist yet.
func StatusFile(item *graph.Node, find Finder) string {
	if l := ownerOf(item, find); l.statusFile != nil {
		return l.statusFile(item, find)
	}
	return ""
}

// Statuses returns the only statuses that an item's tool can show for it, or nil if the tool sets no limit.
func Statuses(item *graph.Node, find Finder) []graph.Status {
	if l := ownerOf(item, find); l.statuses != nil {
		return l.statuses(item, find)
	}
	return nil
}

// A Move is a change of an item's status, to one of its Statuses.
type Move struct {
	Item *graph.Node
	To   graph.Status
	Now  time.Time
	Find Finder
}

// MoveSteps are what a layout needs done so that its tool sees a move.
type MoveSteps struct {
	Steps
	Word   string // for the item's status field; if empty, the project's usual spelling
	Clears bool   // the item is to have no status field
}

// MoveStatus returns the steps of a move.
func MoveStatus(m Move) MoveSteps {
	if l := ownerOf(m.Item, m.Find); l.move != nil {
		return l.move(m)
	}
	return MoveSteps{}
}

// Priorities returns the only priorities that an item's tool accepts, highest first, or nil if it accepts any.
func Priorities(item *graph.Node, find Finder) []string {
	if l := Of(item.Document); l.priorities != nil {
		return l.priorities(item, find)
	}
	return nil
}

// IsDraft reports whether a document's layout keeps it out of the live work.
func IsDraft(document *graph.Document) bool {
	l := Of(document)
	return l.isDraft != nil && l.isDraft(document)
}

// IsNamedByNumber reports whether a document is about the item with its number, whatever title it has.
func IsNamedByNumber(document *graph.Document) bool {
	l := Of(document)
	return l.isNamedByNumber != nil && l.isNamedByNumber(document)
}

// ParentKey returns the lookup key of the parent that an item's own ID implies, or "".
func ParentKey(item *graph.Node) string {
	if l := Of(item.Document); l.parentKey != nil {
		return l.parentKey(item)
	}
	return ""
}

// IsRoadmap reports whether a document is named as a roadmap, whose entries are intentions more often than briefs.
func IsRoadmap(document *graph.Document) bool {
	return strings.Contains(strings.ToLower(path.Base(document.Path)), "roadmap")
}

// unconfirmed returns the status of an item for which its tool has no record of any work. If the item's
// own text calls it done, it is neither done nor to be offered again: accepting it writes the record.
func unconfirmed(stated, otherwise graph.Status) graph.Status {
	if stated == graph.StatusDone {
		return graph.StatusReviewReady
	}
	return otherwise
}

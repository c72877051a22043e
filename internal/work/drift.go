package work

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/parse"
)

const (
	// maxReworded is how many of an item's changes get their old and new text.
	maxReworded = 3
	// maxVersions bounds the search for an old text, since each version that is tried costs a parse.
	maxVersions = 8
)

// Drift is what has changed upstream of an item since it was started, proven or finished.
type Drift struct {
	ID       string       `json:"id"`
	Status   graph.Status `json:"status,omitempty"`
	Changed  []string     `json:"changed"`
	Criteria []string     `json:"stale_criteria,omitempty" help:"Those that passed before the change."`
	// Rewordings is filled by WithRewordings.
	Rewordings []drift.Rewording `json:"rewordings,omitempty" help:"The old and new text, where git has the old."`

	Item    *graph.Node    `json:"-"`
	Since   string         `json:"-"` // "started", "proven" or "finished"
	Changes []drift.Change `json:"-"` // Changed, in detail
}

// Basis returns what an item depends on, as it is now.
func (m *Model) Basis(item *graph.Node) *drift.Basis { return m.Drifts.Of(item) }

func hasFingerprint(event Event) bool { return event.Upstream != "" }

// ChangesSinceStart returns what has changed upstream of an item under way since it was started.
func (m *Model) ChangesSinceStart(item *graph.Node) []drift.Change {
	if started, ok := m.Started(item); ok && m.IsUnderWayHere(item) {
		return m.Drifts.Since(item, started.Upstream)
	}
	return nil
}

// ChangesSinceProof returns what has changed upstream of an item since anyone last vouched for it, by starting it,
// passing a criterion or finishing it.
func (m *Model) ChangesSinceProof(item *graph.Node) []drift.Change {
	event, _ := m.Last(item, hasFingerprint)
	return m.Drifts.Since(item, event.Upstream)
}

// DriftOf returns an item's drift, which is empty if Changes is.
func (m *Model) DriftOf(item *graph.Node) Drift {
	if !slices.ContainsFunc(m.History(item), hasFingerprint) {
		return Drift{}
	}
	d := Drift{ID: m.Graph.Address(item), Status: m.Status(item), Item: item, Since: "started"}
	switch {
	case d.Status == graph.StatusCancelled:
		return Drift{}
	case EndsWork(d.Status):
		d.Changes = m.ChangesSinceProof(item)
		if last, _ := m.Last(item, hasFingerprint); last.Action != Started {
			d.Since = "finished"
		}
	default:
		if d.Changes = m.ChangesSinceStart(item); len(d.Changes) == 0 {
			d.Since = "proven"
		}
	}
	for _, criterion := range m.recordedCriteria(item) {
		if len(criterion.Changes) > 0 {
			d.Criteria = append(d.Criteria, criterion.ID)
		}
		for _, change := range criterion.Changes {
			if !slices.ContainsFunc(d.Changes, func(known drift.Change) bool { return known.Name == change.Name }) {
				d.Changes = append(d.Changes, change)
			}
		}
	}
	d.Changed = changeNames(d.Changes)
	return d
}

// Drift returns the drift of all items that are not archived, unfinished work first.
func (m *Model) Drift() []Drift {
	items := m.Items()
	drifts := make([]Drift, len(items))
	parallel.For(len(items), func(i int) {
		if !items[i].Document.Archived {
			drifts[i] = m.DriftOf(items[i])
		}
	})
	drifts = lists.Filter(drifts, func(d Drift) bool { return len(d.Changes) > 0 })
	return lists.MoveToEnd(drifts, func(d Drift) bool { return d.Status == graph.StatusDone })
}

func changeNames(changes []drift.Change) []string {
	return lists.Map(changes, func(change drift.Change) string { return change.Name })
}

// WithRewordings adds the old and new text of the first few changes, as far as git has the old. It starts git, so
// it is for the drift that is shown.
func (m *Model) WithRewordings(d Drift) Drift {
	for _, change := range lists.First(d.Changes, maxReworded) {
		// Many items share one change, as the tasks of a story do.
		rewording := m.rewordings.Get(change.Key(), func() drift.Rewording { return m.findRewording(m.ctx, d.Item, change) })
		if rewording.ID != "" {
			d.Rewordings = append(d.Rewordings, rewording)
		}
	}
	return d
}

// A version is a document as some commit has it; the path is from the root.
type version struct{ path, text string }

// findRewording returns the zero value if the old text cannot be found.
func (m *Model) findRewording(ctx context.Context, item *graph.Node, change drift.Change) drift.Rewording {
	if rewording, found := change.Amendment(m.Graph); found || m.Repository == nil || m.Compile == nil {
		return rewording
	}
	event, _ := m.Last(item, func(e Event) bool { return e.Upstream == change.Fingerprint })
	tried := 0
	for old := range m.versions(ctx, change, event) {
		if tried++; tried > maxVersions {
			break
		}
		snapshot, err := m.Compile(ctx, parse.Overlay{Files: map[string]string{old.path: old.text}})
		if err != nil || snapshot.Graph.Document(old.path) == nil {
			continue
		}
		if rewording, found := change.Rewording(m.Graph, snapshot.Graph, snapshot.Graph.Document(old.path)); found {
			return rewording
		}
	}
	return drift.Rewording{}
}

// versions yields the documents in which a changed node's old text may be, the likeliest first. What git cannot
// give, as in a shallow clone, is passed over: the change is still named.
func (m *Model) versions(ctx context.Context, change drift.Change, event Event) iter.Seq[version] {
	root := m.Repository.Prefix(m.Root)
	commit := cmp.Or(event.Commit, "HEAD")
	return func(yield func(version) bool) {
		var files []string
		if change.Node != nil {
			files = []string{root + change.Node.Document.Path}
		} else {
			files, _ = m.Repository.ChangedSince(ctx, commit)
			files = lists.Filter(files, func(file string) bool { return strings.HasPrefix(file, root) && facts.IsReadable(file) })
		}
		for _, file := range lists.First(files, maxVersions) {
			if text, err := m.Repository.FileAt(ctx, commit, file); err == nil && !yield(version{file[len(root):], text}) {
				return
			}
		}
		if change.Node == nil {
			return
		}
		// The text may have been committed only after the event, or its commit squashed.
		later, _ := m.Repository.Versions(ctx, files, time.Unix(0, 0), maxVersions)
		for _, old := range later {
			if old.Content != change.Node.Document.Text && !yield(version{change.Node.Document.Path, old.Content}) {
				return
			}
		}
	}
}

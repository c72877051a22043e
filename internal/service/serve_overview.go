package service

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

const mostReady = 5

// An Overview is a whole project at a glance.
type Overview struct {
	Documents, Contracts int
	Progress             Progress
	Features             []Feature     // those with work under way first, the finished last
	Ready                []ItemSummary // the first few that can be started
	Folders              []Folder
}

// A Feature is the work that belongs to one epic, story or plan; or, where items belong to nothing,
// the work in one folder, which then has no ID.
type Feature struct {
	Summary
	Progress Progress
}

// Progress counts work items. Cancelled ones do not count.
type Progress struct{ Total, Done, Active, Blocked int }

// Finished reports whether nothing is left to do.
func (p Progress) Finished() bool { return p.Done == p.Total }

func (p *Progress) count(status graph.Status) {
	switch status {
	case graph.StatusCancelled:
		return
	case graph.StatusDone:
		p.Done++
	case graph.StatusInProgress, graph.StatusReviewReady:
		p.Active++
	case graph.StatusBlocked:
		p.Blocked++
	default:
	}
	p.Total++
}

func (p Progress) urgency() int {
	switch {
	case p.Finished():
		return 0
	case p.Active+p.Blocked > 0:
		return 3
	case p.Done > 0:
		return 2
	}
	return 1
}

// A Folder is a folder that holds documents, at any depth.
type Folder struct {
	Path      string
	Documents int
}

// Overview groups the project's work by feature and its documents by folder.
func (s *Service) Overview() (*Overview, error) {
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	t, err := s.team(v)
	if err != nil {
		return nil, err
	}
	w, overview := s.newWorkState(v, t), &Overview{Documents: len(v.graph.Documents())}
	at := map[any]int{} // by head, or by folder
	for node := range v.graph.Nodes() {
		if node.Kind == graph.KindOperation || node.Kind == graph.KindTable && node.Global {
			overview.Contracts++
		}
	}
	for _, node := range w.live() {
		head, folder := w.featureHead(node), path.Dir(node.Document.Path)
		var key any = head
		if head.Kind == graph.KindTask {
			key = folder
		}
		if _, known := at[key]; !known {
			feature := Feature{Summary: Summary{Title: path.Base(folder), Path: folder}}
			if key == head {
				feature.Summary = v.summarize(head)
			}
			at[key], overview.Features = len(overview.Features), append(overview.Features, feature)
		}
		// A story with no status of its own, as in a specification, is a heading for its tasks.
		if status := w.status(node); status != "" || node.Kind == graph.KindTask {
			overview.Features[at[key]].Progress.count(status)
			overview.Progress.count(status)
		}
	}
	overview.Features = slices.DeleteFunc(overview.Features, func(f Feature) bool { return f.Progress.Total == 0 })
	slices.SortStableFunc(overview.Features, func(a, b Feature) int { return b.Progress.urgency() - a.Progress.urgency() })
	ready := w.ready(w.live())
	overview.Ready, overview.Folders = w.summarizeAll(ready[:min(len(ready), mostReady)]), v.mainFolders()
	return overview, nil
}

// featureHead climbs from a work item to the outermost thing that it is part of.
func (w *workState) featureHead(node *graph.Node) *graph.Node {
	for seen := map[*graph.Node]bool{}; !seen[node]; {
		seen[node] = true
		node = cmp.Or(w.wholeOf(node), node)
	}
	return node
}

// wholeOf returns the next step outward: a declared parent, the enclosing node, or, for a file such
// as a list of tasks, the plan or specification beside it that it rests on.
func (w *workState) wholeOf(node *graph.Node) *graph.Node {
	if node.Kind.IsWork() {
		if parent := w.project.Parent(node); parent != nil {
			return parent
		}
	}
	edges := w.graph.From(node)
	for _, edge := range edges {
		if edge.Relation == graph.PartOf && edge.To.Kind != graph.KindIndex {
			return edge.To
		}
	}
	if node.Kind == graph.KindEpic {
		return nil
	}
	if node.Parent != nil || node.Kind.IsWork() {
		return node.Parent
	}
	for _, edge := range edges {
		if edge.Relation.Upstream() && edge.Span == (graph.Span{}) && path.Dir(edge.To.Document.Path) == path.Dir(node.Document.Path) {
			return edge.To
		}
	}
	return nil
}

// mainFolders returns the top folders, with one that holds most of the project opened up.
func (v *view) mainFolders() []Folder {
	var folders []Folder
	top := v.list(".")
	if len(top.Files) > 0 {
		folders = append(folders, Folder{".", len(top.Files)})
	}
	for _, folder := range top.Folders {
		inner := &Listing{}
		if 2*folder.Documents > len(v.graph.Documents()) {
			inner = v.list(folder.Path)
		}
		const mostOpened = 24
		if len(inner.Folders) == 0 || len(inner.Folders) > mostOpened {
			folders = append(folders, folder)
			continue
		}
		if len(inner.Files) > 0 {
			folders = append(folders, Folder{folder.Path, len(inner.Files)})
		}
		folders = append(folders, inner.Folders...)
	}
	return folders
}

// A Listing is what the graph holds of one folder.
type Listing struct {
	Path    string
	Folders []Folder
	Files   []Summary
}

// ListFolder returns the documents and the folders of documents in a folder; "." is the root.
func (s *Service) ListFolder(folder string) (*Listing, error) {
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	listing := v.list(path.Clean(folder))
	if len(listing.Files)+len(listing.Folders) == 0 {
		return nil, fail(NotFound, "no documents found in the folder %s", folder)
	}
	return listing, nil
}

func (v *view) list(folder string) *Listing {
	listing, prefix := &Listing{Path: folder}, strings.TrimPrefix(folder+"/", "./")
	counts := map[string]int{}
	for _, document := range v.graph.Documents() {
		rest, inside := strings.CutPrefix(document.Path, prefix)
		if inner, _, nested := strings.Cut(rest, "/"); inside && nested {
			counts[prefix+inner]++
		} else if inside {
			listing.Files = append(listing.Files, v.summarize(document.Root()))
		}
	}
	for _, inner := range slices.Sorted(maps.Keys(counts)) {
		listing.Folders = append(listing.Folders, Folder{inner, counts[inner]})
	}
	return listing
}

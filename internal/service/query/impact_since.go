package query

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/parse"
)

// A ChangedNode is a section, operation, table or item that says something else than it did.
type ChangedNode struct {
	work.Summary
	Change       drift.How `json:"change"`
	AffectedWork int       `json:"affected_work"` // how many work items depend on it
	IsRecord     bool      `json:"-"`             // it is in a story, a task or a changelog
}

// ChangeImpact is what changed since a revision, and what depends on it.
type ChangeImpact struct {
	Since    string        `json:"since"`
	Commit   string        `json:"commit"` // the one compared with
	Closed   []ClosedItem  `json:"closed"`
	Ticked   []TickedItem  `json:"ticked"`
	Changed  []ChangedNode `json:"changed"`
	Files    []string      `json:"files"`    // the source files that were added, modified, moved or deleted
	Moved    []MovedFile   `json:"moved"`    // those of them that had another path
	Bindings []BindingSpec `json:"bindings"` // the specs of those, the most firmly tied first
	Code     []ReachedFile `json:"code"`     // the source files that are tied to the specs that changed
	Downstream
}

// ImpactSinceRequest asks what changed since a git revision.
type ImpactSinceRequest struct {
	Revision string `json:"since" arg:"required"`
	Limit    int    `json:"limit"` // zero for all
}

// ImpactSince compares the files on disk with a revision. Where that is on another branch, it
// compares with the commit at which the two parted, as a pull request does.
func (q Queries) ImpactSince(ctx context.Context, request ImpactSinceRequest) (*ChangeImpact, error) {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	repository := m.Repository
	if repository == nil {
		return nil, fault.Errorf(fault.Invalid, "%s is not in a git repository, so it has no revisions; name a target instead",
			q.session.Root)
	}
	commit, err := repository.Resolve(ctx, request.Revision)
	if err != nil {
		return nil, fault.Wrap(fault.NotFound, err)
	}
	// A shallow clone may not hold the commit at which they parted. The revision itself is then the best there is.
	if base, err := repository.Run(ctx, "merge-base", commit, "HEAD"); err == nil {
		commit = base
	}
	wanted := func(file string) bool { return mayHaveBeenRead(m, file) }
	files, err := repository.Files(ctx, commit, m.FolderInRepository(), wanted)
	if err != nil {
		return nil, err
	}
	for _, absent := range m.Graph.NotCheckedOut() {
		delete(files, absent) // a sparse checkout lacks it, and nobody removed it
	}
	// Today's settings read both sides, so that only the documents differ.
	files[config.FileName] = m.ConfigText
	before, err := compileFiles(ctx, files)
	if err != nil {
		return nil, err
	}
	earlier, differences := m.WithGraph(ctx, before), drift.Compare(before, m.Graph)
	unchanged := unchangedItems(earlier, m)
	impact := &ChangeImpact{Since: request.Revision, Commit: commit, Closed: closedSince(earlier, m, unchanged)}
	impact.Ticked = tickedSince(earlier, m, unchanged, impact.Closed)
	impact.Changed, impact.Downstream = changesBetween(earlier, m, differences, request.Limit)
	if err := impact.addCode(ctx, earlier, m, differences); err != nil {
		return nil, err
	}
	return impact, fault.Cancelled(ctx)
}

// mayHaveBeenRead spares extracting the data files that are still there and define nothing.
func mayHaveBeenRead(m *work.Model, file string) bool {
	choosesFiles := path.Base(file) == ".gitignore" || path.Base(file) == config.FileName
	isAuxiliary := slices.ContainsFunc(m.Graph.Auxiliary(), func(d *graph.Document) bool { return d.Path == file })
	if choosesFiles || isAuxiliary || facts.IsMarkdown(file) || m.Graph.Document(file) != nil {
		return true
	}
	if !facts.IsReadable(file) {
		return false
	}
	_, err := os.Lstat(filepath.Join(m.Root, file))
	return err != nil || strings.HasSuffix(file, ".sql")
}

// compileFiles returns the graph of files that are not on the disk, by laying them over an empty folder.
func compileFiles(ctx context.Context, files map[string]string) (_ *graph.Graph, err error) {
	dir, err := os.MkdirTemp("", "docugraph-since-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	maps.DeleteFunc(files, func(file, _ string) bool { return !fs.ValidPath(file) })
	project, err := parse.Open(dir, parse.Options{})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, project.Close()) }()
	snapshot, err := project.Compile(ctx, parse.Overlay{Files: files})
	if err != nil {
		return nil, err
	}
	return snapshot.Graph, nil // which may be empty, before the first document was written
}

// changesBetween returns what differs from an earlier model, and all that this reaches, each by its
// nearest cause.
func changesBetween(before, m *work.Model, differences []drift.Difference, limit int) ([]ChangedNode, Downstream) {
	changed := []ChangedNode{}
	var dependents []drift.Dependent
	position, causes := map[*graph.Node]int{}, map[*graph.Node]string{}
	for _, difference := range differences {
		summary, reached := describeDifference(before, m, difference)
		change := ChangedNode{Summary: summary, Change: difference.How, IsRecord: isRecord(difference.Node)}
		for _, dependent := range reached {
			if dependent.Node.Kind.IsWork() {
				change.AffectedWork++
			}
			if at, known := position[dependent.Node]; !known {
				position[dependent.Node] = len(dependents)
				dependents = append(dependents, dependent)
			} else if dependent.Distance < dependents[at].Distance {
				dependents[at] = dependent
			} else {
				continue
			}
			causes[dependent.Node] = change.ID
		}
		changed = append(changed, change)
	}
	return changed, listDependents(m, dependents, causes, limit)
}

func isRecord(node *graph.Node) bool {
	return node.WorkItem() != nil || vocab.IsChangelog(node.Document)
}

// describeDifference returns a changed node and the present nodes that depend on it. Only the earlier
// model knows what depended on one that was removed.
func describeDifference(before, m *work.Model, difference drift.Difference) (work.Summary, []drift.Dependent) {
	if difference.How != drift.Removed {
		return m.Summary(difference.Node), withRuleFollowers(m, difference.Node, difference.Downstream(m.Graph))
	}
	var surviving []drift.Dependent
	for _, dependent := range difference.Downstream(before.Graph) {
		if dependent.Node = findSurvivor(m, dependent.Node); dependent.Node != nil {
			surviving = append(surviving, dependent)
		}
	}
	return before.Summary(difference.Node), withRuleFollowers(m, difference.Node, surviving)
}

// findSurvivor returns what a node of an earlier graph is now, or nil.
func findSurvivor(m *work.Model, node *graph.Node) *graph.Node {
	if node.Kind.IsWork() {
		if item := m.Find(node); item != nil {
			return item
		}
	}
	survivor, _ := m.Graph.Resolve(node.ID()) // it may have been removed too
	return survivor
}

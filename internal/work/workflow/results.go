package workflow

import (
	"cmp"
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

// Written is what every write reports.
type Written struct {
	ModifiedFiles []string `json:"modified_files"`
	Warnings      []string `json:"warnings,omitempty"`
	Root          string   `json:"root"`
	Branch        string   `json:"branch,omitempty"`
}

func (w *Written) setWritten(written Written) { *w = written }

// ItemResult is an item as a write left it.
type ItemResult struct {
	work.Item
	Written
	// Existing says that a create found the item that an earlier one made.
	Existing   bool   `json:"existing,omitempty"`
	Workspace  string `json:"workspace,omitempty" help:"The folder to work in, when starting made a worktree."`
	ReplacedIn string `json:"replaced_text_in,omitempty" help:"A copy of the file as it was, when an update replaced uncommitted text."`
}

// writeWork runs a change as a transaction. The change returns a function that makes the result, which
// is called with the work as the write left it, before another write can follow.
func writeWork[R interface{ setWritten(Written) }](
	ctx context.Context, session work.Session, run func(*Transaction) (func(after *work.Model) R, error),
) (result R, err error) {
	written, err := Write(ctx, session, func(tx *Transaction) error {
		makeResult, err := run(tx)
		tx.Then(func(after *work.Model) { result = makeResult(after) })
		return err
	})
	if err == nil {
		result.setWritten(written)
	}
	return result, err
}

// writeItem runs a change, and returns the item that it names as the write left it.
func (w Workflow) writeItem(ctx context.Context, run func(tx *Transaction) (*graph.Node, error)) (*ItemResult, error) {
	return writeWork(ctx, w.session, func(tx *Transaction) (func(*work.Model) *ItemResult, error) {
		node, err := run(tx)
		return func(after *work.Model) *ItemResult { return tx.itemResult(after, node) }, err
	})
}

// changeItem is writeItem for an item that exists, and was not stopped.
func (w Workflow) changeItem(
	ctx context.Context, id string, run func(tx *Transaction, node *graph.Node) error,
) (*ItemResult, error) {
	return w.writeItem(ctx, func(tx *Transaction) (*graph.Node, error) {
		node, err := tx.exactTarget(id)
		if err != nil {
			return nil, err
		}
		return node, run(tx, node)
	})
}

func (tx *Transaction) itemResult(after *work.Model, node *graph.Node) *ItemResult {
	current := tx.findWritten(after, node)
	if current == nil {
		// It is described as a project of its own, since this one does not read it.
		alone := graph.New([]*graph.Document{node.Document}, graph.Linker{})
		after, current = after.WithGraph(tx.ctx, alone), node
	}
	return &ItemResult{Item: after.Describe(current), Workspace: tx.workspace, ReplacedIn: tx.replacedIn}
}

// findWritten finds a new or edited node in the graph that holds the write; edits add no node before
// it. Where the project does not read the file, it warns and returns nil.
func (tx *Transaction) findWritten(after *work.Model, node *graph.Node) *graph.Node {
	index := slices.Index(node.Document.Nodes, node)
	document := after.Graph.Document(cmp.Or(tx.steps.Moves[node.Document.Path], node.Document.Path))
	if document != nil && index < len(document.Nodes) {
		if other := document.Nodes[index]; other.Kind == node.Kind {
			return other
		}
	}
	tx.warn("%s was written, but the project ignores or excludes that path, so it is not in the graph; "+
		"include it, or set work_dir and move it", node.Document.Path)
	return nil
}

package maintain

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strconv"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
	"github.com/docugraph/docugraph/parse"
)

// A Rewrite is the edits that a fix or a renaming made, or in a dry run would make.
type Rewrite struct {
	*rewrite.Plan
	DryRun bool `json:"dry_run"`
	workflow.Written
}

// FixRequest asks for the findings that have one clear answer to be fixed.
type FixRequest struct {
	Paths  []string `json:"paths"` // the files and folders to fix; empty for all
	DryRun bool     `json:"dry_run"`
}

// Fix repairs findings, those in a baseline too.
func (x Maintenance) Fix(ctx context.Context, request FixRequest) (*Rewrite, error) {
	return x.rewrite(ctx, request.DryRun, apply, func(m *work.Model, project *rewrite.Project) (*rewrite.Plan, error) {
		within, err := scopeOf(ctx, m, request.Paths)
		if err != nil {
			return nil, err
		}
		findings, _, err := runRules(ctx, m, within)
		if err != nil {
			return nil, err
		}
		return project.Fix(lists.Map(findings, func(f Finding) graph.Diagnostic { return f.Diagnostic }))
	})
}

// A planner makes a plan. It may change the model's ledger, which is saved if the plan is applied.
type planner func(*work.Model, *rewrite.Project) (*rewrite.Plan, error)

func makePlan(ctx context.Context, m *work.Model, plan planner) (made *rewrite.Plan, err error) {
	err = withFiles(m, func(files fs.FS) error {
		made, err = plan(m, &rewrite.Project{
			Graph: m.Graph, Words: m.Config.Vocabulary(), Files: files,
			Compile: func(overlay parse.Overlay) (*parse.Snapshot, error) { return m.Compile(ctx, overlay) },
			Ignored: func(files []string, rules map[string]string) ([]bool, error) {
				return ignored(ctx, m.Root, files, rules)
			},
			CompareHistory: func(gone string, document *graph.Document) rewrite.PathHistory {
				return compareHistory(ctx, m, gone, document)
			},
			Versions: func(file string) []string { return versions(ctx, m, file) },
			Citing:   func(node *graph.Node) []string { return placesCiting(ctx, m, node) },
		})
		return err
	})
	return made, err
}

func placesCiting(ctx context.Context, m *work.Model, node *graph.Node) []string {
	sources, err := m.SourceFiles(ctx)
	if err != nil {
		return nil // the documents can be renamed all the same, and validate reports the cause
	}
	links := lists.Filter(codelink.Project{Graph: m.Graph, Files: sources}.Citing(node),
		func(l codelink.Link) bool { return l.Citation.Form == graph.FormID })
	return lists.Map(links, func(l codelink.Link) string { return l.File.Path + ":" + strconv.Itoa(l.Citation.Line) })
}

// rewrite makes a plan, and carries it out unless this is a dry run.
func (x Maintenance) rewrite(
	ctx context.Context, dryRun bool, execute func(*workflow.Transaction, *rewrite.Plan) error, plan planner,
) (*Rewrite, error) {
	m, err := x.session.ReadDocuments(ctx) // a write by itself would accept a folder without documents
	if err != nil {
		return nil, err
	} else if m.LedgerErr != nil {
		return nil, m.LedgerErr
	}
	result := &Rewrite{DryRun: dryRun, Written: workflow.Written{ModifiedFiles: []string{}, Root: m.Root}}
	if dryRun {
		result.Plan, err = makePlan(ctx, m, plan)
	} else {
		result.Written, err = workflow.Write(ctx, x.session, func(tx *workflow.Transaction) (err error) {
			if result.Plan, err = makePlan(ctx, tx.Model, plan); err != nil {
				return err
			}
			return execute(tx, result.Plan)
		})
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

func apply(tx *workflow.Transaction, plan *rewrite.Plan) error {
	if err := followRenaming(tx, plan); err != nil {
		return err
	}
	splices := map[string][]store.Splice{}
	for _, edit := range plan.Edits {
		splices[edit.Path] = append(splices[edit.Path], store.Splice{Start: edit.Span.Start, End: edit.Span.End, Text: edit.New})
	}
	for _, file := range slices.Sorted(maps.Keys(splices)) {
		if err := tx.Splice(file, splices[file]...); err != nil {
			return err
		}
	}
	for _, move := range plan.Moves {
		stage := tx.Move // which reads nothing: a folder may hold videos
		if document := tx.Graph.Document(move.From); document != nil && document.IsMarkdown() {
			stage = tx.Rename
		}
		if err := stage(move.From, move.To); err != nil {
			return err
		}
	}
	tx.KeepJournal()
	return nil
}

// ignored reports of each file whether git ignores it, with some ignore files laid over the project.
func ignored(ctx context.Context, root string, files []string, rules map[string]string) ([]bool, error) {
	t, err := tree.Open(root)
	if err != nil {
		return nil, err
	}
	t.SetOverlay(rules, nil)
	return lists.Map(files, t.Ignored(ctx)), t.Close()
}

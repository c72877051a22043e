package service

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/parse"
)

// A Rewrite is the edits that a fix or a renaming made, or in a dry run would make.
type Rewrite struct {
	*rewrite.Plan
	DryRun bool `json:"dry_run"`
	Written
}

// FixRequest asks for the findings that have one clear answer to be mended.
type FixRequest struct {
	Paths  []string `json:"paths"` // the files and folders to mend; empty for all
	DryRun bool     `json:"dry_run"`
}

// Fix mends findings, those in a baseline too.
func (s *Service) Fix(ctx context.Context, request FixRequest) (*Rewrite, error) {
	plan := func(v *view, project *rewrite.Project, _ *team) (*rewrite.Plan, error) {
		within, err := s.scopeOf(v, request.Paths)
		if err != nil {
			return nil, err
		}
		findings, _, err := s.runRules(v, within)
		if err != nil {
			return nil, err
		}
		faults := make([]graph.Diagnostic, len(findings))
		for i, finding := range findings {
			faults[i] = finding.Diagnostic
		}
		return project.Fix(faults)
	}
	if request.DryRun {
		return s.previewRewrite(ctx, plan)
	}
	return s.applyRewrite(ctx, plan)
}

// A planner makes a plan. It may change the team's ledger, which is saved if the plan is carried out.
type planner func(*view, *rewrite.Project, *team) (*rewrite.Plan, error)

func (s *Service) makePlan(ctx context.Context, v *view, t *team, plan planner) (made *rewrite.Plan, err error) {
	err = s.withFiles(func(files fs.FS) error {
		made, err = plan(v, &rewrite.Project{
			Graph: v.graph, Words: v.config.Vocabulary(), Files: files,
			Compile: func(overlay parse.Overlay) (*parse.Snapshot, error) { return s.project.Compile(ctx, overlay) },
		}, t)
		return err
	})
	return made, err
}

func (s *Service) previewRewrite(ctx context.Context, plan planner) (*Rewrite, error) {
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	t, err := s.team(v)
	if err != nil {
		return nil, err
	}
	made, err := s.makePlan(ctx, v, t, plan)
	if err != nil {
		return nil, err
	}
	return &Rewrite{Plan: made, DryRun: true, Written: Written{ModifiedFiles: []string{}, Root: s.Root()}}, nil
}

func (s *Service) applyRewrite(ctx context.Context, plan planner) (*Rewrite, error) {
	if _, err := s.view(ctx); err != nil {
		return nil, err // a write by itself would accept a folder without documents
	}
	var made *rewrite.Plan
	written, err := s.write(ctx, func(tx *transaction) (err error) {
		if made, err = s.makePlan(ctx, tx.view, tx.team, plan); err != nil {
			return err
		}
		return tx.carryOut(made)
	})
	if err != nil {
		return nil, err
	}
	return &Rewrite{Plan: made, Written: written}, nil
}

func (tx *transaction) carryOut(plan *rewrite.Plan) error {
	splices := map[string][]store.Splice{}
	for _, edit := range plan.Edits {
		splices[edit.Path] = append(splices[edit.Path], store.Splice{Start: edit.Span.Start, End: edit.Span.End, Text: edit.New})
	}
	for _, file := range slices.Sorted(maps.Keys(splices)) {
		if err := tx.splice(file, splices[file]...); err != nil {
			return err
		}
	}
	for _, move := range plan.Moves {
		if err := tx.rename(move.From, move.To); err != nil {
			return err
		}
	}
	tx.then(func(*view) error {
		for _, move := range plan.Moves {
			removeEmptyFolders(tx.service.Root(), path.Dir(move.From))
		}
		return nil
	})
	return nil
}

// removeEmptyFolders removes a folder and those above it, up to the first that still holds something.
func removeEmptyFolders(root, folder string) {
	for folder != "." && os.Remove(filepath.Join(root, folder)) == nil {
		folder = path.Dir(folder)
	}
}

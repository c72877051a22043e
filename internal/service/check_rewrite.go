package service

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/config"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/store"
	"github.com/docugraph/docugraph/internal/work"
)

// A Rewrite is the edits that a fix or a renaming made, or in a dry run would make.
type Rewrite struct {
	*check.Plan
	DryRun bool `json:"dry_run"`
	Written
}

// Fix mends the findings under some paths that have one clear answer, those in a baseline too.
func (s *Service) Fix(paths []string, dryRun bool) (*Rewrite, error) {
	return s.rewrite(dryRun, func(v *view, _ *transaction) (*check.Plan, error) {
		checked, err := s.check(v, paths)
		if err != nil {
			return nil, err
		}
		return check.Fixes(v.graph, checked.findings), nil
	})
}

// rewrite makes a plan and carries it out. In a dry run the planner gets no transaction.
func (s *Service) rewrite(dryRun bool, plan func(*view, *transaction) (*check.Plan, error)) (*Rewrite, error) {
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	result := &Rewrite{DryRun: dryRun, Written: Written{ModifiedFiles: []string{}, Root: s.Root()}}
	if dryRun {
		result.Plan, err = plan(v, nil)
	} else {
		result.Written, err = s.write(func(tx *transaction) (err error) {
			if result.Plan, err = plan(tx.view, tx); err != nil {
				return err
			}
			return tx.carryOut(result.Plan)
		})
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (tx *transaction) carryOut(plan *check.Plan) error {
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
			// Removing fails at the first folder that still holds something.
			for folder := path.Dir(move.From); folder != "." && os.Remove(filepath.Join(tx.service.Root(), folder)) == nil; {
				folder = path.Dir(folder)
			}
		}
		return nil
	})
	return nil
}

// RenameRequest gives a node another ID, or a file or folder another path.
type RenameRequest struct {
	Old, New string
	DryRun   bool
}

// Rename changes an ID or a path, and every reference to it.
func (s *Service) Rename(request RenameRequest) (*Rewrite, error) {
	old, next := strings.TrimSpace(request.Old), strings.TrimSpace(request.New)
	if old == "" || next == "" {
		return nil, fail(Invalid, "name what to rename, and its new ID or path")
	}
	return s.rewrite(request.DryRun, func(v *view, tx *transaction) (plan *check.Plan, err error) {
		err = s.withFiles(func(files fs.FS) error {
			renaming := &check.Renaming{Graph: v.graph, Words: v.config.Vocabulary(), Files: files, Include: v.config.Include, Exclude: v.config.Exclude}
			if plan, err = s.planRenaming(v, renaming, old, next); err != nil {
				return err
			}
			return s.carryRecords(v, tx, renaming, plan)
		})
		return plan, err
	})
}

func (s *Service) planRenaming(v *view, renaming *check.Renaming, old, next string) (plan *check.Plan, err error) {
	from, to := s.fromRoot(old), s.fromRoot(next)
	if strings.HasSuffix(filepath.ToSlash(next), "/") {
		to += "/"
	}
	if from != "." && slices.ContainsFunc(v.graph.Documents(), func(d *graph.Document) bool { return strings.HasPrefix(d.Path, from+"/") }) {
		plan, err = renaming.Move(from, to)
		return plan, refusal(err)
	}
	if filepath.IsAbs(old) {
		old = from
	}
	node, err := v.resolve(old)
	switch isPath := strings.ContainsAny(next, `/\`) || facts.IsReadable(next); {
	case err != nil:
		return nil, err
	case !isPath:
		plan, err = renaming.Rename(node, next)
	case node.Parent != nil:
		return nil, fail(Invalid, "%s is a part of %s, so it can take an ID but not a path", old, node.Document.Path)
	default:
		plan, err = renaming.Move(node.Document.Path, to)
	}
	return plan, refusal(err)
}

// carryRecords takes along what is kept under an item's name outside its document: its history, and
// its entries in the ledger.
func (s *Service) carryRecords(v *view, tx *transaction, renaming *check.Renaming, plan *check.Plan) (err error) {
	var t *team
	if tx != nil {
		t = tx.team
	} else if t, err = s.team(v); err != nil {
		return err
	}
	for node := range v.graph.Nodes() {
		successor := renaming.Successors[node]
		// Under an ID that two items share, the records stay with the one that keeps it.
		if successor == nil || !node.Kind.IsWork() || itemKey(node) == itemKey(successor) || node.Global && v.graph.Address(node) != node.ID() {
			continue
		}
		if claim := t.claimOn(node); claim != nil && !claim.Mine && !claim.Stale {
			return fail(Refused, "%s is working on %s under that name; wait, or release it first", claim.Agent, node.ID())
		}
		if _, err := fs.Stat(renaming.Files, work.HistoryPath(node)); err == nil && work.HistoryPath(node) != work.HistoryPath(successor) {
			plan.Moves = append(plan.Moves, check.Move{From: work.HistoryPath(node), To: work.HistoryPath(successor)})
		}
		if tx != nil {
			tx.rekey(itemKey(node), itemKey(successor))
		}
	}
	for _, carried := range v.config.Always {
		if node, err := v.graph.Resolve(carried); err == nil && renaming.Successors[node] != nil && renaming.Successors[node].ID() != node.ID() {
			plan.Left = append(plan.Left, config.FileName+" lists "+carried+" under always")
		}
	}
	return nil
}

func (tx *transaction) rekey(from, to string) {
	shared := tx.team.ledger
	moveKey(shared.Claims, from, to)
	moveKey(shared.Stops, from, to)
	moveKey(shared.Notes, from, to)
	moveKey(shared.Branches, from, to)
	for i := range shared.Blockers {
		if shared.Blockers[i].Item == from {
			shared.Blockers[i].Item = to
		}
	}
}

func moveKey[V any](entries map[string]V, from, to string) {
	if value, ok := entries[from]; ok {
		entries[to] = value
		delete(entries, from)
	}
}

package service

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// RenameRequest gives a node another ID, or a file or folder another path.
type RenameRequest struct {
	Old    string `json:"old" arg:"required"`
	New    string `json:"new" arg:"required"`
	DryRun bool   `json:"dry_run" flag:"dry-run" help:"Print the edits and make none."`
}

// Rename changes an ID or a path, and every reference to it.
func (s *Service) Rename(ctx context.Context, request RenameRequest) (*Rewrite, error) {
	old, next := strings.TrimSpace(request.Old), strings.TrimSpace(request.New)
	if old == "" || next == "" {
		return nil, fail(Invalid, "name what to rename, and its new ID or path")
	}
	if _, inside := s.insideRoot(next); filepath.IsAbs(next) && !inside {
		return nil, fail(Refused, "%s is not a path inside the project; give it from the root, %s", next, s.Root())
	}
	plan := func(v *view, project *rewrite.Project, t *team) (*rewrite.Plan, error) {
		plan, err := s.planRenaming(v, project, old, next)
		if err != nil {
			return nil, refusal(err)
		}
		noteSettingsToChange(v, plan)
		return plan, t.carryRecords(project.Files, plan)
	}
	if request.DryRun {
		return s.previewRewrite(ctx, plan)
	}
	return s.applyRewrite(ctx, plan)
}

func (s *Service) planRenaming(v *view, project *rewrite.Project, old, next string) (*rewrite.Plan, error) {
	from, to := s.fromRoot(old), s.fromRoot(next)
	if strings.HasSuffix(next, "/") || strings.HasSuffix(next, `\`) {
		to += "/"
	}
	if isFolder := v.graph.Document(from) == nil && (scope{from}).countDocuments(v.graph) > 0; isFolder && from != "." {
		return project.Move(from, to)
	}
	if filepath.IsAbs(old) {
		old = from
	}
	node, err := v.resolve(old)
	if err != nil {
		return nil, err
	}
	file, hasFolder := node.Document.Path, strings.ContainsAny(next, `/\`)
	switch {
	case !hasFolder && !facts.IsReadable(next):
		return project.Rename(node, next)
	case node.Parent != nil:
		return nil, fail(Invalid, "%s is a part of %s, so it can take an ID but not a path", old, file)
	case !hasFolder && path.Dir(from) == ".":
		to = path.Join(path.Dir(file), to) // neither name has a folder, so the file stays in its own
	}
	return project.Move(file, to)
}

// noteSettingsToChange names the entries of always that the plan leaves behind.
func noteSettingsToChange(v *view, plan *rewrite.Plan) {
	for _, entry := range v.config.Always {
		node, err := v.graph.Resolve(entry)
		if err != nil {
			continue
		}
		successor, file := plan.Successors[node], node.Document.Path
		moves := slices.ContainsFunc(plan.Moves, func(move rewrite.Move) bool { return move.From == file })
		if successor != nil && successor.ID() != node.ID() || moves && strings.Contains(entry, path.Base(file)) {
			plan.ToCheck = append(plan.ToCheck, fmt.Sprintf("%s lists %s under always", config.FileName, entry))
		}
	}
}

// carryRecords takes along what is kept under an item's name outside its document: its history, and
// its entries in the ledger.
func (t *team) carryRecords(files fs.FS, plan *rewrite.Plan) error {
	for node := range t.view.graph.Nodes() {
		successor := plan.Successors[node]
		if successor == nil || !node.Kind.IsWork() {
			continue
		}
		t.followRenaming(node, successor)
		if t.key(node) == t.key(successor) {
			continue
		}
		if node.Global && t.view.graph.Address(node) != node.ID() {
			continue // under an ID that two items share, the records stay with the one that keeps it
		}
		if claim := t.claimOn(node); claim != nil && !claim.Mine && !claim.Stale {
			return fail(Refused, "%s is working on %s under that name; wait, or release it first", claim.Agent, node.ID())
		}
		if branch := t.finishedElsewhere(node); branch != "" {
			return fail(Refused, "%s is finished on %s under that name; merge that branch first", node.ID(), branch)
		}
		history := rewrite.Move{From: t.project.HistoryPath(node), To: t.project.HistoryPath(successor)}
		if _, err := fs.Stat(files, history.From); err == nil && history.From != history.To {
			plan.Moves = append(plan.Moves, history)
		}
		t.rekey(t.key(node), t.key(successor))
	}
	return nil
}

func (t *team) rekey(from, to string) {
	moveKey(t.ledger.Claims, from, to)
	moveKey(t.ledger.Stops, from, to)
	moveKey(t.ledger.Notes, from, to)
	moveKey(t.ledger.Branches, from, to)
	for i := range t.ledger.Blockers {
		if t.ledger.Blockers[i].Item == from {
			t.ledger.Blockers[i].Item = to
		}
	}
}

func moveKey[V any](entries map[string]V, from, to string) {
	if value, ok := entries[from]; ok {
		entries[to] = value
		delete(entries, from)
	}
}

package maintain

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// RenameRequest gives a node another ID, or a file or folder another path.
type RenameRequest struct {
	Old    string `json:"old" arg:"required"`
	New    string `json:"new" arg:"required"`
	DryRun bool   `json:"dry_run" flag:"dry-run" help:"Print the edits and make none."`
	// CallerEdits leaves the edits and moves to the caller, an editor. Only the items' state is made to follow, and that
	// still finds them under their old names if the edits are never saved.
	CallerEdits bool
}

// Rename changes an ID or a path, and every reference to it.
func (x Maintenance) Rename(ctx context.Context, request RenameRequest) (*Rewrite, error) {
	old, next := strings.TrimSpace(request.Old), strings.TrimSpace(request.New)
	if old == "" || next == "" {
		return nil, fault.Errorf(fault.Invalid, "name what to rename, and its new ID or path")
	}
	execute := apply
	if request.CallerEdits {
		execute = followRenaming
	}
	return x.rewrite(ctx, request.DryRun, execute, func(m *work.Model, project *rewrite.Project) (*rewrite.Plan, error) {
		if _, inside := m.InsideRoot(next); filepath.IsAbs(next) && !inside {
			return nil, fault.Errorf(fault.Refused, "%s is not a path inside the project; give it from the root, %s", next, m.Root)
		}
		plan, err := planRenaming(m, project, old, next)
		if err != nil {
			return nil, cmp.Or(fault.Cancelled(ctx), fault.Wrap(fault.Refused, err))
		}
		noteSettingsToChange(m, plan)
		return plan, moveHistories(m, plan)
	})
}

func planRenaming(m *work.Model, project *rewrite.Project, old, next string) (*rewrite.Plan, error) {
	from, to := m.FromRoot(old), m.FromRoot(next)
	if strings.HasSuffix(next, "/") || strings.HasSuffix(next, `\`) {
		to += "/"
	}
	if isFolder := m.Graph.Document(from) == nil && (work.Scope{from}).CountDocuments(m.Graph) > 0; isFolder && from != "." {
		return project.Move(from, to)
	}
	if filepath.IsAbs(old) {
		old = from
	}
	node, err := m.Resolve(old)
	if err != nil {
		return nil, err
	}
	file, hasFolder := node.Document.Path, strings.ContainsAny(next, `/\`)
	switch {
	case !hasFolder && !facts.IsReadable(next):
		return project.Rename(node, next)
	case node.Parent != nil:
		return nil, fault.Errorf(fault.Invalid, "%s is a part of %s, so it can take an ID but not a path", old, file)
	case !hasFolder && path.Dir(from) == ".":
		to = path.Join(path.Dir(file), to) // neither name has a folder, so the file stays in its own
	}
	return project.Move(file, to)
}

// noteSettingsToChange names the entries of always that the plan leaves behind.
func noteSettingsToChange(m *work.Model, plan *rewrite.Plan) {
	for _, entry := range m.Config.Always {
		node, err := m.Graph.Resolve(entry)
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

// moveHistories adds to a plan the files in which its items' histories are kept under their old names.
// It refuses to rename what another agent knows by its old name.
func moveHistories(m *work.Model, plan *rewrite.Plan) error {
	for _, node := range m.Items() {
		successor := plan.Successors[node]
		if successor == nil || node.Local == successor.Local && (node.Global || node.Document.Path == successor.Document.Path) {
			continue
		}
		if claim := m.ClaimOn(node); claim != nil && !claim.Mine && !claim.Stale {
			return fault.Errorf(fault.Refused, "%s is working on %s under that name; wait, or release it first", claim.Agent, node.ID())
		}
		if branch := m.FinishedOn(node); branch != "" {
			return fault.Errorf(fault.Refused, "%s is finished on %s under that name; merge that branch first", node.ID(), branch)
		}
		files := m.HistoryPaths(node)
		if len(files) > 0 && !slices.ContainsFunc(plan.Moves, func(move rewrite.Move) bool { return move.From == files[0] }) {
			plan.Moves = append(plan.Moves, rewrite.Move{From: files[0], To: m.HistoryPath(successor)})
		}
	}
	return nil
}

// followRenaming makes the state of each item that a plan renames or moves stay with it.
func followRenaming(tx *workflow.Transaction, plan *rewrite.Plan) error {
	for _, node := range tx.Items() {
		successor := plan.Successors[node]
		if successor == nil || node.Local == successor.Local && node.Document.Path == successor.Document.Path {
			continue
		}
		if err := tx.Follow(node, successor); err != nil {
			return err
		}
		for i := range tx.Ledger.Created {
			if created := &tx.Ledger.Created[i]; tx.IsHere(created.Place) && created.Item == tx.Key(node) {
				created.Path = successor.Document.Path
			}
		}
	}
	return nil
}

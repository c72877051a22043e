package maintain

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// RenameRequest gives a node another ID, or a file or folder another path.
type RenameRequest struct {
	Old    string `json:"old" arg:"required"`
	New    string `json:"new" arg:"required"`
	DryRun bool   `json:"dry_run" flag:"dry-run" help:"Print the edits and make none."`
}

// Rename changes an ID or a path, and every reference to it.
func (x Maintenance) Rename(ctx context.Context, request RenameRequest) (*Rewrite, error) {
	old, next := strings.TrimSpace(request.Old), strings.TrimSpace(request.New)
	if old == "" || next == "" {
		return nil, fault.Errorf(fault.Invalid, "name what to rename, and its new ID or path")
	}
	return x.rewrite(ctx, request.DryRun, func(m *work.Model, project *rewrite.Project) (*rewrite.Plan, error) {
		if _, inside := m.InsideRoot(next); filepath.IsAbs(next) && !inside {
			return nil, fault.Errorf(fault.Refused, "%s is not a path inside the project; give it from the root, %s", next, m.Root)
		}
		plan, err := planRenaming(m, project, old, next)
		if err != nil {
			return nil, cmp.Or(fault.Cancelled(ctx), fault.Wrap(fault.Refused, err))
		}
		noteSettingsToChange(m, plan)
		return plan, moveRecords(m, project.Files, plan)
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

// moveRecords takes along what is kept under an item's name outside its document: its history, and
// its entries in the ledger.
func moveRecords(m *work.Model, files fs.FS, plan *rewrite.Plan) error {
	for node := range m.Graph.Nodes() {
		successor := plan.Successors[node]
		if successor == nil || !node.Kind.IsWork() {
			continue
		}
		followRenaming(m, node, successor)
		if m.Key(node) == m.Key(successor) {
			continue
		}
		if node.Global && m.Graph.Address(node) != node.ID() {
			continue // under an ID that two items share, the records stay with the one that keeps it
		}
		if claim := m.ClaimOn(node); claim != nil && !claim.Mine && !claim.Stale {
			return fault.Errorf(fault.Refused, "%s is working on %s under that name; wait, or release it first", claim.Agent, node.ID())
		}
		if branch := m.FinishedOn(node); branch != "" {
			return fault.Errorf(fault.Refused, "%s is finished on %s under that name; merge that branch first", node.ID(), branch)
		}
		history := rewrite.Move{From: m.HistoryPath(node), To: m.HistoryPath(successor)}
		if _, err := fs.Stat(files, history.From); err == nil && history.From != history.To {
			plan.Moves = append(plan.Moves, history)
		}
		rekey(m, m.Key(node), m.Key(successor))
	}
	return nil
}

// followRenaming keeps the external ID of an item that was made here taken, under its new ID and path.
func followRenaming(m *work.Model, item, successor *graph.Node) {
	for i := range m.Ledger.Created {
		created := &m.Ledger.Created[i]
		if m.IsHere(created.Place) && created.Path == item.Document.Path && created.Item == m.Key(item) {
			created.Item = m.Key(successor)
			created.Path = successor.Document.Path
		}
	}
}

func rekey(m *work.Model, from, to string) {
	moveKey(m.Ledger.Claims, from, to)
	moveKey(m.Ledger.Stops, from, to)
	moveKey(m.Ledger.Notes, from, to)
	moveKey(m.Ledger.Branches, from, to)
	for i := range m.Ledger.Blockers {
		if m.Ledger.Blockers[i].Item == from {
			m.Ledger.Blockers[i].Item = to
		}
	}
}

func moveKey[V any](entries map[string]V, from, to string) {
	if value, ok := entries[from]; ok {
		entries[to] = value
		delete(entries, from)
	}
}

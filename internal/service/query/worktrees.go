package query

import (
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/work"
)

// This file gathers the work of every worktree, for the views with which a person follows all agents from one place.

// A checkout is the project in this worktree or in another.
type checkout struct {
	*work.Model
	worktree work.Worktree // zero for this one
	changed  []string      // see Model.ChangedIn
}

// A version is an item as one worktree has it.
type version struct {
	*checkout
	item *graph.Node
}

// A followed item is one story, task or epic, across the worktrees.
type followed struct {
	version             // where its work is
	local   *graph.Node // nil if this worktree lacks it
	others  []version   // in further worktrees that have edited its file, or have work on its parts
	begun   bool        // work on it, or on a part of it, has begun somewhere
}

// changesKey holds in a context what changesElsewhere has asked git, by the roots of the two worktrees.
type changesKey struct{}

type changesMemo = parallel.Memo[[2]string, []string]

// ForOneView returns a context for several queries that make one view. Between them, they ask git once about each worktree.
func ForOneView(ctx context.Context) context.Context {
	return context.WithValue(ctx, changesKey{}, &changesMemo{})
}

// changesElsewhere returns each other worktree with the files that it has changed, and no model yet.
func changesElsewhere(ctx context.Context, m *work.Model) []*checkout {
	memo, isShared := ctx.Value(changesKey{}).(*changesMemo)
	if !isShared {
		memo = &changesMemo{}
	}
	others := lists.Map(m.OtherWorktrees(), func(w work.Worktree) *checkout { return &checkout{worktree: w} })
	parallel.For(len(others), func(i int) {
		w := others[i].worktree
		others[i].changed = memo.Get([2]string{m.Root, w.Root}, func() []string { return m.ChangedIn(ctx, w) })
	})
	return others
}

// openOthers returns the other worktrees that have changed a document. One that cannot be read is left out, since
// an agent may be in the middle of an edit; the ledger still shows its claims and blockers.
func (q Queries) openOthers(ctx context.Context, m *work.Model) []*checkout {
	return slices.DeleteFunc(changesElsewhere(ctx, m), func(other *checkout) bool {
		if len(other.changed) == 0 {
			return true
		}
		opened, err := q.session.Open(ctx, other.worktree.Root)
		if err == nil {
			other.Model = m.In(ctx, opened)
		}
		return err != nil
	})
}

// follow returns every item that is not archived: this worktree's, and then those that only others have.
func follow(m *work.Model, others []*checkout) []*followed {
	f := following{here: &checkout{Model: m}, byNode: map[*graph.Node]*followed{}, added: map[[2]string]*followed{}}
	for _, item := range m.Items() {
		if !item.Document.Archived {
			f.byNode[item] = &followed{version: version{f.here, item}, local: item}
			f.all = append(f.all, f.byNode[item])
		}
	}
	for _, other := range others {
		f.addWorktree(other)
	}
	for _, each := range f.all {
		if hasBegun(each.version) || each.local != nil && m.FinishedOn(each.local) != "" {
			each.begun = true
			for _, above := range each.Ancestors(each.item) {
				if whole := f.byNode[above]; whole != nil {
					whole.begun = true
				}
			}
		}
	}
	return f.all
}

func hasBegun(v version) bool {
	status := v.Status(v.item)
	return status == graph.StatusInProgress || status == graph.StatusBlocked || status == graph.StatusReviewReady ||
		status == graph.StatusDone || slices.ContainsFunc(v.History(v.item), func(e work.Event) bool { return work.IsResult(e.Action) })
}

type following struct {
	here   *checkout
	all    []*followed
	byNode map[*graph.Node]*followed // by the item's node in any worktree
	added  map[[2]string]*followed   // those that this worktree lacks, by key and title: a branch of a branch has them too
}

func (f *following) addWorktree(other *checkout) {
	for _, item := range other.Items() {
		isChanged := slices.Contains(other.changed, item.Document.Path)
		if item.Document.Archived || !isChanged && !other.hasWorkOn(item) {
			continue
		}
		f.addVersion(version{other, item}, isChanged)
		if other.hasWorkOn(item) {
			for _, above := range other.Ancestors(item) {
				f.addVersion(version{other, above}, slices.Contains(other.changed, above.Document.Path))
			}
		}
	}
}

// hasWorkOn reports whether the ledger has an item as claimed or finished in this checkout.
func (c *checkout) hasWorkOn(item *graph.Node) bool {
	claim, isClaimed := c.Ledger.Claims[c.Key(item)]
	finished, isFinished := c.Ledger.Finished[c.Key(item)]
	return isClaimed && c.IsHere(claim.Place) || isFinished && c.IsThisBranch(finished.Place)
}

func (f *following) addVersion(v version, mayBeNew bool) {
	if f.byNode[v.item] != nil {
		return
	}
	local, name := f.here.Counterpart(v.Model, v.item), [2]string{v.Key(v.item), v.item.Title}
	known, hasItsWork := f.added[name], v.hasWorkOn(v.item)
	if local != nil {
		there, _ := f.here.WorktreeOf(local)
		known, hasItsWork = f.byNode[local], there == v.worktree
	}
	switch {
	case known == nil && (local != nil || !mayBeNew): // it was archived or removed here
	case known == nil:
		known = &followed{version: v}
		f.added[name], f.all = known, append(f.all, known)
	case hasItsWork:
		known.version = v
	default:
		known.others = append(known.others, v)
	}
	f.byNode[v.item] = known
}

// A Location says where an item's work is. Its worktree is zero where that is here.
type Location struct {
	Worktree work.Worktree
	ID       string // as that worktree names it
}

func (v version) location() Location { return Location{v.worktree, v.Graph.Address(v.item)} }

// Locate returns where the work on a node is; or, for a target that names nothing here, a worktree that has added it.
func (q Queries) Locate(ctx context.Context, request ReadRequest) (Location, error) {
	m, err := q.session.Read(ctx)
	if err != nil {
		return Location{}, err
	}
	node, err := m.ResolveNode(request.Target)
	if fault.KindOf(err) == fault.NotFound {
		for _, other := range q.openOthers(ctx, m) {
			if node, err := other.ResolveNode(request.Target); err == nil && slices.Contains(other.changed, node.Document.Path) {
				return Location{other.worktree, other.Graph.Address(node)}, nil
			}
		}
	}
	if err != nil || !node.Kind.IsWork() {
		return Location{}, err
	}
	if there, found := m.WorktreeOf(node); found {
		if opened, err := q.session.Open(ctx, there.Root); err == nil {
			other := m.In(ctx, opened)
			if item := other.Counterpart(m, node); item != nil {
				return Location{there, other.Graph.Address(item)}, nil
			}
		}
	}
	return Location{}, nil
}

package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// mayReverse is a cheap test that holds for every reference that classify turns round.
func mayReverse(ref *facts.Ref) bool {
	switch ref.Sense {
	case vocab.Downstream, vocab.Affects, vocab.Supersedes:
		return true
	case vocab.Validates, vocab.Implements:
		return isDesign(ref)
	case vocab.Family:
		return ref.From.Kind == graph.KindEpic || ref.From.Kind == graph.KindStory
	default:
		return ref.Relation == graph.AmendedBy
	}
}

// isDesign reports a part of a design that says which requirements it serves. Whoever builds the
// requirement needs that part, so the edge runs from the requirement.
func isDesign(ref *facts.Ref) bool {
	from := ref.From
	return !from.Kind.IsWork() && from.Parent != nil && ref.Binding >= facts.Labelled &&
		(ref.Sense == vocab.Validates || from.Document.Root().Kind == graph.KindPlan && !holdsWork(from))
}

func holdsWork(node *graph.Node) bool {
	for inner := range node.All() {
		if inner.Kind.IsWork() {
			return true
		}
	}
	return false
}

// classify returns the relation of a resolved reference, and whether it runs from the target to
// the item that wrote it.
func (l *linker) classify(ref *facts.Ref, t target) (relation graph.Relation, reversed bool) {
	from, to := ref.From, t.node
	switch {
	case ref.Relation != "":
		return ref.Relation, ref.Relation == graph.AmendedBy
	case from == to && ref.Sense == vocab.DependsOn && ref.Binding >= facts.Labelled && ref.Fragment == "":
		return graph.DependsOn, false
	case from.Contains(to) || to.Contains(from) && ref.Sense != vocab.Parent || to.Kind == graph.KindIndex || from.Kind == graph.KindIndex:
		return graph.Mentions, false
	}
	if relation, reversed = l.declared(ref, to); relation == "" {
		relation = cited(ref, to)
	}
	switch {
	case reversed || !relation.Upstream():
	case to.Kind.IsContract():
		relation = graph.Uses
	case t.vague:
		relation = graph.Background
	}
	return relation, reversed
}

// declared returns the relation that a reference's label states, or "" if it states none.
func (l *linker) declared(ref *facts.Ref, to *graph.Node) (graph.Relation, bool) {
	guessed := ref.Optional && (ref.Form == facts.Key || ref.Form == facts.Route)
	firm := ref.Binding >= facts.Leading && !guessed
	switch sense := ref.Sense; {
	case guessed && sense.Declares() && sense != vocab.Downstream:
	case sense == vocab.DependsOn && ref.Binding < facts.Labelled && l.isOwnPart(ref.From, to):
		// Under "Dependencies", a plan or an epic also gives the order of its own parts.
	case sense == vocab.DependsOn:
		return graph.DependsOn, false
	case sense == vocab.Parent && firm:
		return graph.PartOf, false
	case (sense == vocab.Validates || sense == vocab.Implements) && isDesign(ref) && !to.Kind.IsWork() && to.Parent != nil:
		return graph.Cites, true
	case (sense == vocab.Validates || sense == vocab.Implements) && firm && (ref.Binding >= facts.Labelled || ref.Brief && !isPeer(ref.From, to)):
		return graph.Implements, false
	case sense == vocab.Downstream && ref.From.Kind == graph.KindTask && to.Kind != graph.KindTask && (ref.Binding < facts.FrontMatter || !to.Kind.IsWork()):
		// A task that "unblocks" its own story or feature still rests on it.
	case sense == vocab.Downstream && !to.Kind.IsContract() && (firm || to.Kind.IsWork()):
		if !ref.From.Kind.IsWork() && to.Kind.IsWork() {
			return graph.Implements, true
		}
		return graph.DependsOn, true
	case sense == vocab.Affects && firm && ref.From.Kind == graph.KindDecision:
		return graph.Cites, true
	case sense == vocab.SupersededBy || sense == vocab.Supersedes && firm && ref.From.Kind == to.Kind:
		return graph.SupersededBy, sense == vocab.Supersedes
	case sense == vocab.Family && firm:
		return l.family(ref, to)
	}
	return "", false
}

// isOwnPart reports whether an item lies in a plan's folder, or names the whole in its own header.
func (l *linker) isOwnPart(whole, item *graph.Node) bool {
	if !item.Kind.IsWork() || !whole.Kind.Above(item.Kind) || whole.Kind == graph.KindPlan && whole.Local != "" {
		return false
	}
	if !whole.Kind.IsWork() {
		return whole.Local == "" && strings.HasPrefix(item.Document.Path, folderOf(whole.Document))
	}
	return slices.ContainsFunc(l.files[item.Document].Refs, func(ref facts.Ref) bool {
		return ref.From == item && (ref.Sense == vocab.Parent || ref.Sense == vocab.Family) &&
			(name.ID(ref.Target) == name.ID(whole.Local) || name.ID(ref.Fallback) == name.ID(whole.Local))
	})
}

func isPeer(from, to *graph.Node) bool { return to.Kind.IsWork() && !to.Kind.Above(from.Kind) }

// family reads a label that names a kind, such as "Epic" or "Stories". The edge runs from the
// smaller item to the larger, whichever of them wrote it.
func (l *linker) family(ref *facts.Ref, to *graph.Node) (graph.Relation, bool) {
	from := ref.From
	// A plan with an ID is written for one story, and stands below it; any other heads a feature.
	ofStory := func(n *graph.Node) bool { return n.Kind == graph.KindPlan && n.Local != "" }
	switch {
	case to.Kind.IsWork() && (to.Kind.Above(from.Kind) || !from.Kind.IsWork() && ref.Brief):
		return graph.PartOf, false
	case to.Kind.IsWork() && from.Kind.IsWork() && from.Kind.Above(to.Kind):
		if l.namesItsParent(to) {
			return graph.Mentions, false
		}
		return graph.PartOf, true
	case to.Kind.IsWork() || ofStory(to) && from.Kind != graph.KindTask:
		return "", false
	case ref.Binding < facts.Labelled:
		return "", false
	case ref.Label == "plan" && to.Parent == nil && from.Kind.IsWork():
		return graph.PartOf, false
	case from.Kind.IsWork() || from.Kind == graph.KindPlan && to.Kind != graph.KindPlan:
		return graph.Implements, false
	}
	return "", false
}

// namesItsParent reports an item whose own word on where it belongs outweighs any list of children.
func (l *linker) namesItsParent(item *graph.Node) bool {
	return slices.ContainsFunc(l.files[item.Document].Refs, func(ref facts.Ref) bool {
		kind := l.words.Kind(ref.Label)
		return ref.From == item && ref.Binding >= facts.Labelled &&
			(ref.Sense == vocab.Parent || ref.Sense == vocab.Family && kind.IsWork() && kind.Above(item.Kind))
	})
}

// cited classifies a reference that no label declares. What an item's brief cites is upstream if
// it is a specification; other work, and files that are merely named, are mentions.
func cited(ref *facts.Ref, to *graph.Node) graph.Relation {
	listed := ref.Sense == vocab.Inputs || ref.Sense == vocab.Family
	switch {
	case ref.Role == graph.RoleRelated || ref.Role == graph.RoleExcluded:
	case ref.From.Kind == graph.KindPlan && ref.Binding == facts.FrontMatter && listed && !to.Kind.IsWork():
		return graph.Cites
	case !ref.Brief:
	case to.Kind.IsWork():
		if to.Kind.Above(ref.From.Kind) && (listed || to.Parent != nil && !to.Global) {
			return graph.Cites
		}
	case to.Kind == graph.KindPlan && to.Local != "" && ref.From.Kind != graph.KindTask:
	case to.Parent != nil || listed:
		return graph.Cites
	case ref.Role != graph.RoleSteps && (to.Kind == graph.KindSpec || to.Kind == graph.KindDecision || to.Kind == graph.KindRequirement):
		return graph.Cites
	}
	return graph.Mentions
}

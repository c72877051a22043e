package link

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// An edgeKind is the relation and direction of the edge that a reference makes.
type edgeKind struct {
	relation graph.Relation
	reversed bool // the edge runs from the target to the item that wrote the reference
}

func forward(relation graph.Relation) edgeKind  { return edgeKind{relation: relation} }
func backward(relation graph.Relation) edgeKind { return edgeKind{relation: relation, reversed: true} }

// undeclared is the result for a label that states no relation between the two ends.
var undeclared edgeKind

// classify returns the kind of edge that a resolved reference makes.
func (l *linker) classify(ref *facts.Ref, t target) edgeKind {
	to := t.node
	switch {
	case ref.Relation != "":
		return edgeKind{relation: ref.Relation, reversed: ref.Relation == graph.AmendedBy}
	case dependsOnItself(ref, to):
		return forward(graph.DependsOn)
	case isNavigation(ref, to):
		return forward(graph.Mentions)
	}
	m := l.declared(ref, to)
	if m == undeclared {
		m = forward(cited(ref, to))
	}
	switch {
	case m.reversed || !m.relation.Upstream():
		return m
	case to.Kind.IsContract():
		return forward(graph.Uses)
	case t.inexact:
		return forward(graph.Background)
	}
	return m
}

// dependsOnItself reports whether an item declares itself as a dependency. That edge is kept, so that the cycle is reported.
func dependsOnItself(ref *facts.Ref, to *graph.Node) bool {
	return ref.From == to && ref.Sense == vocab.DependsOn && ref.IsLabelled() && ref.Fragment == ""
}

// isNavigation reports whether a reference is between a node and its own part, or to or from an index.
func isNavigation(ref *facts.Ref, to *graph.Node) bool {
	from := ref.From
	if from.Kind == graph.KindIndex || to.Kind == graph.KindIndex {
		return true
	}
	return from.Contains(to) || to.Contains(from) && ref.Sense != vocab.Parent
}

// isGuess reports whether a reference is only a name or route that the text uses without citing it.
func isGuess(ref *facts.Ref) bool {
	return ref.Optional && (ref.Form == facts.Key || ref.Form == facts.Route)
}

// isEntry reports whether a reference is a label's value or starts an entry, rather than appears somewhere below a heading.
func isEntry(ref *facts.Ref) bool { return ref.Binding >= facts.Leading && !isGuess(ref) }

// declared returns the kind of edge that a reference's label states.
func (l *linker) declared(ref *facts.Ref, to *graph.Node) edgeKind {
	switch sense := ref.Sense; {
	case sense == vocab.Downstream:
		return downstream(ref, to)
	case isGuess(ref):
		return undeclared
	case sense == vocab.DependsOn:
		return l.dependency(ref, to)
	case sense == vocab.SupersededBy:
		return forward(graph.SupersededBy)
	case !isEntry(ref):
		return undeclared
	case sense == vocab.Parent:
		return forward(graph.PartOf)
	case sense == vocab.Implements && isTask(ref.From) && isTask(to) && l.words.ExactSense(ref.Label) == vocab.None:
		return undeclared // "Tax requirements: as in T-2" only has the word in it
	case sense == vocab.Implements, sense == vocab.Validates:
		return implementation(ref, to)
	case sense == vocab.Affects && ref.From.Kind == graph.KindDecision:
		return backward(graph.Cites)
	case sense == vocab.Supersedes && ref.From.Kind == to.Kind:
		return backward(graph.SupersededBy)
	case sense == vocab.Family:
		return l.family(ref, to)
	}
	return undeclared
}

func (l *linker) dependency(ref *facts.Ref, to *graph.Node) edgeKind {
	isInBody := !ref.IsLabelled() || ref.Binding != facts.FrontMatter && ref.From.Kind == graph.KindEpic
	if isInBody && l.isOwnPart(ref.From, to) {
		return undeclared // under "Dependencies", a plan or an epic also gives the order of its own parts
	}
	return forward(graph.DependsOn)
}

func implementation(ref *facts.Ref, to *graph.Node) edgeKind {
	switch {
	case ref.IsDesign() && !to.Kind.IsWork() && !isFile(to):
		return backward(graph.Cites)
	case ref.IsLabelled(), ref.Brief && !isPeer(ref.From, to):
		return forward(graph.Implements)
	}
	return undeclared
}

// downstream reads a label such as "Blocks", which is written at the far end of its edge.
func downstream(ref *facts.Ref, to *graph.Node) edgeKind {
	switch {
	case unblocksParent(ref, to), to.Kind.IsContract():
		return undeclared
	case to.Kind.IsWork() && !ref.From.Kind.IsWork():
		return backward(graph.Implements)
	case to.Kind.IsWork(), isEntry(ref):
		return backward(graph.DependsOn)
	}
	return undeclared
}

// unblocksParent reports whether a task says that it "unblocks" a story or feature. The edge is not reversed then, unless
// the front matter says so of a work item.
func unblocksParent(ref *facts.Ref, to *graph.Node) bool {
	stated := ref.Binding == facts.FrontMatter && to.Kind.IsWork()
	return ref.From.Kind == graph.KindTask && to.Kind != graph.KindTask && !stated
}

// isOwnPart reports whether an item lies in the whole's folder, or names the whole as its parent.
func (l *linker) isOwnPart(whole, item *graph.Node) bool {
	if !item.Kind.IsWork() || !whole.Kind.Above(item.Kind) {
		return false
	}
	inItsFolder := whole.Local == "" && strings.HasPrefix(item.Document.Path, folderOf(whole.Document))
	if inItsFolder || !whole.Kind.IsWork() {
		return inItsFolder
	}
	id := name.ID(whole.Local)
	return slices.ContainsFunc(l.refsFrom(item), func(ref *facts.Ref) bool {
		namesParent := ref.Sense == vocab.Parent || ref.Sense == vocab.Family
		return namesParent && (name.ID(ref.Target) == id || name.ID(ref.Fallback) == id)
	})
}

func isTask(node *graph.Node) bool { return node.Kind == graph.KindTask }

func isPeer(from, to *graph.Node) bool { return to.Kind.IsWork() && !to.Kind.Above(from.Kind) }

// family reads a label that names a kind, such as "Epic" or "Stories". The edge runs from the
// smaller item to the larger, whichever of them wrote it.
func (l *linker) family(ref *facts.Ref, to *graph.Node) edgeKind {
	from := ref.From
	switch {
	case to.Kind.IsWork():
		return l.familyOfWork(ref, to)
	case !ref.IsLabelled(), isPlanOfOther(from, to):
		return undeclared
	case ref.Label == "plan" && isFile(to) && from.Kind.IsWork():
		return forward(graph.PartOf)
	case from.Kind.IsWork(), from.Kind == graph.KindPlan && to.Kind != graph.KindPlan:
		return forward(graph.Implements)
	}
	return undeclared
}

func (l *linker) familyOfWork(ref *facts.Ref, to *graph.Node) edgeKind {
	from := ref.From
	listsItsWork := !from.Kind.IsWork() && !facts.IsItemPlan(from) && strings.HasSuffix(ref.Label, "s")
	switch {
	case listsItsWork:
		return undeclared // under "Stories" a specification lists the stories made from it
	case !from.Kind.IsWork() && l.namesAsPlan(to, from.Document):
		return forward(graph.Mentions) // the two point at each other, which is one relation and no cycle
	case to.Kind.Above(from.Kind), !from.Kind.IsWork() && ref.Brief:
		return forward(graph.PartOf)
	case !from.Kind.IsWork() || !from.Kind.Above(to.Kind):
		return undeclared
	case l.namesItsParent(to):
		return forward(graph.Mentions)
	}
	return backward(graph.PartOf)
}

// namesAsPlan reports whether an item gives a document as its plan, and so is part of it.
func (l *linker) namesAsPlan(item *graph.Node, plan *graph.Document) bool {
	return !isPlanOfOther(item, plan.Root()) && slices.ContainsFunc(l.refsFrom(item), func(ref *facts.Ref) bool {
		return ref.Label == "plan" && ref.IsLabelled() && path.Base(ref.Target) == path.Base(plan.Path)
	})
}

// isPlanOfOther reports whether to is the plan for one story, and from is not a task. Only tasks depend on such a plan.
func isPlanOfOther(from, to *graph.Node) bool {
	return facts.IsItemPlan(to) && from.Kind != graph.KindTask
}

// namesItsParent reports whether an item states its own parent, which overrides any list of children that names it.
func (l *linker) namesItsParent(item *graph.Node) bool {
	return slices.ContainsFunc(l.refsFrom(item), func(ref *facts.Ref) bool {
		if !ref.IsLabelled() {
			return false
		}
		kind := l.words.Kind(ref.Label)
		return ref.Sense == vocab.Parent || ref.Sense == vocab.Family && kind.IsWork() && kind.Above(item.Kind)
	})
}

// cited classifies a reference that no label declares.
func cited(ref *facts.Ref, to *graph.Node) graph.Relation {
	if ref.Role != graph.RoleRelated && ref.Role != graph.RoleExcluded && isUpstream(ref, to) {
		return graph.Cites
	}
	return graph.Mentions
}

// isEarlierInput reports whether an item lists, as an input, other work of its series with a lower number.
func isEarlierInput(ref *facts.Ref, to *graph.Node) bool {
	from := ref.From
	isAlike := from.Kind == to.Kind && to.Local != "" && name.Prefix(from.Local) == name.Prefix(to.Local)
	return ref.Sense == vocab.Inputs && isEntry(ref) && isAlike && name.Compare(to.Local, from.Local) < 0
}

// isUpstream reports whether something that an item's brief cites is upstream of it. A specification is; other work, and
// files that are merely named, are not.
func isUpstream(ref *facts.Ref, to *graph.Node) bool {
	from := ref.From
	listed := ref.Sense == vocab.Inputs || ref.Sense == vocab.Family
	isSourceOfPlan := listed && isFile(from) && ref.IsLabelled() && !from.Kind.IsWork() &&
		(from.Kind == graph.KindPlan && ref.Binding == facts.FrontMatter || ref.Form.IsFile() && facts.Any(from, isTask))
	switch {
	case isSourceOfPlan && !to.Kind.IsWork():
		return true // a plan or a task list has no brief, but its header names its sources
	case !ref.Brief, isPlanOfOther(from, to):
		return false
	case to.Kind.IsWork():
		isOfOwnFeature := !isFile(to) && !to.Global
		return to.Kind.Above(from.Kind) && (listed || isOfOwnFeature) || isEarlierInput(ref, to)
	case listed, !isFile(to):
		return true
	}
	isSpecification := to.Kind == graph.KindSpec || to.Kind == graph.KindDecision || to.Kind == graph.KindRequirement
	return isSpecification && ref.Role != graph.RoleSteps // a file among the steps is one to change
}

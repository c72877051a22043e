package bundle

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/search"
)

// holdByRule wants the targets, and what they declare and is short enough to be read whole.
func (b *builder) holdByRule() {
	for _, target := range b.walk.targets {
		lead := leadOf(target.node)
		for i, p := range b.passagesOf(target) {
			p.tier = tierInTarget(p, i == 0, lead)
			b.passages = append(b.passages, p)
		}
	}
	visits := slices.Clone(b.walk.visits)
	slices.SortStableFunc(visits, func(x, y *visit) int { return x.depth - y.depth })
	spent, isWhole := 0, map[*visit]bool{}
	for _, v := range visits {
		if v.isTarget() || v.depth > b.depth {
			continue
		}
		switch {
		case v.extent == opening:
			isWhole[v] = true
			b.hold(b.openingOf(v), declaredText)
		case v.via.Label == always || v.depth == 0:
			b.hold(b.passagesOf(v), declaredText)
		case (v.depth == 1 || isWhole[v.from]) && b.isHeldWhole(v, spent):
			// Past a node that is too long to hold, the chain is mostly about other tasks.
			isWhole[v], spent = true, spent+length(v.node.Span)
			isTree := func(p *passage) bool { return isFileTree(p.node.Document.Slice(p.span)) }
			b.hold(slices.DeleteFunc(b.passagesOf(v), isTree), declaredText)
		case isNearWork(v):
			b.hold(b.coreOf(v), declaredText)
		}
		if b.options.Full && (v.node.Parent != nil || !b.walk.isAnswered(v.node.Document)) && v.extent != opening {
			b.hold(b.passagesOf(v), extraText)
		}
	}
}

func (b *builder) hold(passages []*passage, t tier) {
	for _, p := range passages {
		p.tier = t
	}
	b.passages = append(b.passages, passages...)
}

// Sizes in bytes.
const (
	// fewKB is a node that is not worth trimming, if the chain declares it.
	fewKB = 4000
	// shortStep is the same for an earlier task of the target's own series, most of which is not about the target.
	shortStep = 1000
	// namedTotal and chainTotal bound all such nodes together: those that a target names itself, and the rest.
	namedTotal = 3 * fewKB
	chainTotal = 2 * fewKB
	// smallFeature is all that a target leads to in one step, where that is held whole.
	smallFeature = 3000
	// coreCriteria is how much of the criteria of a longer parent or dependency is held.
	coreCriteria = 900
)

// isHeldWhole reports whether a visit is held without being scored. Spent is the size of those before it.
func (b *builder) isHeldWhole(v *visit, spent int) bool {
	size := length(v.node.Span)
	switch {
	case v.node.Parent == nil && b.walk.isAnswered(v.node.Document):
		return false
	case v.node.Parent == nil && v.depth == 1 && v.via.Relation != graph.Mentions && isList(v.target.node):
		return spent+size <= b.budget*2/3 // all of a feature is asked for
	case !v.declared:
		return v.depth == 1 && v.via.Label != enclosing && b.isSmallFeature()
	case v.node.Kind.IsContract() && v.lineage:
		return size <= 2*fewKB && spent <= namedTotal
	case isPeer(v.node, v.target.node):
		return size <= shortStep && spent+size <= chainTotal
	case v.depth == 1:
		return size <= fewKB && spent <= namedTotal
	}
	return size <= fewKB && spent+size <= chainTotal
}

// isSmallFeature reports whether all that the targets lead to in one step is so short that nothing is gained by choosing.
func (b *builder) isSmallFeature() bool {
	total := 0
	for _, v := range b.walk.visits {
		if v.depth == 1 && v.via.Label != enclosing {
			if total += length(v.node.Span); total > smallFeature {
				return false
			}
		}
	}
	return true
}

// isNearWork reports whether a visit is work that a target or its parent names. An epic before the target's is too far.
func isNearWork(v *visit) bool {
	if v.depth == 2 && v.node.Kind == graph.KindEpic && !v.lineage {
		return false
	}
	return v.node.Kind.IsWork() && (v.depth == 1 && v.extent == whole || v.depth == 2 && v.declared && v.from.lineage)
}

// coreOf returns what an item is for and, if it is declared, those of its criteria that score best.
func (b *builder) coreOf(v *visit) (core []*passage) {
	lead := leadOf(v.node)
	for i, p := range b.passagesOf(v) {
		if lead == nil && i == 0 || p.node == lead && p.span.Start == lead.Span.Start {
			core = append(core, p)
		}
	}
	if v.via.Relation == graph.Mentions {
		return core
	}
	room := coreCriteria
	for _, c := range b.candidates {
		if room > 0 && c.Node.Role == graph.RoleCriteria && c.Node.WorkItem() == v.node {
			core = append(core, &passage{node: c.Node, span: c.Span, visit: v})
			room -= length(c.Span)
		}
	}
	return core
}

// isPeer reports whether a node is a task of the same series as a target: a step before it, not its specification.
func isPeer(node, target *graph.Node) bool {
	return node.Kind == graph.KindTask && (!node.Global || name.Prefix(node.Local) == name.Prefix(target.Local))
}

// isList reports whether a node is a whole file of tasks.
func isList(node *graph.Node) bool {
	isTask := func(n *graph.Node) bool { return n.Kind == graph.KindTask }
	return isWholeDocument(node) && slices.ContainsFunc(node.Document.Nodes, isTask)
}

func tierInTarget(p *passage, isFirst bool, lead *graph.Node) tier {
	switch role := p.node.Role; {
	case isFirst, role == graph.RoleCriteria, p.node == lead && p.span.Start == lead.Span.Start:
		return targetCore
	case role == graph.RoleRecord && p.visit.node.Role != graph.RoleRecord:
		return targetRecord
	}
	return targetRest
}

// leadOf returns the first section that says what an item is; the rest are its circumstances.
func leadOf(item *graph.Node) *graph.Node {
	for _, section := range item.Children {
		isPlain := section.Role == "" || section.Role == graph.RoleSummary
		if isPlain && strings.Contains(strings.TrimSpace(section.OwnText()), "\n") && !isFields(section) {
			return section
		}
	}
	return nil
}

// isFields reports whether a section holds little but a value, as "Status" does, or only labelled lines.
func isFields(section *graph.Node) bool {
	const longestField = 80
	_, body, _ := strings.Cut(section.Text(), "\n")
	for line := range strings.Lines(body) {
		isField := strings.HasPrefix(strings.TrimLeft(line, "- "), "**") && strings.Contains(line, ":") && len(line) <= longestField
		if !isField && !search.IsBlank(line) {
			return len(body) < longestField/3
		}
	}
	return true
}

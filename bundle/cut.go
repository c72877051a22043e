package bundle

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// cut divides every visit into pieces, so that no text belongs to two.
func (b *builder) cut() {
	for _, v := range b.visits {
		v.host = b.hostOf(v)
		v.excluded = b.isExcluded(v.node)
		if !v.excluded {
			b.cutNode(v, v.node)
		}
	}
}

// hostOf returns the outermost visit that a section is written out within, or nil.
func (b *builder) hostOf(v *visit) *visit {
	if v.isTarget() || standsAlone(v.node) {
		return nil
	}
	var host *visit
	for outer := v.node.Parent; outer != nil; outer = outer.Parent {
		if around := b.visited[outer]; around != nil {
			framesTarget := around.mode == frame && outer.Contains(b.target.node)
			if !framesTarget || v.mode == frame {
				host = around
			}
		}
		if standsAlone(outer) {
			break
		}
	}
	return host
}

// isExcluded reports whether the caller has a node's text. Having a file is not having the work
// that is written inside it, which its entry leaves out.
func (b *builder) isExcluded(node *graph.Node) bool {
	return slices.ContainsFunc(b.options.Exclude, func(had *graph.Node) bool {
		return covers(had, node) && (had.Span == node.Span || !node.Kind.IsWork())
	})
}

// cutNode adds the pieces of a node that lies within a visit.
func (b *builder) cutNode(v *visit, node *graph.Node) {
	at := node.Span.Start
	for _, child := range node.Children {
		isOwn := b.isOwn(v, child)
		if isOwn && v.mode != frame && !isDivision(v, child) && !b.holdsVisit(child) {
			continue // it stays in the text around it
		}
		b.addPieces(v, node, graph.Span{Start: at, End: child.Span.Start})
		if v.mode == frame {
			return
		}
		at = max(at, child.Span.End)
		if isOwn {
			b.cutNode(v, child)
		}
	}
	b.addPieces(v, node, graph.Span{Start: at, End: node.Span.End})
}

// isOwn reports whether a visit brings the text of a node inside it.
func (b *builder) isOwn(v *visit, inner *graph.Node) bool {
	if other := b.visited[inner]; other != nil && (other.mode != frame || v.mode == frame || standsAlone(inner)) {
		return false
	}
	if v.mode == background && b.isBesideTarget(inner) {
		return false
	}
	return !b.isExcluded(inner) && (v.isTarget() || !standsAlone(inner) || b.offers(v, inner))
}

// isBesideTarget reports a section under the same heading as the target, such as the next step of a plan.
func (b *builder) isBesideTarget(node *graph.Node) bool {
	return node.Parent == b.target.node.Parent && node.Parent.Parent != nil
}

// offers reports whether a visit may bring a work item or contract inside it. Other work never
// comes. An item's own tables come with it. A contract cited whole offers its operations and tables
// to the ranking, but only where nothing names one of them.
func (b *builder) offers(v *visit, inner *graph.Node) bool {
	switch {
	case inner.Kind.IsWork():
		return false
	case standsAlone(v.node) || v.node.Parent != nil && v.mode == named:
		return true
	case inner.Kind == graph.KindSchema && !inner.Document.IsMarkdown():
		return false
	}
	return v.lineage && !b.visitsContractIn(inner.Document)
}

func (b *builder) visitsContractIn(document *graph.Document) bool {
	return slices.ContainsFunc(b.visits, func(v *visit) bool { return v.node.Document == document && v.node.Kind.IsContract() })
}

// isDivision reports a child that is kept or dropped on its own. Criteria go together, as do the
// items of anything that is wanted whole.
func isDivision(v *visit, child *graph.Node) bool {
	if child.Kind == graph.KindCriterion && child.Parent.Kind == graph.KindRequirement {
		return false
	}
	return child.Anchor != "" || standsAlone(child) || v.mode == background && child.Kind != graph.KindCriterion
}

func (b *builder) holdsVisit(node *graph.Node) bool {
	for inner := range node.All() {
		if inner != node && b.visited[inner] != nil {
			return true
		}
	}
	return false
}

func (b *builder) addPieces(v *visit, node *graph.Node, span graph.Span) {
	if span.Start >= span.End || isBlank(node.Document.Slice(span)) && !v.isTarget() {
		return
	}
	if !node.Document.IsMarkdown() && !node.Kind.IsContract() && v.mode < named && len(node.Children) > 0 {
		return // the keys and statements between a contract's parts say nothing alone
	}
	start := span.Start
	for _, end := range append(b.cutsWithin(v, node, span), span.End) {
		p := &piece{visit: v, node: node, span: graph.Span{Start: start, End: end}}
		v.pieces = append(v.pieces, p)
		v.size += p.size()
		b.pieces = append(b.pieces, p)
		start = end
	}
}

// cutsWithin returns the offsets at which a section's own text is divided. It is kept or dropped
// whole, unless it would take half the budget, or is a long one of which only what matches is wanted.
func (b *builder) cutsWithin(v *visit, node *graph.Node, span graph.Span) []int {
	text := node.Document.Slice(span)
	isSifted := v.mode != frame && !v.isTarget() && !isItem(v.node) && !node.Kind.IsContract()
	if len(text) <= b.budget/2 && (len(text) <= longPiece || !isSifted) {
		return nil
	}
	var cuts []int
	start, least := 0, min(smallestPart, b.budget/8)
	for _, at := range breaks(node.Document, text) {
		if at-start >= least && len(text)-at >= least/2 {
			cuts = append(cuts, span.Start+at)
			start = at
		}
	}
	return cuts
}

// breaks returns where a piece may be cut: between the blocks of Markdown, or the lines of anything else.
func breaks(document *graph.Document, text string) []int {
	if document.IsMarkdown() {
		return markdown.Breaks(text)
	}
	var offsets []int
	offset := 0
	for line := range strings.Lines(text) {
		offset += len(line)
		offsets = append(offsets, offset)
	}
	return offsets
}

package bundle

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
)

// Sizes in bytes.
const (
	// shortText is a node that is not worth trimming.
	shortText = 3000
	// longText is a file that is trimmed to what bears on the target, when it is cited whole.
	longText = 10_000
	// longPiece is a section that is cut further, between its paragraphs and items.
	longPiece = 3000
	// smallestPart keeps such cuts from leaving crumbs.
	smallestPart = 700
)

// A piece is the unit that is kept or left out: a section's own text, or a part of a long one.
type piece struct {
	visit *visit
	node  *graph.Node // the section or item whose own text it is
	span  graph.Span

	relevance float64 // from 0 to 1
	priority  float64
	matched   bool // only its relevance speaks for it
	wanted    bool // it would be kept if the budget allowed
	kept      bool
}

func (p *piece) text() string { return p.node.Document.Slice(p.span) }
func (p *piece) size() int    { return p.span.End - p.span.Start }

// opens reports whether the piece is the first of its node, with the heading.
func (p *piece) opens() bool { return p.span.Start == p.node.Span.Start }

// standsAlone reports a node that is never part of another's entry: its neighbours in the file are
// other work, or other contracts.
func standsAlone(node *graph.Node) bool { return node.Kind.IsWork() || node.Kind.IsContract() }

// cut divides every visit into pieces, so that no text belongs to two.
func (b *builder) cut() {
	for _, v := range b.visits {
		for outer := v.node.Parent; outer != nil && v != b.target && !standsAlone(v.node); outer = outer.Parent {
			if host := b.visited[outer]; host != nil && (host.mode != frame || v.mode == frame || !outer.Contains(b.target.node)) {
				v.host = host
			}
			if standsAlone(outer) {
				break
			}
		}
		v.excluded = b.isExcluded(v.node)
	}
	for _, v := range b.visits {
		if !v.excluded {
			b.cutNode(v, v.node)
		}
	}
}

func (b *builder) isExcluded(node *graph.Node) bool {
	return slices.ContainsFunc(b.options.Exclude, func(had *graph.Node) bool {
		return had.Document == node.Document && had.Span.Contains(node.Span) && (had.Span == node.Span || !node.Kind.IsWork())
	})
}

func (b *builder) cutNode(v *visit, node *graph.Node) {
	at := node.Span.Start
	for _, child := range node.Children {
		own := b.visited[child]
		taken := own != nil && (own.mode != frame || v.mode == frame || standsAlone(child)) || b.isExcluded(child)
		foreign := v != b.target && standsAlone(child) && !b.offers(v, child)
		if !taken && !foreign && v.mode != frame && !isDivision(v, child) && !b.holdsVisit(child) {
			continue
		}
		if b.addPieces(v, node, graph.Span{Start: at, End: child.Span.Start}); v.mode == frame {
			return
		}
		if at = max(at, child.Span.End); !taken && !foreign {
			b.cutNode(v, child)
		}
	}
	b.addPieces(v, node, graph.Span{Start: at, End: node.Span.End})
}

// offers reports whether a visit to a whole file may bring a work item or contract inside it. An
// item's own steps and tables come with it. A contract cited whole offers its operations and
// tables to the ranking, but only where nothing names one of them.
func (b *builder) offers(v *visit, inner *graph.Node) bool {
	if inner.Kind.IsWork() {
		return false
	}
	if v.node.Kind.IsWork() || v.node.Kind.IsContract() || v.node.Parent != nil && v.mode == named {
		return true
	}
	return (inner.Kind != graph.KindSchema || inner.Document.IsMarkdown()) && v.lineage &&
		!slices.ContainsFunc(b.visits, func(other *visit) bool { return other.node.Document == inner.Document && other.node.Kind.IsContract() })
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
	if span.Start >= span.End || isBlank(node.Document.Slice(span)) && v != b.target {
		return
	}
	if !node.Document.IsMarkdown() && !node.Kind.IsContract() && v.mode < named && len(node.Children) > 0 {
		return // the keys and statements between a contract's parts say nothing alone
	}
	text := node.Document.Slice(span)
	add := func(start, end int) {
		p := &piece{visit: v, node: node, span: graph.Span{Start: span.Start + start, End: span.Start + end}}
		v.pieces, b.pieces = append(v.pieces, p), append(b.pieces, p)
	}
	// A section is kept or dropped whole, unless it would take half the budget, or is a long one of
	// a file from which only what matches is wanted.
	start, half := 0, b.options.MaxTokens*bytesPerToken/2
	if len(text) > half || len(text) > longPiece && v.mode != frame && !isItem(v.node) && v != b.target && !node.Kind.IsContract() {
		least := min(smallestPart, half/4)
		for _, at := range breaks(node.Document, text) {
			if at-start >= least && len(text)-at >= least/2 {
				add(start, at)
				start = at
			}
		}
	}
	add(start, len(text))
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

package bundle

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/search"
)

const (
	mostEntries = 40
	// entryCost is about what an entry of the map takes, in bytes.
	entryCost = 110
	// largestEntry keeps what one address opens to about a thousand tokens.
	largestEntry = 4000
	// longestGap is how much other text may lie between two parts that share an entry.
	longestGap = 1000
	// mostRepeated is how much held text an entry may span, so that a held line does not part a section in two.
	mostRepeated = 700
	// leastForShort is the score that a region needs if it is hardly longer than its entry.
	leastForShort = 0.1
	// mostRegions is more than mostEntries, since many fair pieces in one section outweigh one better piece.
	mostRegions = 60
)

// A region is the text that an entry of the map names.
type region struct {
	document *graph.Document
	span     graph.Span
	best     graph.Span // the part for which it is there
	reason   string
	value    float64
	isWanted bool // it is there by rule, and keeps to what the rule names
}

// A mapper draws the map of what some entries do not hold.
type mapper struct {
	*builder
	held    map[*graph.Document][]graph.Span
	regions []*region
}

// drawMap returns what was wanted or declared and is not held, and then the likeliest other sections.
func (b *builder) drawMap(held map[*graph.Document][]graph.Span) []*region {
	m := &mapper{builder: b, held: held}
	unfit := lists.Filter(b.passages, func(p *passage) bool { return !p.kept && p.tier != extraText && p.tier != scoredText })
	for _, p := range unfit {
		m.add(p.node, p.span, "did not fit: "+b.reasonOf(p.visit, p.candidate, b.address), 0)
	}
	// Where few entries fit, a file of which the text has nothing must not lose its place to the rest of another.
	m.regions = lists.MoveToEnd(m.regions, func(r *region) bool { return len(held[r.document]) > 0 })
	if b.isAlone() {
		return m.regions
	}
	for _, v := range b.walk.visits {
		if len(b.targets) > 0 && v.declared && v.depth == b.depth+1 && len(m.regions) < mostEntries/4 {
			m.addNode(v.node, "past the depth limit: "+b.reasonOf(v, nil, b.address))
		}
	}
	for _, binding := range b.options.Sources.Bindings {
		m.addNode(binding.Node, oneLine(binding.Reason))
	}
	declared := len(m.regions)
	for _, c := range b.candidates {
		isWanted := c.score >= mapThreshold || c.visit != nil && c.visit.depth == 1 && c.visit.declared
		if isWanted && len(b.withoutHistory(c.Node, c.Span)) > 0 {
			m.add(c.Node, c.Span, b.reasonOf(c.visit, c, b.address), c.score)
		}
	}
	m.regions = slices.DeleteFunc(m.regions, func(r *region) bool {
		return !r.isWanted && r.value < leastForShort && len(held) > 0 && length(r.span) < 2*entryCost
	})
	slices.SortStableFunc(m.regions[declared:], func(x, y *region) int { return cmp.Compare(y.value, x.value) })
	return m.regions[:min(len(m.regions), mostEntries)]
}

// addNode names a node whole, or its start where it is long.
func (m *mapper) addNode(node *graph.Node, reason string) {
	first, end := m.index.Overlapping(node.Document, node.Span)
	for number := first; number < end; number++ {
		p := m.index.Piece(number)
		span := intersect(p.Span, node.Span)
		if number > first && span.End-node.Span.Start > largestEntry {
			return
		}
		m.add(p.Node, span, reason, 0)
		if !isBareHeading(p) {
			return
		}
	}
}

// add puts some of a node's own text into the map: into an entry that has it or ends near it, or else a new one.
func (m *mapper) add(node *graph.Node, span graph.Span, reason string, value float64) {
	document := node.Document
	if len(missing(document, span, m.held[document])) == 0 {
		return
	}
	var nearest *region
	gap := longestGap
	for _, r := range m.regions {
		if r.document != document {
			continue
		}
		if r.span.Contains(span) {
			r.value += value
			return
		}
		if r.isWanted && value > 0 {
			continue
		}
		both := hull(r.span, span)
		between := length(both) - length(r.span) - length(span)
		if between <= gap && length(both) <= largestEntry && m.isOpen(document, both, r, span) {
			nearest, gap = r, between
		}
	}
	switch {
	case nearest != nil:
		nearest.span, nearest.value = hull(nearest.span, span), nearest.value+value
		nearest.span = m.widen(node, nearest.span, nearest)
	case len(m.regions) < mostRegions:
		m.regions = append(m.regions, &region{document, m.widen(node, span, nil), span, reason, value, value == 0})
	}
}

// widen returns some text with the rest of its section, and of the sections around that, as far as they are short.
func (m *mapper) widen(node *graph.Node, span graph.Span, own *region) graph.Span {
	document, given := node.Document, span
	for ; node != nil; node = node.Parent {
		wider := hull(span, node.Span)
		limit := largestEntry / 2
		if node == search.Heading(node) && span == given {
			limit = largestEntry
		}
		if length(wider) > limit || !m.isOpen(document, wider, own, span) {
			break
		}
		span = wider
		if node.Kind.IsContract() {
			break
		}
	}
	rest := missing(document, span, m.held[document])
	return hull(rest[0], rest[len(rest)-1])
}

// isOpen reports whether an entry may grow to some text: whether that has nothing of another entry,
// little that is held, and nothing that may not be in a bundle.
func (m *mapper) isOpen(document *graph.Document, span graph.Span, own *region, wanted graph.Span) bool {
	for _, r := range m.regions {
		if r != own && r.document == document && r.span.Overlaps(span) {
			return false
		}
	}
	if heldOf(span, m.held[document]) > min(mostRepeated, max(length(span)/4, 2*entryCost)) {
		return false
	}
	if m.isAlone() {
		return m.walk.isInTarget(document, span)
	}
	first, end := m.index.Overlapping(document, span)
	for number := first; number < end; number++ {
		p := m.index.Piece(number)
		isGiven := p.Span.Overlaps(wanted) || own != nil && own.span.Contains(p.Span)
		if !isGiven && !slices.ContainsFunc(m.selections, func(s *selection) bool { return s.admits(p) }) {
			return false
		}
	}
	return true
}

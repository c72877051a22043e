package bundle

import (
	"cmp"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// Sizes in bytes.
const (
	// shortText is a node that is not worth trimming.
	shortText = 3000
	// longText is a file that is trimmed to what bears on the target, when it is cited whole.
	longText = 10_000
	// longItem is work that is a design in its own right, and is trimmed as one.
	longItem = 2 * longText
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

// opensVisit reports whether the piece is the first of the whole node that was reached.
func (p *piece) opensVisit() bool { return p.node == p.visit.node && p.opens() }

// isCore reports a piece that says what an item is, or when it is done.
func (p *piece) isCore() bool {
	return p.opensVisit() || p.node.Role == graph.RoleCriteria || p.node == p.visit.lead
}

// isRecord reports a record of finished work, unless that is the very thing that was reached.
func (p *piece) isRecord() bool {
	return p.node.Role == graph.RoleRecord && p.visit.node.Role != graph.RoleRecord
}

// isBareHeading reports a heading with nothing under it but other headings.
func (p *piece) isBareHeading() bool {
	_, rest, _ := strings.Cut(p.text(), "\n")
	return p.opens() && p.node.Anchor != "" && len(p.node.Children) > 0 && isBlank(rest)
}

// byPriority sorts the highest first.
func byPriority(x, y *piece) int { return cmp.Compare(y.priority, x.priority) }

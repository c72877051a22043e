package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// Why something is left out, in the order in which they are listed.
const (
	overBudget   = "budget"
	pastDepth    = "depth"
	alreadyHeld  = "excluded"
	keyTarget    = "foreign key"
	lessRelevant = "less relevant"
)

// mostNamedParts is the count of omissions past which a node is named for all its parts.
const mostNamedParts = 500

var omissionOrder = []string{overBudget, pastDepth, alreadyHeld, keyTarget, lessRelevant}

// omissionList gathers what a bundle leaves out, each address once.
type omissionList struct {
	*builder
	all       []Omission
	seen      map[string]bool
	holdsKept map[*graph.Node]bool // some text of the node is in the bundle
}

// omissions names what was reached and is not held: whole nodes where it can, else their largest parts.
func (b *builder) omissions() []Omission {
	o := &omissionList{builder: b, all: []Omission{}, seen: map[string]bool{}, holdsKept: map[*graph.Node]bool{}}
	for _, p := range b.pieces {
		for node := p.node; p.kept && node != nil && !o.holdsKept[node]; node = node.Parent {
			o.holdsKept[node] = true
		}
	}
	missing := joinParts(slices.DeleteFunc(slices.Clone(b.pieces), func(p *piece) bool {
		return p.kept || p.isBareHeading() || p.visit.mode == frame
	}))
	slices.SortStableFunc(missing, byPriority)
	o.listPieces(missing, overBudget)
	o.listPieces(missing, lessRelevant)
	for _, edge := range b.beyond {
		if b.visited[edge.To] == nil {
			o.list(b.address(edge.To), pastDepth)
		}
	}
	for _, had := range b.options.Exclude {
		if o.holdsKept[had.Parent] {
			o.list(b.address(had), alreadyHeld)
		}
	}
	for _, v := range b.visits {
		if v.excluded {
			o.list(b.address(v.node), alreadyHeld)
		}
		if v.node.Kind == graph.KindTable && o.holdsKept[v.node] {
			o.listKeyTargets(v.node)
		}
	}
	slices.SortStableFunc(o.all, func(x, y Omission) int {
		return slices.Index(omissionOrder, x.Reason) - slices.Index(omissionOrder, y.Reason)
	})
	return o.all
}

func (o *omissionList) list(address, reason string) {
	if !o.seen[address] {
		o.seen[address] = true
		o.all = append(o.all, Omission{address, reason})
	}
}

// listPieces lists those of the missing pieces that are left out for the reason.
func (o *omissionList) listPieces(missing []*piece, reason string) {
	for _, p := range missing {
		if p.wanted != (reason == overBudget) {
			continue
		}
		node := p.node
		for node != p.visit.node && !o.holdsKept[node.Parent] {
			node = node.Parent
		}
		switch {
		case len(o.all) >= mostNamedParts:
			o.list(o.address(p.visit.node), reason)
		case o.holdsKept[node]:
			o.list(node.Document.Location(p.span), reason)
		default:
			o.list(o.address(node), reason)
		}
	}
}

func (o *omissionList) listKeyTargets(table *graph.Node) {
	for _, edge := range o.graph.From(table) {
		if edge.Relation == graph.ForeignKey && o.visited[edge.To] == nil {
			o.list(o.address(edge.To), keyTarget)
		}
	}
}

// joinParts makes one piece of neighbouring parts of a section that were left out for one reason.
func joinParts(pieces []*piece) []*piece {
	var joined []*piece
	for _, p := range pieces {
		last := len(joined) - 1
		if last < 0 || joined[last].node != p.node || joined[last].span.End != p.span.Start || joined[last].wanted != p.wanted {
			joined = append(joined, p)
			continue
		}
		both := *joined[last]
		both.span.End, both.priority = p.span.End, max(both.priority, p.priority)
		joined[last] = &both
	}
	return joined
}

// unresolved lists the references that would have led upstream from what the bundle holds.
func (b *builder) unresolved(entries []*entry) []Omission {
	list := []Omission{}
	for _, e := range entries {
		document := e.node.Document
		for _, reference := range b.graph.Links(document).Unresolved {
			if !wouldFollow(e.visit, reference) {
				continue
			}
			problem := "names nothing that is read"
			if len(reference.Candidates) > 0 {
				problem = fmt.Sprintf("names %d things, such as `%s`", len(reference.Candidates), b.address(reference.Candidates[0]))
			}
			list = append(list, Omission{lineAddress(document, reference.Span), oneLine(reference.Text) + " " + problem})
		}
	}
	return slices.Compact(list)
}

func wouldFollow(v *visit, reference graph.Unresolved) bool {
	switch {
	case reference.Relation == graph.Mentions:
		return false
	case v.isTarget():
		return v.node.Contains(reference.From) || v.node.Kind.IsWork() && reference.From.Contains(v.node)
	}
	return reference.From == v.node && (reference.Relation != graph.Cites || v.depth <= 1)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

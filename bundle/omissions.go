package bundle

import (
	"cmp"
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

// omissions names what was reached and is not held: whole nodes where it can, else their largest parts.
func (b *builder) omissions() []Omission {
	all := []Omission{}
	seen := map[string]bool{}
	add := func(address, reason string) {
		if !seen[address] {
			seen[address], all = true, append(all, Omission{address, reason})
		}
	}
	holdsKept := map[*graph.Node]bool{}
	for _, p := range b.pieces {
		for node := p.node; p.kept && node != nil && !holdsKept[node]; node = node.Parent {
			holdsKept[node] = true
		}
	}
	missing := slices.DeleteFunc(slices.Clone(b.pieces), func(p *piece) bool { return p.kept || isBareHeading(p) || p.visit.mode == frame })
	missing = joinParts(missing)
	slices.SortStableFunc(missing, func(x, y *piece) int {
		return cmp.Or(boolOrder(x.wanted, y.wanted), cmp.Compare(y.priority, x.priority))
	})
	for _, p := range missing {
		reason, node := lessRelevant, p.node
		if p.wanted {
			reason = overBudget
		}
		for node != p.visit.node && !holdsKept[node.Parent] {
			node = node.Parent
		}
		if len(all) >= mostNamedParts {
			add(b.name(p.visit.node), reason)
		} else if holdsKept[node] {
			add(node.Document.Location(p.span), reason)
		} else {
			add(b.name(node), reason)
		}
	}
	for _, edge := range b.beyond {
		if b.visited[edge.To] == nil {
			add(b.name(edge.To), pastDepth)
		}
	}
	for _, had := range b.options.Exclude {
		if holdsKept[had.Parent] {
			add(b.name(had), alreadyHeld)
		}
	}
	for _, v := range b.visits {
		if v.excluded {
			add(b.name(v.node), alreadyHeld)
		}
		if v.node.Kind != graph.KindTable || !holdsKept[v.node] {
			continue
		}
		for _, edge := range b.graph.From(v.node) {
			if edge.Relation == graph.ForeignKey && b.visited[edge.To] == nil {
				add(b.name(edge.To), keyTarget)
			}
		}
	}
	slices.SortStableFunc(all, func(x, y Omission) int {
		return slices.Index(omissionOrder, x.Reason) - slices.Index(omissionOrder, y.Reason)
	})
	return all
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

// boolOrder sorts true first.
func boolOrder(x, y bool) int {
	switch {
	case x == y:
		return 0
	case x:
		return -1
	}
	return 1
}

func isBareHeading(p *piece) bool {
	_, rest, _ := strings.Cut(p.text(), "\n")
	return p.opens() && p.node.Anchor != "" && len(p.node.Children) > 0 && isBlank(rest)
}

// unresolved lists the references that would have led upstream from what the bundle holds.
func (b *builder) unresolved(entries []*entry) []Omission {
	list := []Omission{}
	for _, e := range entries {
		document := e.node.Document
		for _, reference := range b.graph.Links(document).Unresolved {
			own := reference.From == e.node || e.visit == b.target && (e.node.Contains(reference.From) || e.node.Kind.IsWork() && reference.From.Contains(e.node))
			if !own || reference.Relation == graph.Mentions || e.visit != b.target && reference.Relation == graph.Cites && e.depth > 1 {
				continue
			}
			problem := "names nothing that is read"
			if len(reference.Candidates) > 0 {
				problem = fmt.Sprintf("names %d things, such as `%s`", len(reference.Candidates), b.name(reference.Candidates[0]))
			}
			line, _ := document.Position(reference.Span.Start)
			list = append(list, Omission{fmt.Sprintf("%s:%d", document.Path, line), fmt.Sprintf("%s %s", oneLine(reference.Text), problem)})
		}
	}
	return slices.Compact(list)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

package bundle

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/search"
)

// Most features are ranks, and in a small project even the tenth best piece may have nothing to do with the
// task. So what the graph does not reach must also show some evidence that is not relative.

// How many telling terms a piece must share with the task. One is often chance.
const (
	someEvidence   = 2
	strongEvidence = 6
)

// hasEvidence reports whether anything speaks for a candidate but its rank.
func (s *selection) hasEvidence(c *candidate) bool {
	switch f := c.file; {
	case c.visit != nil:
		return true
	case s.isForSources:
		return c.shared >= someEvidence
	case s.isQuery:
		return c.shared > 0 || s.scores[c.Number] > 0
	case f.isAbout != nil, f.isNamed, f.isNamedInList:
		return true
	case f.isNear || f.isOwn:
		// Where IDs are the project's, a folder is more often a collection than one feature.
		return c.shared > 0 || !s.targets[0].node.Global
	case f.isRules, f.isAbove:
		return c.shared > 0
	}
	return c.shared >= someEvidence
}

// tellingTerms returns the terms of the task and its context that few pieces have.
func (s *selection) tellingTerms() *search.Table {
	const fewPieces, rareShare = 4, 10
	return search.NewTable(lists.Filter(slices.Concat(s.words.brief, s.words.title, s.words.context), func(t search.Weighted) bool {
		return s.index.Frequency(t.Term) <= max(fewPieces, s.index.Len()/rareShare)
	}))
}

// sharedWith returns how many telling terms a piece has.
func (s *selection) sharedWith(p search.Piece) (n int) {
	for posting := range p.Postings.All() {
		if s.telling.Has(posting.Term()) {
			n++
		}
	}
	return n
}

// isUnrelated reports whether a piece belongs to a part of the project that the task has passed over, and
// whose name the task does not use either: another operation, requirement or story's task.
func (s *selection) isUnrelated(p search.Piece) bool {
	if s.visitOf(p.Node, p.Span) != nil && !s.isPassedOver(p.Node) && !s.isAnswered(p.Node.Document) {
		return false
	}
	if contract := contractOf(p.Node); contract != nil {
		return s.visited[contract] == nil && s.isPassedOver(contract) && !s.hasNameOf(p, contract)
	}
	item := p.Node.WorkItem()
	switch {
	case item != nil && s.visited[item] == nil && s.isOfOtherParent(item):
		return !s.hasWordOf(p, item.Title) && s.sharedWith(p) < strongEvidence
	case s.isPassedOver(p.Node):
		return s.sharedWith(p) < someEvidence
	}
	return false
}

// isOfOtherParent reports whether an item is part of work that the targets are not.
func (s *selection) isOfOtherParent(item *graph.Node) bool {
	for _, parent := range s.parents(item) {
		if parent.Kind.IsWork() {
			return s.visited[parent] == nil
		}
	}
	return false
}

// hasNameOf reports whether the task uses the name of a table or schema, or the last word of an operation's route.
func (s *selection) hasNameOf(p search.Piece, contract *graph.Node) bool {
	name := contract.Local
	if contract.Kind == graph.KindOperation {
		route, _, _ := strings.Cut(contract.Title, " — ")
		for part := range strings.SplitSeq(route, "/") {
			if part != "" && part[0] != '{' && part[0] != ':' {
				name = part
			}
		}
	} else if _, bare, found := strings.Cut(name, ":"); found {
		name = bare
	}
	return s.hasWordOf(p, name)
}

func (s *selection) hasWordOf(p search.Piece, title string) (has bool) {
	s.index.Terms(p, title, func(term search.Term, _ int) { has = has || s.telling.Has(term) })
	return has
}

package bundle

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// mostTerms bounds a query. The weak terms of a long task would match all of any project.
const mostTerms = 120

// words are what candidates are matched against.
type words struct {
	brief   []search.Weighted // what the targets say
	title   []search.Weighted
	context []search.Weighted // what they name, and the headings above them
}

func (s *selection) wordsOfTargets() words {
	brief, title, context := search.Query{}, search.Query{}, search.Query{}
	for _, target := range s.targets {
		node := target.node
		heading := node.Title
		if node.Anchor == "" && node.Parent != nil {
			heading, _, _ = strings.Cut(node.Text(), "\n")
		}
		s.index.Add(title, heading, 1)
		s.index.Add(brief, heading, 2)
		if node.Global {
			s.index.Add(brief, node.Local, 3)
		}
		first, end := s.index.Overlapping(node.Document, node.Span)
		for number := first; number < end; number++ {
			p := s.index.Piece(number)
			if weight := weightOfRole(p.Node.Role, node.Role); weight > 0 {
				s.index.Add(brief, node.Document.Slice(intersect(p.Span, node.Span)), weight)
			}
		}
	}
	for _, v := range s.visits {
		if v.isTarget() || v.depth > 1 || !v.lineage {
			continue
		}
		s.index.Add(context, v.node.Title, 1)
		if v.extent == whole && v.node.Parent != nil && v.via.Label != enclosing && len(v.node.Text()) <= fewKB {
			s.index.Add(context, v.node.Text(), 0.5)
		}
	}
	w := words{title: s.index.Strongest(title, mostTerms), context: s.index.Strongest(context, mostTerms/2)}
	w.brief = s.index.Strongest(s.withoutOwn(brief), mostTerms)
	return w
}

// withoutOwn drops the terms that only one piece has, which is the target's own.
func (s *selection) withoutOwn(query search.Query) search.Query {
	for term := range query {
		if s.index.Frequency(term) < 2 {
			delete(query, term)
		}
	}
	return query
}

// weightOfRole returns how much the words of a part of a target say of what it needs.
func weightOfRole(role, ofTarget graph.Role) float64 {
	switch role {
	case ofTarget, graph.RoleSummary, graph.RoleCriteria, graph.RoleInputs:
		return 1
	case graph.RoleRecord, graph.RoleExcluded, graph.RoleRelated:
		return 0
	}
	return 0.5
}

// feedbackPieces is how many of a query's best matches lend it their words.
const feedbackPieces = 8

// wordsOfBest returns the words of the best matches, which say in the project's terms what a query says in a person's.
func (s *selection) wordsOfBest(best []int) []search.Weighted {
	query := search.Query{}
	for _, number := range best[:min(len(best), feedbackPieces)] {
		for posting := range s.index.Piece(number).Postings.All() {
			query[posting.Term()] += float64(s.scores[number] / s.scores[best[0]])
		}
	}
	return s.index.Strongest(s.withoutOwn(query), mostTerms/2)
}

package bundle

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// likelyTasks is how many work items a query is taken to be about.
const likelyTasks = 3

// selectForQuery walks from the work items that match a query best, since whoever wrote it would have
// named one of them had they known it.
func selectForQuery(r *request) *selection {
	s := newSelection(r)
	s.isQuery = true
	query := search.Query{}
	s.index.Add(query, r.options.Query, 1)
	s.words = words{brief: s.index.Strongest(query, mostTerms)}
	s.scores = s.index.Scores(s.words.brief)

	best := search.Best(s.scores, fromProject)
	items, strength := s.likeliestItems(best)
	s.walk = newWalk(r, outermost(items))
	for _, target := range s.targets {
		target.strength = strength[target.node]
	}
	s.words.title, s.words.context = s.words.brief, s.wordsOfBest(best)
	s.gather()
	return s
}

// likeliestItems returns the work that some best pieces are in, and each item's match as a share of the best.
// A row that restates an item counts for the item. Its title and further pieces count too, since a long
// record of work mentions many things in passing.
func (s *selection) likeliestItems(best []int) (items []*graph.Node, strength map[*graph.Node]float64) {
	const titleWorth, furtherWorth = 0.5, 0.1
	table, top := search.NewTable(s.words.brief), 0.0
	strength = map[*graph.Node]float64{}
	for _, number := range best {
		p := s.index.Piece(number)
		item, score := s.originalOf(p.Node.WorkItem()), float64(s.scores[number])
		switch {
		case item == nil:
			top = max(top, score+titleWorth*s.index.Match(p, search.Heading(p.Node).Title, table))
		case strength[item] == 0:
			items, strength[item] = append(items, item), score+titleWorth*s.index.Match(p, item.Title, table)
		default:
			strength[item] += furtherWorth * score
		}
		top = max(top, strength[item])
	}
	slices.SortStableFunc(items, func(a, b *graph.Node) int { return cmp.Compare(strength[b], strength[a]) })
	for _, item := range items {
		strength[item] /= top
	}
	return items[:min(len(items), likelyTasks)], strength
}

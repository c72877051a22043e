package bundle

import (
	"math"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A plan or spec serves many tasks, and much of it matches each of them a little. What tells a task's own
// part from the rest is which of the tasks a piece matches best.

// mostSiblings bounds the tasks that a target is compared with, and siblingBytes the text of each.
const (
	mostSiblings = 40
	siblingBytes = 2000
)

// siblingMatch is how a candidate matches a target, as against the tasks beside it.
type siblingMatch struct {
	siblingLead    float64 // how much better the best of them matches, as a share of its match
	betterSiblings int
}

// siblings returns the nearest items of a target's series: those of its list, or the files beside its own.
func (s *selection) siblings(target *graph.Node) []*graph.Node {
	var all []*graph.Node
	if target.Parent == nil {
		folder := path.Dir(target.Document.Path)
		for _, document := range s.graph.DocumentsUnder(folder) {
			if document.Root().Kind == target.Kind && path.Dir(document.Path) == folder {
				all = append(all, document.Root())
			}
		}
	} else if all = innermostWork(target.Document); len(all) < 2 {
		all = target.Parent.Children
	}
	at := max(0, slices.IndexFunc(all, func(n *graph.Node) bool { return n.Document == target.Document && n.Span.End > target.Span.Start }))
	first := max(0, min(at-mostSiblings/2, len(all)-mostSiblings))
	return slices.DeleteFunc(slices.Clone(all[first:min(len(all), first+mostSiblings)]), func(n *graph.Node) bool {
		return covers(n, target) || s.isInTarget(n.Document, n.Span)
	})
}

// innermostWork returns the work items of a document that hold no others.
func innermostWork(document *graph.Document) (items []*graph.Node) {
	for _, node := range document.Nodes[1:] {
		if last := len(items) - 1; node.Kind.IsWork() && last >= 0 && covers(items[last], node) {
			items[last] = node
		} else if node.Kind.IsWork() {
			items = append(items, node)
		}
	}
	return items
}

// matchSiblings compares each candidate with the first target and with its siblings, by the cosine of their terms.
func (s *selection) matchSiblings() {
	if s.isQuery {
		return
	}
	items := append([]*graph.Node{s.targets[0].node}, s.siblings(s.targets[0].node)...)
	if len(items) == 1 {
		return
	}
	having, terms := map[search.Term][]int{}, make([][]search.Term, len(items))
	for i, item := range items {
		first, end := s.index.Overlapping(item.Document, intersect(item.Span, graph.Span{End: item.Span.Start + siblingBytes}))
		for number := first; number < end; number++ {
			for _, posting := range s.index.Piece(number).Postings {
				if term := posting.Term(); !slices.Contains(having[term], i) && s.index.Frequency(term) > 1 {
					having[term], terms[i] = append(having[term], i), append(terms[i], term)
				}
			}
		}
	}
	var worths []search.Weighted
	var sharing [][]int // by place in worths
	norms := make([]float64, len(items))
	for i := range items {
		for _, term := range terms[i] {
			worth := s.index.Rarity(term) * search.Rarity(len(having[term]), len(items))
			if norms[i] += worth * worth; having[term][0] == i {
				worths, sharing = append(worths, search.Weighted{Term: term, Worth: worth}), append(sharing, having[term])
			}
		}
	}
	table, sums := search.NewTable(worths), make([]float64, len(items))
	for _, c := range s.candidates {
		clear(sums)
		for _, posting := range c.Postings {
			if place, found := table.Find(posting.Term()); found {
				worth := worths[place].Worth * search.Saturate(posting.Count(), 1)
				for _, i := range sharing[place] {
					sums[i] += worth
				}
			}
		}
		for i := range sums {
			if sums[i] = ratio(sums[i], math.Sqrt(norms[i])); sums[i] > sums[0] {
				c.betterSiblings++
			}
		}
		c.siblingLead = ratio(slices.Max(sums)-sums[0], slices.Max(sums))
	}
}

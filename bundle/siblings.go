package bundle

import (
	"math"
	"math/bits"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A plan or spec serves many tasks, and much of it matches each of them a little. What tells a task's own
// part from the rest is which of the tasks a piece matches best.

// mostSiblings bounds the tasks that a target is compared with, and siblingBytes the text of each.
const (
	mostSiblings = 40 // under 64; see itemSet
	siblingBytes = 2000
)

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
	at := max(0, slices.IndexFunc(all, func(n *graph.Node) bool {
		return n.Document == target.Document && n.Span.End > target.Span.Start
	}))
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

// An itemSet has a bit for a target, and one for each of its siblings.
type itemSet uint64

func (set itemSet) first() int { return bits.TrailingZeros64(uint64(set)) }

// siblingTerms returns the terms of some items with their worths, the items that have each, and the
// length of each item's vector.
func (s *selection) siblingTerms(items []*graph.Node) (worths []search.Weighted, having []itemSet, norms []float64) {
	places, placesOf := make(map[search.Term]int, siblingBytes), make([][]int, len(items))
	for i, item := range items {
		first, end := s.index.Overlapping(item.Document, intersect(item.Span, graph.Span{End: item.Span.Start + siblingBytes}))
		for number := first; number < end; number++ {
			for posting := range s.index.Piece(number).Postings.All() {
				term := posting.Term()
				place, known := places[term]
				if !known {
					if s.index.Frequency(term) <= 1 {
						continue
					}
					place, places[term] = len(worths), len(worths)
					worths, having = append(worths, search.Weighted{Term: term}), append(having, 0)
				}
				if having[place]&(1<<i) == 0 {
					having[place] |= 1 << i
					placesOf[i] = append(placesOf[i], place)
				}
			}
		}
	}
	for place := range worths {
		count := bits.OnesCount64(uint64(having[place]))
		worths[place].Worth = s.index.Rarity(worths[place].Term) * search.Rarity(count, len(items))
	}
	norms = make([]float64, len(items))
	for i := range items {
		for _, place := range placesOf[i] {
			norms[i] += worths[place].Worth * worths[place].Worth
		}
		norms[i] = math.Sqrt(norms[i])
	}
	return worths, having, norms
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
	worths, having, norms := s.siblingTerms(items)
	table, sums := search.NewTable(worths), make([]float64, len(items))
	for _, c := range s.candidates {
		clear(sums)
		for posting := range c.Postings.All() {
			if place, found := table.Find(posting.Term()); found {
				worth := worths[place].Worth * search.Saturate(posting.Count(), 1)
				for set := having[place]; set != 0; set &= set - 1 {
					sums[set.first()] += worth
				}
			}
		}
		for i := range sums {
			if sums[i] = score.Ratio(sums[i], norms[i]); sums[i] > sums[0] {
				c.betterSiblings++
			}
		}
	}
}

package bundle

import (
	"cmp"
	"math"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

// matches are BM25 scores against several queries.
type matches struct {
	brief   float64
	local   float64 // the brief again, by how rare its words are around the task, where a feature's own are common
	title   float64
	context float64
}

func (m *matches) raise(other matches) {
	*m = matches{max(m.brief, other.brief), max(m.local, other.local), max(m.title, other.title), max(m.context, other.context)}
}

// pieceMatch is how a candidate matches the task's words.
type pieceMatch struct {
	matches
	hits         []hit
	rank         int     // among all the candidates, from 0
	rankInFile   int     // from 0
	heading      float64 // the share of its heading that the brief has
	outerHeading float64
	section      float64 // the best local match under its heading
	neighbours   float64 // the better local match of the pieces on either side
}

// fileMatch is how a file matches the task's words.
type fileMatch struct {
	best   matches
	rank   int     // by its best piece, from 0
	folder float64 // how its folder matches, as a share of the best folder
	name   float64 // the share of its name and title that the brief or the target's path has
}

// A hit is a term of the brief in a piece.
type hit struct{ term, count int }

// usualHits is the room that is made for those of a piece.
const usualHits = 8

// A termWorth is what a term counts in each query.
type termWorth struct{ brief, title, context float64 }

// A matcher holds a selection's queries as one table, so that each piece is read once.
type matcher struct {
	*selection
	table    *search.Table
	worths   []termWorth
	hits     []hit // of all the candidates, each of which has a part
	headings map[*graph.Node]float64
}

func (s *selection) newMatcher() *matcher {
	m := &matcher{selection: s, hits: make([]hit, 0, usualHits*len(s.candidates)), headings: map[*graph.Node]float64{}}
	var terms []search.Weighted
	places := map[search.Term]int{}
	worthOf := func(t search.Weighted) *termWorth {
		if _, known := places[t.Term]; !known {
			places[t.Term] = len(terms)
			terms, m.worths = append(terms, t), append(m.worths, termWorth{})
		}
		return &m.worths[places[t.Term]]
	}
	for _, t := range s.words.brief {
		worthOf(t).brief = t.Worth
	}
	for _, t := range s.words.title {
		worthOf(t).title = t.Worth
	}
	for _, t := range s.words.context {
		worthOf(t).context = t.Worth
	}
	m.table = search.NewTable(terms)
	return m
}

// match measures the candidates and their files against the task's words.
func (s *selection) match(files []*file) {
	m := s.newMatcher()
	for _, c := range s.candidates {
		m.matchPiece(c)
	}
	m.matchLocally()
	ranked := slices.SortedFunc(slices.Values(s.candidates), func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.brief+b.local, a.brief+a.local), a.Number-b.Number)
	})
	seen := map[*file]int{}
	for rank, c := range ranked {
		c.rank, c.rankInFile = rank, seen[c.file]
		seen[c.file]++
	}
	for _, f := range files {
		m.matchFile(f)
		s.best.raise(f.best)
	}
	m.compareFiles(files)
}

func (m *matcher) matchPiece(c *candidate) {
	size, first := m.index.RelativeLength(c.Piece), len(m.hits)
	for posting := range c.Postings.All() {
		i, found := m.table.Find(posting.Term())
		if !found {
			continue
		}
		worth, saturated := m.worths[i], search.Saturate(posting.Count(), size)
		c.brief += worth.brief * saturated
		c.title += worth.title * saturated
		c.context += worth.context * saturated
		if worth.brief > 0 {
			m.hits = append(m.hits, hit{i, posting.Count()})
		}
	}
	c.hits = m.hits[first:]
	heading := search.Heading(c.Node)
	c.heading = m.matchHeading(c, heading)
	if outer := heading.Parent; outer != nil && outer.Parent != nil {
		c.outerHeading = m.matchHeading(c, search.Heading(outer))
	}
}

func (m *matcher) matchHeading(c *candidate, heading *graph.Node) float64 {
	share, known := m.headings[heading]
	if !known {
		share = m.shareOf(c, heading.Title, nil)
		m.headings[heading] = share
	}
	return share
}

// shareOf returns how much of a title's rarity the brief has, or some other terms do. A title of one
// common word matches by chance, so its share is damped.
func (m *matcher) shareOf(in *candidate, title string, others search.Query) float64 {
	const damping = 3
	shared, total := 0.0, 0.0
	for _, term := range m.termsOfTitle(in.file, in.Piece, title) {
		rarity := m.index.Rarity(term)
		total += rarity
		if i, found := m.table.Find(term); found && m.worths[i].brief+m.worths[i].title > 0 || others[term] > 0 {
			shared += rarity
		}
	}
	return shared / (total + damping)
}

// matchLocally scores the candidates by how rare each term is among those that the graph reaches.
func (m *matcher) matchLocally() {
	having, of := make([]int, len(m.worths)), 0
	for _, c := range m.candidates {
		if c.mayBeText && !c.file.isRules {
			of++
			for _, h := range c.hits {
				having[h.term]++
			}
		}
	}
	worths := make([]float64, len(m.worths))
	for i, worth := range m.worths {
		worths[i] = worth.brief * min(1, search.Rarity(having[i], of)/search.Rarity(1, of))
	}
	for _, c := range m.candidates {
		size := m.index.RelativeLength(c.Piece)
		for _, h := range c.hits {
			c.local += worths[h.term] * search.Saturate(h.count, size)
		}
	}
}

func (m *matcher) matchFile(f *file) {
	sections := map[*graph.Node]float64{}
	for i, c := range f.candidates {
		f.best.raise(c.matches)
		heading := search.Heading(c.Node)
		sections[heading] = max(sections[heading], c.local)
		if i > 0 && f.candidates[i-1].Number == c.Number-1 {
			before := f.candidates[i-1]
			c.neighbours, before.neighbours = before.local, max(before.neighbours, c.local)
		}
	}
	for _, c := range f.candidates {
		c.section = sections[search.Heading(c.Node)]
	}
}

func (m *matcher) compareFiles(files []*file) {
	names := search.Query{}
	for _, target := range m.targets {
		m.index.Add(names, nameOf(target.node.Document), 1)
	}
	bestFolder, folders := 0.0, map[string]float64{}
	for _, f := range files {
		f.name = m.shareOf(f.candidates[0], nameOf(f.document)+" "+f.document.Root().Title, names)
		folder := path.Dir(f.document.Path)
		folders[folder] += math.Pow(f.best.brief, 4) // so that a few good files outweigh many poor ones
		bestFolder = max(bestFolder, folders[folder])
	}
	slices.SortStableFunc(files, func(a, b *file) int { return cmp.Compare(b.best.brief, a.best.brief) })
	for rank, f := range files {
		f.rank = rank
		f.folder = math.Sqrt(score.Ratio(folders[path.Dir(f.document.Path)], bestFolder))
	}
}

package code

import (
	"maps"
	"math"
	"slices"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/search"
)

// Matches say which files have the terms of some queries in one field.
//
// There is no inverted index. One pass over every file's terms takes a few milliseconds, and so an
// edit costs that file alone and a new process builds nothing.
type Matches struct {
	index  *Index
	field  Field
	terms  []search.Term      // in rising order
	having []int              // for each term, how many files
	hits   [][]search.Posting // for each file; the term of each is an index into terms
	mean   float64            // of the field's length
}

// A column is one field of every file, side by side: a pass over the files themselves would wait for memory at each.
type column struct {
	postings []search.Postings
	lengths  []float32
}

func newColumn(files []*File, field Field) *column {
	c := &column{make([]search.Postings, len(files)), make([]float32, len(files))}
	for i, f := range files {
		c.postings[i], c.lengths[i] = f.postings[field], float32(f.lengths[field])
	}
	return c
}

var hitLists lists.Pool[search.Posting]

// Match finds the terms of the queries in a field of every file.
func (x *Index) Match(field Field, queries ...search.Query) *Matches {
	m := &Matches{index: x, field: field, hits: make([][]search.Posting, len(x.Files))}
	for _, query := range queries {
		m.terms = slices.AppendSeq(m.terms, maps.Keys(query))
	}
	slices.Sort(m.terms)
	m.terms = slices.Compact(m.terms)
	m.having = make([]int, len(m.terms))
	finder, column := newFinder(m.terms), x.columns[field]()
	const batch = 256
	parallel.For((len(x.Files)+batch-1)/batch, func(n int) {
		first, end := n*batch, min((n+1)*batch, len(x.Files))
		hits, ends := hitLists.Start(), make([]int, 0, batch)
		for _, postings := range column.postings[first:end] {
			hits = finder.appendHits(hits, postings)
			ends = append(ends, len(hits))
		}
		hits, start := hitLists.Finish(hits), 0
		for i, end := range ends {
			m.hits[first+i], start = hits[start:end], end
		}
	})
	for i, hits := range m.hits {
		m.mean += float64(column.lengths[i])
		for _, hit := range hits {
			m.having[hit.Term()]++
		}
	}
	m.mean = max(1, m.mean/float64(max(1, len(x.Files))))
	return m
}

// filterBits is how many of a term's high bits a finder's tables go by. Both then stay in the processor's cache.
const filterBits = 16

// A finder finds some terms among postings.
type finder struct {
	terms  []search.Term // in rising order
	filter [1 << filterBits / 64]uint64
	starts [1 << filterBits]uint16 // the place of the first term with those bits
}

func newFinder(terms []search.Term) *finder {
	f := &finder{terms: lists.First(terms, math.MaxUint16)}
	for i, term := range slices.Backward(f.terms) {
		high := search.NewPosting(term, 0) >> (32 - filterBits)
		f.filter[high/64] |= 1 << (high % 64)
		f.starts[high] = uint16(i)
	}
	return f
}

// appendHits first copies the postings that pass the filter, without a branch: which do cannot be predicted,
// and a wrong guess costs more than the rest of the work. Nearly all of those are then hits.
func (f *finder) appendHits(hits []search.Posting, postings search.Postings) []search.Posting {
	hits = slices.Grow(hits, postings.Len()+1)
	passed, n := hits[len(hits):cap(hits)], 0
	for posting := range postings.All() {
		passed[n] = posting
		high := posting >> (32 - filterBits)
		n += int(f.filter[high/64] >> (high % 64) & 1)
	}
	for _, posting := range passed[:n] {
		term, at := posting.Term(), int(f.starts[posting>>(32-filterBits)])
		for at < len(f.terms)-1 && f.terms[at] < term {
			at++
		}
		if f.terms[at] == term {
			hits = append(hits, search.NewPosting(search.Term(at), posting.Count()))
		}
	}
	return hits
}

// Having returns how many files have a term of the queries.
func (m *Matches) Having(term search.Term) int {
	if at, found := slices.BinarySearch(m.terms, term); found {
		return m.having[at]
	}
	return 0
}

// saturations are BM25's k1 and b for each field. Unlike prose, a file that repeats a word is that much more about it.
var saturations = [fieldCount]struct{ k1, b float32 }{Text: {5, 0.75}, Symbols: {3, 0.3}, Folder: {1.2, 0.75}, Name: {1.2, 0.75}}

// Scores returns, for each of some queries, every file's BM25 score by its place in Files. A term counts in
// proportion to its weight, and only if Match was given it.
func (m *Matches) Scores(queries ...search.Query) [][]float32 {
	n := len(queries)
	scores, worth := make([][]float32, n), make([]float32, n*len(m.terms))
	for q, query := range queries {
		scores[q] = make([]float32, len(m.hits))
		for at, term := range m.terms {
			worth[at*n+q] = float32(query[term] * search.Rarity(m.having[at], len(m.hits)))
		}
	}
	s, lengths := saturations[m.field], m.index.columns[m.field]().lengths
	for i, hits := range m.hits {
		damping := s.k1 * (1 - s.b + s.b*lengths[i]/float32(m.mean))
		for _, hit := range hits {
			count := float32(hit.Count())
			share := count / (count + damping)
			for q, w := range worth[int(hit.Term())*n:][:n] {
				scores[q][i] += w * share
			}
		}
	}
	return scores
}

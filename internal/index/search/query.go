package search

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/parallel"
)

// BM25's usual constants.
const (
	saturation   = 1.2
	lengthEffect = 0.75
)

// Rarity returns the inverse document frequency of a term that some of the pieces have.
func Rarity(having, of int) float64 {
	return math.Log1p((float64(max(of-having, 0)) + 0.5) / (float64(having) + 0.5))
}

// Saturate returns BM25's worth of a count, in a piece whose length is some multiple of the mean.
func Saturate(count int, relativeLength float64) float64 {
	return float64(count) * (saturation + 1) / (float64(count) + saturation*(1-lengthEffect+lengthEffect*relativeLength))
}

// RelativeLength returns a piece's length as a multiple of the mean.
func (x *Index) RelativeLength(p Piece) float64 { return float64(p.Length) / x.length }

// A Query gives each of its terms a weight.
type Query map[Term]float64

// Add puts the terms of a text into a query, as each language of the project stems them. The weights
// of a repeated word add up. The digits in a word such as Argon2id count only as part of it, or they would
// match every ID with that number.
func (x *Index) Add(q Query, text string, weight float64) {
	type occurrence struct {
		term Term
		at   int
	}
	add := func(term Term, at int) {
		if at == 0 || !name.IsDigit(text[at]) || !name.IsLetter(text[at-1]) {
			q[term] += weight
		}
	}
	if len(x.languages) == 1 {
		x.languages[0].each(text, add)
		return
	}
	// What is a stop word in the text's own language is no rare word for being missing from the others.
	own := languages[languageOf(text)]
	isKept, seen := map[int]bool{}, map[occurrence]bool{}
	for _, l := range append([]*language{own}, x.languages...) {
		l.each(text, func(term Term, at int) {
			if isKept[at] = isKept[at] || l == own; isKept[at] && !seen[occurrence{term, at}] {
				seen[occurrence{term, at}] = true
				add(term, at)
			}
		})
	}
}

// Terms calls yield with each term of a text that stands in a piece, or titles it.
func (x *Index) Terms(p Piece, text string, yield func(Term, int)) {
	i, _ := slices.BinarySearch(x.first, p.Number+1)
	languages[x.files[i-1].language].each(text, yield)
}

// mostCompletions bounds the words that a prefix stands for.
const mostCompletions = 50

// AddCompletions adds the words that start with the last one of a text, for searching while it is typed.
func (x *Index) AddCompletions(q Query, text string, weight float64) {
	isInWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	prefix := strings.ToLower(text[len(strings.TrimRightFunc(text, isInWord)):])
	first, size := utf8.DecodeRuneInString(prefix)
	if isUnspaced := scriptOf(first) != spaced; isUnspaced && len(prefix) > size || !isUnspaced && len(prefix) < 2 {
		return // pairs of characters match already, and one letter says nothing
	}
	spellings := slices.Compact([]string{prefix, string(unicode.ToUpper(first)) + prefix[size:], strings.ToUpper(prefix)})
	found := make([][]Term, len(x.documents))
	parallel.For(len(x.documents), func(i int) {
		for _, spelling := range spellings {
			found[i] = completions(found[i], x.documents[i].Text, spelling, languages[x.files[i].language])
		}
	})
	files := map[Term]int{}
	for _, term := range slices.Concat(found...) {
		files[term]++
	}
	terms := slices.SortedFunc(maps.Keys(files), func(a, b Term) int { return cmp.Or(files[b]-files[a], cmp.Compare(a, b)) })
	for _, term := range terms[:min(len(terms), mostCompletions)] {
		q[term] = max(q[term], weight)
	}
}

// completions appends the term of each word of a text that starts with prefix, once.
func completions(terms []Term, text, prefix string, l *language) []Term {
	first, _ := utf8.DecodeRuneInString(prefix)
	for at := 0; len(terms) < mostCompletions; at += len(prefix) {
		found := strings.Index(text[at:], prefix)
		if found < 0 {
			break
		}
		at += found
		before, size := utf8.DecodeLastRuneInString(text[:at])
		start := at
		switch {
		case scriptOf(first) != spaced:
			start -= size // the character may also end a pair
		case unicode.IsLetter(before) && scriptOf(before) == spaced && (!unicode.IsLower(before) || !unicode.IsUpper(first)):
			continue
		}
		l.each(text[start:min(len(text), at+longestWord)], func(term Term, offset int) {
			if start+offset <= at && !term.IsIdentifier() && !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		})
	}
	return terms
}

// A Weighted is a term with what one occurrence of it is worth.
type Weighted struct {
	Term  Term
	Worth float64
}

// Strongest returns up to n of a query's terms, by weight and rarity, the strongest first. A word that
// a query repeats matters more, but less than in proportion.
func (x *Index) Strongest(q Query, n int) []Weighted {
	terms := make([]Weighted, 0, len(q))
	for term, weight := range q {
		if x.Frequency(term) > 0 {
			terms = append(terms, Weighted{term, math.Log1p(weight) * x.Rarity(term)})
		}
	}
	slices.SortFunc(terms, func(a, b Weighted) int { return cmp.Or(cmp.Compare(b.Worth, a.Worth), cmp.Compare(a.Term, b.Term)) })
	return terms[:min(len(terms), n)]
}

// Uncommon drops from a long query the terms that a large share of a large project has. They would be most of the work
// of scoring every piece, and hardly change which are best.
func (x *Index) Uncommon(terms []Weighted) []Weighted {
	const alwaysKept, manyPieces, commonShare = 20, 500, 50
	if len(terms) <= alwaysKept {
		return terms
	}
	isUncommon := func(t Weighted) bool { return x.Frequency(t.Term) <= max(manyPieces, x.Len()/commonShare) }
	return slices.Concat(terms[:alwaysKept], lists.Filter(terms[alwaysKept:], isUncommon))
}

// A Table finds terms in a list. Each posting of a project is looked up in one, and most are absent, so it
// is a sparse array: terms are hashes already, and a map is much slower.
type Table struct {
	slots []int32 // a place in terms plus 1, at or after the term's low bits; 0 where free
	terms []Weighted
}

// NewTable returns the table of some terms. One that is listed twice has its last place.
func NewTable(terms []Weighted) *Table {
	// A table that outgrows the processor's nearest cache gains nothing by being sparse.
	const sparsest, densest, cachedSlots = 32, 4, 4096
	size := 1 << bits.Len(uint(len(terms)))
	t := &Table{terms: terms, slots: make([]int32, max(densest*size, min(sparsest*size, cachedSlots)))}
	for i, weighted := range terms {
		t.slots[t.slotOf(weighted.Term)] = int32(i + 1)
	}
	return t
}

func (t *Table) slotOf(term Term) int {
	slot := int(term) & (len(t.slots) - 1)
	for t.slots[slot] != 0 && t.terms[t.slots[slot]-1].Term != term {
		slot = (slot + 1) & (len(t.slots) - 1)
	}
	return slot
}

// Find returns a term's place in the list.
func (t *Table) Find(term Term) (int, bool) {
	place := int(t.slots[t.slotOf(term)])
	return place - 1, place > 0
}

// Has reports whether the list has a term.
func (t *Table) Has(term Term) bool { return t.slots[t.slotOf(term)] != 0 }

// addScores adds the BM25 score of each piece of a file, given the mean length of a piece.
func (t *Table) addScores(f *file, meanLength float64, scores []float32) {
	// Most postings are not in the table. Picking out the others in a loop of its own, which compiles to no
	// branch, saves about a quarter of the time.
	var picked [256]uint32
	slots, n := t.slots, 0
	for first := 0; first < f.postings.Len(); first += len(picked) {
		count, at := 0, uint32(first)
		for posting := range f.postings.slice(first, min(first+len(picked), f.postings.Len())).All() {
			picked[uint8(count)], at = at, at+1
			if slots[int(posting.Term())&(len(slots)-1)] != 0 {
				count++
			}
		}
		for _, at := range picked[:count] {
			posting := f.postings.At(int(at))
			if i, found := t.Find(posting.Term()); found {
				for f.pieces[n].lastTerm <= at {
					n++
				}
				scores[n] += float32(t.terms[i].Worth * Saturate(posting.Count(), float64(f.pieces[n].length)/meanLength))
			}
		}
	}
}

// Match returns the worth of the table's terms that a text has, each counted once. The text stands in a piece, or titles it.
func (x *Index) Match(p Piece, text string, table *Table) float64 {
	score, _ := x.matchLine(p, text, table)
	return score
}

// matchLine is Match, with the offset of the strongest term.
func (x *Index) matchLine(p Piece, text string, table *Table) (score float64, at int) {
	var counted []int
	x.Terms(p, text, func(term Term, offset int) {
		if i, found := table.Find(term); found && !slices.Contains(counted, i) {
			if len(counted) == 0 || i < slices.Min(counted) {
				at = offset
			}
			counted, score = append(counted, i), score+table.terms[i].Worth
		}
	})
	return score, at
}

// Scores returns the BM25 score of every piece, by its number.
func (x *Index) Scores(terms []Weighted) []float32 {
	table, scores := NewTable(terms), make([]float32, x.Len())
	parallel.For(len(x.files), func(i int) { table.addScores(x.files[i], x.length, scores[x.first[i]:]) })
	return scores
}

// sortKey is a score's bits, inverted, and then a piece's number: plain integers sort several times faster.
func sortKey(number int, score float32) uint64 {
	return uint64(^math.Float32bits(score))<<32 | uint64(number)
}

// SortByScore puts the numbers of some pieces in order, the highest score first. No score may be negative.
func SortByScore(numbers []int, scores []float32) {
	keys := lists.Map(numbers, func(number int) uint64 { return sortKey(number, scores[number]) })
	slices.Sort(keys)
	for i, key := range keys {
		numbers[i] = int(uint32(key))
	}
}

// Best returns the numbers of up to n pieces with the highest scores above zero, the highest first.
func Best(scores []float32, n int) []int {
	var keys []uint64
	floor := floorOf(scores, n)
	trim := func() {
		if slices.Sort(keys); len(keys) > n {
			keys, floor = keys[:n], scores[uint32(keys[n])]
		}
	}
	for number, score := range scores {
		if score > floor {
			if keys = append(keys, sortKey(number, score)); len(keys) > 2*n {
				trim()
			}
		}
	}
	trim()
	return lists.Map(keys, func(key uint64) int { return int(uint32(key)) })
}

// floorOf returns a score that at least n others exceed, or 0. It spares sorting those below it.
func floorOf(scores []float32, n int) float32 {
	const dropped, worthCounting = 20, 4096 // of a score's bits; the rest tell scores apart to an eighth
	if len(scores) < worthCounting {
		return 0
	}
	var counts [1 << (31 - dropped)]int32
	for _, score := range scores {
		counts[math.Float32bits(max(score, 0))>>dropped%uint32(len(counts))]++
	}
	for bucket := len(counts) - 1; bucket > 0; bucket-- {
		if n -= int(counts[bucket]); n <= 0 {
			return math.Float32frombits(uint32(bucket)<<dropped - 1)
		}
	}
	return 0
}

// Excerpt returns the line of a piece that matches best, cut to about width bytes around its strongest match.
// A heading is taken only where nothing else matches, since a result has a title already.
func (x *Index) Excerpt(p Piece, terms []Weighted, width int) string {
	table := NewTable(terms)
	best, bestScore, bestAt := "", -1.0, 0
	for line := range strings.Lines(p.Text()) {
		if line = strings.TrimSpace(line); IsBlank(line) {
			continue
		}
		score, at := x.matchLine(p, line, table)
		if line[0] == '#' {
			score = min(score, 0.001) - 0.0005
		}
		if score > bestScore {
			best, bestScore, bestAt = line, score, at
		}
	}
	if len(best) <= width {
		return best
	}
	start := max(0, min(bestAt-width/3, len(best)-width))
	excerpt := strings.ToValidUTF8(best[start:start+width], "")
	if start > 0 {
		excerpt = "…" + excerpt
	}
	if start+width < len(best) {
		excerpt += "…"
	}
	return excerpt
}

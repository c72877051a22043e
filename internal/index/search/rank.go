package search

import "math"

// BM25's usual constants, and how many occurrences in a body one in a title is worth.
const (
	saturation   = 1.2
	lengthEffect = 0.75
	titleWorth   = 3
)

// A Query is a set of weighted terms. The zero value is empty.
type Query struct {
	index   map[Term]int
	weights []float64
	sieve   [1 << 13]bool // by the end of each term, to spare most words the map
}

// Add puts the words of a text into the query. Weights of the same word add up.
func (q *Query) Add(text string, weight float64) {
	if q.index == nil {
		q.index = map[Term]int{}
	}
	eachTerm(text, true, func(term Term) {
		i, known := q.index[term]
		if !known {
			i, q.sieve[term%Term(len(q.sieve))] = len(q.weights), true
			q.index[term], q.weights = i, append(q.weights, 0)
		}
		q.weights[i] += weight
	})
}

// Counts is how often a passage holds each term of a query.
type Counts struct {
	length int
	terms  []occurrence
}

type occurrence struct{ term, count int32 }

// A Counter counts passages against one query. It is not safe for concurrent use; make one for each worker.
type Counter struct {
	query *Query
	slots []int32 // by term: one more than its place in the current passage's terms
}

// Counter returns a new counter. The query must not change afterwards.
func (q *Query) Counter() *Counter { return &Counter{query: q, slots: make([]int32, len(q.weights))} }

// Count reads one passage.
func (c *Counter) Count(title, body string) Counts {
	var counts Counts
	worth := int32(titleWorth)
	note := func(term Term) {
		if counts.length++; !c.query.sieve[term%Term(len(c.query.sieve))] {
			return
		}
		if i, wanted := c.query.index[term]; wanted {
			if c.slots[i] == 0 {
				counts.terms = append(counts.terms, occurrence{term: int32(i)})
				c.slots[i] = int32(len(counts.terms))
			}
			counts.terms[c.slots[i]-1].count += worth
		}
	}
	eachTerm(title, true, note)
	worth = 1
	eachTerm(body, true, note)
	for _, found := range counts.terms {
		c.slots[found.term] = 0
	}
	return counts
}

// Scores returns the BM25 score of each passage. How rare a word is comes from these passages alone.
func (q *Query) Scores(passages []Counts) []float64 {
	holders, total := make([]float64, len(q.weights)), 0
	for _, passage := range passages {
		total += passage.length
		for _, found := range passage.terms {
			holders[found.term]++
		}
	}
	worth := make([]float64, len(q.weights))
	for i, n := range holders {
		// A word that the query repeats matters more, but less than in proportion.
		worth[i] = math.Log1p(q.weights[i]) * math.Log1p((float64(len(passages))-n+0.5)/(n+0.5))
	}
	average := math.Max(1, float64(total)/float64(max(len(passages), 1)))
	scores := make([]float64, len(passages))
	for i, passage := range passages {
		damping := saturation * (1 - lengthEffect + lengthEffect*float64(passage.length)/average)
		for _, found := range passage.terms {
			count := float64(found.count)
			scores[i] += worth[found.term] * count * (saturation + 1) / (count + damping)
		}
	}
	return scores
}

// IndexPhrase returns where the words of a phrase stand together in a text's, or -1.
func IndexPhrase(words, phrase []Term) int {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(words); i++ {
		matched := 0
		for matched < len(phrase) && words[i+matched] == phrase[matched] {
			matched++
		}
		if matched == len(phrase) {
			return i
		}
	}
	return -1
}

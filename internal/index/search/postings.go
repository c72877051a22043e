package search

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"sort"
	"sync"
)

// A Posting is a term, and how often a text has it. Postings sort by their terms.
type Posting uint32

const (
	countBits    = 32 - termBits
	mostCount    = 1<<countBits - 1
	postingBytes = 4
)

// NewPosting returns the posting of a term that occurs count times.
func NewPosting(term Term, count int) Posting {
	return Posting(term)<<countBits | Posting(min(count, mostCount))
}

// Term returns the posting's term.
func (p Posting) Term() Term { return Term(p >> countBits) }

// Count returns how often the term occurs, up to 15.
func (p Posting) Count() int { return int(p & mostCount) }

// Postings is a list of them in the form in which it is stored, so that a new process need not copy it.
type Postings []byte

// Len returns the number of postings.
func (list Postings) Len() int { return len(list) / postingBytes }

// At returns the posting at an index.
func (list Postings) At(i int) Posting {
	return Posting(binary.LittleEndian.Uint32(list[i*postingBytes:]))
}

func (list Postings) slice(first, end int) Postings {
	return list[first*postingBytes : end*postingBytes]
}

// All yields the postings in order.
func (list Postings) All() iter.Seq[Posting] {
	return func(yield func(Posting) bool) {
		for rest := list; len(rest) >= postingBytes && yield(rest.At(0)); {
			rest = rest[postingBytes:]
		}
	}
}

// Has reports whether a list from Count has a term.
func (list Postings) Has(term Term) bool {
	_, found := sort.Find(list.Len(), func(i int) int { return cmp.Compare(term, list.At(i).Term()) })
	return found
}

func (list Postings) append(postings []Posting) Postings {
	list = slices.Grow(list, len(postings)*postingBytes)
	for _, posting := range postings {
		list = binary.LittleEndian.AppendUint32(list, uint32(posting))
	}
	return list
}

// Count returns the sorted postings of an English text or of source code, and its length in terms.
func Count(text string) (list Postings, length int) {
	c := counters.Get().(*counter)
	defer counters.Put(c)
	english.each(text, func(term Term, _ int) { c.add(term, 1) })
	postings, length := c.take()
	slices.Sort(postings)
	return list.append(postings), length
}

// A counter is a hash table of postings. A map would take a third of the time of indexing.
type counter struct {
	slots  []Posting // 0 where empty
	used   []Posting // the index of each slot that is not; take turns them into postings
	length int
}

// firstSlots is room for the terms of most files, and fits in the processor's nearest cache.
const firstSlots = 4096

var counters = sync.Pool{New: func() any { return &counter{slots: make([]Posting, firstSlots)} }}

// add counts a term some more times.
func (c *counter) add(term Term, times int) {
	if 2*len(c.used) > len(c.slots) {
		c.grow()
	}
	mask := Posting(len(c.slots) - 1)
	at := Posting(term) & mask
	for c.slots[at] != 0 && c.slots[at].Term() != term {
		at = (at + 1) & mask
	}
	if c.slots[at] == 0 {
		c.used = append(c.used, at)
	}
	c.slots[at], c.length = NewPosting(term, c.slots[at].Count()+times), c.length+times
}

// take empties the table. It returns the postings, which last until the next add, and the sum of their counts.
func (c *counter) take() (postings []Posting, length int) {
	postings, length = c.used, c.length
	for i, at := range c.used {
		postings[i], c.slots[at] = c.slots[at], 0
	}
	c.slots, c.used, c.length = c.slots[:firstSlots], c.used[:0], 0
	return postings, length
}

func (c *counter) grow() {
	size := 2 * len(c.slots)
	postings, length := c.take()
	c.slots = slices.Grow(c.slots, size-len(c.slots))[:size]
	for _, posting := range slices.Clone(postings) {
		c.add(posting.Term(), posting.Count())
	}
	c.length = length
}

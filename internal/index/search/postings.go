package search

import (
	"encoding/binary"
	"iter"
	"slices"
)

// A Posting is a term, and how often a piece has it.
type Posting uint32

const (
	countBits    = 32 - termBits
	mostCount    = 1<<countBits - 1
	postingBytes = 4
)

// Term returns the posting's term.
func (p Posting) Term() Term { return Term(p >> countBits) }

// Count returns how often the term occurs, up to 15.
func (p Posting) Count() int { return int(p & mostCount) }

// Postings is a list of them in the form in which it is stored, so that a new process need not copy it.
type Postings []byte

func (list Postings) len() int { return len(list) / postingBytes }

func (list Postings) at(i int) Posting {
	return Posting(binary.LittleEndian.Uint32(list[i*postingBytes:]))
}

func (list Postings) slice(first, end int) Postings {
	return list[first*postingBytes : end*postingBytes]
}

// All yields the postings in order.
func (list Postings) All() iter.Seq[Posting] {
	return func(yield func(Posting) bool) {
		for rest := list; len(rest) >= postingBytes && yield(rest.at(0)); {
			rest = rest[postingBytes:]
		}
	}
}

// appendPostings counts terms, which it reorders.
func appendPostings(list Postings, terms []Term) Postings {
	slices.Sort(terms)
	for i := 0; i < len(terms); {
		first := i
		for i < len(terms) && terms[i] == terms[first] {
			i++
		}
		list = binary.LittleEndian.AppendUint32(list, uint32(terms[first])<<countBits|uint32(min(i-first, mostCount)))
	}
	return list
}

package match

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// This file has what a search looks at, and the signs by which it judges an entry.

// maxCandidates bounds the entries that one word, ID or title brings up.
const maxCandidates = 64

// sameTitleAtHome leaves out the namesakes that were under other headings all along.
func (s *search) sameTitleAtHome() []*entry {
	if s.home == nil {
		return nil
	}
	same := s.home.byTitle[s.digest]
	if len(same) > maxCandidates && s.ID != "" {
		same = s.home.byID[strings.ToLower(s.ID)]
	}
	return lists.Filter(same, func(e *entry) bool {
		wasNamesake := e.heading != s.heading && s.Others.has(digest(e.text, e.heading))
		return e.text == s.text && e.isFile() == s.File && !wasNamesake && !s.isRuledOut(e)
	})
}

// sameTitleElsewhere returns the items with its title that other files have gained.
func (s *search) sameTitleElsewhere() (found []*entry) {
	for _, l := range s.index.project().byTitle[s.digest] {
		if l != s.home {
			found = append(found, lists.Filter(l.byTitle[s.digest], func(e *entry) bool { return e.text == s.text && s.isNew(e) })...)
		}
	}
	return found
}

// typosElsewhere returns the items with nearly its title, in other files of the same name.
func (s *search) typosElsewhere() (found []*entry) {
	for _, l := range s.index.project().lists {
		if path.Base(l.path) != path.Base(s.Path) {
			continue
		}
		for _, node := range l.document.Nodes {
			if e := l.byNode[node]; e != nil && e.isTypoOf(s.title) && s.isNew(e) {
				found = append(found, e)
			}
		}
	}
	return found
}

// near returns the new items that have something in common with it: its ID, its place, or a word.
func (s *search) near() []*entry {
	id := strings.ToLower(s.ID)
	near := s.inGap()
	switch {
	case s.home == nil:
	case s.File && s.home.root != nil:
		near = append(near, s.home.root)
	case !s.File && len(s.home.entries) <= maxCandidates:
		near = append(near, s.home.entries...)
	case !s.File:
		near = append(near, lists.First(s.home.byID[id], maxCandidates)...)
		for _, word := range s.words {
			if sharing := s.home.byWord()[word]; len(sharing) <= maxCandidates {
				near = append(near, sharing...)
			}
		}
	}
	if s.Global {
		near = append(near, lists.First(s.index.project().byID[id], maxCandidates)...)
	}
	return lists.Filter(lists.Unique(near), s.isNew)
}

// inGap returns the new items that stand where it stood: next to the nearest neighbours that are left.
func (s *search) inGap() (found []*entry) {
	if s.home == nil || s.File || s.Inferred {
		return nil
	}
	entries := s.home.entries
	walk := func(neighbours Digests, at, step int) {
		for _, digest := range neighbours.list() {
			if same := s.home.byTitle[digest]; len(same) == 1 && !same[0].isFile() {
				at = same[0].at + step
				break
			}
		}
		for n := 0; n < maxCandidates && at >= 0 && at < len(entries) && !s.knows(entries[at].digest); n, at = n+1, at+step {
			if s.isNew(entries[at]) {
				found = append(found, entries[at])
			}
		}
	}
	walk(s.Above, 0, 1)
	walk(s.Below, len(entries)-1, -1)
	return found
}

// knows reports whether another item of its list had the title with this digest.
func (s *search) knows(digest string) bool {
	return s.Above.has(digest) || s.Below.has(digest) || s.Others.has(digest)
}

// wasBeside reports whether another record's item stood in one list with this one's, so that they are two tasks.
func (s *search) wasBeside(other *search) bool {
	return other.text != s.text && (s.knows(other.digest) || other.knows(s.digest))
}

// isNew reports whether an item is not one of the others that the profile knows.
func (s *search) isNew(e *entry) bool {
	if e.list == s.home {
		return !s.knows(e.digest) && !s.isRuledOut(e)
	}
	return !s.Others.has(digest(e.list.path)) && !s.isRuledOut(e)
}

func (s *search) isRuledOut(e *entry) bool { return s.RuledOut != "" && s.RuledOut.has(e.exactName()) }

func (s *search) wasHere() bool { return s.WasHere == nil || s.WasHere() }

// isHomeCertain is false for a list that only looks like the one which another branch has.
func (s *search) isHomeCertain() bool { return s.home == nil || s.home.path == s.Path || s.wasHere() }

func (s *search) hasID(e *entry) bool { return s.ID != "" && strings.EqualFold(e.node.Local, s.ID) }

// isAmongNeighbours reports whether an item has the neighbours that this one had, on both sides.
func (s *search) isAmongNeighbours(e *entry) bool {
	return !s.Inferred && e.list.digestAt(e.at-1) == s.Above.first() && e.list.digestAt(e.at+1) == s.Below.first()
}

func (s *search) keepsNeighbour(e *entry) bool {
	return e.list.digestAt(e.at-1) == s.Above.first() || e.list.digestAt(e.at+1) == s.Below.first()
}

// keepsText reports whether an item has most of the lines that this one had.
func (s *search) keepsText(e *entry) bool {
	then := s.Lines.list()
	if len(then) == 0 {
		return false
	}
	now := lineDigests(e.node)
	return 2*len(lists.Filter(then, func(line string) bool { return slices.Contains(now, line) })) > len(then)
}

// losesText is false, as keepsText is, where this item had no text but its title.
func (s *search) losesText(e *entry) bool { return s.Lines != "" && !s.keepsText(e) }

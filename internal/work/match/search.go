package match

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// A search looks for the item of one record. Each lookup takes a bounded number of a list's entries,
// so matching a record for every task is linear in the size of the list.
type search struct {
	Record
	title
	index   *Index
	digest  string
	heading string
	home    *list // its list or file, wherever that is now; nil if it is gone
}

func (x *Index) newSearch(record Record) *search {
	s := &search{Record: record, title: newTitle(record.Title), index: x, home: x.listAt(record.Path)}
	s.digest, s.heading = digest(s.text), newTitle(record.Heading).text
	if !s.File && !s.Inferred && !slices.ContainsFunc(s.sameTitleAtHome(), s.isAmongNeighbours) {
		s.home = s.findList()
	}
	return s
}

// findList follows a list that was moved, to the new file that has at least half of its titles.
func (s *search) findList() *list {
	titles := s.titles()
	atPath := s.home.count(titles)
	if 2*atPath > len(titles) || s.home != nil && len(titles) == 1 {
		return s.home
	}
	var best []*list
	var most []int
	for l, shared := range s.index.listsWith(titles) {
		if 2*shared < len(titles) || shared <= atPath || s.Others.has(digest(l.path)) {
			continue
		}
		// Equal lists that moved together, with the folder above them, still end their paths differently.
		switch score := []int{shared, sharedEnding(l.path, s.Path)}; slices.Compare(score, most) {
		case 1:
			best, most = []*list{l}, score
		case 0:
			best = append(best, l)
		}
	}
	if len(best) != 1 || s.home != nil && most[0] < 2 {
		return s.home
	}
	hasTitle := len(best[0].byTitle[s.digest]) > 0 ||
		slices.ContainsFunc(best[0].entries, func(e *entry) bool { return e.isTypoOf(s.title) })
	if isMost := 2*most[0] > len(titles) && hasTitle; !isMost && !s.wasHere() {
		return s.home
	}
	return best[0]
}

// sharedEnding counts the bytes with which two paths end alike.
func sharedEnding(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// withSameTitle returns the item if it still has its title, or has a name that it had before.
func (s *search) withSameTitle() *entry {
	if s.File {
		return s.sameFile()
	}
	same := s.sameTitleAtHome()
	switch {
	case len(same) == 0:
		// It left its list: with its project-wide ID, or for another list of the same feature.
		return only(s.sameTitleElsewhere(), func(e *entry) bool {
			isBeside := s.home != nil && !s.Inferred && path.Dir(e.list.path) == path.Dir(s.home.path)
			return s.Global && s.hasID(e) || isBeside
		})
	case !s.isHomeCertain():
		return only(same, func(e *entry) bool { return s.Global && s.hasID(e) })
	}
	same = lists.Prefer(same, func(e *entry) bool { return e.heading == s.heading })
	if len(same) == 1 && s.Twin == "" && (same[0].heading == s.heading || !s.knows(s.digest)) {
		return same[0]
	}
	return s.amongTwins(same)
}

// amongTwins tells an item from others with its title: by its text, or else by two signs of its position.
func (s *search) amongTwins(twins []*entry) *entry {
	if e := only(twins, s.keepsText); e != nil && len(twins) > 1 {
		return e
	}
	idIsAmong := slices.ContainsFunc(twins, s.hasID)
	return only(twins, func(e *entry) bool {
		if s.losesText(e) {
			return false
		}
		keepsOrder := e.twin == s.Twin && (s.hasID(e) || !idIsAmong)
		keepsPlace := s.isAmongNeighbours(e) && (s.hasID(e) || s.ID == "")
		return keepsPlace || keepsOrder && (s.keepsNeighbour(e) || s.Twin != "" && s.hasID(e))
	})
}

// sameFile finds an item that is a whole file.
func (s *search) sameFile() *entry {
	atHome := s.sameTitleAtHome()
	if e := only(atHome, func(e *entry) bool { return s.keepsText(e) || s.Lines == "" && s.hasID(e) }); e != nil {
		return e
	}
	moved := lists.Filter(s.sameTitleElsewhere(), func(e *entry) bool {
		return s.Global && s.hasID(e) || !s.losesText(e) && s.wasHere()
	})
	if len(atHome) > 0 && !slices.ContainsFunc(moved, s.keepsText) {
		return atHome[0]
	}
	moved = lists.Prefer(lists.Prefer(moved, s.keepsText), s.hasID)
	return only(moved, func(e *entry) bool {
		return !slices.ContainsFunc(moved, func(other *entry) bool {
			return other != e && sharedEnding(other.list.path, s.Path) >= sharedEnding(e.list.path, s.Path)
		})
	})
}

// withEditedTitle returns the item if its title has changed, and it can be no other.
func (s *search) withEditedTitle() *entry {
	if len(s.sameTitleAtHome()) > 0 {
		return nil
	}
	near := s.near()
	if e := only(near, func(e *entry) bool { return s.Former.has(e.name()) }); e != nil {
		return e
	}
	if s.Removed || s.Twin != "" || !s.isHomeCertain() {
		return nil
	}
	// Where a namesake stood under another heading, the edited title could be that one's.
	near = lists.Filter(near, func(e *entry) bool { return e.heading == s.heading || !s.knows(s.digest) })
	if typos := lists.Filter(near, func(e *entry) bool { return e.isTypoOf(s.title) }); len(typos) > 0 {
		return only(typos, func(*entry) bool { return true })
	}
	e := only(near, s.isReworded)
	if e == nil || slices.ContainsFunc(near, func(other *entry) bool { return other != e && other.isAlike(s.title) }) {
		return nil
	}
	return e
}

// isReworded reports whether more than an ID says that an item with another title is this one.
func (s *search) isReworded(e *entry) bool {
	if !strings.EqualFold(e.node.Local, s.ID) {
		return false
	}
	inPlace := e.list == s.home && (s.File || s.isAmongNeighbours(e))
	// A task that takes another's place is still to do, and one line of text may be a template's.
	isUnderWay := e.node.Status != "" && e.node.Status != graph.StatusTodo
	keepsText := s.keepsText(e) && (isUnderWay || len(s.Lines.list()) > 1)
	if !inPlace {
		return keepsText && s.ID != ""
	}
	return keepsText || isUnderWay && !s.losesText(e) || e.holds(s.title) || s.holds(e.title)
}

// likely returns the items that the record may belong to, some of them twice.
func (s *search) likely(anyNew bool) []*entry {
	if s.Removed {
		return nil
	}
	found := s.sameTitleAtHome()
	if !s.isHomeCertain() {
		return append(found, lists.Filter(s.near(), func(e *entry) bool { return e.isTypoOf(s.title) })...)
	}
	if s.Inferred {
		if s.home == nil { // its file is gone, and may have been moved
			moved := append(s.sameTitleElsewhere(), s.typosElsewhere()...)
			return lists.Filter(moved, func(e *entry) bool { return (s.Heading == "" || e.heading == s.heading) && s.wasHere() })
		}
		return append(found, lists.Filter(s.near(), func(e *entry) bool { return e.isAlike(s.title) })...)
	}
	found = append(found, s.inGap()...)
	found = append(found, lists.Filter(s.near(), func(e *entry) bool {
		if e.list != s.home {
			return e.isAlike(s.title) || !s.losesText(e) // it has the ID, but so may a task of another branch
		}
		return s.File || s.hasID(e) || e.isAlike(s.title)
	})...)
	if anyNew && !s.Partial && !s.File && s.home != nil {
		found = append(found, lists.Filter(s.home.entries, s.isNew)...)
	}
	if moved := s.sameTitleElsewhere(); len(moved) > 0 && (s.File && slices.ContainsFunc(moved, s.keepsText) || s.wasHere()) {
		found = append(found, moved...)
	}
	if s.home == nil && anyNew {
		found = append(found, lists.Filter(s.typosElsewhere(), func(*entry) bool { return s.wasHere() })...)
	}
	return found
}

// only returns the one entry that passes a test, or nil if none or several do.
func only(entries []*entry, passes func(*entry) bool) *entry {
	if passed := lists.Filter(entries, passes); len(passed) == 1 {
		return passed[0]
	}
	return nil
}

package match

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
)

// A Record is some stored state, to be matched with its item.
type Record struct {
	Profile
	// WasHere reports whether this branch ever had the profile's file. If not, a similar file is more
	// likely another feature's than the same one moved. Nil means yes.
	WasHere func() bool
}

// Match returns the item that each record surely belongs to, or nil. An item may get several, such as
// the histories that two branches began.
func (x *Index) Match(records []Record) []*graph.Node {
	searches := make([]*search, len(records))
	parallel.For(len(records), func(i int) { searches[i] = x.newSearch(records[i]) })
	found := make([]*graph.Node, len(records))
	owners := map[*entry][]*search{}
	for i, s := range searches {
		if s.Path == "" {
			continue // nothing is known of it
		}
		if e := s.withSameTitle(); e != nil {
			found[i], owners[e] = e.node, append(owners[e], s)
		}
	}
	// A changed title is weaker evidence. It counts unless the item could as well be another record's.
	edited := make([]*entry, len(records))
	for i, s := range searches {
		if found[i] == nil && s.Path != "" {
			edited[i] = s.withEditedTitle()
		}
		if e := edited[i]; e != nil {
			owners[e] = append(owners[e], s)
		}
	}
	for i, e := range edited {
		if e != nil && !slices.ContainsFunc(owners[e], searches[i].wasBeside) {
			found[i] = e.node
		}
	}
	return found
}

// Find returns the item that surely is the given one of another version of the project, or nil.
func (x *Index) Find(item *graph.Node) *graph.Node {
	if x.graph.Document(item.Document.Path) == item.Document {
		return item
	}
	return x.Match([]Record{{Profile: x.entryOf(item).outline()}})[0]
}

// Likely returns the items that a record may belong to, where Match has found none. With anyNew, that
// includes all that its list has gained, since a task can be both moved and reworded beyond recognition.
func (x *Index) Likely(record Record, anyNew bool) []*graph.Node {
	return lists.Map(lists.Unique(x.newSearch(record).likely(anyNew)), func(e *entry) *graph.Node { return e.node })
}

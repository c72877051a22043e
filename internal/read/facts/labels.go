package facts

import "github.com/docugraph/docugraph/graph"

// The labels of edges that the linker infers, where an author wrote none.
const (
	// LabelName marks text that uses a route, or the name of a type or table, without citing it.
	LabelName = "name"
	// LabelSameID leads from an item's file to the place where its epic or plan describes it.
	LabelSameID = "same id"
)

// IsGuess reports an edge that rests on nothing but a name that a section of prose also has.
func IsGuess(edge graph.Edge) bool { return edge.Label == LabelName && !edge.To.Kind.IsContract() }

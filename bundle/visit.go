package bundle

import "github.com/docugraph/docugraph/graph"

// mode says how much of a reached node is wanted, from least to most.
type mode int

const (
	frame      mode = iota // its heading and opening words, around something inside it
	background             // the parts that match the target well
	cited                  // all of it if it is short, else the parts that bear on the target
	named                  // all of it, unless it is very long
)

// The labels of edges that the walk makes up itself.
const (
	enclosing = "(enclosing)" // to a heading or item around a node
	always    = "(always)"    // to one of Options.Always
)

// A standing says how much of a node is wanted, and how badly.
type standing struct {
	mode     mode
	weight   float64 // 1 for the target, and less the more loosely a node is tied to it
	declared bool    // every edge on the way was declared
	lineage  bool    // the way passes through no dependency, only through what the target is part of
}

// A visit is a node that the walk reached.
type visit struct {
	standing
	node     *graph.Node
	depth    int
	from     *visit // nil for the target
	via      graph.Edge
	expanded bool // its own edges were followed

	// Set by cut.
	host     *visit // the outer visit whose text holds this one's
	excluded bool
	pieces   []*piece
	size     int // of the pieces, in bytes

	// Set by rank.
	lead     *graph.Node // the section that says what it is
	answered bool        // the parts of it that matter are named, and are visits of their own
}

func (v *visit) isTarget() bool { return v.from == nil }

// outermost returns the visit under whose header this one's text stands.
func (v *visit) outermost() *visit {
	for v.host != nil {
		v = v.host
	}
	return v
}

// passes reports whether the way from the target to v goes through another visit.
func (v *visit) passes(other *visit) bool {
	for ; v != nil; v = v.from {
		if v == other {
			return true
		}
	}
	return false
}

// isWritten reports an edge that an author wrote, as against one that a layout implies.
func isWritten(edge graph.Edge) bool { return edge.Span != graph.Span{} }

// isWholeDocument reports a file that is not a work item's own.
func isWholeDocument(node *graph.Node) bool { return node.Parent == nil && !node.Kind.IsWork() }

// isItem reports a node that is read as work is: what it is and when it is done come first.
func isItem(node *graph.Node) bool {
	return node.Kind.IsWork() || node.Kind == graph.KindPlan && node.Local != ""
}

// standsAlone reports a node that is never part of another's entry: its neighbours in the file are
// other work, or other contracts.
func standsAlone(node *graph.Node) bool { return node.Kind.IsWork() || node.Kind.IsContract() }

// isAside reports the role of text about what lies near an item, and is not the item.
func isAside(role graph.Role) bool { return role == graph.RoleExcluded || role == graph.RoleRelated }

// isMostlyContracts reports a file that is an API or a schema, whatever prose it also holds.
func isMostlyContracts(file *graph.Node) bool {
	if !isWholeDocument(file) {
		return false
	}
	bytes, count := 0, 0
	for _, node := range file.Document.Nodes[1:] {
		if node.Kind.IsContract() {
			bytes += len(node.Text())
			count++
		}
	}
	overHalf, overQuarter := 2*bytes > len(file.Text()), 4*bytes > len(file.Text())
	return overHalf || overQuarter && count > 1 && file.Kind != graph.KindPlan
}

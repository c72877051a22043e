package graph

// Relation is the type of an edge, read from its From to its To.
type Relation string

// The relations. Those for which Upstream is true form the DAG.
const (
	DependsOn  Relation = "depends_on"
	PartOf     Relation = "part_of"
	Implements Relation = "implements"
	Uses       Relation = "uses"       // an operation, schema or table
	Cites      Relation = "cites"      // a specification that a brief names
	Background Relation = "background" // upstream by its place in the layout; only parts of it apply

	Includes     Relation = "includes"    // an operation or schema to one that it refers to
	AmendedBy    Relation = "amended_by"  // a table to a later migration of it
	ForeignKey   Relation = "foreign_key" // a table to one that its key points to
	SupersededBy Relation = "superseded_by"
	Mentions     Relation = "mentions"
)

// Upstream reports whether From depends on To, in any of the ways that form the DAG.
func (r Relation) Upstream() bool { return r.declared() || r == Uses || r == Cites || r == Background }

// declared reports whether an author stated the order, so that a cycle is a contradiction.
func (r Relation) declared() bool { return r == DependsOn || r == PartOf || r == Implements }

// An Edge is one resolved reference. It is written in From's document, or in To's when that lists
// From as downstream.
type Edge struct {
	From, To *Node
	Relation Relation
	Label    string    // the label that it stands under, such as "spec"; may be empty
	Role     Role      // the role of the text that it stands in
	Document *Document // where it is written
	Span     Span      // the reference as written; empty when the layout implies it
}

// Unresolved is a reference that names nothing, or more than one thing.
type Unresolved struct {
	From       *Node
	Relation   Relation
	Text       string
	Span       Span
	Candidates []*Node // empty unless it is ambiguous
}

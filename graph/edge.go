package graph

// Relation says how an edge's From stands to its To.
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

// Upstream reports whether From rests on To.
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

// Severity says how sure a diagnostic is of a fault.
type Severity string

// The severities, gravest first.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityInfo    Severity = "info"
)

// A Diagnostic is a fault in a file: what is wrong, where, and what to do about it.
type Diagnostic struct {
	Code       string   `json:"code"`
	Severity   Severity `json:"severity"`
	Path       string   `json:"path"`
	Line       int      `json:"line"`
	Column     int      `json:"column"`
	Message    string   `json:"message"`
	Suggestion string   `json:"suggestion,omitempty"`
	// Replacement, where the fault has one clear answer, is the text that belongs in Span.
	Replacement string `json:"replacement,omitempty"`
	Span        Span   `json:"-"`
}

// Diagnose returns a diagnostic about a span of the document.
func (d *Document) Diagnose(at Span, severity Severity, code, message, suggestion string) Diagnostic {
	line, column := d.Position(at.Start)
	return Diagnostic{
		Code: code, Severity: severity, Path: d.Path, Line: line, Column: column,
		Message: message, Suggestion: suggestion, Span: at,
	}
}

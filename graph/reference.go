package graph

// Form says how a reference is written.
type Form string

// The forms of reference.
const (
	FormID       Form = "id"       // an ID, in text or in a field: BE-01, or Story 2.1
	FormValue    Form = "value"    // any other value of a field: a number, a slug or a file's name
	FormRestated Form = "restated" // the ID that leads a list item or row, which may be defined elsewhere too
	FormLink     Form = "link"     // the destination of a Markdown or HTML link
	FormImage    Form = "image"    // the source of an image, which is never a node
	FormPath     Form = "path"     // a path in text, in backticks or in a field
	FormWiki     Form = "wiki"     // the name in [[name]]
	FormInclude  Form = "include"  // the path, from its own file, of a file whose text a site generator puts in its place
	FormSnippet  Form = "snippet"  // the same, from a folder that the site configures
	FormContract Form = "contract" // an operation, route, schema or table, or a $ref
	FormWords    Form = "words"    // prose that names something by its title or number
)

// A Reference is a stretch of text that names something, whether or not that exists. What a layout
// only implies has an Edge and no Reference.
type Reference struct {
	From *Node // the node that it is written for
	Form Form
	// Span is the reference as written, without quotes, brackets or a link's text. The IDs inside a
	// range such as FR-1..FR-4 share the span of the whole.
	Span Span
	// Target is the ID or path that was looked up, and Fragment the part of it that is asked for.
	// For FormContract and FormWords, their spelling may change between releases.
	Target, Fragment string
	// Optional is set where naming nothing is no fault: in a guess, inside a range, and in the use
	// of a link's definition, which has a Reference of its own.
	Optional bool
	// To holds what it names: usually one node, and none if it is unresolved or ambiguous.
	To []*Node
	// Candidates holds what an ambiguous reference could mean.
	Candidates []*Node
}

// References returns the references written in a document, ordered by position. Like its edges,
// they are resolved when first asked for.
func (g *Graph) References(document *Document) []Reference {
	entry := g.byPath[document.Path]
	if entry == nil || g.linker.References == nil {
		return nil
	}
	entry.referencesOnce.Do(func() { entry.references = g.linker.References(g, entry.document) })
	return entry.references
}

// ResolveFrom returns what an ID would name if it were written in a node, where IDs have scopes: one node, the
// candidates, or none. Label is that of the field which it would stand in, such as "depends on", or "" in prose.
func (g *Graph) ResolveFrom(from *Node, label, id string) []*Node {
	if g.linker.Name == nil || id == "" || g.Document(from.Document.Path) != from.Document {
		return nil
	}
	return g.linker.Name(g, from, label, id)
}

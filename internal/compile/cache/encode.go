package cache

import (
	"encoding/binary"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// An encoder writes entries in the order in which a decoder reads them. The format needs no
// version, since only the build that wrote a file reads it. Fields are listed by hand for speed, and
// TestEveryFieldOfTheFactsIsKept fails if one is forgotten on either side.
type encoder struct {
	data    []byte
	indexes map[*graph.Node]int // one more than each node's index in its document
}

func (e *encoder) number(n int)  { e.data = binary.AppendUvarint(e.data, uint64(n)) }
func (e *encoder) wide(n uint64) { e.data = binary.LittleEndian.AppendUint64(e.data, n) }

func (e *encoder) flag(set bool) {
	if set {
		e.number(1)
	} else {
		e.number(0)
	}
}

func (e *encoder) text(text string) {
	e.number(len(text))
	e.data = append(e.data, text...)
}

func (e *encoder) span(span graph.Span) {
	e.number(span.Start)
	e.number(span.End - span.Start)
}

func (e *encoder) pointer(node *graph.Node) { e.number(e.indexes[node]) }

func (e *encoder) entry(entry Entry) {
	e.text(entry.Path)
	e.wide(uint64(entry.Stamp.Size))
	e.wide(uint64(entry.Stamp.Modified))
	e.wide(uint64(entry.Stamp.Changed))
	e.wide(entry.Stamp.Inode)
	e.flag(entry.Stamp.Recent)
	e.flag(entry.Facts != nil)
	if entry.Facts != nil {
		e.file(entry.Facts)
	}
}

func (e *encoder) file(file *facts.File) {
	e.document(file.Document)
	e.number(len(file.Refs))
	for i := range file.Refs {
		e.ref(&file.Refs[i])
	}
	e.number(len(file.Anchors))
	for _, anchor := range file.Anchors {
		e.text(anchor.Name)
		e.pointer(anchor.Node)
	}
	e.number(len(file.Diagnostics))
	for i := range file.Diagnostics {
		e.diagnostic(&file.Diagnostics[i])
	}
}

func (e *encoder) document(document *graph.Document) {
	e.text(document.Path)
	e.text(document.Text)
	e.text(document.Syntax)
	e.text(document.Layout)
	e.flag(document.Archived)
	e.indexes = make(map[*graph.Node]int, len(document.Nodes))
	keys, fields, children := 0, 0, 0
	for i, node := range document.Nodes {
		e.indexes[node] = i + 1
		keys += len(node.Keys)
		fields += len(node.Fields)
		children += len(node.Children)
	}
	// The totals let the decoder allocate once for the whole document.
	for _, total := range []int{len(document.Nodes), keys, fields, children} {
		e.number(total)
	}
	for _, node := range document.Nodes {
		e.node(node)
	}
}

func (e *encoder) node(node *graph.Node) {
	e.text(string(node.Kind))
	e.text(string(node.Role))
	e.text(node.Title)
	e.text(string(node.Status))
	e.text(node.Local)
	e.flag(node.Global)
	e.text(node.Anchor)
	e.number(node.Rank)
	e.span(node.Span)
	e.pointer(node.Parent)
	e.number(len(node.Keys))
	for _, key := range node.Keys {
		e.text(key)
	}
	e.number(len(node.Fields))
	for _, field := range node.Fields {
		e.text(field.Name)
		e.text(field.Value)
		e.span(field.Span)
	}
	e.number(len(node.Children))
	for _, child := range node.Children {
		e.pointer(child)
	}
}

func (e *encoder) ref(ref *facts.Ref) {
	e.pointer(ref.From)
	e.number(int(ref.Form))
	e.number(int(ref.Sense))
	e.number(int(ref.Binding))
	e.flag(ref.Brief)
	e.flag(ref.Optional)
	e.text(string(ref.Relation))
	e.text(string(ref.Role))
	e.text(ref.Label)
	e.text(ref.Target)
	e.text(ref.Fragment)
	e.text(ref.Fallback)
	e.span(ref.Span)
	e.span(ref.Hint)
}

func (e *encoder) diagnostic(diagnostic *graph.Diagnostic) {
	e.text(diagnostic.Code)
	e.text(string(diagnostic.Severity))
	e.text(diagnostic.Path)
	e.number(diagnostic.Line)
	e.number(diagnostic.Column)
	e.text(diagnostic.Message)
	e.text(diagnostic.Suggestion)
	e.text(diagnostic.Replacement)
	e.span(diagnostic.Span)
}

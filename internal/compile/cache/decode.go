package cache

import (
	"encoding/binary"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A decoder reads one entry. Its strings are slices of one string, so they cost no allocation.
// After a fault it yields zeros.
type decoder struct {
	data   string
	at     int
	failed bool

	nodes []graph.Node
	// What is left of the document's allocations.
	keys     []string
	fields   []graph.Field
	children []*graph.Node
}

// pathOf returns the path of an encoded entry.
func pathOf(data string) string { return (&decoder{data: data}).text() }

// decode returns an encoded entry, or the zero Entry if the bytes are not one.
func decode(data string) Entry {
	d := &decoder{data: data}
	entry := Entry{Path: d.text(), Stamp: tree.Stamp{
		Size: int64(d.wide()), Modified: int64(d.wide()), Changed: int64(d.wide()), Inode: d.wide(), Recent: d.flag(),
	}}
	if d.flag() {
		entry.Facts = d.file()
	}
	if d.failed || d.at != len(data) {
		return Entry{}
	}
	return entry
}

func (d *decoder) fail() { d.failed, d.at = true, len(d.data) }

func (d *decoder) number() int {
	if d.at < len(d.data) && d.data[d.at] < 0x80 { // one byte, as most are
		d.at++
		return int(d.data[d.at-1])
	}
	n, length := binary.Uvarint([]byte(d.data[d.at:min(d.at+binary.MaxVarintLen64, len(d.data))]))
	if length <= 0 {
		d.fail()
		return 0
	}
	d.at += length
	return int(n)
}

// upTo reads a number that may not exceed most.
func (d *decoder) upTo(most int) int {
	n := d.number()
	if n < 0 || n > most {
		d.fail()
		return 0
	}
	return n
}

// count reads how many things follow. Each takes a byte at least, which bounds what is allocated.
func (d *decoder) count() int {
	n := d.number()
	if n < 0 || n > len(d.data)-d.at {
		d.fail()
		return 0
	}
	return n
}

func (d *decoder) wide() uint64 {
	if len(d.data)-d.at < 8 {
		d.fail()
		return 0
	}
	d.at += 8
	return binary.LittleEndian.Uint64([]byte(d.data[d.at-8 : d.at]))
}

func (d *decoder) flag() bool { return d.number() != 0 }

func (d *decoder) text() string {
	length := d.count()
	d.at += length
	return d.data[d.at-length : d.at]
}

func (d *decoder) span() graph.Span {
	start := d.number()
	return graph.Span{Start: start, End: start + d.number()}
}

func (d *decoder) pointer() *graph.Node {
	if index := d.upTo(len(d.nodes)); index > 0 {
		return &d.nodes[index-1]
	}
	return nil
}

// list allocates as many elements as follow; nil for none.
func list[T any](d *decoder) []T {
	if n := d.count(); n > 0 {
		return make([]T, n)
	}
	return nil
}

// take cuts as many elements as follow from the front of a pool; nil for none.
func take[T any](d *decoder, pool *[]T) []T {
	n := d.upTo(len(*pool))
	if n == 0 {
		return nil
	}
	taken := (*pool)[:n:n]
	*pool = (*pool)[n:]
	return taken
}

func (d *decoder) file() *facts.File {
	file := &facts.File{Document: d.document(), Refs: list[facts.Ref](d)}
	for i := range file.Refs {
		d.ref(&file.Refs[i])
	}
	file.Anchors = list[facts.Anchor](d)
	for i := range file.Anchors {
		file.Anchors[i] = facts.Anchor{Name: d.text(), Node: d.pointer()}
	}
	file.Diagnostics = list[graph.Diagnostic](d)
	for i := range file.Diagnostics {
		file.Diagnostics[i] = graph.Diagnostic{
			Code: d.text(), Severity: graph.Severity(d.text()), Path: d.text(), Line: d.number(), Column: d.number(),
			Message: d.text(), Suggestion: d.text(), Replacement: d.text(), Span: d.span(),
		}
	}
	return file
}

func (d *decoder) document() *graph.Document {
	document := &graph.Document{Path: d.text(), Text: d.text(), Syntax: d.text(), Layout: d.text(), Archived: d.flag()}
	d.nodes, d.keys, d.fields, d.children = list[graph.Node](d), list[string](d), list[graph.Field](d), list[*graph.Node](d)
	document.Nodes = make([]*graph.Node, len(d.nodes))
	for i := range d.nodes {
		document.Nodes[i] = &d.nodes[i]
		d.nodes[i].Document = document
		d.node(&d.nodes[i])
	}
	return document
}

func (d *decoder) node(node *graph.Node) {
	node.Kind = graph.Kind(d.text())
	node.Role = graph.Role(d.text())
	node.Title = d.text()
	node.Status = graph.Status(d.text())
	node.Local = d.text()
	node.Global = d.flag()
	node.Anchor = d.text()
	node.Rank = d.number()
	node.Span = d.span()
	node.Parent = d.pointer()
	node.Keys = take(d, &d.keys)
	for i := range node.Keys {
		node.Keys[i] = d.text()
	}
	node.Fields = take(d, &d.fields)
	for i := range node.Fields {
		node.Fields[i] = graph.Field{Name: d.text(), Value: d.text(), Span: d.span()}
	}
	node.Children = take(d, &d.children)
	for i := range node.Children {
		node.Children[i] = d.pointer()
	}
}

func (d *decoder) ref(ref *facts.Ref) {
	ref.From = d.pointer()
	ref.Form = facts.Form(d.number())
	ref.Sense = vocab.Sense(d.number())
	ref.Binding = facts.Binding(d.number())
	ref.Brief = d.flag()
	ref.Optional = d.flag()
	ref.Relation = graph.Relation(d.text())
	ref.Role = graph.Role(d.text())
	ref.Label = d.text()
	ref.Target = d.text()
	ref.Fragment = d.text()
	ref.Fallback = d.text()
	ref.Span = d.span()
	ref.Hint = d.span()
}

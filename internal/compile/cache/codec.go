package cache

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A codec writes an entry or reads one, by the same walk over its fields, so the two cannot disagree.
// The format needs no version, since only the build that wrote a file reads it. Fields are listed by
// hand for speed, and TestEveryFieldOfTheFactsIsKept fails if one is forgotten.
//
// Writing must not assign to a field, even its own value: requests read the facts meanwhile.
type codec struct {
	reading bool

	out     []byte
	indexes map[*graph.Node]int // one more than each node's index in its document

	in     string // what is left to read; texts are slices of it, so they cost no allocation
	nodes  []*graph.Node
	failed bool // from then on, all reads give zeros
}

// encode appends an entry to data.
func encode(data []byte, entry Entry) []byte {
	c := &codec{out: data}
	c.entry(&entry)
	return c.out
}

// decode returns an encoded entry, or the zero Entry if the bytes are not one.
func decode(data string) (entry Entry) {
	c := &codec{reading: true, in: data}
	c.entry(&entry)
	if c.failed || c.in != "" {
		return Entry{}
	}
	return entry
}

// pathOf returns the path of an encoded entry.
func pathOf(data string) (path string) {
	text(&codec{reading: true, in: data}, &path)
	return path
}

func (c *codec) entry(entry *Entry) {
	text(c, &entry.Path)
	number(c, &entry.Stamp.Size)
	number(c, &entry.Stamp.Modified)
	number(c, &entry.Stamp.Changed)
	number(c, &entry.Stamp.Inode)
	c.flag(&entry.Stamp.Recent)
	isDocument := entry.Facts != nil
	c.flag(&isDocument)
	if !isDocument {
		return
	}
	if c.reading {
		entry.Facts = &facts.File{Document: &graph.Document{}}
	}
	c.document(entry.Facts.Document)
	c.references(entry.Facts)
	list(c, &entry.Facts.Anchors, (*codec).anchor)
	list(c, &entry.Facts.Diagnostics, (*codec).diagnostic)
}

func (c *codec) document(document *graph.Document) {
	text(c, &document.Path)
	text(c, &document.Text)
	text(c, &document.Syntax)
	text(c, &document.Layout)
	c.flag(&document.Archived)
	text(c, &document.Scope)
	c.flag(&document.Auxiliary)
	// Nodes point at later ones, so all must be known before the first is written or read.
	if count := c.count(len(document.Nodes)); c.reading {
		nodes := make([]graph.Node, count)
		c.nodes = make([]*graph.Node, count)
		for i := range nodes {
			nodes[i].Document, c.nodes[i] = document, &nodes[i]
		}
		document.Nodes = c.nodes
	} else {
		c.indexes = make(map[*graph.Node]int, count)
		for i, node := range document.Nodes {
			c.indexes[node] = i + 1
		}
	}
	for _, node := range document.Nodes {
		c.node(node)
	}
}

func (c *codec) node(node *graph.Node) {
	text(c, &node.Kind)
	text(c, &node.Role)
	text(c, &node.Title)
	text(c, &node.Status)
	text(c, &node.Local)
	c.flag(&node.Global)
	text(c, &node.Anchor)
	number(c, &node.Rank)
	c.span(&node.Span)
	c.pointer(&node.Parent)
	list(c, &node.Keys, text)
	list(c, &node.Fields, (*codec).field)
	list(c, &node.Children, (*codec).pointer)
}

func (c *codec) field(field *graph.Field) {
	text(c, &field.Name)
	text(c, &field.Value)
	c.span(&field.Span)
}

// references writes a file's references as a text of their own, so that reading them can be put off.
func (c *codec) references(file *facts.File) {
	var encoded string
	var mayWait bool
	if !c.reading {
		refs, inner := file.References(), &codec{indexes: c.indexes}
		list(inner, &refs, (*codec).ref)
		encoded = string(inner.out)
		mayWait = len(refs) > 0 && file.Document.IsMarkdown() &&
			!slices.ContainsFunc(refs, func(ref facts.Ref) bool { return ref.MayReverse() || ref.Form.Includes() })
	}
	c.flag(&mayWait)
	if text(c, &encoded); !c.reading {
		return
	}
	nodes := c.nodes
	read := func() (refs []facts.Ref) {
		list(&codec{reading: true, in: encoded, nodes: nodes}, &refs, (*codec).ref)
		return refs
	}
	if mayWait {
		file.Deferred = sync.OnceValue(read)
	} else {
		file.Refs = read()
	}
}

func (c *codec) ref(ref *facts.Ref) {
	c.pointer(&ref.From)
	number(c, &ref.Form)
	number(c, &ref.Sense)
	number(c, &ref.Binding)
	c.flag(&ref.Brief)
	c.flag(&ref.Optional)
	text(c, &ref.Relation)
	text(c, &ref.Role)
	text(c, &ref.Label)
	text(c, &ref.Target)
	text(c, &ref.Fragment)
	text(c, &ref.Fallback)
	c.span(&ref.Span)
	c.span(&ref.Hint)
}

func (c *codec) anchor(anchor *facts.Anchor) {
	text(c, &anchor.Name)
	c.pointer(&anchor.Node)
}

func (c *codec) diagnostic(diagnostic *graph.Diagnostic) {
	text(c, &diagnostic.Code)
	text(c, &diagnostic.Severity)
	text(c, &diagnostic.Path)
	number(c, &diagnostic.Line)
	number(c, &diagnostic.Column)
	text(c, &diagnostic.Message)
	text(c, &diagnostic.Suggestion)
	text(c, &diagnostic.Replacement)
	c.span(&diagnostic.Span)
}

func (c *codec) span(span *graph.Span) {
	number(c, &span.Start)
	number(c, &span.End)
}

func (c *codec) pointer(node **graph.Node) {
	if index := c.varint(uint64(c.indexes[*node])); c.reading && index > uint64(len(c.nodes)) {
		c.fail()
	} else if c.reading && index > 0 {
		*node = c.nodes[index-1]
	}
}

func (c *codec) flag(set *bool) {
	var bit uint64
	if *set {
		bit = 1
	}
	if bit = c.varint(bit); c.reading {
		*set = bit != 0
	}
}

func number[T ~int | ~int64 | ~uint8 | ~uint64](c *codec, n *T) {
	if read := c.varint(uint64(*n)); c.reading {
		*n = T(read)
	}
}

func text[T ~string](c *codec, value *T) {
	if length := c.count(len(*value)); c.reading {
		*value, c.in = T(c.in[:length]), c.in[length:]
	} else {
		c.out = append(c.out, *value...)
	}
}

// list reads an empty list as nil.
func list[T any](c *codec, all *[]T, element func(*codec, *T)) {
	if count := c.count(len(*all)); c.reading && count > 0 {
		*all = make([]T, count)
	}
	for i := range *all {
		element(c, &(*all)[i])
	}
}

// count is varint for how many things follow. Each takes a byte at least, which bounds what is allocated.
func (c *codec) count(n int) int {
	count := c.varint(uint64(n))
	if c.reading && count > uint64(len(c.in)) {
		c.fail()
		return 0
	}
	return int(count)
}

// varint writes n and returns it, or returns the number that it reads.
func (c *codec) varint(n uint64) uint64 {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, n)
		return n
	}
	n, length := binary.Uvarint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	if length <= 0 {
		c.fail()
		return 0
	}
	c.in = c.in[length:]
	return n
}

func (c *codec) fail() { c.failed, c.in = true, "" }

package openapi

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

const (
	// maxDepth bounds the nesting of a contract, and with it every recursion over one.
	maxDepth = 200
	// maxValues bounds the values of a file, and those that its aliases stand for.
	maxValues = 1_000_000

	mergeKey = "<<"
)

type shape uint8

const (
	scalar shape = iota
	mapping
	list
)

// A value is a piece of YAML or JSON, with the key that it stands under.
type value struct {
	shape    shape
	quoted   bool
	key      string     // in a list, the index
	text     string     // of a scalar
	written  graph.Span // a scalar, with any quotes
	extent   graph.Span // from the key to the end of the value
	parent   *value
	children []*value
	alias    *value            // what a YAML alias stands for
	byKey    map[string]*value // made on the first lookup in a large mapping
}

// A syntaxError is why a file could not be parsed in full.
type syntaxError struct {
	offset  int
	message string
	isLimit bool
}

func pastLimit(offset int, format string, limit int) *syntaxError {
	return &syntaxError{offset: offset, message: fmt.Sprintf(format, limit), isLimit: true}
}

func tooDeep(offset int) *syntaxError {
	return pastLimit(offset, "it nests more than %d levels deep", maxDepth)
}

func tooLarge(offset int) *syntaxError {
	return pastLimit(offset, "it holds more than %d values", maxValues)
}

// parse returns as much of a file as can be read, which is never nil, and the first fault.
func parse(text string) (*value, *syntaxError) {
	if !isJSON(text) {
		return parseYAML(text)
	}
	top, fault := parseJSON(text)
	if fault != nil && !fault.isLimit { // YAML's flow style starts as JSON does
		if flow, other := parseYAML(text); other == nil {
			return flow, nil
		}
	}
	return top, fault
}

func isJSON(text string) bool { return (&jsonParser{text: text}).next() == '{' }

// add appends a new child whose text starts at an offset.
func (v *value) add(key string, start int) *value {
	if v.shape == list {
		key = strconv.Itoa(len(v.children))
	}
	child := &value{key: key, parent: v, extent: graph.Span{Start: start, End: start}}
	v.children = append(v.children, child)
	return child
}

// get returns the child with a key, or nil. Like entries and word, it may be called on nil.
func (v *value) get(key string) *value {
	const maxScanned = 16
	children := v.entries()
	if len(children) <= maxScanned {
		for _, child := range children {
			if child.key == key {
				return child
			}
		}
		return nil
	}
	if v.byKey == nil {
		v.byKey = make(map[string]*value, len(children))
		for i := len(children) - 1; i >= 0; i-- {
			v.byKey[children[i].key] = children[i]
		}
	}
	return v.byKey[key]
}

func (v *value) entries() []*value {
	switch {
	case v == nil:
		return nil
	case v.alias != nil:
		return v.alias.children
	}
	return v.children
}

// size counts the value and all in it, with aliases expanded.
func (v *value) size() int {
	total := 1
	for _, child := range v.entries() {
		total += child.size()
	}
	return total
}

// merged returns the mappings that a YAML merge key brings into this one.
func (v *value) merged() []*value {
	switch field := v.get(mergeKey); {
	case field == nil:
		return nil
	case field.shape == list:
		return field.children
	default:
		return []*value{field}
	}
}

// word returns the text of a scalar, on one line.
func (v *value) word() string {
	if v == nil {
		return ""
	}
	return strings.Join(strings.Fields(v.text), " ")
}

// pointer returns the JSON pointer to the value within its file.
func (v *value) pointer() string {
	if v.parent == nil {
		return ""
	}
	return v.parent.pointer() + "/" + strings.ReplaceAll(strings.ReplaceAll(v.key, "~", "~0"), "/", "~1")
}

// at returns the value that a JSON pointer leads to, or nil.
func (v *value) at(pointer string) *value {
	for _, step := range strings.Split(pointer, "/")[1:] {
		v = v.get(strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
	}
	return v
}

// span returns the lines of the value. Where it shares them with others, as in minified JSON, it
// returns the value's own bytes.
func (v *value) span(text string) graph.Span {
	if v.parent == nil {
		return graph.Span{End: len(text)}
	}
	span := v.extent
	if before := strings.TrimRight(text[:span.Start], " \t-"); before == "" || before[len(before)-1] == '\n' {
		span.Start = len(before)
	}
	if span.End > 0 && text[span.End-1] == '\n' {
		return span
	}
	if after := strings.TrimLeft(text[span.End:], " \t,"); after == "" || after[0] == '\n' {
		span.End = source.LineEnd(text, span.End)
	}
	return span
}

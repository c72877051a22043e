package markdown

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/yamlnode"
)

// maxFrontMatterValues stops aliases that multiply.
const maxFrontMatterValues = 10_000

var errTooManyValues = fmt.Errorf("it expands to more than %d values", maxFrontMatterValues)

// yamlEntries reads a block of YAML, and keeps every value as the text that was written.
func yamlEntries(data []byte, document *graph.Document, body graph.Span) ([]Entry, error) {
	if isPlainYAML(document.Slice(body)) {
		return readEntriesByLine(document.Text, body), nil
	}
	return decodeYAML(data, document, body)
}

func decodeYAML(data []byte, document *graph.Document, body graph.Span) ([]Entry, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil {
		return nil, err
	}
	if len(root.Content) == 0 {
		return nil, nil
	}
	if root.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("it is not a list of fields")
	}
	walker := yamlWalker{text: document.Text, lines: []int{body.Start}}
	for line := range strings.Lines(document.Slice(body)) {
		walker.lines = append(walker.lines, walker.lines[len(walker.lines)-1]+len(line))
	}
	walker.mapping(root.Content[0], "")
	if walker.visited > maxFrontMatterValues {
		return nil, errTooManyValues
	}
	return walker.entries, nil
}

type yamlWalker struct {
	text    string
	lines   []int // where each line of the block starts, and where the last ends
	entries []Entry
	visited int
}

func (w *yamlWalker) mapping(node *yaml.Node, outer string) {
	for key, value := range yamlnode.Pairs(node) {
		if w.visited > maxFrontMatterValues {
			return
		}
		w.entries = append(w.entries, Entry{Key: key.Value, Outer: outer, At: w.span(key)})
		w.values(value, len(w.entries)-1)
	}
}

func (w *yamlWalker) values(node *yaml.Node, entry int) {
	w.visited++
	switch node.Kind {
	case yaml.ScalarNode:
		if node.Value != "" && node.ShortTag() != "!!null" {
			w.entries[entry].Values = append(w.entries[entry].Values, Value{Text: node.Value, Span: w.span(node)})
		}
	case yaml.SequenceNode:
		for i := 0; i < len(node.Content) && w.visited <= maxFrontMatterValues; i++ {
			w.values(node.Content[i], entry)
		}
	case yaml.MappingNode:
		w.mapping(node, w.entries[entry].Key)
	case yaml.AliasNode:
		w.values(node.Alias, entry)
	default: // a document, which is never nested
	}
}

// span locates a scalar. One that is folded or escaped gets the rest of its first line.
func (w *yamlWalker) span(node *yaml.Node) graph.Span {
	line := min(max(node.Line, 1), len(w.lines)-1)
	start, end := w.lines[line-1], w.lines[line]
	for column := 1; column < node.Column && start < end; column++ {
		_, size := utf8.DecodeRuneInString(w.text[start:])
		start += size
	}
	rest := strings.TrimRight(w.text[start:end], " \t\n")
	if i := strings.Index(rest, node.Value); i >= 0 {
		return graph.Span{Start: start + i, End: start + i + len(node.Value)}
	}
	return unquoted(w.text, graph.Span{Start: start, End: start + len(rest)}).Span
}

// ReadYAML reads a whole document as front matter is read. What is not valid YAML is read line by line.
func ReadYAML(document *graph.Document) []Entry {
	whole := graph.Span{End: len(document.Text)}
	if whole.End <= maxFrontMatterBytes {
		if entries, err := yamlEntries([]byte(document.Text), document, whole); err == nil {
			return entries
		}
	}
	return readEntriesByLine(document.Text, whole)
}

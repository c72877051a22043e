package markdown

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/adrg/frontmatter"
	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/source"
)

const (
	yamlDelimiter = "---"
	tomlDelimiter = "+++"
	// mostFrontMatterValues stops aliases that multiply.
	mostFrontMatterValues = 10_000
)

// FrontMatter is the block of fields at the head of a file.
type FrontMatter struct {
	Span    graph.Span // from the start of the file to past the closing line; empty if there is none
	TOML    bool
	Entries []Entry
}

// An Entry is one key of the front matter. Nested keys are entries of their own.
type Entry struct {
	Key    string
	Outer  string // the key that it is nested under, or ""
	At     graph.Span
	Values []Value
}

// A Value is a scalar: its literal text, never a number or a boolean.
type Value struct {
	Text string
	Span graph.Span // inside any quotes
}

func readFrontMatter(document *graph.Document) (FrontMatter, []graph.Diagnostic) {
	text := document.Text
	opening := graph.Span{Start: len(text) - len(strings.TrimLeft(text, " \t\n"))}
	opening.End = source.LineEnd(text, opening.Start)
	delimiter := strings.TrimSpace(document.Slice(opening))
	if delimiter != yamlDelimiter && delimiter != tomlDelimiter {
		return FrontMatter{}, nil
	}
	body, end, closed := frontMatterBody(text, opening.End, delimiter)
	matter := FrontMatter{Span: graph.Span{End: end}, TOML: delimiter == tomlDelimiter}
	if closed && !matter.TOML {
		entries, err := decodeYAML(document, body)
		if matter.Entries = entries; err == nil {
			return matter, repeatedKeys(document, entries)
		}
		if matter.Entries = readEntriesByLine(text, body); !startsWithKey(document.Slice(body)) {
			return FrontMatter{}, nil // a rule above prose, not front matter
		}
		return matter, []graph.Diagnostic{invalidYAML(document, body, matter.Entries, err)}
	}
	matter.Entries = readEntriesByLine(text, body)
	if !closed {
		if len(matter.Entries) == 0 {
			return FrontMatter{}, nil
		}
		opening.End = opening.Start + len(delimiter)
		return matter, []graph.Diagnostic{badFrontMatter(document, opening, "the front matter is never closed",
			fmt.Sprintf("add a line holding only %s after its last field", delimiter))}
	}
	var discarded map[string]any
	if _, err := frontmatter.MustParse(strings.NewReader(text[:end]), &discarded); err != nil {
		return matter, []graph.Diagnostic{badFrontMatter(document, opening, "the front matter is not valid TOML: "+err.Error(),
			"put text values in double quotes; until then its fields are read line by line")}
	}
	return matter, nil
}

// frontMatterBody finds the closing line. A block that lacks one, or whose next rule lies beyond a
// heading and prose, ends at its first blank line or heading.
func frontMatterBody(text string, start int, delimiter string) (body graph.Span, end int, closed bool) {
	offset, fieldsEnd, heading := start, -1, false
	for line := range strings.Lines(text[start:]) {
		content := strings.TrimRight(line, " \t\n")
		if content == delimiter || content == "..." && delimiter == yamlDelimiter {
			return graph.Span{Start: start, End: offset}, offset + len(line), true
		}
		if fieldsEnd < 0 && (content == "" || content[0] == '#') {
			fieldsEnd = offset
		}
		if heading = heading || strings.HasPrefix(content, "#"); heading && isProse(content) {
			break
		}
		offset += len(line)
	}
	if fieldsEnd < 0 {
		fieldsEnd = offset
	}
	return graph.Span{Start: start, End: fieldsEnd}, fieldsEnd, false
}

func isProse(line string) bool {
	return line != "" && !strings.Contains(" \t#-[]<=>", line[:1]) && keyLength(line) == 0
}

func startsWithKey(body string) bool {
	for line := range strings.Lines(body) {
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' && content[0] != '<' {
			return keyLength(content) > 0
		}
	}
	return false
}

func badFrontMatter(document *graph.Document, at graph.Span, message, suggestion string) graph.Diagnostic {
	return document.Diagnose(at, graph.SeverityWarning, "bad-front-matter", message, suggestion)
}

var errTooManyValues = fmt.Errorf("it expands to more than %d values", mostFrontMatterValues)

func decodeYAML(document *graph.Document, body graph.Span) (entries []Entry, err error) {
	load := func(data []byte, _ any) (err error) {
		var flat bool
		if entries, flat = flatEntries(string(data), body.Start); !flat {
			entries, err = yamlEntries(data, document, body)
		}
		return err
	}
	// The library would take an indented --- for the end, so it gets the block between marks that
	// no line of it can equal.
	const mark = "\x00"
	block := strings.NewReader(mark + "\n" + document.Slice(body) + mark + "\n")
	_, err = frontmatter.MustParse(block, nil, frontmatter.NewFormat(mark, mark, load))
	return entries, err
}

func yamlEntries(data []byte, document *graph.Document, body graph.Span) ([]Entry, error) {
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
	if walker.mapping(root.Content[0], ""); walker.visited > mostFrontMatterValues {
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
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		w.entries = append(w.entries, Entry{Key: key.Value, Outer: outer, At: w.span(key)})
		w.values(node.Content[i+1], len(w.entries)-1)
	}
}

func (w *yamlWalker) values(node *yaml.Node, entry int) {
	if w.visited++; w.visited > mostFrontMatterValues {
		return
	}
	switch node.Kind {
	case yaml.ScalarNode:
		if node.Value != "" && node.ShortTag() != "!!null" {
			w.entries[entry].Values = append(w.entries[entry].Values, Value{Text: node.Value, Span: w.span(node)})
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			w.values(item, entry)
		}
	case yaml.MappingNode:
		w.mapping(node, w.entries[entry].Key)
	case yaml.AliasNode:
		w.values(node.Alias, entry)
	default:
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

func invalidYAML(document *graph.Document, body graph.Span, entries []Entry, err error) graph.Diagnostic {
	if errors.Is(err, errTooManyValues) {
		return document.Diagnose(graph.Span{Start: body.Start, End: body.Start}, graph.SeverityWarning, "limit-exceeded",
			"the front matter is read without its aliases: "+err.Error(), "write the values out")
	}
	at, reason := graph.Span{Start: body.Start, End: body.Start}, err.Error()
	if failure := (*yaml.LoadError)(nil); errors.As(err, &failure) {
		reason = failure.Message
		line := failure.Mark.Line
		if strings.Contains(failure.ContextMsg, "quoted scalar") || strings.Contains(failure.ContextMsg, "flow") {
			line = failure.ContextMark.Line // where the quote or bracket was opened
		}
		for range line - 1 {
			at.Start = min(source.LineEnd(document.Text, at.Start), source.LineStart(document.Text, body.End-1))
		}
	}
	at.End = source.LineEnd(document.Text, at.Start) - 1
	suggestion := "check the line's indentation, brackets and quotes"
	for _, entry := range entries {
		for _, value := range entry.Values {
			if at.Contains(value.Span) && needsQuotes(document.Text, value) {
				at, suggestion = value.Span, fmt.Sprintf("put the value in quotes: %q", value.Text)
			}
		}
	}
	return badFrontMatter(document, at, "the front matter is not valid YAML ("+reason+"), so it is read key by key", suggestion)
}

func needsQuotes(text string, value Value) bool {
	quoted := strings.Contains(`"'`, text[value.Span.Start-1:value.Span.Start])
	return !quoted && (strings.Contains("@`%*&!|>", value.Text[:1]) || strings.Contains(value.Text+" ", ": "))
}

func repeatedKeys(document *graph.Document, entries []Entry) []graph.Diagnostic {
	var found []graph.Diagnostic
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		if entry.Outer != "" {
			continue
		}
		if seen[entry.Key] {
			found = append(found, badFrontMatter(document, entry.At, fmt.Sprintf("the key %q is repeated", entry.Key),
				"keep one; until then lists are joined, and of single values the first counts"))
		}
		seen[entry.Key] = true
	}
	return found
}

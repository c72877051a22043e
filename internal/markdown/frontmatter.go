package markdown

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/adrg/frontmatter"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/source"
)

const (
	yamlDelimiter = "---"
	tomlDelimiter = "+++"

	codeBadFrontMatter = "bad-front-matter"

	// mostFrontMatterBytes bounds what the decoders are given, since neither can be stopped midway.
	mostFrontMatterBytes = 256 << 10
	// mostTOMLSteps keeps deep nesting from the TOML decoder, whose memory grows with its square.
	mostTOMLSteps = 1000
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
	opening.End = opening.Start + len(delimiter)
	switch {
	case body.End-body.Start > mostFrontMatterBytes:
		body.End = source.LineStart(text, body.Start+mostFrontMatterBytes)
		matter.Entries = readEntriesByLine(text, body)
		return matter, []graph.Diagnostic{document.Diagnose(opening, graph.SeverityWarning, "limit-exceeded",
			fmt.Sprintf("only the first %d KiB of the front matter are read", mostFrontMatterBytes>>10), "move long texts and data to the body")}
	case !closed:
		if matter.Entries = readEntriesByLine(text, body); len(matter.Entries) == 0 {
			return FrontMatter{}, nil
		}
		return matter, []graph.Diagnostic{document.Diagnose(opening, graph.SeverityWarning, codeBadFrontMatter,
			"the front matter is never closed", fmt.Sprintf("add a line holding only %s after its last field", delimiter))}
	}
	var err error
	switch matter.Entries, err = decode(document, body, end); {
	case err == nil:
		return matter, repeatedKeys(document, matter.Entries)
	case matter.TOML:
		return matter, []graph.Diagnostic{invalidTOML(document, body, err)}
	case !startsWithKey(document.Slice(body)):
		return FrontMatter{}, nil // a rule above prose, not front matter
	}
	matter.Entries = readEntriesByLine(text, body)
	return matter, []graph.Diagnostic{invalidYAML(document, body, matter.Entries, err)}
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
		heading = heading || strings.HasPrefix(content, "#")
		if heading && isProse(content) {
			break
		}
		offset += len(line)
	}
	if fieldsEnd < 0 {
		fieldsEnd = offset
	}
	return graph.Span{Start: start, End: fieldsEnd}, fieldsEnd, false
}

// isProse reports a line that is no field, list item, comment, table header or conflict marker.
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

// decode has the library take the block out of the head of the file, and hand it to its format's decoder.
func decode(document *graph.Document, body graph.Span, end int) (entries []Entry, err error) {
	fromYAML := func(block []byte, _ any) (err error) {
		var flat bool
		if entries, flat = flatEntries(document.Slice(body), body.Start); !flat {
			entries, err = yamlEntries(block, document, body)
		}
		return err
	}
	fromTOML := func(block []byte, _ any) error {
		entries = readEntriesByLine(document.Text, body) // the decoder gives no positions, so it only judges
		if tomlSteps(block) > mostTOMLSteps {
			return nil
		}
		return toml.Unmarshal(block, &map[string]any{})
	}
	opening, closing := strings.TrimSpace(document.Text[:body.Start]), strings.TrimSpace(document.Text[body.End:end])
	format := frontmatter.NewFormat(opening, closing, fromYAML)
	if opening == tomlDelimiter {
		format.Unmarshal = fromTOML
	}
	if block := document.Slice(body); strings.Contains(block, closing) {
		// The library would end the block at an indented delimiter, which is part of a text.
		err = format.Unmarshal([]byte(block), nil)
	} else {
		_, err = frontmatter.MustParse(strings.NewReader(document.Text[:end]), nil, format)
	}
	return entries, err
}

// tomlSteps counts the marks by which a block could nest deeper.
func tomlSteps(block []byte) int {
	return bytes.Count(block, []byte(".")) + bytes.Count(block, []byte("{")) + bytes.Count(block, []byte("["))
}

func invalidTOML(document *graph.Document, body graph.Span, err error) graph.Diagnostic {
	at, reason := lineOf(document.Text, body, 1), err.Error()
	if failure, ok := errors.AsType[toml.ParseError](err); ok {
		at, reason = lineOf(document.Text, body, failure.Position.Line), failure.Message
	}
	return document.Diagnose(at, graph.SeverityWarning, codeBadFrontMatter,
		"the front matter is not valid TOML ("+reason+"), so it is read key by key", "put texts in double quotes, and give each key once")
}

// lineOf returns a line of the block, counted from 1, without its newline. Past the end it returns the last.
func lineOf(text string, body graph.Span, number int) graph.Span {
	start := body.Start
	for ; number > 1 && source.LineEnd(text, start) < body.End; number-- {
		start = source.LineEnd(text, start)
	}
	return graph.Span{Start: start, End: max(start, source.LineEnd(text, start)-1)}
}

func repeatedKeys(document *graph.Document, entries []Entry) []graph.Diagnostic {
	var faults facts.Faults
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		if entry.Outer != "" {
			continue
		}
		if seen[entry.Key] {
			faults.Add(document, entry.At, graph.SeverityWarning, codeBadFrontMatter, fmt.Sprintf("the key %q is repeated", entry.Key),
				"keep one; until then lists are joined, and of single values the first counts")
		}
		seen[entry.Key] = true
	}
	return faults.Found
}

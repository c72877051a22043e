package markdown

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/adrg/frontmatter"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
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

// ReadFrontMatter reads the head of a document alone.
func ReadFrontMatter(document *graph.Document) (FrontMatter, []graph.Diagnostic) {
	block, found := delimitedAt(document.Text, 0)
	if !found {
		return FrontMatter{}, displacedFrontMatter(document)
	}
	// A block that lacks its closing line may run into a rule of the body. If it does, it is not valid.
	runsOn := holdsHeadingAndProse(document.Slice(block.body))
	if !block.closed || runsOn && block.isTooLong() {
		return readUnclosed(document, block)
	}
	if block.isTooLong() {
		return readStart(document, block)
	}
	entries, err := decode(document, block.body, block.end)
	switch {
	case err == nil:
		return block.with(entries), repeatedKeys(document, entries)
	case runsOn:
		return readUnclosed(document, block)
	case block.delimiter == tomlDelimiter:
		return block.with(entries), []graph.Diagnostic{invalidTOML(document, block.body, err)}
	case !startsWithKey(document.Slice(block.body)):
		return FrontMatter{}, nil // a rule above prose, not front matter
	}
	entries = readEntriesByLine(document.Text, block.body)
	return block.with(entries), []graph.Diagnostic{invalidYAML(document, block.body, entries, err)}
}

// A delimited is the lines after an opening delimiter, up to the closing one or else the end of the file.
type delimited struct {
	delimiter string
	opening   graph.Span
	body      graph.Span
	end       int // past the closing line
	closed    bool
}

// delimitedAt returns the block that opens on the first line from an offset that is not blank.
func delimitedAt(text string, offset int) (block delimited, found bool) {
	start := len(text) - len(strings.TrimLeft(text[offset:], " \t\n"))
	block.end = source.LineEnd(text, start)
	block.delimiter = strings.TrimSpace(text[start:block.end])
	if block.delimiter != yamlDelimiter && block.delimiter != tomlDelimiter {
		return delimited{}, false
	}
	block.opening = graph.Span{Start: start, End: start + len(block.delimiter)}
	block.body = graph.Span{Start: block.end, End: block.end}
	for line := range strings.Lines(text[block.end:]) {
		block.end += len(line)
		content := strings.TrimRight(line, " \t\n")
		block.closed = content == block.delimiter || content == "..." && block.delimiter == yamlDelimiter
		if block.closed {
			break
		}
		block.body.End = block.end
	}
	return block, true
}

func (d delimited) isTooLong() bool { return d.body.End-d.body.Start > mostFrontMatterBytes }

func (d delimited) with(entries []Entry) FrontMatter {
	return FrontMatter{Span: graph.Span{End: d.end}, TOML: d.delimiter == tomlDelimiter, Entries: entries}
}

func (d delimited) warn(document *graph.Document, code, message, suggestion string) []graph.Diagnostic {
	return []graph.Diagnostic{document.Diagnose(d.opening, graph.SeverityWarning, code, message, suggestion)}
}

// readStart reads as much of a block as the limit allows.
func readStart(document *graph.Document, block delimited) (FrontMatter, []graph.Diagnostic) {
	block.body.End = source.LineStart(document.Text, block.body.Start+mostFrontMatterBytes)
	return block.with(readEntriesByLine(document.Text, block.body)), block.warn(document, "limit-exceeded",
		fmt.Sprintf("only the first %d KiB of the front matter are read", mostFrontMatterBytes>>10),
		"move long texts and data to the body")
}

// readUnclosed takes a block to end at its first blank line or heading.
func readUnclosed(document *graph.Document, block delimited) (FrontMatter, []graph.Diagnostic) {
	block.end = block.body.Start
	for line := range strings.Lines(document.Slice(block.body)) {
		if line[0] == '#' || strings.TrimSpace(line) == "" {
			break
		}
		block.end += len(line)
	}
	block.body.End = block.end
	if block.isTooLong() {
		return readStart(document, block)
	}
	entries := readEntriesByLine(document.Text, block.body)
	if len(entries) == 0 {
		return FrontMatter{}, nil
	}
	return block.with(entries), block.warn(document, codeBadFrontMatter,
		"the front matter is never closed", fmt.Sprintf("add a line holding only %s after its last field", block.delimiter))
}

// displacedFrontMatter reports a block below the comments that start a file, where no tool reads it.
func displacedFrontMatter(document *graph.Document) []graph.Diagnostic {
	rest := strings.TrimLeft(document.Text, " \t\n")
	for strings.HasPrefix(rest, "<!--") {
		_, rest, _ = strings.Cut(rest, "-->")
		rest = strings.TrimLeft(rest, " \t\n")
	}
	block, found := delimitedAt(document.Text, len(document.Text)-len(rest))
	body := document.Slice(block.body)
	if !found || !block.closed || keyLength(body[:source.LineEnd(body, 0)]) == 0 || holdsHeadingAndProse(body) {
		return nil
	}
	return block.warn(document, codeBadFrontMatter,
		"this is not read as front matter, which must come first in the file", "move the comment below it")
}

func holdsHeadingAndProse(body string) bool {
	belowHeading := false
	for line := range strings.Lines(body) {
		belowHeading = belowHeading || line[0] == '#'
		if belowHeading && isProse(strings.TrimRight(line, " \t\n")) {
			return true
		}
	}
	return false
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
		"the front matter is not valid TOML ("+reason+"), so it is read key by key",
		"put texts in double quotes, and give each key once")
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

package markdown

import (
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/adrg/frontmatter"
	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

// salvage reads what it can of a block for which parseBlock gave an error, and says what is wrong.
func (b delimitedBlock) salvage(document *graph.Document, err error) (FrontMatter, []graph.Diagnostic) {
	if b.delimiter != yamlDelimiter && b.delimiter != tomlDelimiter {
		return FrontMatter{}, displacedFrontMatter(document)
	}
	// A block that lacks its closing line may seem to be closed by a rule in the body.
	unclosed := errors.Is(err, frontmatter.ErrNotFound) || holdsHeadingAndProse(document.Slice(b.body))
	if unclosed {
		b.body.End = b.body.Start + fieldsLength(document.Slice(b.body))
		b.end = b.body.End
	}
	tooLong := b.body.End-b.body.Start > maxFrontMatterBytes
	if tooLong {
		b.body.End = source.LineStart(document.Text, b.body.Start+maxFrontMatterBytes)
	}
	b.entries = readEntriesByLine(document.Text, b.body)
	var fault graph.Diagnostic
	switch {
	case tooLong:
		fault = document.Diagnose(b.opening, graph.SeverityWarning, "limit-exceeded",
			fmt.Sprintf("only the first %d KiB of the front matter are read", maxFrontMatterBytes>>10),
			"move long texts and data to the body")
	case unclosed && len(b.entries) > 0:
		fault = document.Diagnose(b.opening, graph.SeverityWarning, codeBadFrontMatter,
			"the front matter is never closed", fmt.Sprintf("add a line holding only %s after its last field", b.delimiter))
	case !unclosed && b.delimiter == tomlDelimiter:
		fault = invalidTOML(document, b.body, err)
	case !unclosed && startsWithKey(document.Slice(b.body)):
		fault = invalidYAML(document, b.body, b.entries, err)
	default:
		return FrontMatter{}, nil // a rule above prose, not front matter
	}
	return b.frontMatter(), []graph.Diagnostic{fault}
}

// fieldsLength measures an unclosed block, which is taken to end at its first blank line or heading.
func fieldsLength(text string) (length int) {
	for line := range strings.Lines(text) {
		if line[0] == '#' || strings.TrimSpace(line) == "" {
			break
		}
		length += len(line)
	}
	return length
}

// displacedFrontMatter reports a block below the comments that start a file, where no tool reads it.
func displacedFrontMatter(document *graph.Document) []graph.Diagnostic {
	rest := strings.TrimLeft(document.Text, " \t\n")
	if !strings.HasPrefix(rest, "<!--") {
		return nil
	}
	for strings.HasPrefix(rest, "<!--") {
		_, rest, _ = strings.Cut(rest, "-->")
		rest = strings.TrimLeft(rest, " \t\n")
	}
	block, err := parseBlock(document, len(document.Text)-len(rest))
	body := document.Slice(block.body)
	if errors.Is(err, frontmatter.ErrNotFound) || keyLength(body[:source.LineEnd(body, 0)]) == 0 || holdsHeadingAndProse(body) {
		return nil
	}
	return []graph.Diagnostic{document.Diagnose(block.opening, graph.SeverityWarning, codeBadFrontMatter,
		"this is not read as front matter, which must come first in the file", "move the comment below it")}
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

// isProse reports whether a line is no field, list item, comment, table header or conflict marker.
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

func invalidYAML(document *graph.Document, body graph.Span, entries []Entry, err error) graph.Diagnostic {
	if errors.Is(err, errTooManyValues) {
		return document.Diagnose(graph.Span{Start: body.Start, End: body.Start}, graph.SeverityWarning, "limit-exceeded",
			"the front matter is read without its aliases: "+err.Error(), "write the values out")
	}
	line, reason := 1, err.Error()
	if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
		line, reason = failure.Mark.Line, failure.Message
		if strings.Contains(failure.ContextMsg, "quoted scalar") || strings.Contains(failure.ContextMsg, "flow") {
			line = failure.ContextMark.Line // where the quote or bracket was opened
		}
	}
	at := lineOf(document.Text, body, line)
	suggestion := "check the line's indentation, brackets and quotes"
	for _, entry := range entries {
		for _, value := range entry.Values {
			if at.Contains(value.Span) && needsQuotes(document.Text, value) {
				at, suggestion = value.Span, fmt.Sprintf("put the value in quotes: %q", value.Text)
			}
		}
	}
	return document.Diagnose(at, graph.SeverityWarning, codeBadFrontMatter,
		"the front matter is not valid YAML ("+reason+"), so it is read key by key", suggestion)
}

func needsQuotes(text string, value Value) bool {
	quoted := strings.Contains(`"'`, text[value.Span.Start-1:value.Span.Start])
	return !quoted && (strings.Contains("@`%*&!|>", value.Text[:1]) || strings.Contains(value.Text+" ", ": "))
}

package edit

import (
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

// contentEnd returns the end of the last line in a span that is not blank.
func contentEnd(text string, span graph.Span) int {
	trimmed := strings.TrimRight(text[span.Start:span.End], " \t\n")
	if trimmed == "" {
		return span.Start
	}
	return source.LineEnd(text, span.Start+len(trimmed))
}

func isBlank(text string, line int) bool {
	return strings.Trim(text[line:source.LineEnd(text, line)], " \t\n") == ""
}

// addLines inserts whole lines at the end of a line, which may be a last one without a newline.
func addLines(text string, at int, lines string) Splice {
	if at > 0 && text[at-1] != '\n' {
		return insert(at, "\n"+strings.TrimSuffix(lines, "\n"))
	}
	return insert(at, lines)
}

// addBlock is addLines with a blank line on each side.
func addBlock(text string, at int, lines string) Splice {
	if at < len(text) && text[at] != '\n' {
		lines += "\n"
	}
	if at > 0 && !strings.HasSuffix(text[:at], "\n\n") {
		lines = "\n" + lines
	}
	return addLines(text, at, lines)
}

// lineAt returns the line that holds an offset, with its newline.
func lineAt(text string, offset int) graph.Span {
	return graph.Span{Start: source.LineStart(text, offset), End: source.LineEnd(text, offset)}
}

// indentation returns the spaces and tabs that start a line.
func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func hasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// escapeInline keeps Markdown from reading anything into a line of text.
func escapeInline(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\*_`[]<|#{", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return strings.ReplaceAll(escaped.String(), "&", "&amp;")
}

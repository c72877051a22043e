package markdown

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// Past these the parser's time or memory grows faster than the file does.
const (
	mostLines          = 200_000
	mostTableColumns   = 256
	mostTableCells     = 500_000
	mostNesting        = 100
	mostBracketsInText = 20_000
)

// checkLimits looks for the shapes that are too costly to parse, in the text from offset on.
func checkLimits(document *graph.Document, offset int) (graph.Diagnostic, bool) {
	var state fences
	lines, columns, cells, brackets := 0, 0, 0, 0
	for line := range strings.Lines(document.Text[offset:]) {
		at := graph.Span{Start: offset, End: offset + 1}
		offset += len(line)
		content := unindented(line, '>')
		if lines++; lines > mostLines {
			return tooCostly(document, at, fmt.Sprintf("it has more than %d lines", mostLines)), false
		}
		if state.inside(line) || content == "\n" {
			columns, brackets = 0, 0
			continue
		}
		if content != "" && !isWordByte(content[0]) && strings.TrimLeft(content, "|-: \t\n") == "" {
			columns = max(columns, strings.Count(content, "|"))
		}
		if columns > 0 || listMarker(content) > 0 {
			brackets = 0
		}
		cells, brackets = cells+columns, brackets+strings.Count(line, "[")
		exceeded := ""
		switch {
		case columns > mostTableColumns+1:
			exceeded = fmt.Sprintf("a table has more than %d columns", mostTableColumns)
		case cells > mostTableCells:
			exceeded = fmt.Sprintf("its tables have more than %d cells", mostTableCells)
		case brackets > mostBracketsInText:
			exceeded = fmt.Sprintf("a paragraph has more than %d brackets", mostBracketsInText)
		case len(line) > mostNesting && nesting(line) > mostNesting:
			exceeded = fmt.Sprintf("quotes or lists nest more than %d deep", mostNesting)
		default:
			continue
		}
		return tooCostly(document, at, exceeded), false
	}
	return graph.Diagnostic{}, true
}

func tooCostly(document *graph.Document, at graph.Span, exceeded string) graph.Diagnostic {
	return document.Diagnose(at, graph.SeverityWarning, "limit-exceeded",
		"only the front matter of this file is read: "+exceeded, "split the file, or exclude it in .docugraph.yaml")
}

// nesting estimates how many quotes and lists a line opens or continues.
func nesting(line string) int {
	depth := 0
	for {
		content := unindented(line, ' ')
		marker := listMarker(content)
		if strings.HasPrefix(content, ">") {
			marker = 1
		}
		if marker == 0 {
			return depth
		}
		depth += 1 + (len(line)-len(content))/2
		line = content[marker:]
	}
}

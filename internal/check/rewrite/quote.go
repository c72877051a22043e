package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// quoteValues puts in quotes each plain value of front matter that the plan's edits would break.
func (p *Plan) quoteValues(g *graph.Graph) {
	for _, document := range g.Documents() {
		edits := p.editsOf(document.Path)
		if !document.IsMarkdown() || len(edits) == 0 {
			continue
		}
		quoted := quotedValues(document, edits)
		for _, edit := range quoted {
			p.Edits = slices.DeleteFunc(p.Edits, func(inner Edit) bool { return inner.touches(document.Path, edit.Span) })
			p.replace(document, edit.Span, edit.New)
		}
		if len(quoted) > 0 {
			p.sortEdits()
		}
	}
}

func quotedValues(document *graph.Document, edits []Edit) []Edit {
	var quoted []Edit
	frontMatter, _ := markdown.ReadFrontMatter(document)
	for _, entry := range frontMatter.Entries {
		for _, value := range entry.Values {
			inQuotes := strings.ContainsRune(`"'`, rune(document.Text[value.Span.Start-1]))
			if inQuotes || document.Slice(value.Span) != value.Text {
				continue
			}
			inside := slices.DeleteFunc(slices.Clone(edits), func(edit Edit) bool { return !value.Span.Contains(edit.Span) })
			if slices.ContainsFunc(inside, func(edit Edit) bool { return breaksPlainValue(edit, value.Span) }) {
				quoted = append(quoted, Edit{Span: value.Span, New: strconv.Quote(edited(document, value.Span, inside))})
			}
		}
	}
	return quoted
}

// breaksPlainValue reports whether an edit writes what YAML would take for syntax.
func breaksPlainValue(edit Edit, value graph.Span) bool {
	startsWithIndicator := edit.Span.Start == value.Start && strings.IndexAny(edit.New, "#&*!|>'\"%@`?- ") == 0
	return startsWithIndicator || strings.ContainsAny(edit.New, ",[]{}") || strings.Contains(edit.New, " #")
}

package markdown

import (
	"html"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// Plain returns a span of a block's text as a reader sees it: without emphasis, backticks, link
// destinations and tags.
func Plain(text string, span graph.Span, inlines []Inline) string {
	if len(inlines) == 0 {
		return stripMarkup(text[span.Start:span.End])
	}
	var plain strings.Builder
	at := span.Start
	for i, inline := range inlines {
		if inline.Span.Start > span.End {
			break
		}
		if inline.Span.Start < at || inline.Span.End > span.End {
			continue
		}
		plain.WriteString(stripMarkup(text[at:inline.Span.Start]))
		switch inline.Kind {
		case CodeSpan:
			plain.WriteString(text[inline.Text.Start:inline.Text.End])
		case Link:
			plain.WriteString(Plain(text, inline.Text, inlines[i+1:]))
		case Hidden: // a reader does not see it
		}
		at = inline.Span.End
	}
	return plain.String() + stripMarkup(text[at:span.End])
}

func stripMarkup(prose string) string {
	if !strings.ContainsAny(prose, "*_\\&\n") {
		return prose
	}
	plain := make([]byte, 0, len(prose))
	for i := 0; i < len(prose); i++ {
		switch c := prose[i]; {
		case c == '\\' && i+1 < len(prose) && !isWordByte(prose[i+1]):
			i++
			plain = append(plain, prose[i])
		case c == '\n':
			plain = append(plain, ' ')
		case c == '_':
			after := strings.TrimLeft(prose[i:], "_")
			run := prose[i : len(prose)-len(after)]
			if !isEmphasis(prose[:i], after) {
				plain = append(plain, run...)
			}
			i += len(run) - 1
		case c != '*':
			plain = append(plain, c)
		}
	}
	return html.UnescapeString(string(plain))
}

// isEmphasis reports whether underscores between two texts mark _emphasis_, unlike those of snake_case and _private.
func isEmphasis(before, after string) bool {
	opens, closes := before == "" || !isWordByte(before[len(before)-1]), after == "" || !isWordByte(after[0])
	return opens && strings.Contains(after, "_") || closes && strings.LastIndexByte(before, '_') >= 0
}

func isWordByte(c byte) bool { return name.IsLetter(c) || name.IsDigit(c) || c >= 0x80 }

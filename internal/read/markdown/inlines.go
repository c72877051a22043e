package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/docugraph/docugraph/graph"
)

func (r *reader) appendInlines(parent ast.Node, found []Inline) []Inline {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.CodeSpan:
			found = append(found, r.codeSpan(node, found))
		case *ast.Link:
			found = r.appendInlines(node, append(found, r.link(Link, node, node.Destination, node.Reference)))
		case *ast.Image:
			image := r.link(Hidden, node, node.Destination, node.Reference)
			found = append(found, image)
			r.addImage(image.Destination, image.Written)
		case *ast.RawHTML:
			if parts := node.Value.Indices(); len(parts) > 0 {
				span := r.index(text.Index{Start: parts[0].Start, Stop: parts[len(parts)-1].Stop})
				// Inlines are read side by side, so the tag is hidden around its links.
				for _, link := range r.tags(span, nil) {
					found = append(found, Inline{Kind: Hidden, Span: graph.Span{Start: span.Start, End: link.Span.Start}}, link)
					span.Start = link.Span.End
				}
				found = append(found, Inline{Kind: Hidden, Span: span})
			}
		}
	}
	return found
}

// codeSpan finds a code span's backticks from its content. The node's own position may be that of
// the text before it.
func (r *reader) codeSpan(node *ast.CodeSpan, before []Inline) Inline {
	var content graph.Span
	if parts := node.Value.Indices(); len(parts) > 0 {
		content = r.index(text.Index{Start: parts[0].Start, Stop: parts[len(parts)-1].Stop})
	} else {
		content = r.copiedCode(node, before)
	}
	closing := content.End + strings.IndexByte(r.text[content.End:], '`')
	ticks := ticksAt(r.text, closing)
	opened := strings.LastIndexByte(r.text[:content.Start], '`') + 1
	return Inline{Kind: CodeSpan, Span: graph.Span{Start: max(opened-ticks, 0), End: closing + ticks}, Text: content}
}

// copiedCode finds the content of a code span with an escaped pipe in a table cell, which goldmark
// copies and so gives no position. It is the cell's first code span after those found before.
func (r *reader) copiedCode(node *ast.CodeSpan, before []Inline) graph.Span {
	var within graph.Span
	for outer := node.Parent(); outer != nil; outer = outer.Parent() {
		if cell, ok := outer.(*tableast.TableCell); ok {
			within, _ = r.extent(cell.Source())
		}
	}
	for _, earlier := range slices.Backward(before) {
		if earlier.Kind == CodeSpan {
			within.Start = min(max(within.Start, earlier.Span.End), within.End)
			break
		}
	}
	open := within.Start + max(strings.IndexByte(r.text[within.Start:within.End], '`'), 0)
	start := open + ticksAt(r.text, open)
	return graph.Span{Start: start, End: max(start, closingTicks(r.text[:within.End], start, start-open))}
}

// closingTicks returns where the next run of exactly so many backticks starts, or -1.
func closingTicks(text string, at, ticks int) int {
	for at < len(text) {
		distance := strings.IndexByte(text[at:], '`')
		if distance < 0 {
			break
		}
		run := ticksAt(text, at+distance)
		at += distance + run
		if run == ticks {
			return at - run
		}
	}
	return -1
}

func ticksAt(text string, at int) int { return len(text[at:]) - len(strings.TrimLeft(text[at:], "`")) }

// link finds the end of a link, which goldmark does not record.
func (r *reader) link(kind InlineKind, node ast.Node, destination text.SingleLineValue, reference *ast.ReferenceLink) Inline {
	start := r.at(node).Start
	open := start + max(strings.IndexByte(r.text[start:], '['), 0)
	closed := closingBracket(r.text, open)
	link := Inline{Kind: kind, Text: graph.Span{Start: min(open+1, closed), End: closed}, Destination: destination.Value(r.body)}
	end := min(closed+1, len(r.text))
	switch {
	case reference == nil:
		link.Written = graph.Span{Start: end, End: end}
		if !destination.IsOwned() && !destination.IsEmpty() {
			link.Written = r.index(destination.Index())
		}
		end = titleEnd(r.text, link.Written.End)
		end += strings.IndexByte(r.text[end:], ')') + 1
	case strings.HasPrefix(r.text[end:], "["):
		end = min(closingBracket(r.text, end)+1, len(r.text))
	}
	link.Span = graph.Span{Start: start, End: end}
	return link
}

// titleEnd returns the offset past the title that follows a link's destination, or at if there is none.
func titleEnd(text string, at int) int {
	title := strings.TrimLeft(text[at:], "> \t\n")
	if len(title) == len(text[at:]) || title == "" || !strings.Contains(`"'(`, title[:1]) {
		return at
	}
	closing := title[0]
	if closing == '(' {
		closing = ')'
	}
	for i := len(text) - len(title) + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case closing:
			return i + 1
		}
	}
	return at
}

// closingBracket returns the offset of the bracket that closes the one at open, or open if none does.
func closingBracket(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			ticks := text[i : i+ticksAt(text, i)]
			i += len(ticks)
			i += codeLength(text[i:], ticks) - 1
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return open
}

// codeLength returns how much of a text lies up to and including the closing backticks, or 0 if its line has none.
func codeLength(text, ticks string) int {
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == '`' && strings.HasPrefix(text[i:], ticks) {
			return i + len(ticks)
		}
	}
	return 0
}

var tagAttribute = regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|\s(name|id|href|src)\s*=\s*("[^"\n>]+|'[^'\n>]+|[^"'\s>]+)`)

func (r *reader) addImage(destination string, written graph.Span) {
	file, _, _ := strings.Cut(destination, "#")
	if isURL := strings.Contains(file, ":") || strings.HasPrefix(file, "//"); file != "" && !isURL && written.Start < written.End {
		r.file.Images = append(r.file.Images, Inline{Kind: Hidden, Span: written, Written: written, Destination: file})
	}
}

// tags records the anchors and images of HTML, and appends its links.
func (r *reader) tags(span graph.Span, found []Inline) []Inline {
	html := r.text[span.Start:span.End]
	for _, match := range tagAttribute.FindAllStringSubmatchIndex(html, -1) {
		if match[2] < 0 {
			continue // a comment
		}
		if quote := html[match[4]]; quote == '"' || quote == '\'' {
			match[4]++
		}
		attribute, value := html[match[2]:match[3]], html[match[4]:match[5]]
		if strings.Contains(value, "{") {
			continue // a template fills it in
		}
		written := graph.Span{Start: span.Start + match[4], End: span.Start + match[5]}
		switch strings.ToLower(attribute) {
		case "href":
			empty := graph.Span{Start: written.Start, End: written.Start}
			found = append(found, Inline{Kind: Link, Span: written, Text: empty, Written: written, Destination: value})
		case "src":
			r.addImage(value, written)
		default:
			r.file.Anchors = append(r.file.Anchors, Anchor{Name: value, Offset: written.Start})
		}
	}
	return found
}

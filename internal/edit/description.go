package edit

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// markers enclose a description whose end could not otherwise be told, as when it has headings. The
// second pair is Backlog.md's.
var markers = [][2]string{
	{"<!-- description -->", "<!-- /description -->"},
	{"<!-- SECTION:DESCRIPTION:BEGIN -->", "<!-- SECTION:DESCRIPTION:END -->"},
}

func isMarker(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc(markers, func(pair [2]string) bool { return line == pair[0] || line == pair[1] })
}

// Description returns the text that says what an item is: what stands between description markers,
// else the prose under its title, else its first section, if that describes it.
func Description(node *graph.Node) string {
	span, _ := description(node)
	return unguarded(node.Document.Slice(span), indentOf(node))
}

// SetDescription replaces exactly what Description returns. Whatever the text holds, it reads back
// the same and adds no criterion, field or item.
func (it *Item) SetDescription(text string) error {
	node := it.Node()
	if Description(node) == text {
		return nil
	}
	if formOf(node) == tabled {
		return it.cannotHold("a description")
	}
	span, marked := description(node)
	meant := intent{what: "that description", drops: span, holds: func(after *graph.Node) bool { return Description(after) == text }}
	if text == "" {
		if !marked && strings.HasSuffix(it.Text()[:span.Start], "\n\n") {
			span.Start--
		}
		// With the prose gone the first section would pass for it, unless empty markers stand in.
		return it.try(meant, attempt{{span, ""}}, attempt{it.place(span, it.enclosed(""))})
	}
	level := levelOf(node)
	if holder := innermostSection(node, span.Start); holder != node {
		level = levelOf(holder)
	}
	p := newProse(text, level, it.words)
	if marked {
		return it.writeAny(p, meant, func(written string) Splice { return Splice{span, written} })
	}
	return it.writeAny(p, meant,
		func(written string) Splice { return it.place(span, written) },
		func(written string) Splice { return it.place(span, it.enclosed(written)) })
}

func (it *Item) enclosed(written string) string {
	indent := indentOf(it.Node())
	return indent + markers[0][0] + "\n" + written + indent + markers[0][1] + "\n"
}

// place puts lines where a description stands or would.
func (it *Item) place(span graph.Span, lines string) Splice {
	text, indent := it.Text(), indentOf(it.Node())
	switch {
	case span.Start < span.End:
		return Splice{span, lines}
	case indent == "":
		return addBlock(text, span.Start, lines)
	case !strings.HasPrefix(lines, indent+"- ") && !strings.HasPrefix(lines, indent+"<!--"):
		lines = "\n" + lines // or it would run on from the title
	}
	return addLines(text, span.Start, lines)
}

func innermostSection(node *graph.Node, offset int) *graph.Node {
	for _, child := range node.Children {
		if child.Span.Start < offset && offset < child.Span.End && formOf(child) == headed {
			return innermostSection(child, offset)
		}
	}
	return node
}

// description returns the whole lines of an item's description, or the place for them.
func description(node *graph.Node) (span graph.Span, marked bool) {
	if formOf(node) == tabled {
		return graph.Span{Start: node.Span.End, End: node.Span.End}, false
	}
	file := structure(node)
	if span, ok := markedSpan(node, file); ok {
		return span, true
	}
	start := source.LineEnd(node.Document.Text, node.Span.Start)
	if node.Parent == nil {
		start = file.FrontMatter.Span.End
	}
	for _, block := range file.Blocks {
		if block.Kind == markdown.Heading && block.Anchor == node.Anchor && node.Span.Contains(block.Span) && formOf(node) != listed {
			start = block.Span.End
			break
		}
	}
	span = ownProse(node, node, start)
	if section := describingSection(node); span.Start == span.End && section != nil {
		span = ownProse(node, section, source.LineEnd(node.Document.Text, section.Span.Start))
	}
	return span, false
}

func markedSpan(node *graph.Node, file *markdown.File) (graph.Span, bool) {
	text := node.Document.Text
	for _, block := range file.Blocks {
		pair := slices.IndexFunc(markers, func(pair [2]string) bool {
			return block.Kind == markdown.HTML && strings.TrimSpace(node.Document.Slice(block.Text)) == pair[0]
		})
		if pair < 0 || !node.Span.Contains(block.Span) || inOtherItem(node, block.Span) {
			continue
		}
		for at := block.Span.End; at < node.Span.End; at = source.LineEnd(text, at) {
			if strings.TrimSpace(text[at:source.LineEnd(text, at)]) == markers[pair][1] {
				return graph.Span{Start: block.Span.End, End: at}, true
			}
		}
	}
	return graph.Span{}, false
}

func inOtherItem(node *graph.Node, span graph.Span) bool {
	for inner := range node.All() {
		if inner != node && inner.Kind.IsWork() && inner.Span.Contains(span) {
			return true
		}
	}
	return false
}

func describingSection(node *graph.Node) *graph.Node {
	for _, child := range node.Children {
		_, stated := node.Field("status")
		switch {
		case child.Kind != graph.KindSection || child.Local != "" || formOf(child) != headed:
			return nil
		case stated && vocab.Normalize(child.Title) == "status":
		case child.Role == graph.RoleSummary || child.Role == "":
			return child
		default:
			return nil
		}
	}
	return nil
}

// ownProse returns the first run of lines, from start to the holder's first child, that states none of
// the item's fields. Where there is none, it returns the place for one.
func ownProse(item, holder *graph.Node, start int) graph.Span {
	text, end := item.Document.Text, holder.Span.End
	if len(holder.Children) > 0 {
		end = max(start, holder.Children[0].Span.Start)
		if last := contentEnd(text, graph.Span{Start: start, End: end}); last > start && holder.Children[0].Kind == graph.KindCriterion && formOf(holder.Children[0]) != headed {
			end = source.LineStart(text, last-1) // the line that announces them
		}
	}
	fields := fieldsOf(item)
	run := graph.Span{Start: start, End: start}
	for at := start; at < end; {
		// The lines around a field are its header, unless they are bullets under an entry.
		part := graph.Span{Start: at, End: source.LineEnd(text, at)}
		for formOf(item) != listed && part.End < end && !isBlank(text, part.Start) && !isBlank(text, part.End) {
			part.End = source.LineEnd(text, part.End)
		}
		switch at = part.End; {
		case isBlank(text, part.Start):
		case !slices.ContainsFunc(fields, func(field graph.Field) bool { return part.Contains(field.Span) }):
			if run.Start == run.End {
				run.Start = part.Start
			}
			run.End = part.End
		case run.Start < run.End:
			return run
		case formOf(item) != listed:
			run = graph.Span{Start: part.End, End: part.End}
		}
	}
	return run
}

func isBlank(text string, line int) bool {
	return strings.Trim(text[line:source.LineEnd(text, line)], " \t\n") == ""
}

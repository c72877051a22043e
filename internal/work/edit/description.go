package edit

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// ownMarkers enclose a description whose end would be unclear, as when it has headings.
var ownMarkers = layout.Markers{Open: "<!-- description -->", Close: "<!-- /description -->"}

// markersOf returns the pair of description markers that a line is one of. Any layout's count in
// any file, since files get copied between tools.
func markersOf(line string) (pair layout.Markers, ok bool) {
	line = strings.TrimSpace(line)
	for l := range layout.All() {
		if pair = cmp.Or(l.Description.Markers, ownMarkers); line == pair.Open || line == pair.Close {
			return pair, true
		}
	}
	return layout.Markers{}, false
}

// Description returns the text that says what an item is: the text between description markers,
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
	if formOf(node) == tableRow {
		return it.cannotHold("a description")
	}
	span, _ := description(node)
	runsOn := it.runsOnFromTitle(span)
	err := it.replaceDescription(text)
	if err == nil && runsOn {
		it.lost = append(it.lost, strings.TrimSpace(node.Document.Slice(span)))
	}
	return err
}

// runsOnFromTitle reports whether a description starts within a list entry's first paragraph, where it may be the rest of a
// wrapped title.
func (it *Item) runsOnFromTitle(described graph.Span) bool {
	return formOf(it.Node()) == listEntry && slices.ContainsFunc(it.structure().Blocks, func(block markdown.Block) bool {
		return block.Span.Start == it.Node().Span.Start && block.Text.Overlaps(described)
	})
}

func (it *Item) replaceDescription(text string) error {
	node := it.Node()
	span, marked := description(node)
	want := intent{what: "that description", drops: span}
	want.check = func(after parsed) bool { return Description(after.node) == text }
	if text == "" {
		if !marked && strings.HasSuffix(it.Text()[:span.Start], "\n\n") {
			span.Start--
		}
		// Without the prose, the first section would be read as the description; empty markers prevent that.
		return it.try(want, attempt{{span, ""}}, attempt{it.descriptionSplice(span, it.enclosed(""))})
	}
	level := levelOf(node)
	if container := innermostSection(node, span.Start); container != node {
		level = levelOf(container)
	}
	p := newProse(text, level, it.words)
	if marked {
		return it.writeProse(p, want, func(written string) Splice { return Splice{span, written} })
	}
	if own := layout.Of(node.Document).Description; own.Title != "" && node.Parent == nil {
		return it.writeProse(newProse(text, 2, it.words), want, func(written string) Splice {
			if section := lastSection(node, own.Title); section != nil && section.Span.Contains(span) {
				return it.descriptionSplice(span, between(own.Markers, written))
			}
			return it.descriptionSplice(span, markedSection(own, written))
		})
	}
	return it.writeProse(p, want,
		func(written string) Splice { return it.descriptionSplice(span, written) },
		func(written string) Splice { return it.descriptionSplice(span, it.enclosed(written)) })
}

func (it *Item) enclosed(written string) string {
	indent := indentOf(it.Node())
	return indent + ownMarkers.Open + "\n" + written + indent + ownMarkers.Close + "\n"
}

// descriptionSplice returns the splice that puts lines at the description's span, which may be empty.
func (it *Item) descriptionSplice(span graph.Span, lines string) Splice {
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
		if child.Span.Start < offset && offset < child.Span.End && formOf(child) == headedSection {
			return innermostSection(child, offset)
		}
	}
	return node
}

// description returns the whole lines of an item's description, or an empty span where it would go.
func description(node *graph.Node) (span graph.Span, marked bool) {
	if formOf(node) == tableRow {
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
		isOwnHeading := block.Kind == markdown.Heading && block.Anchor == node.Anchor && node.Span.Contains(block.Span)
		if isOwnHeading && formOf(node) != listEntry {
			start = block.Span.End
			break
		}
	}
	span = ownProse(node, node, start)
	section := describingSection(node)
	if title := layout.Of(node.Document).Description.Title; title != "" && node.Parent == nil {
		section = lastSection(node, title) // the only one that its tool shows as the description
	}
	if span.Start == span.End && section != nil {
		span = ownProse(node, section, source.LineEnd(node.Document.Text, section.Span.Start))
	}
	return span, false
}

func markedSpan(node *graph.Node, file *markdown.File) (graph.Span, bool) {
	text := node.Document.Text
	for _, block := range file.Blocks {
		if block.Kind != markdown.HTML {
			continue
		}
		line := strings.TrimSpace(node.Document.Slice(block.Text))
		pair, ok := markersOf(line)
		isOtherItem := func(n *graph.Node) bool { return n != node && n.Kind.IsWork() && n.Span.Contains(block.Span) }
		if !ok || line != pair.Open || !node.Span.Contains(block.Span) || facts.Any(node, isOtherItem) {
			continue
		}
		for at := block.Span.End; at < node.Span.End; at = source.LineEnd(text, at) {
			if strings.TrimSpace(text[at:source.LineEnd(text, at)]) == pair.Close {
				return graph.Span{Start: block.Span.End, End: at}, true
			}
		}
	}
	return graph.Span{}, false
}

// describingSection returns an item's first section, after any status section, if that describes the item; or nil.
func describingSection(node *graph.Node) *graph.Node {
	_, hasStatus := node.Field("status")
	for _, child := range node.Children {
		if isDefinition(child) || formOf(child) != headedSection {
			return nil
		}
		if hasStatus && vocab.Normalize(child.Title) == "status" {
			continue
		}
		if child.Role == graph.RoleSummary || child.Role == "" {
			return child
		}
		return nil
	}
	return nil
}

// ownProse returns the first run of paragraphs, between start and the container's first child, that is not part of the item's
// header. Without one, it returns an empty span where it would go.
func ownProse(item, container *graph.Node, start int) graph.Span {
	text, fields := item.Document.Text, fieldsOf(item)
	end := proseEnd(container, start)
	run := graph.Span{Start: start, End: start}
	for part := range paragraphs(item, graph.Span{Start: start, End: end}) {
		begun := run.Start < run.End
		if !begun && container == item && labelledList.MatchString(text[part.Start:end]) {
			return run // a labelled list is part of the header, and has no clear end
		}
		statesField := slices.ContainsFunc(fields, func(field graph.Field) bool { return part.Contains(field.Span) })
		isRule := rule.MatchString(text[part.Start:part.End])
		isLast := contentEnd(text, graph.Span{Start: part.End, End: end}) == part.End
		switch {
		case begun && (statesField || isRule && isLast):
			return run
		case begun:
			run.End = part.End
		case !statesField && !isRule:
			run = part
		case statesField && formOf(item) != listEntry:
			run = graph.Span{Start: part.End, End: part.End}
		}
	}
	return run
}

var (
	// labelledList matches a line such as "**Requirements:**" with a list under it.
	labelledList = regexp.MustCompile(`^\*\*[^*\n]+(?::\*\*|\*\*:)[ \t]*\n\s*(?:[-*+]|\d+[.)]) `)
	// rule matches a line such as "---", which many files set between their sections.
	rule = regexp.MustCompile(`^(?:-{3,}|\*{3,}|_{3,})\s*$`)
)

// proseEnd returns where a node's own text, from start on, ends and its first child begins.
func proseEnd(container *graph.Node, start int) int {
	if len(container.Children) == 0 {
		return container.Span.End
	}
	text, first := container.Document.Text, container.Children[0]
	end := max(start, first.Span.Start)
	last := contentEnd(text, graph.Span{Start: start, End: end})
	if last > start && first.Kind == graph.KindCriterion && formOf(first) != headedSection {
		return source.LineStart(text, last-1) // the line that announces the criteria
	}
	return end
}

// paragraphs yields the runs of lines that are not blank. Under a list entry, where fields are bullets
// among the others, each line stands alone.
func paragraphs(item *graph.Node, within graph.Span) iter.Seq[graph.Span] {
	text, byLine := item.Document.Text, formOf(item) == listEntry
	return func(yield func(graph.Span) bool) {
		for at := within.Start; at < within.End; {
			part := graph.Span{Start: at, End: source.LineEnd(text, at)}
			blank := isBlank(text, at)
			for !blank && !byLine && part.End < within.End && !isBlank(text, part.End) {
				part.End = source.LineEnd(text, part.End)
			}
			if !blank && !yield(part) {
				return
			}
			at = part.End
		}
	}
}

package edit

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// The sections that docugraph adds to an item.
const (
	HistorySection  = "History"
	commentsSection = "Completion Notes"
)

// Sections returns the sections directly under an item that have the given title.
func Sections(node *graph.Node, title string) []*graph.Node {
	return lists.Filter(node.Children, func(child *graph.Node) bool {
		return child.Kind == graph.KindSection && child.Title == title
	})
}

func lastSection(node *graph.Node, title string) *graph.Node {
	if found := Sections(node, title); len(found) > 0 {
		return found[len(found)-1]
	}
	return nil
}

// SectionText returns what AddSection wrote, or "".
func SectionText(node *graph.Node, title string) string {
	section := lastSection(node, title)
	if section == nil {
		return ""
	}
	text := node.Document.Text
	return unguarded(strings.Trim(text[source.LineEnd(text, section.Span.Start):section.Span.End], "\n"), "")
}

// AddSection ends a file with a section that holds a user's text, less the blank lines around it.
// Without text it adds none.
func (it *Item) AddSection(title, text string) error {
	if text = strings.Trim(text, "\n"); text == "" {
		return nil
	}
	const level = 2
	want := intent{what: "that text", check: func(after parsed) bool { return SectionText(after.node, title) == text }}
	return it.writeProse(newProse(text, level, it.words), want, func(written string) Splice {
		return addBlock(it.Text(), len(it.Text()), subheading(it.Node(), title)+"\n"+written)
	})
}

// Append adds a list entry to a section of records, which it creates at the end if need be.
func (it *Item) Append(title, entry string) error {
	text, node := it.Text(), it.Node()
	want := intent{what: "a section " + title, check: func(after parsed) bool {
		section := lastSection(after.node, title)
		return section != nil && strings.Contains(section.Text()+"\n", entry)
	}}
	section := lastSection(node, title)
	if section == nil {
		return it.try(want, attempt{addBlock(text, contentEnd(text, node.Span), subheading(node, title)+"\n"+entry)})
	}
	end := contentEnd(text, section.Span)
	if last := text[source.LineStart(text, end-1):end]; strings.HasPrefix(last, "- ") || strings.HasPrefix(last, "  ") {
		return it.try(want, attempt{addLines(text, end, entry)})
	}
	return it.try(want, attempt{addBlock(text, end, entry)})
}

// AddComment adds a list entry to the section in which the item's readers look for notes on finished work.
func (it *Item) AddComment(entry string) error {
	text, node := it.Text(), it.Node()
	own := layout.Of(node.Document).Comments
	if own.Title == "" {
		return it.Append(commentsSection, entry)
	}
	want := intent{what: "a section " + own.Title, check: func(parsed) bool { return true }}
	for _, block := range it.structure().Blocks {
		if block.Kind == markdown.HTML && node.Document.Slice(block.Text) == own.Close {
			return it.try(want, attempt{insert(block.Span.Start, "\n"+entry)})
		}
	}
	if lastSection(node, own.Title) != nil {
		return it.Append(own.Title, entry)
	}
	return it.try(want, attempt{addBlock(text, contentEnd(text, node.Span), markedSection(own, entry))})
}

func between(pair layout.Markers, lines string) string {
	return pair.Open + "\n" + lines + pair.Close + "\n"
}

func markedSection(section layout.Section, lines string) string {
	return "## " + section.Title + "\n\n" + between(section.Markers, lines)
}

// Quote writes a user's text as the lines under a list entry: a quotation where that is safe, and
// otherwise a block of code.
func Quote(text string) string {
	if text == "" {
		return ""
	}
	if name.IsLetter(text[0]) && !strings.ContainsAny(text, "\n[<") && !strings.HasSuffix(text, " ") {
		return "  > " + text + "\n"
	}
	fence := display.Fence(text, 3)
	var quoted strings.Builder
	for _, line := range strings.Split(fence+"\n"+text+"\n"+fence, "\n") {
		if line != "" {
			quoted.WriteString("  ")
		}
		quoted.WriteString(line + "\n")
	}
	return quoted.String()
}

// Unquote is the inverse of Quote. It reads from the start of lines, and ignores what follows.
func Unquote(lines string) string {
	first, rest, _ := strings.Cut(lines, "\n")
	if text, ok := strings.CutPrefix(first, "  > "); ok {
		return text
	}
	if !strings.HasPrefix(first, "  ```") {
		return ""
	}
	var text strings.Builder
	for line := range strings.Lines(rest) {
		// A merge may have dropped the closing fence, as a line that both sides added.
		if strings.TrimSuffix(line, "\n") == first || line != "\n" && !strings.HasPrefix(line, "  ") {
			break
		}
		text.WriteString(strings.TrimPrefix(line, "  "))
	}
	return strings.TrimSuffix(text.String(), "\n")
}

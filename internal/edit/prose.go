package edit

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// guard leads a line of a user's text that would otherwise be read as structure. It makes the line a
// block of HTML, which shows as the plain text and defines nothing. A backslash would serve for a
// heading, but not for "Status: done".
const guard = "<!-- -->"

// The sections that docugraph adds to an item.
const (
	HistorySection  = "History"
	CommentsSection = "Completion Notes"
)

// prose is a user's text, and which of its lines are guarded.
type prose struct {
	lines   []string
	guarded []bool
}

// newProse guards what can be seen to be harmful without knowing where the text will stand:
// headings of the given level or above, and anything that would swallow the lines after it.
func newProse(text string, level int, words *vocab.Vocabulary) *prose {
	p := &prose{lines: strings.Split(text, "\n")}
	p.guarded = make([]bool, len(p.lines))
	for i, line := range p.lines {
		p.guarded[i] = strings.HasPrefix(line, guard) || isMarker(line)
	}
	for round := 0; p.guardBlocks(level, words); round++ {
		if round == mostRounds {
			p.guardAll()
			break
		}
	}
	return p
}

// mostRounds bounds the search for the fewest guards; after it every line gets one.
const mostRounds = 8

func (p *prose) guardBlocks(level int, words *vocab.Vocabulary) (changed bool) {
	const before, after = "# \n\n", "\n# end\n"
	text := before + p.written("") + after
	lineOf := func(offset int) int { return strings.Count(text[len(before):max(offset, len(before))], "\n") }
	blocks := markdown.Parse(&graph.Document{Text: text}).Blocks
	for i, block := range blocks {
		switch label := vocab.Normalize(block.Title); {
		case i == 0:
		case i == len(blocks)-1:
			changed = block.Kind != markdown.Heading && p.guard(lineOf(block.Span.Start)) || changed
		case block.Kind != markdown.Heading:
		case !strings.Contains(text[block.Span.Start:block.Text.Start], "#"):
			changed = p.guard(lineOf(block.Span.End-1)) || changed // a rule under a paragraph
		case block.Level <= level || words.Sense(label) == vocab.Criteria || block.Title == HistorySection || block.Title == CommentsSection:
			changed = p.guard(lineOf(block.Span.Start)) || changed
		}
	}
	return changed
}

func (p *prose) guard(line int) bool {
	if line >= len(p.lines) || p.guarded[line] || strings.Trim(p.lines[line], " \t") == "" {
		return false
	}
	p.guarded[line] = true
	return true
}

func (p *prose) guardAll() {
	for i := range p.lines {
		p.guard(i)
	}
}

// written returns the text as whole lines.
func (p *prose) written(indent string) string {
	var text strings.Builder
	for i, line := range p.lines {
		if line != "" {
			text.WriteString(indent)
		}
		if p.guarded[i] {
			text.WriteString(guard)
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

// unguarded is the inverse of written.
func unguarded(written, indent string) string {
	var text strings.Builder
	for line := range strings.Lines(written) {
		text.WriteString(strings.TrimPrefix(strings.TrimPrefix(line, indent), guard))
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// write puts prose where place says, and guards each line that turns out to define something there.
func (it *Item) write(p prose, meant intent, place func(written string) Splice) bool {
	p.guarded = slices.Clone(p.guarded)
	indent := indentOf(it.Node())
	for round := 0; ; round++ {
		written := p.written(indent)
		splice := place(written)
		after := it.preview(attempt{splice})
		if it.keep(meant, attempt{splice}, after) {
			return true
		}
		if round > mostRounds || after.node == nil {
			return false
		}
		// No user's line equals the lead that place adds, so the last match is the prose itself.
		start := splice.Start + strings.LastIndex(splice.Text, strings.TrimSuffix(written, "\n"))
		changed := false
		for _, offset := range definitions(after) {
			if offset >= start && offset < start+len(written) {
				changed = p.guard(strings.Count(written[:offset-start], "\n")) || changed
			}
		}
		if !changed || round == mostRounds {
			return false
		}
	}
}

// definitions returns the offset of each item, field and fault in a file.
func definitions(file parsed) []int {
	var offsets []int
	for _, node := range file.node.Document.Nodes[1:] {
		if node.Kind != graph.KindSection || node.Local != "" {
			offsets = append(offsets, node.Span.Start)
		}
	}
	for _, node := range file.node.Document.Nodes {
		for _, field := range fieldsOf(node) {
			offsets = append(offsets, field.Span.Start)
		}
	}
	for _, fault := range file.faults {
		offsets = append(offsets, fault.Span.Start)
	}
	return offsets
}

// writeAny tries each place with the fewest guards, and then with a guard on every line.
func (it *Item) writeAny(p *prose, meant intent, places ...func(written string) Splice) error {
	for range 2 {
		for _, place := range places {
			if it.write(*p, meant, place) {
				return nil
			}
		}
		p.guardAll()
	}
	return it.cannotHold(meant.what)
}

// Sections returns the sections directly under an item that have the given title.
func Sections(node *graph.Node, title string) []*graph.Node {
	var found []*graph.Node
	for _, child := range node.Children {
		if child.Kind == graph.KindSection && child.Title == title {
			found = append(found, child)
		}
	}
	return found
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
func (it *Item) AddSection(title, text string) error {
	text = strings.Trim(text, "\n")
	meant := intent{what: "that text", holds: func(after *graph.Node) bool { return SectionText(after, title) == text }}
	return it.writeAny(newProse(text, 2, it.words), meant, func(written string) Splice {
		return addBlock(it.Text(), len(it.Text()), "## "+title+"\n\n"+written)
	})
}

// Append adds a list entry to a section of records, which it creates at the end if need be.
func (it *Item) Append(title, entry string) error {
	text, node := it.Text(), it.Node()
	meant := intent{what: "a section " + title, holds: func(after *graph.Node) bool {
		section := lastSection(after, title)
		return section != nil && strings.Contains(section.Text()+"\n", entry)
	}}
	section := lastSection(node, title)
	if section == nil {
		heading := strings.Repeat("#", levelOf(node)+1) + " " + title
		return it.try(meant, attempt{addBlock(text, contentEnd(text, node.Span), heading+"\n\n"+entry)})
	}
	end := contentEnd(text, section.Span)
	if last := text[source.LineStart(text, end-1):end]; strings.HasPrefix(last, "- ") || strings.HasPrefix(last, "  ") {
		return it.try(meant, attempt{addLines(text, end, entry)})
	}
	return it.try(meant, attempt{addBlock(text, end, entry)})
}

// Quote writes a user's text as the lines under a list entry: a quotation where that is safe, and
// otherwise a block of code.
func Quote(text string) string {
	if text == "" {
		return ""
	}
	if first := text[0] | 0x20; first >= 'a' && first <= 'z' && !strings.ContainsAny(text, "\n[<") && !strings.HasSuffix(text, " ") {
		return "  > " + text + "\n"
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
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

package edit

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file writes a user's text so that it reads back the same and defines nothing.

// guard leads a line of a user's text that would otherwise be read as structure. It makes the line a
// block of HTML, which shows as the plain text and defines nothing. A backslash would serve for a
// heading, but not for "Status: done".
const guard = "<!-- -->"

// maxRounds bounds the search for the fewest guards; after it every line gets one.
const maxRounds = 8

// prose is a user's text, and which of its lines are guarded.
type prose struct {
	lines   []string
	guarded []bool
}

// newProse guards the lines that are harmful wherever the text goes: headings of the given level or above, and anything that
// would swallow the lines after it.
func newProse(text string, level int, words *vocab.Vocabulary) *prose {
	p := &prose{lines: strings.Split(text, "\n")}
	p.guarded = make([]bool, len(p.lines))
	for i, line := range p.lines {
		_, isMarker := markersOf(line)
		p.guarded[i] = isMarker || strings.HasPrefix(line, guard)
	}
	for round := 0; p.guardBlocks(level, words); round++ {
		if round == maxRounds {
			p.guardAll()
			break
		}
	}
	return p
}

// guardBlocks guards the lines that are harmful in the current text. Each guard may change how the
// lines after it are read, so it is run until nothing changes.
func (p *prose) guardBlocks(level int, words *vocab.Vocabulary) (changed bool) {
	const before, after = "# \n\n", "\n# end\n"
	text := before + p.written("") + after
	guardAt := func(offset int) {
		changed = p.guard(strings.Count(text[len(before):max(offset, len(before))], "\n")) || changed
	}
	blocks := markdown.Parse(&graph.Document{Text: text}).Blocks
	if len(blocks) < 2 {
		return false // the text is past a limit of the reader's
	}
	for _, block := range blocks[1 : len(blocks)-1] {
		if block.Kind != markdown.Heading {
			continue
		}
		if !strings.Contains(text[block.Span.Start:block.Text.Start], "#") {
			guardAt(block.Span.End - 1) // a rule under a paragraph
		} else if block.Level <= level || isReservedTitle(block.Title, words) {
			guardAt(block.Span.Start)
		}
	}
	// If the sentinel heading is not the last block, an unclosed block has swallowed it.
	if last := blocks[len(blocks)-1]; last.Kind != markdown.Heading {
		guardAt(last.Span.Start)
	}
	return changed
}

func isReservedTitle(title string, words *vocab.Vocabulary) bool {
	return title == HistorySection || title == commentsSection || words.Sense(vocab.Normalize(title)) == vocab.Criteria
}

func (p *prose) guard(line int) (changed bool) {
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

// A placer returns the splice that puts written prose at one place in a file.
type placer func(written string) Splice

// writeProse tries each place with the fewest guards, and then with a guard on every line.
func (it *Item) writeProse(p *prose, want intent, places ...placer) error {
	fits := func(place placer) bool { return it.writeAt(*p, want, place) }
	if slices.ContainsFunc(places, fits) {
		return nil
	}
	p.guardAll()
	if slices.ContainsFunc(places, fits) {
		return nil
	}
	return it.cannotHold(want.what)
}

// writeAt puts prose at one place, and guards each line that turns out to define something there.
func (it *Item) writeAt(p prose, want intent, place placer) bool {
	p.guarded = slices.Clone(p.guarded)
	indent := indentOf(it.Node())
	for range maxRounds + 1 {
		written := p.written(indent)
		splice := place(written)
		after := it.preview(attempt{splice})
		if it.applyIfIntended(want, attempt{splice}, after) {
			return true
		}
		if after.node == nil {
			return false
		}
		// The splice may start with markers or a heading, so the last match is the prose itself.
		start := splice.Start + strings.LastIndex(splice.Text, strings.TrimSuffix(written, "\n"))
		changed := false
		for _, offset := range definitionOffsets(after) {
			if offset >= start && offset < start+len(written) {
				changed = p.guard(strings.Count(written[:offset-start], "\n")) || changed
			}
		}
		if !changed {
			return false
		}
	}
	return false
}

// definitionOffsets returns the offset of each item, field and diagnostic in a file.
func definitionOffsets(file parsed) []int {
	var offsets []int
	for _, node := range file.node.Document.Nodes {
		if node.Parent != nil && isDefinition(node) {
			offsets = append(offsets, node.Span.Start)
		}
		for _, field := range fieldsOf(node) {
			offsets = append(offsets, field.Span.Start)
		}
	}
	for _, diagnostic := range file.diagnostics {
		offsets = append(offsets, diagnostic.Span.Start)
	}
	return offsets
}

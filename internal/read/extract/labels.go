package extract

import (
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// maxLabelLen is the most bytes that a label has before its colon.
const maxLabelLen = 56

// A bodyField is a "Label: value" pair in the body of a file.
type bodyField struct {
	label string // normalized
	sense vocab.Sense
	value graph.Span
}

// mayHoldLabel is a cheap filter that saves calling labelAt on most lines.
func mayHoldLabel(line string) bool {
	return strings.IndexByte(line, ':') >= 0 || strings.IndexByte(line, '*') >= 0 || strings.IndexByte(line, "："[0]) >= 0
}

// labelAt reads "**Label:** value", "**Label**: value", "_Label: value_" or "Label: value" from
// the start of a line.
func (r *Reader) labelAt(line graph.Span) (bodyField, bool) {
	text := r.slice(line)
	written, rest, ok := cutLabel(text)
	if !ok {
		return bodyField{}, false
	}
	label := vocab.Normalize(written)
	value := afterMarks(rest)
	span := graph.Span{Start: line.End - len(value)}
	span.End = span.Start + len(strings.TrimRight(value, "*_ \t\\"))
	sense := r.words.Sense(label)
	if before, _, _ := strings.Cut(written, "("); name.HasDigit(before) {
		sense = vocab.None // "Story 2.1:" names a story; it is not the label "story"
	}
	if sense == vocab.None && !name.HasDigit(written) && vocab.NamesSpecification(label) && startsWithCitation(value) {
		sense = vocab.Family
	}
	if sense == vocab.None && r.isNumberedCitation(text, value) {
		label, sense = "requirements", vocab.Implements
	}
	return bodyField{label: label, sense: sense, value: span}, label != ""
}

// startsWithCitation reports whether a value starts with a link, a path or an ID, rather than with prose.
func startsWithCitation(value string) bool {
	value = strings.TrimLeft(value, "`")
	return strings.HasPrefix(value, "[") || idLength(value) > 0 || startsPath(value)
}

// cutLabel cuts a line at the colon of its label. A bold label needs none when it stands alone.
func cutLabel(line string) (label, rest string, ok bool) {
	head := line[:min(len(line), maxLabelLen)]
	end, width := strings.IndexByte(head, ':'), len(":")
	if wide := strings.Index(head, "："); wide >= 0 && (end < 0 || wide < end) {
		end, width = wide, len("：")
	}
	if end < 0 && head == line && isBold(line) {
		end, width = len(line), 0
	}
	if end <= 0 || strings.ContainsAny(line[:end], "[`.,") || strings.HasPrefix(line[end:], "://") {
		return "", "", false
	}
	return line[:end], line[end+width:], true
}

func isBold(text string) bool {
	return len(text) > len("****") && strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**")
}

// afterMarks skips the emphasis that closes a label or opens its value, but not the underscore of _drafts/a.md.
func afterMarks(text string) string {
	if text = strings.TrimLeft(strings.TrimLeft(text, "*_"), "* \t\u00a0\u3000"); strings.HasPrefix(text, "_") && !startsPath(text) {
		return strings.TrimLeft(text, "*_")
	}
	return text
}

// contentLines yields each line of a span without its indentation and quote marks.
func (r *Reader) contentLines(span graph.Span, yield func(graph.Span)) {
	for start := span.Start; start < span.End; {
		end := min(source.LineEnd(r.text, start), span.End)
		line := r.text[start:end]
		content := strings.TrimLeft(line, " \t>")
		first := start + len(line) - len(content)
		yield(graph.Span{Start: first, End: first + len(strings.TrimRight(content, " \t\n"))})
		start = end
	}
}

// blockFields returns the fields of a paragraph or item, or of a row in a table of two columns.
func (r *Reader) blockFields(index int) []bodyField {
	var fields []bodyField
	block := &r.markdown.Blocks[index]
	switch block.Kind {
	case markdown.Paragraph, markdown.Item:
		r.contentLines(block.Text, func(line graph.Span) { fields = r.appendLineFields(fields, line) })
	case markdown.Row:
		if field, ok := r.rowField(block); ok {
			fields = append(fields, field)
		}
	default: // headings, code and HTML have no fields
	}
	return fields
}

// appendLineFields reads a line, which may hold several fields: "**Status:** Done | **Owner:** Kim".
func (r *Reader) appendLineFields(fields []bodyField, line graph.Span) []bodyField {
	for line.Start < line.End && mayHoldLabel(r.Document.Slice(line)) {
		part, next := line, line.End
		for _, separator := range []string{" | ", " · ", " • ", "<br>"} {
			if at := strings.Index(r.Document.Slice(part), separator); at >= 0 {
				part.End = part.Start + at
				next = part.End + len(separator)
			}
		}
		field, ok := r.labelAt(part)
		if !ok {
			break
		}
		fields = append(fields, field)
		line.Start = next
	}
	return fields
}

// rowField reads a row of two cells as a label and its value.
func (r *Reader) rowField(row *markdown.Block) (bodyField, bool) {
	if len(row.Cells) != 2 || row.Cells[0].End-row.Cells[0].Start > maxLabelLen || r.isColumnsHeader(row.Header) {
		return bodyField{}, false
	}
	written := r.Document.Slice(row.Cells[0])
	isHeader := &r.markdown.Blocks[row.Header] == row
	if strings.ContainsAny(written, "0123456789`") || isHeader && !r.isValue(r.Document.Slice(row.Cells[1])) {
		return bodyField{}, false
	}
	label := vocab.Normalize(written)
	sense := r.words.ExactSense(label)
	return bodyField{label: label, sense: sense, value: row.Cells[1]}, sense != vocab.None
}

// isValue reports whether a header's second cell is a value, as in "Status | Done", or a column's title, as in "Status |
// Meaning".
func (r *Reader) isValue(cell string) bool {
	if r.words.ExactSense(vocab.Normalize(cell)) != vocab.None {
		return false
	}
	return strings.ContainsAny(cell, "0123456789[") || r.words.Status(cell).Known()
}

// listLabel returns the label that ends a block and introduces the list below or inside it.
func (r *Reader) listLabel(index int) (bodyField, bool) {
	block := &r.markdown.Blocks[index]
	if end, _ := utf8.DecodeLastRuneInString(r.Document.Slice(block.Text)); !strings.ContainsRune(":：*_", end) {
		return bodyField{}, false
	}
	var last graph.Span
	r.contentLines(block.Text, func(line graph.Span) { last = line })
	field, ok := r.labelAt(last)
	if !ok || field.value.Start < field.value.End {
		return bodyField{}, false
	}
	return field, true
}

// nestFlatLists puts the bullets after one that is only a label inside it, as if they were indented. The next label, or a
// checkbox, ends them.
func (r *Reader) nestFlatLists() {
	blocks := r.markdown.Blocks
	head := -1
	for i := range blocks {
		block := &blocks[i]
		if head >= 0 && block.Within > head {
			continue // a part of one of its entries
		}
		isBullet := block.Kind == markdown.Item && !hasCheckbox(block)
		if head >= 0 && isBullet && block.Within == blocks[head].Within && !r.startsWithLabel(block) {
			block.Within = head
			continue
		}
		head = -1
		if isBullet {
			if label, ok := r.listLabel(i); ok && label.sense.Governs() {
				head = i
			}
		}
	}
}

// startsWithLabel reports whether a known or bold label leads a block. An ID before a colon is none.
func (r *Reader) startsWithLabel(block *markdown.Block) bool {
	text := r.Document.Slice(block.Text)
	field, ok := r.labelAt(block.Text)
	_, isID := r.leadingID(text)
	return ok && !isID && (field.sense != vocab.None || text[0] == '*')
}

// columns returns the context that each header of a table sets for the cells below it.
func (r *Reader) columns(header int) []labelContext {
	if r.table.columns == nil || r.table.header != header {
		r.table.header = header
		r.table.columns = []labelContext{}
		for _, cell := range r.markdown.Blocks[header].Cells {
			label := vocab.Normalize(r.Document.Slice(cell))
			r.table.columns = append(r.table.columns, labelContext{sense: r.words.Sense(label), label: label})
		}
	}
	return r.table.columns
}

// isNumberedCitation reports whether a line is like "_Wymagania: 1.2_" under a task, and so cites requirements.
func (r *Reader) isNumberedCitation(line, value string) bool {
	return r.CitesByNumber && strings.HasPrefix(line, "_") && strings.Contains(value[:numberLength(value)], ".")
}

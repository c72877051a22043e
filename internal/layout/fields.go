package layout

import (
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// longestLabel is the most bytes that a label has before its colon.
const longestLabel = 56

// A labelled value is a field in the body of a file.
type labelled struct {
	label string // normalized
	sense vocab.Sense
	value graph.Span
}

// mayHoldLabel is the cheap test that spares most lines labelAt.
func mayHoldLabel(line string) bool {
	return strings.IndexByte(line, ':') >= 0 || strings.IndexByte(line, '*') >= 0 || strings.IndexByte(line, "："[0]) >= 0
}

// labelAt reads "**Label:** value", "**Label**: value", "_Label: value_" or "Label: value" from
// the start of a line. A bold label needs no colon when it stands alone.
func (r *reader) labelAt(line graph.Span) (labelled, bool) {
	text := r.Document.Slice(line)
	head := text[:min(len(text), longestLabel)]
	end, width := strings.IndexByte(head, ':'), 1
	if wide := strings.Index(head, "："); wide >= 0 && (end < 0 || wide < end) {
		end, width = wide, len("：")
	}
	if end < 0 && len(text) > 4 && len(text) <= longestLabel && strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") {
		end, width = len(text), 0
	}
	if end <= 0 || strings.ContainsAny(text[:end], "[`.,") || strings.HasPrefix(text[end:], "://") {
		return labelled{}, false
	}
	label := vocab.Normalize(text[:end])
	value := afterMarks(text[end+width:])
	span := graph.Span{Start: line.End - len(value)}
	span.End = span.Start + len(strings.TrimRight(value, "*_ \t\\"))
	sense := r.words.Sense(label)
	if before, _, _ := strings.Cut(text[:end], "("); name.HasDigit(before) {
		sense = vocab.None // "Story 2.1:" names a story; it is not the label "story"
	}
	if sense == vocab.None && r.isNumberedCitation(text, value) {
		label, sense = "requirements", vocab.Implements
	}
	return labelled{label: label, sense: sense, value: span}, label != ""
}

// afterMarks skips the emphasis that closes a label or opens its value, but not the underscore of _drafts/a.md.
func afterMarks(text string) string {
	if text = strings.TrimLeft(strings.TrimLeft(text, "*_"), "* \t"); strings.HasPrefix(text, "_") && !startsPath(text) {
		return strings.TrimLeft(text, "*_")
	}
	return text
}

// contentLines yields each line of a span without its indentation and quote marks.
func (r *reader) contentLines(span graph.Span, yield func(graph.Span)) {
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
func (r *reader) blockFields(index int) []labelled {
	var fields []labelled
	switch block := &r.markdown.Blocks[index]; block.Kind {
	case markdown.Row:
		if field, ok := r.rowField(block); ok {
			fields = append(fields, field)
		}
	case markdown.Paragraph, markdown.Item:
		r.contentLines(block.Text, func(line graph.Span) {
			// One line may hold several: "**Status:** Done | **Owner:** Kim".
			for line.Start < line.End && mayHoldLabel(r.Document.Slice(line)) {
				part := line
				for _, separator := range []string{" | ", " · ", " • ", "<br>"} {
					if at := strings.Index(r.Document.Slice(part), separator); at >= 0 {
						part.End, line.Start = part.Start+at, part.Start+at+len(separator)
					}
				}
				if part.End == line.End {
					line.Start = line.End
				}
				field, ok := r.labelAt(part)
				if !ok {
					return
				}
				fields = append(fields, field)
			}
		})
	default:
	}
	return fields
}

func (r *reader) rowField(row *markdown.Block) (labelled, bool) {
	if len(row.Cells) != 2 || row.Cells[0].End-row.Cells[0].Start > longestLabel || r.headsColumns(row.Header) {
		return labelled{}, false
	}
	written := r.Document.Slice(row.Cells[0])
	label := vocab.Normalize(written)
	sense := r.words.ExactSense(label)
	isHeader := &r.markdown.Blocks[row.Header] == row
	if isHeader && r.words.ExactSense(vocab.Normalize(r.Document.Slice(row.Cells[1]))) != vocab.None || strings.ContainsAny(written, "0123456789`") {
		return labelled{}, false
	}
	// In a header, "Status | Meaning" heads two columns; "Status | Done" is a field.
	if value := r.Document.Slice(row.Cells[1]); isHeader && !strings.ContainsAny(value, "0123456789[") && !r.words.Status(value).Known() {
		return labelled{}, false
	}
	return labelled{label: label, sense: sense, value: row.Cells[1]}, sense != vocab.None
}

// announcement returns the label that ends a block and speaks for the list below or inside it.
func (r *reader) announcement(index int) (labelled, bool) {
	block := &r.markdown.Blocks[index]
	if end, _ := utf8.DecodeLastRuneInString(r.Document.Slice(block.Text)); !strings.ContainsRune(":：*_", end) {
		return labelled{}, false
	}
	var last graph.Span
	r.contentLines(block.Text, func(line graph.Span) { last = line })
	field, ok := r.labelAt(last)
	if !ok || field.value.Start < field.value.End {
		return labelled{}, false
	}
	return field, true
}

// columns returns what each header of a table says of the cells below it.
func (r *reader) columns(header int) []stance {
	if r.table.columns == nil || r.table.header != header {
		r.table.header, r.table.columns = header, []stance{}
		for _, cell := range r.markdown.Blocks[header].Cells {
			label := vocab.Normalize(r.Document.Slice(cell))
			r.table.columns = append(r.table.columns, stance{sense: r.words.Sense(label), label: label})
		}
	}
	return r.table.columns
}

// readFields gives each item the fields of its front matter, its header lines or its table row.
func (r *reader) readFields() {
	for _, entry := range r.markdown.FrontMatter.Entries {
		label := vocab.Normalize(entry.Key)
		for _, value := range entry.Values {
			if entry.Outer == "" {
				r.setField(r.root, label, r.words.ExactSense(label), value.Text, value.Span)
			}
		}
	}
	for i := range r.markdown.Blocks {
		block, holder := &r.markdown.Blocks[i], r.holders[i]
		item := r.describedBy(holder)
		switch {
		case item == nil:
		case block.Kind == markdown.Row && holder.Span == block.Span:
			for column, meaning := range r.columns(block.Header) {
				if column > 0 && column < len(block.Cells) && meaning.label != "" {
					r.setBodyField(item, block, labelled{meaning.label, meaning.sense, block.Cells[column]})
				}
			}
		case r.heading[holder].sense == vocab.Status && block.Kind != markdown.Heading && len(r.blockFields(i)) == 0:
			first := graph.Span{Start: block.Text.Start, End: min(block.Text.End, source.LineEnd(r.text, block.Text.Start))}
			if _, stated := item.Field("status"); !stated && (block.Kind == markdown.Paragraph || block.Kind == markdown.Item && block.Box == 0) {
				r.setBodyField(item, block, labelled{"status", vocab.Status, first})
			}
		case block.Within < 0 || holder.Span.Start >= r.markdown.Blocks[block.Within].Span.Start:
			for _, field := range r.blockFields(i) {
				if field.sense != vocab.None {
					r.setBodyField(item, block, field)
				}
			}
		}
	}
	r.promoteTracked()
}

// describedBy returns the item whose fields stand in a node's own text: the node itself if it has
// an ID, or the owner of its first section or of a section such as "Status".
func (r *reader) describedBy(holder *graph.Node) *graph.Node {
	switch parent := holder.Parent; {
	case parent == nil || holder.Kind.IsWork() || holder.Local != "" && holder.Kind != graph.KindCriterion:
		return holder
	case holder.Kind != graph.KindSection || parent.Parent != nil && parent.Local == "":
		return nil
	case r.heading[holder].sense == vocab.Status, parent.Children[0] == holder && parent.Local != "" && holder.Role != graph.RoleRecord:
		return parent
	}
	if label := vocab.Normalize(holder.Title); label == "metadata" || label == "details" || label == "meta" {
		return holder.Parent
	}
	return nil
}

func (r *reader) setBodyField(item *graph.Node, block *markdown.Block, field labelled) {
	written := r.Document.Slice(field.value)
	content := strings.Trim(written, "*_` \n")
	start := field.value.Start + strings.Index(written, content)
	if value := strings.TrimSpace(markdown.Plain(r.text, field.value, block.Inlines)); value != "" {
		r.setField(item, field.label, field.sense, value, graph.Span{Start: start, End: start + len(content)})
	}
}

// fieldNames are the names under which fields are kept whatever their language.
var fieldNames = map[vocab.Sense]string{
	vocab.Identity: "id", vocab.Title: "title", vocab.Type: "type", vocab.Status: "status", vocab.Priority: "priority",
	vocab.DependsOn: "depends_on", vocab.Parent: "parent",
}

func (r *reader) setField(item *graph.Node, label string, sense vocab.Sense, value string, at graph.Span) {
	fieldName := fieldNames[sense]
	if fieldName == "" {
		fieldName = strings.ReplaceAll(label, " ", "_")
	}
	if sense == vocab.Status && item.Status == "" {
		item.Status = r.words.Status(value)
	}
	if sense == vocab.Title && item.Parent != nil && item.Anchor == "" {
		item.Title = value
	}
	item.Fields = append(item.Fields, graph.Field{Name: fieldName, Value: value, Span: at})
}

// promoteTracked makes a task of each section with an unknown prefix that is tracked like one.
func (r *reader) promoteTracked() {
	for _, node := range r.Document.Nodes[1:] {
		if node.Kind != graph.KindSection || node.Local == "" || r.isInsideWork(node) || r.root.Local != "" && !r.root.Kind.IsWork() {
			continue
		}
		_, ordered := node.Field("depends_on")
		_, parented := node.Field("parent")
		hasCriteria := false
		for inner := range node.All() {
			hasCriteria = hasCriteria || inner.Kind == graph.KindCriterion
		}
		if ordered || parented || r.listsTasks || node.Status.Known() && (hasCriteria || r.root.Kind != graph.KindDecision && r.root.Kind != graph.KindSpec) {
			node.Kind, node.Global = graph.KindTask, !r.scopesIDs && strings.Contains(node.Local, "-")
		}
	}
}

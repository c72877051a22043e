package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// readFields gives each item the fields of its front matter, its header lines or its table row.
func (r *Reader) readFields() {
	for _, entry := range r.markdown.FrontMatter.Entries {
		if entry.Outer != "" {
			continue
		}
		label := vocab.Normalize(entry.Key)
		for _, value := range entry.Values {
			r.setField(r.Root, label, r.words.ExactSense(label), value.Text, value.Span)
		}
	}
	for i, holder := range r.holders {
		if item := r.describedBy(holder); item != nil {
			r.readBlockFields(item, i)
		}
	}
	r.promoteTracked()
}

func (r *Reader) readBlockFields(item *graph.Node, index int) {
	block, holder := &r.markdown.Blocks[index], r.holders[index]
	switch {
	case block.Kind == markdown.Row && holder.Span == block.Span:
		r.readRowFields(item, block)
	case r.heading[holder].sense == vocab.Status && len(r.blockFields(index)) == 0:
		r.readBareStatus(item, block)
	case block.Within < 0 || holder.Span.Start >= r.markdown.Blocks[block.Within].Span.Start:
		// Deeper in a list, a label speaks of the entry above it, unless that entry is the item.
		for _, field := range r.blockFields(index) {
			if field.sense != vocab.None {
				r.setBodyField(item, block, field)
			}
		}
	}
}

// readRowFields reads the cells of an item's own row, after the one with its ID.
func (r *Reader) readRowFields(item *graph.Node, row *markdown.Block) {
	for i, column := range r.columns(row.Header) {
		if i > 0 && i < len(row.Cells) && column.label != "" {
			r.setBodyField(item, row, labelled{column.label, column.sense, row.Cells[i]})
		}
	}
}

// readBareStatus reads the first line of text under a heading "Status".
func (r *Reader) readBareStatus(item *graph.Node, block *markdown.Block) {
	isText := block.Kind == markdown.Paragraph || block.Kind == markdown.Item && !isBoxed(block)
	if _, stated := item.Field("status"); isText && !stated {
		first := graph.Span{Start: block.Text.Start, End: min(block.Text.End, source.LineEnd(r.text, block.Text.Start))}
		r.setBodyField(item, block, labelled{"status", vocab.Status, first})
	}
}

// describedBy returns the item whose fields stand in a node's own text: the node itself if it has
// an ID, or the owner of its first section or of a section such as "Status".
func (r *Reader) describedBy(holder *graph.Node) *graph.Node {
	parent := holder.Parent
	if parent == nil || holder.Kind.IsWork() || holder.Local != "" && holder.Kind != graph.KindCriterion {
		return holder
	}
	parentIsItem := parent == r.Root || parent.Local != ""
	if holder.Kind != graph.KindSection || !parentIsItem {
		return nil
	}
	isFirst := parent.Children[0] == holder && parent.Local != "" && holder.Role != graph.RoleRecord
	if isFirst || r.heading[holder].sense == vocab.Status || slices.Contains(fieldHeadings, vocab.Normalize(holder.Title)) {
		return parent
	}
	return nil
}

var fieldHeadings = []string{"metadata", "meta", "details"}

func (r *Reader) setBodyField(item *graph.Node, block *markdown.Block, field labelled) {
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

func (r *Reader) setField(item *graph.Node, label string, sense vocab.Sense, value string, at graph.Span) {
	fieldName := fieldNames[sense]
	if fieldName == "" {
		fieldName = strings.ReplaceAll(label, " ", "_")
	}
	if sense == vocab.Status {
		takeStatus(item, r.words.Status(value))
	}
	if sense == vocab.Title && item.Parent != nil && item.Anchor == "" {
		item.Title = value
	}
	item.Fields = append(item.Fields, graph.Field{Name: fieldName, Value: value, Span: at})
}

// takeStatus keeps an item's first status. An empty box only says that it is not done, so a word may say more.
func takeStatus(item *graph.Node, status graph.Status) {
	_, worded := item.Field("status")
	refinesBox := item.Status == graph.StatusTodo && !worded && status.Known() && status != graph.StatusDone
	if item.Status == "" || refinesBox {
		item.Status = status
	}
}

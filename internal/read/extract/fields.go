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
	var item *graph.Node
	for i, container := range r.containers {
		if i == 0 || container != r.containers[i-1] {
			item = r.fieldOwner(container)
		}
		if item != nil {
			r.readBlockFields(item, i)
		}
	}
	if r.ReadsCommentFields {
		r.readCommentFields()
	}
	r.promoteTracked()
}

func (r *Reader) readBlockFields(item *graph.Node, index int) {
	block, container := &r.markdown.Blocks[index], r.containers[index]
	switch {
	case block.Kind == markdown.Row && container.Span == block.Span:
		r.readRowFields(item, block)
	case r.heading[container].sense == vocab.Status && len(r.blockFields(index)) == 0:
		r.readBareStatus(item, block)
	case block.Within < 0 || container.Span.Start >= r.markdown.Blocks[block.Within].Span.Start:
		// In a nested list a label describes the entry above it, so it counts only if that entry is the item.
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
			r.setBodyField(item, row, bodyField{column.label, column.sense, row.Cells[i]})
		}
	}
}

// readBareStatus reads the first line of text under a heading "Status".
func (r *Reader) readBareStatus(item *graph.Node, block *markdown.Block) {
	isText := block.Kind == markdown.Paragraph || block.Kind == markdown.Item && !hasCheckbox(block)
	if _, stated := item.Field("status"); isText && !stated {
		first := graph.Span{Start: block.Text.Start, End: min(block.Text.End, source.LineEnd(r.text, block.Text.Start))}
		r.setBodyField(item, block, bodyField{"status", vocab.Status, first})
	}
}

// fieldOwner returns the item that the fields in a node's text belong to, or nil: the node itself if it has an ID, or its
// parent if it is the first section or one such as "Status".
func (r *Reader) fieldOwner(container *graph.Node) *graph.Node {
	parent := container.Parent
	if parent == nil || container.Kind.IsWork() || container.Local != "" && container.Kind != graph.KindCriterion {
		return container
	}
	parentIsItem := parent == r.Root || parent.Local != ""
	if container.Kind != graph.KindSection || !parentIsItem {
		return nil
	}
	isFirst := parent.Children[0] == container && parent.Local != "" && container.Role != graph.RoleRecord
	if isFirst || r.heading[container].sense == vocab.Status || slices.Contains(fieldHeadings, vocab.Normalize(container.Title)) {
		return parent
	}
	return nil
}

var fieldHeadings = []string{"metadata", "meta", "details"}

func (r *Reader) setBodyField(item *graph.Node, block *markdown.Block, field bodyField) {
	written := r.Document.Slice(field.value)
	content := strings.Trim(written, "*_` \n")
	start := field.value.Start + strings.Index(written, content)
	if value := strings.TrimSpace(markdown.Plain(r.text, field.value, block.Inlines)); value != "" {
		r.setField(item, field.label, field.sense, value, graph.Span{Start: start, End: start + len(content)})
	}
}

func (r *Reader) setField(item *graph.Node, label string, sense vocab.Sense, value string, at graph.Span) {
	if sense == vocab.Status {
		setStatus(item, r.words.Status(value))
	}
	if sense == vocab.Title && item.Parent != nil && item.Anchor == "" {
		item.Title = value
	}
	item.Fields = append(item.Fields, graph.Field{Name: sense.FieldName(label), Value: value, Span: at})
}

// setStatus keeps an item's first status, except that a status word refines an empty checkbox.
func setStatus(item *graph.Node, status graph.Status) {
	_, hasWordStatus := item.Field("status")
	refinesBox := item.Status == graph.StatusTodo && !hasWordStatus && status.Known() && status != graph.StatusDone
	if item.Status == "" || refinesBox {
		item.Status = status
	}
}

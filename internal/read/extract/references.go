package extract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// maxReferences bounds the references of one file, with each range counted in full.
const maxReferences = 50_000

// isFull reports whether the file has reached its limit of references, and warns the first time.
func (r *Reader) isFull(at graph.Span) bool {
	if !r.full && len(r.Refs) >= maxReferences {
		r.full = true
		r.WarnLimit(r.inFile(at),
			fmt.Sprintf("the file has more than %d references, so those from here on are not read", maxReferences))
	}
	return r.full
}

// readReferences finds every reference in the file. The nearest label decides what each means: one
// in its own line, else above its list, else its column's, else its heading.
func (r *Reader) readReferences() {
	r.readFrontMatterReferences()
	var fromLabel labelContext                               // from the label that ends the paragraph above the current list
	contexts := make([]labelContext, len(r.markdown.Blocks)) // by block: the context of the blocks nested in it
	for i := range r.markdown.Blocks {
		block, container := &r.markdown.Blocks[i], r.containers[i]
		inherited := r.headingContext(container)
		switch {
		case block.Within >= 0:
			inherited = contexts[block.Within]
		case block.Kind == markdown.Heading || block.Kind == markdown.Paragraph:
			fromLabel = labelContext{}
		case fromLabel.sense != vocab.None:
			inherited = fromLabel
		}
		if container.Span == block.Span && container.Kind.IsWork() {
			inherited = labelContext{} // a task's own text does not inherit the heading "Tasks"
		}
		contexts[i] = inherited
		if own, ok := r.listContext(i, inherited); ok {
			contexts[i] = own
			if block.Kind == markdown.Paragraph && block.Within < 0 {
				fromLabel = own
			}
		}
		r.readBlock(i, inherited)
	}
	for _, definition := range r.markdown.Definitions {
		s := scanner{Reader: r, container: r.Root, role: graph.RoleRecord}
		s.link(definition)
	}
	for _, include := range r.markdown.Includes {
		r.readInclude(include)
	}
}

// readInclude makes an included file upstream of the text that it is part of.
func (r *Reader) readInclude(include markdown.Include) {
	file, container := r.Document.Slice(include.Path), r.anchored(include.Path.Start)
	if !facts.IsReadable(file) || r.isFull(include.Path) {
		return
	}
	ref := facts.Ref{
		From: r.sourceNode(container, labelContext{}), Form: facts.Include, Relation: graph.Cites, Role: container.Role,
		Label: "include", Target: file, Fragment: include.Part, Span: include.Path,
	}
	if include.IsSnippet {
		ref.Form = facts.Snippet
	}
	r.Refs = append(r.Refs, ref)
}

// listContext returns the context that a block's closing label sets for its list. Under "Dependencies", a label such as
// "Stories:" only groups entries, and sets none.
func (r *Reader) listContext(index int, inherited labelContext) (labelContext, bool) {
	field, ok := r.listLabel(index)
	groups := field.sense == vocab.Family && inherited.sense.Governs()
	return labelContext{sense: field.sense, label: field.label}, ok && field.sense.Governs() && !groups
}

func (r *Reader) readBlock(index int, inherited labelContext) {
	block, container := &r.markdown.Blocks[index], r.containers[index]
	s := scanner{Reader: r, container: container, role: container.Role, inlines: block.Inlines}
	text := block.Text
	if leadEnd, defines := r.afterID[index]; defines {
		text.Start = leadEnd
		s.readLead(block, leadEnd)
	}
	switch block.Kind {
	case markdown.Code: // refers to nothing
	case markdown.HTML:
		for _, inline := range block.Inlines {
			s.link(inline)
		}
		s.readTagged(block, inherited)
	case markdown.Row:
		s.inRow = true
		s.readRow(index, inherited)
	case markdown.Heading:
		s.inHeading = true
		s.scan(text, inherited)
	case markdown.Item:
		if inherited.listsReferences() {
			inherited = r.withDirectionTag(inherited, endingOf(r.Document.Slice(text)))
		}
		s.scan(text, inherited)
	default:
		if inherited.sense == vocab.DependsOn && block.Kind == markdown.Paragraph && r.declaresInFrontMatter(container) {
			inherited = labelContext{} // prose that explains the declared dependencies adds none
		}
		s.scan(text, inherited)
	}
}

// readLead reads the ID that a block defines as a reference too, since it may be a link, or repeat a definition elsewhere.
func (s *scanner) readLead(block *markdown.Block, end int) {
	for _, inline := range block.Inlines {
		if inline.Kind == markdown.Link && inline.Span.Start < end {
			s.link(inline)
		}
	}
	if block.Kind == markdown.Heading || s.container.Kind == graph.KindCriterion {
		return
	}
	outer := scanner{Reader: s.Reader, container: s.container.Parent, role: s.role, current: s.headingContext(s.container.Parent)}
	outer.current.binding = facts.Leading
	ref := outer.add(facts.Restated, s.container.Local, graph.Span{Start: block.Text.Start, End: end})
	ref.Optional = true
	ref.Hint = block.Text
}

func (s *scanner) readRow(index int, inherited labelContext) {
	row := &s.markdown.Blocks[index]
	_, defines := s.afterID[index]
	if field, ok := s.rowField(row); ok && !defines && field.sense.Governs() && !inherited.sense.Declares() {
		s.scan(field.value, valueContext(field.sense, field.label))
		return
	}
	s.inFoldedText(row.Text, func(graph.Span) { s.contractCells(row) })
	columns := s.columns(row.Header)
	before := len(s.Refs)
	for _, cell := range row.Cells {
		inherited = s.withDirectionTag(inherited, s.Document.Slice(cell))
	}
	lists := headsTwoLists(columns)
	for i, cell := range row.Cells {
		switch {
		case defines && i == 0: // the ID itself
		case i < len(columns) && (lists || defines && isRelationColumn(columns[i], i)):
			s.scan(cell, valueContext(columns[i].sense, columns[i].label))
		case defines, len(s.Refs) > before && inherited.sense.Declares():
			s.scan(cell, labelContext{}) // only the first cell that names something is the entry
		default:
			s.scan(cell, inherited)
		}
	}
}

// headsTwoLists reports whether the columns are like "Upstream | Downstream", where each cell is a reference.
func headsTwoLists(columns []labelContext) bool {
	if len(columns) < 2 {
		return false
	}
	left, right := columns[0].sense, columns[1].sense
	return left.IsDirection() && right.IsDirection() && left != right
}

// isRelationColumn reports whether a column lists what a row's item is related to. Next to the ID, "Story" is just its
// title.
func isRelationColumn(column labelContext, index int) bool {
	return column.sense.Governs() && (column.sense != vocab.Family || index > 1)
}

// hasBrief reports whether an item's own text says what it needs. That holds for work, and for a file with an ID that is not
// a decision.
func hasBrief(item *graph.Node) bool {
	if item.Kind.IsWork() {
		return true
	}
	return item.Parent == nil && item.Global && item.Kind != graph.KindDecision && name.HasDigit(item.Local)
}

// sourceNode returns the node that a reference in the container's text starts from.
func (r *Reader) sourceNode(container *graph.Node, inherited labelContext) *graph.Node {
	owner := r.owner(container)
	switch {
	case owner != r.Root || owner.Local != "" || owner.Kind.IsWork():
		return owner
	case inherited.sourceNode != nil && inherited.sense.Declares() && !r.ListsTasks:
		return inherited.sourceNode
	case container.Kind == graph.KindCriterion:
		return container.Parent
	}
	return container
}

// verbatimTags hold no prose.
var verbatimTags = []string{"<!", "<?", "<pre", "<script", "<style", "<code", "<textarea", "<svg"}

// readTagged reads the prose that a brief has between tags, such as <context>. Markdown treats it as HTML up to the next
// blank line, so fences and comments must be skipped here.
func (s *scanner) readTagged(block *markdown.Block, inherited labelContext) {
	if !s.isBrief(s.sourceNode(s.container, inherited), s.role) {
		return
	}
	ended := false
	s.contentLines(block.Span, func(line graph.Span) {
		text := s.Document.Slice(line)
		isVerbatim := slices.ContainsFunc(verbatimTags, func(tag string) bool { return strings.Contains(text, tag) })
		ended = ended || isVerbatim || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
		if hasAttribute := strings.Contains(text, `="`) || strings.Contains(text, "='"); !ended && !hasAttribute {
			s.inlines = nil
			s.scan(line, inherited)
		}
	})
}

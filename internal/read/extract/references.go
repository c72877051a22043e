package extract

import (
	"fmt"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// mostReferences bounds the references of one file, with each range counted in full.
const mostReferences = 50_000

// isFull reports whether the file has had all the references that it may, and says so the first time.
func (r *Reader) isFull(at graph.Span) bool {
	if !r.full && len(r.Refs) >= mostReferences {
		r.full = true
		r.Diagnostics = append(r.Diagnostics, r.Document.Diagnose(at, graph.SeverityWarning, "limit-exceeded",
			fmt.Sprintf("the file has more than %d references, so those from here on are not read", mostReferences),
			"split the file, or exclude it in .docugraph.yaml"))
	}
	return r.full
}

// readReferences finds every reference in the file. The nearest label decides what each means: one
// in its own line, else above its list, else its column's, else its heading.
func (r *Reader) readReferences() {
	r.readFrontMatterReferences()
	var announced stance                              // by the paragraph above the current list
	stances := make([]stance, len(r.markdown.Blocks)) // by block: what holds inside it
	for i := range r.markdown.Blocks {
		block, holder := &r.markdown.Blocks[i], r.holders[i]
		around := r.headingStance(holder)
		switch {
		case block.Within >= 0:
			around = stances[block.Within]
		case block.Kind == markdown.Heading || block.Kind == markdown.Paragraph:
			announced = stance{}
		case announced.sense != vocab.None:
			around = announced
		}
		if holder.Span == block.Span && holder.Kind.IsWork() {
			around = stance{} // a task under "Tasks" speaks for itself
		}
		stances[i] = around
		if own, ok := r.announcedStance(i, around); ok {
			stances[i] = own
			if block.Kind == markdown.Paragraph && block.Within < 0 {
				announced = own
			}
		}
		r.readBlock(i, around)
	}
	for _, definition := range r.markdown.Definitions {
		s := scanner{Reader: r, holder: r.Root, role: graph.RoleRecord}
		s.link(definition)
	}
}

// announcedStance returns what the label that ends a block says of the list below or inside it.
// Under "Dependencies", a label "Stories:" only groups them.
func (r *Reader) announcedStance(index int, around stance) (stance, bool) {
	field, ok := r.announcement(index)
	groups := field.sense == vocab.Family && around.sense.Governs()
	return stance{sense: field.sense, label: field.label}, ok && field.sense.Governs() && !groups
}

func (r *Reader) readBlock(index int, around stance) {
	block, holder := &r.markdown.Blocks[index], r.holders[index]
	s := scanner{Reader: r, holder: holder, role: holder.Role, inlines: block.Inlines}
	text := block.Text
	if leadEnd, defines := r.leads[index]; defines {
		text.Start = leadEnd
		s.readLead(block, leadEnd)
	}
	switch block.Kind {
	case markdown.Code: // refers to nothing
	case markdown.HTML:
		for _, inline := range block.Inlines {
			s.link(inline)
		}
		s.readTagged(block, around)
	case markdown.Row:
		s.readRow(index, around)
	case markdown.Heading:
		s.inHeading = true
		s.scan(text, around)
	case markdown.Item:
		if around.listsReferences() {
			around = r.tagged(around, endingOf(r.Document.Slice(text)))
		}
		s.scan(text, around)
	default:
		if around.sense == vocab.DependsOn && block.Kind == markdown.Paragraph && r.declaresInFrontMatter(holder) {
			around = stance{} // prose that explains the declared dependencies adds none
		}
		s.scan(text, around)
	}
}

// readLead reads the ID that a block defines, which may be a link, and may restate a better definition.
func (s *scanner) readLead(block *markdown.Block, end int) {
	for _, inline := range block.Inlines {
		if inline.Kind == markdown.Link && inline.Span.Start < end {
			s.link(inline)
		}
	}
	if block.Kind == markdown.Heading || s.holder.Kind == graph.KindCriterion {
		return
	}
	outer := scanner{Reader: s.Reader, holder: s.holder.Parent, role: s.role, stance: s.headingStance(s.holder.Parent)}
	outer.stance.binding = facts.Leading
	ref := outer.add(facts.Restated, s.holder.Local, graph.Span{Start: block.Text.Start, End: end})
	ref.Optional = true
	ref.Hint = block.Text
}

func (s *scanner) readRow(index int, around stance) {
	row := &s.markdown.Blocks[index]
	_, defines := s.leads[index]
	if field, ok := s.rowField(row); ok && !defines && field.sense.Governs() && !around.sense.Declares() {
		s.scan(field.value, ofLabel(field.sense, field.label))
		return
	}
	s.contractCells(row)
	columns := s.columns(row.Header)
	before := len(s.Refs)
	for _, cell := range row.Cells {
		around = s.tagged(around, s.Document.Slice(cell))
	}
	lists := headsTwoLists(columns)
	for i, cell := range row.Cells {
		switch {
		case defines && i == 0: // the ID itself
		case i < len(columns) && (lists || defines && relatesItem(columns[i], i)):
			s.scan(cell, ofLabel(columns[i].sense, columns[i].label))
		case defines, len(s.Refs) > before && around.sense.Declares():
			s.scan(cell, stance{}) // only the first cell that names something is the entry
		default:
			s.scan(cell, around)
		}
	}
}

// headsTwoLists reports "Upstream | Downstream", where "Task | Depends on" describes a row's own item.
func headsTwoLists(columns []stance) bool {
	if len(columns) < 2 {
		return false
	}
	left, right := columns[0].sense, columns[1].sense
	return left.IsDirection() && right.IsDirection() && left != right
}

// relatesItem reports a column that says what a row's item is related to. Next to the ID, "Story" holds its title.
func relatesItem(column stance, index int) bool {
	return column.sense.Governs() && (column.sense != vocab.Family || index > 1)
}

// hasBrief reports an item whose own text says what it needs: a work item, or a file with an ID
// that is not a decision.
func hasBrief(item *graph.Node) bool {
	if item.Kind.IsWork() {
		return true
	}
	return item.Parent == nil && item.Global && item.Kind != graph.KindDecision && name.HasDigit(item.Local)
}

// subject returns the node that a reference in the holder's text starts from.
func (r *Reader) subject(holder *graph.Node, around stance) *graph.Node {
	owner := r.owner(holder)
	switch {
	case owner != r.Root || owner.Local != "" || owner.Kind.IsWork():
		return owner
	case around.subject != nil && around.sense.Declares() && !r.ListsTasks:
		return around.subject
	case holder.Kind == graph.KindCriterion:
		return holder.Parent
	}
	return holder
}

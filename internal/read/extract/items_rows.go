package extract

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// row adds the node of a table row whose first cell defines an ID.
func (r *itemReader) row(holder *graph.Node, index int, role graph.Role) *graph.Node {
	row := &r.markdown.Blocks[index]
	if row.Header == index || len(row.Cells) < 2 {
		return holder
	}
	columns := r.columns(row.Header)
	if columns[0].sense.IsDirection() {
		return holder // its entries are references
	}
	ordered := hasColumn(columns, vocab.DependsOn)
	tracked := ordered || hasColumn(columns, vocab.Status)
	mayHoldTasks := tracked && !r.isInsideWork(holder)
	ofTasks := mayHoldTasks && (r.ListsTasks || r.namesTasks(columns))

	first := markdown.Plain(r.text, row.Cells[0], row.Inlines)
	lead, ok := r.rowLead(first, columns[0])
	if ofTasks && first != "" && leadingNumber(first) == first {
		lead.identifier = identifier{prefix: "TASK", number: first, text: "TASK-" + first}
	} else if !ok || lead.isWorded() && lead.title != "" {
		return holder
	}
	// A row that gives dependencies is a definition wherever it stands, since it may be their only source.
	if !ordered && (!r.mayDefine(lead.identifier) || isLinked(row)) {
		return holder
	}

	node := r.Add(holder, &graph.Node{Kind: graph.KindSection, Role: role, Span: row.Span, Title: lead.title})
	if (ofTasks || mayHoldTasks && ordered) && r.tracksOnlyWork() {
		node.Kind = graph.KindTask
	}
	r.define(node, lead.identifier, facts.RankRow)
	if lead.title == "" {
		node.Title = r.itemTitle(row, row.Cells[1])
	}
	if ordered || tracked && r.ListsTasks {
		node.Rank = facts.RankItem
	}
	if role == graph.RoleCriteria && !node.Kind.IsWork() {
		node.Kind = graph.KindCriterion
	}
	r.leads[index] = row.Cells[0].End
	return node
}

// rowLead reads the ID in a row's first cell. Under the heading "ID" it needs no number or known prefix.
func (r *itemReader) rowLead(cell string, column stance) (lead, bool) {
	if lead, ok := r.leadingID(cell); ok {
		return lead, true
	}
	slug, ok := slugIDAt(cell)
	return lead{identifier: slug}, ok && slug.length == len(cell) && column.sense == vocab.Identity
}

// isLinked reports a row whose first cell links to the place where its item is defined.
func isLinked(row *markdown.Block) bool {
	return len(row.Inlines) > 0 && row.Inlines[0].Kind == markdown.Link && row.Cells[0].Contains(row.Inlines[0].Span)
}

// tracksOnlyWork is false for a decision, and for a specification with an ID, which tracks other
// things too, such as its test cases.
func (r *itemReader) tracksOnlyWork() bool {
	return r.Root.Kind != graph.KindDecision && (r.Root.Local == "" || r.Root.Kind.IsWork())
}

func hasColumn(columns []stance, sense vocab.Sense) bool {
	return slices.ContainsFunc(columns, func(c stance) bool { return c.sense == sense })
}

func (r *itemReader) namesTasks(columns []stance) bool {
	return slices.ContainsFunc(columns, func(c stance) bool { return r.words.Numbered(c.label) == "TASK" })
}

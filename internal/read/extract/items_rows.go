package extract

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// row adds the node of a table row whose first cell defines an ID.
func (r *itemReader) row(container *graph.Node, index int, role graph.Role) *graph.Node {
	row := &r.markdown.Blocks[index]
	if row.Header == index || len(row.Cells) < 2 {
		return container
	}
	columns := r.columns(row.Header)
	if columns[0].sense.IsDirection() {
		return container // its entries are references
	}
	hasDependencies := hasColumn(columns, vocab.DependsOn)
	tracked := hasDependencies || hasColumn(columns, vocab.Status)
	mayHoldTasks := tracked && !r.isInsideWork(container)
	ofTasks := mayHoldTasks && (r.ListsTasks || r.namesTasks(columns))

	first := markdown.Plain(r.text, row.Cells[0], row.Inlines)
	lead, ok := r.rowLead(first, columns[0])
	if ofTasks && first != "" && leadingNumber(first) == first {
		lead.identifier = identifier{prefix: "TASK", number: first, text: "TASK-" + first}
	} else if !ok || lead.isWordAndNumber() && lead.title != "" {
		return container
	}
	// A row that gives dependencies is a definition in any file, since it may be their only source.
	if !hasDependencies && (!r.mayDefine(lead.identifier) || firstCellIsLink(row)) {
		return container
	}

	node := r.Add(container, &graph.Node{Kind: graph.KindSection, Role: role, Span: row.Span, Title: lead.title})
	if (ofTasks || mayHoldTasks && hasDependencies) && r.tracksOnlyWork() {
		node.Kind = graph.KindTask
	}
	r.define(node, lead.identifier, facts.RankRow)
	if lead.title == "" {
		node.Title = r.itemTitle(row, row.Cells[1])
	}
	if hasDependencies || tracked && r.ListsTasks {
		node.Rank = facts.RankItem
	}
	if role == graph.RoleCriteria && !node.Kind.IsWork() {
		node.Kind = graph.KindCriterion
	}
	r.afterID[index] = row.Cells[0].End
	return node
}

// rowLead reads the ID in a row's first cell. Under the heading "ID" it needs no number or known prefix.
func (r *itemReader) rowLead(cell string, column labelContext) (idAndTitle, bool) {
	if lead, ok := r.leadingID(cell); ok {
		return lead, true
	}
	slug, ok := slugIDAt(cell)
	return idAndTitle{identifier: slug}, ok && slug.length == len(cell) && column.sense == vocab.Identity
}

// firstCellIsLink reports whether a row starts with a link, which means that its item is defined elsewhere.
func firstCellIsLink(row *markdown.Block) bool {
	return len(row.Inlines) > 0 && row.Inlines[0].Kind == markdown.Link && row.Cells[0].Contains(row.Inlines[0].Span)
}

// tracksOnlyWork reports whether rows with a status are tasks. In a decision, or a specification with an ID, they may be
// test cases and the like.
func (r *itemReader) tracksOnlyWork() bool {
	return r.Root.Kind != graph.KindDecision && (r.Root.Local == "" || r.Root.Kind.IsWork())
}

func hasColumn(columns []labelContext, sense vocab.Sense) bool {
	return slices.ContainsFunc(columns, func(c labelContext) bool { return c.sense == sense })
}

func (r *itemReader) namesTasks(columns []labelContext) bool {
	return slices.ContainsFunc(columns, func(c labelContext) bool { return r.words.Numbered(c.label) == "TASK" })
}

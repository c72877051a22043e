package extract

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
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
	if r.headsReferences(columns[0]) || r.isResponseCode(columns[0], row.Cells[0]) {
		return container
	}
	hasDependencies := slices.ContainsFunc(columns, func(column labelContext) bool {
		return column.sense == vocab.DependsOn && column.sense.FieldName(column.label) == "depends_on" // not a test's preconditions
	})
	tracked := hasDependencies || hasColumn(columns, vocab.Status)
	mayHoldTasks := tracked && !r.isInsideWork(container)
	ofTasks := mayHoldTasks && (r.ListsTasks || r.namesTasks(columns))

	first := markdown.Plain(r.text, row.Cells[0], row.Inlines)
	lead, ok := r.rowLead(first, columns[0])
	if ofTasks && first != "" && leadingNumber(first) == first {
		lead.identifier = identifier{prefix: "TASK", number: first, text: "TASK-" + first}
	} else if !ok || lead.title != "" && (lead.isWordAndNumber() || !lead.separated && r.isTerm(lead.identifier)) {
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
	if strings.Trim(lead.title, "~") == "" {
		node.Title = r.rowTitle(row, columns)
	}
	if node.Kind.IsWork() {
		r.noteOwnFile(node, row)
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

// isResponseCode reports whether a cell is a number under "Status", as in the reference of an API for tasks.
func (r *Reader) isResponseCode(column labelContext, cell graph.Span) bool {
	return column.sense == vocab.Status && name.DigitsEnd(strings.Trim(r.Document.Slice(cell), "`*"), 0) > 0
}

// headsReferences reports whether a first column is like "Depends on" or "After task".
func (r *Reader) headsReferences(column labelContext) bool {
	direction, kind, _ := strings.Cut(column.label, " ")
	return column.sense.IsDirection() || r.words.Numbered(kind) != "" && r.words.ExactSense(direction) == vocab.DependsOn
}

// rowTitle returns the title of a row whose first cell is only an ID: the cell under a heading such as "Title" or "Task", else
// the first with words that is not a status, a priority or a list of dependencies.
func (r *itemReader) rowTitle(row *markdown.Block, columns []labelContext) (title string) {
	for i := 1; i < min(len(row.Cells), len(columns)); i++ {
		sense, cell := columns[i].sense, r.itemTitle(row, row.Cells[i])
		switch {
		case strings.IndexFunc(cell, unicode.IsLetter) < 0:
		case sense == vocab.Title || r.words.Numbered(columns[i].label) == "TASK":
			return cell
		case title == "" && !sense.IsAttribute() && !sense.IsDirection():
			title = cell
		}
	}
	return title
}

// titleEnd is the punctuation that may end an entry of a list.
const titleEnd = " .,;。"

// noteOwnFile records the file that a row or checkbox links to, if that is its whole title or has its number.
func (r *Reader) noteOwnFile(item *graph.Node, block *markdown.Block) {
	for _, link := range block.Inlines {
		target, err := url.PathUnescape(link.Destination)
		if link.Kind != markdown.Link || err != nil || !facts.IsMarkdown(target) {
			continue
		}
		linkText := markdown.Plain(r.text, link.Span, block.Inlines)
		isOwn := strings.TrimRight(linkText, titleEnd) == strings.TrimRight(item.Title, titleEnd)
		isOnlyPlace := isOwn && item.Local == leadingNumber(item.Local) && leadingNumber(item.Title) != "" // | 2 | [014 Paint](…) |
		if item.Local != "" && !isOnlyPlace {
			base := path.Base(target)
			digit := max(name.IndexDigit(base), 0)
			prefix := name.Prefix(item.Local)
			if prefix == "" && block.Kind == markdown.Row && strings.EqualFold(r.columns(block.Header)[0].label, name.Prefix(base)) {
				prefix = name.Prefix(base) // 2 under "Phase" is phase-2.md
			}
			isOwn = name.ID(leadingNumber(base[digit:])) == name.ID(item.Local[max(name.IndexDigit(item.Local), 0):]) &&
				(prefix == name.Prefix(base) || isTaskSeries(prefix) && isTaskSeries(name.Prefix(base)) || isOwn)
		}
		if isOwn && !r.followsLabel(block, link) {
			item.Fields = append(item.Fields, graph.Field{Name: facts.FieldOwnFile, Value: path.Join(path.Dir(r.Document.Path), target)})
			return
		}
	}
}

func isTaskSeries(prefix string) bool { return prefix == "" || isLocalTaskPrefix(prefix) }

// followsLabel reports whether a link is in a column such as "Depends on", or after other words in a list item. There it may be
// to another plan's task with the same number.
func (r *Reader) followsLabel(block *markdown.Block, link markdown.Inline) bool {
	if block.Kind != markdown.Row {
		return len(strings.Fields(r.text[block.Text.Start:max(block.Text.Start, link.Span.Start)])) > 2
	}
	columns := r.columns(block.Header)
	i := slices.IndexFunc(block.Cells, func(cell graph.Span) bool { return cell.Contains(link.Span) })
	return i >= 0 && i < len(columns) && columns[i].sense.IsDirection()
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

func (r *Reader) namesTasks(columns []labelContext) bool {
	return slices.ContainsFunc(columns, func(c labelContext) bool { return r.words.Numbered(c.label) == "TASK" })
}

package layout

import (
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// itemReader decides which list items, rows and paragraphs are nodes.
type itemReader struct {
	*reader
	label    vocab.Sense         // of a line such as "**Acceptance Criteria:**" above the current list
	scenario *graph.Node         // the one that the block before began or continued
	criteria map[*graph.Node]int // how many each item has so far
}

// read returns the node that holds a block: a new one, or the holder that it was given.
func (r *itemReader) read(holder *graph.Node, index int) *graph.Node {
	block := &r.markdown.Blocks[index]
	sense := r.label
	if block.Within >= 0 {
		if above, ok := r.announcement(block.Within); ok {
			sense = above.sense
		}
	} else if block.Kind == markdown.Paragraph {
		announced, _ := r.announcement(index)
		r.label, sense = announced.sense, vocab.None
	}
	role := holder.Role
	if sense.Role() != "" && role != graph.RoleRecord {
		role = sense.Role()
	}
	if r.isNumberedCriterion(block, holder) {
		role = graph.RoleCriteria
	}
	if r.scenario != nil && r.continuesScenario(block) {
		r.scenario.Span.End = max(r.scenario.Span.End, block.Span.End)
		return r.scenario
	}
	if r.scenario = nil; isAside(role) || sense.Declares() && sense != vocab.Family && sense != vocab.Implements {
		return holder
	}
	switch block.Kind {
	case markdown.Item:
		return r.item(holder, index, role)
	case markdown.Row:
		return r.row(holder, index, role)
	case markdown.Paragraph, markdown.Code:
		if role == graph.RoleCriteria && holder.Kind != graph.KindCriterion && r.scenarios(holder, block) {
			return holder
		}
		if block.Kind == markdown.Paragraph && block.Within < 0 && !r.requirementLines(holder, block) && strings.HasPrefix(r.Document.Slice(block.Text), "**") {
			return r.item(holder, index, role)
		}
	default:
	}
	return holder
}

func (r *itemReader) item(holder *graph.Node, index int, role graph.Role) *graph.Node {
	block := &r.markdown.Blocks[index]
	written := r.Document.Slice(block.Text)
	id, title, separated, defines := r.leadingID(written)
	linked := len(block.Inlines) > 0 && block.Inlines[0].Kind == markdown.Link && block.Inlines[0].Span.Start <= block.Text.Start+len("**")
	boxed, outermost := block.Box > 0, block.Within < 0
	// An ID alone is a reference, as is a line about a story in another story's file.
	isPeer := r.root.Kind.IsWork() && !boxed && r.words.PrefixKind(id.prefix).IsWork() && !r.root.Kind.Above(r.words.PrefixKind(id.prefix))
	defines = defines && strings.Trim(title, "*_` ") != "" && !isPeer
	defines = defines && !linked && r.mayDefine(id) && (separated || boxed && id.number == "" || strings.HasPrefix(written, "**") && id.number == "")
	// Inside a task, "**Property 5: …**" says what the task is about.
	defines = defines && (boxed || outermost || !holder.Kind.IsWork())
	number := written[:numberLength(written)]
	isCriterion := role == graph.RoleCriteria && holder.Kind != graph.KindCriterion && block.Kind == markdown.Item &&
		!r.announces(index) && (boxed || block.Number != "" || outermost)

	isTask := boxed && role != graph.RoleCriteria && r.listsTasks && (number != "" || !holder.Kind.IsWork())
	if !defines && !isCriterion && !isTask {
		return holder
	}

	node := &graph.Node{Kind: graph.KindSection, Role: role, Span: block.Span, Parent: holder}
	switch {
	case defines:
		if boxed && role != graph.RoleCriteria && !r.isInsideWork(holder) {
			node.Kind = graph.KindTask
		}
		if r.define(node, id, facts.RankItem); isCriterion && !node.Kind.IsWork() {
			node.Kind = graph.KindCriterion
		} else if node.Kind.IsWork() && !boxed {
			node.Rank = facts.RankRow // it tracks nothing, so a checkbox or a row that does is the item
		}
		r.leads[index] = block.Text.End - len(title)
	case isCriterion:
		node.Kind, title = graph.KindCriterion, written
		r.numberCriterion(node, holder, block, written)
	default:
		node.Kind, node.Rank, title = graph.KindTask, facts.RankItem, strings.TrimLeft(written[len(number):], ".): ")
		if node.Local = number; number == "" && outermost {
			node.Local = block.Number
		}
		if node.Local != "" {
			r.addKeys(node, "TASK-"+node.Local)
		}
	}
	node.Title = r.itemTitle(block, graph.Span{Start: block.Text.End - len(title), End: block.Text.End})
	if node.Kind == graph.KindTask && node.Local == "" {
		node.Anchor = shortSlug(node.Title)
	}
	if node.Kind == graph.KindCriterion && defines {
		r.criteria[r.owner(holder)]++
	}
	if boxed {
		r.readBox(node, block)
	}
	return r.Add(holder, node)
}

// requirementLines adds a requirement for each "FR14: …" line of a paragraph that is a list in all
// but its marks, and reports whether it is one.
func (r *itemReader) requirementLines(holder *graph.Node, block *markdown.Block) bool {
	var last *graph.Node
	offset, plain := block.Span.Start, !strings.HasPrefix(r.Document.Slice(block.Text), "**")
	if r.root.Kind.IsWork() || idLength(strings.TrimLeft(r.Document.Slice(block.Text), "*")) == 0 || !plain && !strings.Contains(r.Document.Slice(block.Text), "\n**") {
		return false
	}
	for line := range strings.Lines(r.Document.Slice(block.Span)) {
		id, title, _, ok := r.leadingID(line)
		if ok && strings.Contains(line[:len(line)-len(title)], ":") && r.words.PrefixKind(id.prefix) == graph.KindRequirement && r.mayDefine(id) {
			if last != nil {
				last.Span.End = offset
			}
			last = r.Add(holder, &graph.Node{Role: holder.Role, Span: graph.Span{Start: offset, End: block.Span.End}})
			last.Title = r.itemTitle(block, graph.Span{Start: offset + len(line) - len(title), End: offset + len(line)})
			r.define(last, id, facts.RankItem)
		} else if last == nil {
			return false
		}
		offset += len(line)
	}
	return true
}

func (r *itemReader) announces(index int) bool {
	announced, _ := r.announcement(index)
	return announced.sense != vocab.None
}

// numberCriterion names a criterion that has no ID: 5.2 under "Requirement 5", else by its position.
func (r *itemReader) numberCriterion(node, holder *graph.Node, block *markdown.Block, written string) {
	owner := r.owner(holder)
	r.criteria[owner]++
	position := strconv.Itoa(r.criteria[owner])
	requirement := holder
	for requirement.Parent != nil && requirement.Local == "" {
		requirement = requirement.Parent
	}
	number, underRequirement := strings.CutPrefix(requirement.Local, "REQ-")
	switch own := written[:numberLength(written)]; {
	case underRequirement && strings.HasPrefix(own, number+"."):
		node.Local = own
	case underRequirement && block.Number != "":
		node.Local = number + "." + block.Number
	default:
		if node.Local = "AC-" + position; strings.HasPrefix(written, "#") && numberLength(written[1:]) > 0 {
			node.Local = "AC-" + written[1:1+numberLength(written[1:])]
		}
		return
	}
	node.Rank = facts.RankItem
	r.addKeys(node, "REQ-"+node.Local)
}

// scenarios adds a criterion for each Gherkin scenario in a block, and reports whether it found any.
func (r *itemReader) scenarios(holder *graph.Node, block *markdown.Block) bool {
	var last *graph.Node
	offset := block.Text.Start
	for line := range strings.Lines(r.Document.Slice(block.Text)) {
		word, title, _ := strings.Cut(strings.Trim(line, " \t\n*"), ":")
		// Scenarios that share a code block are one node's worth of text, which cannot be cut.
		if label := vocab.Normalize(word); label == "scenario" || label == "scenario outline" || label == "escenario" {
			start := max(block.Span.Start, strings.LastIndexByte(r.text[:offset], '\n')+1)
			if last != nil {
				last.Span.End = start
			} else {
				start = block.Span.Start
			}
			owner := r.owner(holder)
			r.criteria[owner]++
			last = r.Add(holder, &graph.Node{
				Kind: graph.KindCriterion, Role: graph.RoleCriteria, Title: strings.Trim(title, " *"),
				Local: "AC-" + strconv.Itoa(r.criteria[owner]), Span: graph.Span{Start: start, End: block.Span.End},
			})
		}
		offset += len(line)
	}
	r.scenario = last
	return last != nil
}

// continuesScenario reports a step that is written as an item under its scenario's line.
func (r *itemReader) continuesScenario(block *markdown.Block) bool {
	step, _, _ := strings.Cut(strings.TrimLeft(r.Document.Slice(block.Text), "*"), " ")
	return block.Kind == markdown.Item && block.Box == 0 && r.scenario.Parent.Span.Contains(block.Span) &&
		slices.Contains([]string{"given", "when", "then", "and", "but"}, vocab.Normalize(step))
}

func (r *itemReader) row(holder *graph.Node, index int, role graph.Role) *graph.Node {
	block := &r.markdown.Blocks[index]
	if block.Header == index || len(block.Cells) < 2 {
		return holder
	}
	columns := r.columns(block.Header)
	if isDirection(columns[0].sense) {
		return holder // its entries are references
	}
	tracked := slices.ContainsFunc(columns, func(c stance) bool { return c.sense == vocab.Status || c.sense == vocab.DependsOn })
	first := markdown.Plain(r.text, block.Cells[0], block.Inlines)
	id, title, _, defines := r.leadingID(first)
	if numbered := first != "" && numberLength(first) == len(first); numbered && tracked && !r.isInsideWork(holder) && (r.listsTasks || r.namesTasks(columns)) {
		id, defines = identifier{prefix: "TASK", number: first, text: "TASK-" + first}, true
	}
	if slug, ok := slugIDAt(first); !defines && ok && slug.length == len(first) && columns[0].sense == vocab.Identity {
		id, defines = slug, true
	}
	linked := len(block.Inlines) > 0 && block.Inlines[0].Kind == markdown.Link && block.Cells[0].Contains(block.Inlines[0].Span)
	ordered := slices.ContainsFunc(columns, func(c stance) bool { return c.sense == vocab.DependsOn })
	if !defines || !r.mayDefine(id) && !ordered || linked && !ordered || len(title) > 0 && id.number != "" {
		return holder
	}
	node := &graph.Node{Kind: graph.KindSection, Role: role, Span: block.Span, Parent: holder, Title: title}
	// A specification with an ID tracks other things too, such as its test cases.
	if tracked && !r.isInsideWork(holder) && (r.root.Local == "" || r.root.Kind.IsWork()) && r.root.Kind != graph.KindDecision && (ordered || r.listsTasks || r.namesTasks(columns)) {
		node.Kind = graph.KindTask
	}
	if r.define(node, id, facts.RankRow); title == "" {
		node.Title = r.itemTitle(block, block.Cells[1])
	}
	if ordered || tracked && r.listsTasks {
		node.Rank = facts.RankItem
	}
	if role == graph.RoleCriteria && !node.Kind.IsWork() {
		node.Kind = graph.KindCriterion
	}
	r.leads[index] = block.Cells[0].End
	return r.Add(holder, node)
}

func (r *itemReader) namesTasks(columns []stance) bool {
	return slices.ContainsFunc(columns, func(c stance) bool { return r.words.Numbered(c.label) == "TASK" })
}

// longestTitle keeps an item's title to a line.
const longestTitle = 160

func (r *reader) itemTitle(block *markdown.Block, span graph.Span) string {
	if newline := strings.IndexByte(r.Document.Slice(span), '\n'); newline >= 0 && block.Box > 0 && r.listsTasks {
		span.End = span.Start + newline
	}
	title := strings.TrimSpace(markdown.Plain(r.text, span, block.Inlines))
	if len(title) > longestTitle {
		title = strings.ToValidUTF8(title[:longestTitle], "") + "…"
	}
	return title
}

// shortSlug names an unnumbered task by its first words, which outlive a change of line numbers.
func shortSlug(title string) string {
	words := strings.Fields(title)
	return name.Slug(strings.Join(words[:min(len(words), 6)], " "))
}

func (r *reader) readBox(node *graph.Node, block *markdown.Block) {
	mark := graph.Span{Start: block.Box, End: block.Box + 1}
	node.Fields = append(node.Fields, graph.Field{Name: "checkbox", Value: r.Document.Slice(mark), Span: mark})
	switch r.text[block.Box] {
	case ' ':
		node.Status = graph.StatusTodo
	case 'x', 'X':
		node.Status = graph.StatusDone
	default:
		node.Status = graph.StatusInProgress
	}
}

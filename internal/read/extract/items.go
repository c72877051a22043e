package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// itemReader decides which list items, rows and paragraphs are nodes.
type itemReader struct {
	*Reader
	label     vocab.Sense         // of a line such as "**Acceptance Criteria:**" above the current list
	scenario  *graph.Node         // the one that the block before began or continued
	criteria  map[*graph.Node]int // how many each item has so far
	listedIDs map[string]bool     // the IDs that checkboxes have defined so far
	inSeries  map[string]bool     // by prefix: whether blocks start with several of its IDs; nil until isTerm needs it
}

// read returns the node that contains a block: a new one, or the given container.
func (r *itemReader) read(container *graph.Node, index int) *graph.Node {
	block := &r.markdown.Blocks[index]
	sense := r.labelAbove(index)
	role := r.roleOf(block, container, sense)
	if r.scenario != nil && r.continuesScenario(block) {
		r.scenario.Span.End = max(r.scenario.Span.End, block.Span.End)
		return r.scenario
	}
	r.scenario = nil
	if block.Kind == markdown.Item && r.isTaskBox(block, container, role, sense) {
		return r.taskBox(container, index, role)
	}
	if isReferenceList(sense) || onlyRefers(role) {
		return container
	}
	switch block.Kind {
	case markdown.Item:
		return r.item(container, index, role)
	case markdown.Row:
		return r.row(container, index, role)
	case markdown.Paragraph, markdown.Code:
		return r.prose(container, index, role)
	default:
		return container
	}
}

// labelAbove returns the sense of the label that introduces a block's list. It must see every block in order.
func (r *itemReader) labelAbove(index int) vocab.Sense {
	block := &r.markdown.Blocks[index]
	if block.Within >= 0 {
		if above, ok := r.listLabel(block.Within); ok {
			return above.sense
		}
		if r.boxTasks[r.containers[block.Within]] {
			return vocab.None
		}
	} else if block.Kind == markdown.Paragraph {
		label, _ := r.listLabel(index)
		r.label = label.sense
		return vocab.None
	}
	return r.label
}

func (r *itemReader) roleOf(block *markdown.Block, container *graph.Node, label vocab.Sense) graph.Role {
	switch {
	case r.isNumberedCriterion(block, container):
		return graph.RoleCriteria
	case label.Role() != "" && container.Role != graph.RoleRecord:
		return label.Role()
	}
	return container.Role
}

// prose reads a paragraph or code block, which may hold scenarios or lines of requirements, or lead with a bold ID.
func (r *itemReader) prose(container *graph.Node, index int, role graph.Role) *graph.Node {
	block := &r.markdown.Blocks[index]
	if takesCriteria(container, role) && r.scenarios(container, block) {
		return container
	}
	if block.Kind != markdown.Paragraph || block.Within >= 0 {
		return container
	}
	if r.requirementLines(container, block) {
		if last := container.Children[len(container.Children)-1]; last.Span == block.Span {
			return last
		}
		return container
	}
	if strings.HasPrefix(r.Document.Slice(block.Text), "**") {
		return r.item(container, index, role)
	}
	return container
}

// taskBox adds the node of a checkbox that is a task. Its text is its brief, whatever the heading above it is about.
func (r *itemReader) taskBox(container *graph.Node, index int, role graph.Role) *graph.Node {
	block := &r.markdown.Blocks[index]
	if onlyRefers(role) || role == graph.RoleCriteria {
		role = ""
	}
	node := r.Add(container, &graph.Node{Kind: graph.KindTask, Role: role, Span: block.Span})
	lead, hasID := r.leadingID(r.Document.Slice(block.Text))
	isOtherKind := hasID && r.CountsEveryBox && !slices.Contains([]graph.Kind{"", graph.KindTask}, r.words.PrefixKind(lead.prefix))
	if hasID && !isOtherKind && r.itemDefines(block, container, lead) {
		r.defineByListItem(node, index, lead)
	} else {
		r.makeTask(node, block)
	}
	r.boxTasks[node] = true
	r.readItemBox(node, block)
	return node
}

// item adds the node of any other list item that defines an ID or is a criterion.
func (r *itemReader) item(container *graph.Node, index int, role graph.Role) *graph.Node {
	block := &r.markdown.Blocks[index]
	lead, hasID := r.numberedClause(r.Document.Slice(block.Text), container)
	if !hasID {
		lead, hasID = r.leadingID(r.Document.Slice(block.Text))
	}
	defines := hasID && r.itemDefines(block, container, lead)
	isCriterion := r.isCriterion(container, index, role)
	if !defines && !isCriterion {
		return container
	}
	node := r.Add(container, &graph.Node{Kind: graph.KindSection, Role: role, Span: block.Span})
	if defines {
		r.defineByListItem(node, index, lead)
		if isCriterion && !node.Kind.IsWork() {
			node.Kind = graph.KindCriterion
		}
		if node.Kind == graph.KindCriterion {
			r.countCriterion(container)
		}
	} else {
		r.makeCriterion(node, block)
	}
	if hasCheckbox(block) {
		r.readItemBox(node, block)
	}
	return node
}

func (r *itemReader) readItemBox(node *graph.Node, item *markdown.Block) {
	r.readBox(node, item.Box)
	if node.Kind.IsWork() {
		r.readTaskFields(node, item.Text)
		r.noteOwnFile(node, item)
	}
}

// itemDefines reports whether a list item defines the ID that it starts with, rather than refers to it.
func (r *itemReader) itemDefines(item *markdown.Block, container *graph.Node, lead idAndTitle) bool {
	isAlone := strings.Trim(lead.title, "*_` ") == ""
	if isAlone || startsWithLink(item) || !r.mayDefine(lead.identifier) {
		return false
	}
	if hasCheckbox(item) && !lead.separated && r.isLikeOwnID(lead.text) {
		return false // "T010 is merged", among the boxes of T011
	}
	if hasCheckbox(item) {
		return lead.separated || !lead.isWordAndNumber() && !r.headingIDs[lead.text] && !r.isTerm(lead.identifier) // "BT-1 passes"
	}
	if kind := r.words.PrefixKind(lead.prefix); r.Root.Kind.IsWork() && kind.IsWork() && !r.Root.Kind.Above(kind) {
		return false // a line about a story in another story's file
	}
	if item.Within >= 0 && container.Kind.IsWork() && (item.Number == "" || r.words.PrefixKind(lead.prefix) != graph.KindCriterion) {
		return false // inside a task, "**Property 5: …**" says what the task is about
	}
	isBold := strings.HasPrefix(r.Document.Slice(item.Text), "**")
	return lead.separated || isBold && !lead.isWordAndNumber() && !r.isTerm(lead.identifier)
}

// isTerm reports whether what leads a block is a word such as S3 or FTS5, and no ID: it has an unknown prefix, no hyphen and no
// padding, and no other block of the file is in its series.
func (r *itemReader) isTerm(id identifier) bool {
	if r.words.PrefixKind(id.prefix) != "" || strings.Contains(id.text, "-") || strings.HasPrefix(id.text, id.prefix+"0") {
		return false
	}
	if r.inSeries == nil {
		r.inSeries = map[string]bool{}
		first := map[string]string{}
		for i := range r.markdown.Blocks {
			block := &r.markdown.Blocks[i]
			lead, ok := r.leadingID(r.Document.Slice(block.Text))
			if ok && block.Kind != markdown.Code && !strings.HasSuffix(lead.text, "s") { // K3s and K8s are no series
				first[lead.prefix] = cmp.Or(first[lead.prefix], lead.text)
				r.inSeries[lead.prefix] = r.inSeries[lead.prefix] || first[lead.prefix] != lead.text
			}
		}
	}
	return !r.inSeries[id.prefix]
}

// isLikeOwnID reports whether an ID is of the series that the file's own work item is in.
func (r *Reader) isLikeOwnID(id string) bool {
	return r.Root.Kind.IsWork() && r.Root.Global && len(id) == len(r.Root.Local) && stemOf(id) == stemOf(r.Root.Local)
}

func startsWithLink(item *markdown.Block) bool {
	return len(item.Inlines) > 0 && item.Inlines[0].Kind == markdown.Link && item.Inlines[0].Span.Start <= item.Text.Start+len("**")
}

func (r *itemReader) defineByListItem(node *graph.Node, index int, lead idAndTitle) {
	item := &r.markdown.Blocks[index]
	r.afterID[index] = item.Text.End - len(lead.title)
	r.listedIDs[lead.text] = r.listedIDs[lead.text] || hasCheckbox(item)
	isTicked := hasCheckbox(item) && !r.isRequirementsChecklist() && !r.inReviewChecklist(node.Parent)
	if isTicked && node.Role != graph.RoleCriteria && !r.isInsideWork(node.Parent) {
		node.Kind = graph.KindTask
	}
	r.define(node, lead.identifier, facts.RankItem)
	if node.Kind.IsWork() && !hasCheckbox(item) {
		node.Rank = facts.RankRow // it has no status, so a checkbox or row with the same ID wins
	}
	node.Title = r.itemTitle(item, graph.Span{Start: item.Text.End - len(lead.title), End: item.Text.End})
}

// isRequirementsChecklist reports whether the file is one such as REQUIREMENTS.md, whose boxes mark requirements as met.
func (r *Reader) isRequirementsChecklist() bool {
	return EndsInWord("-"+r.Stem, "requirements") && !r.InFolder("checklists")
}

// makeTask names a task that has no ID by its number, else by its place in a numbered list, else by its words.
func (r *itemReader) makeTask(node *graph.Node, item *markdown.Block) {
	number, title := cutTaskNumber(r.Document.Slice(item.Text))
	title = strings.TrimLeft(title, ".): ")
	if number == "" && item.Within < 0 {
		number = item.Number
	}
	node.Kind = graph.KindTask
	node.Rank = facts.RankItem
	node.Local = number
	node.Title = r.itemTitle(item, graph.Span{Start: item.Text.End - len(title), End: item.Text.End})
	if number == "" {
		node.Anchor = shortSlug(node.Title)
	} else {
		r.AddKeys(node, "TASK-"+number)
	}
}

// requirementLines adds a requirement for each "FR14: …" line of a paragraph, and reports whether it found any.
func (r *itemReader) requirementLines(container *graph.Node, block *markdown.Block) bool {
	text := r.Document.Slice(block.Text)
	_, isClause := r.numberedClause(text, container)
	if _, hasID := r.identifierAt(strings.TrimLeft(text, "*")); !hasID && !isClause || r.Root.Kind.IsWork() {
		return false
	}
	if strings.HasPrefix(text, "**") && (!strings.Contains(text, "\n**") || idLength(text[len("**"):]) == 0) {
		return false // one bold lead, which item reads
	}
	var last *graph.Node
	offset := block.Span.Start
	for line := range strings.Lines(r.Document.Slice(block.Span)) {
		if lead, ok := r.requirementLead(line, container); ok {
			if last != nil {
				last.Span.End = offset
			}
			last = r.Add(container, &graph.Node{Role: container.Role, Span: graph.Span{Start: offset, End: block.Span.End}})
			last.Title = r.itemTitle(block, graph.Span{Start: offset + len(line) - len(lead.title), End: offset + len(line)})
			r.define(last, lead.identifier, facts.RankItem)
		} else if last == nil {
			return false
		}
		offset += len(line)
	}
	return true
}

// numberedClause reads a line such as "2.1 WHEN …" as a requirement, where numbers define those and no heading does.
func (r *itemReader) numberedClause(line string, container *graph.Node) (idAndTitle, bool) {
	number := leadingNumber(line)
	title, isSpaced := strings.CutPrefix(line[len(number):], " ")
	isClause := r.NumbersRequirements && isSpaced && strings.Contains(number, ".") && r.owner(container).Local == ""
	id := identifier{prefix: "REQ", number: number, text: "REQ-" + number}
	return idAndTitle{identifier: id, title: title, separated: true}, isClause
}

func (r *itemReader) requirementLead(line string, container *graph.Node) (idAndTitle, bool) {
	if clause, ok := r.numberedClause(line, container); ok {
		return clause, true
	}
	lead, ok := r.leadingID(line)
	hasColon := ok && strings.ContainsAny(line[:len(line)-len(lead.title)], ":：")
	return lead, hasColon && r.words.PrefixKind(lead.prefix) == graph.KindRequirement && r.mayDefine(lead.identifier)
}

// MaxTitleLen keeps an item's title to a line.
const MaxTitleLen = 160

func (r *Reader) itemTitle(block *markdown.Block, span graph.Span) string {
	newline := strings.IndexByte(r.Document.Slice(span), '\n')
	if newline >= 0 && hasCheckbox(block) && (r.ListsTasks || hasTaskNumber(r.Document.Slice(block.Text))) {
		span.End = span.Start + newline
	}
	title := strings.TrimSpace(markdown.Plain(r.text, span, block.Inlines))
	if strings.Count(title, "~~") == 1 {
		title = strings.Replace(title, "~~", "", 1) // the other was before the ID
	}
	return display.Clip(title, MaxTitleLen)
}

const slugWords = 6

// shortSlug names an unnumbered task by its first words, which outlive a change of line numbers.
func shortSlug(title string) string {
	words := strings.Fields(title)
	return name.Slug(strings.Join(words[:min(len(words), slugWords)], " "))
}

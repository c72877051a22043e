package layout

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// outline builds the tree of nodes: a section for each heading, and an item for each list item or
// table row that is a task, a criterion or the definition of an ID.
func (r *reader) outline() {
	type open struct {
		node  *graph.Node
		level int
	}
	blocks := r.markdown.Blocks
	r.holders = make([]*graph.Node, len(blocks))
	sections := []open{{r.root, 0}}
	items := itemReader{reader: r, criteria: map[*graph.Node]int{}}
	for i := range blocks {
		block := &blocks[i]
		holder := sections[len(sections)-1].node
		if block.Within >= 0 {
			holder = r.holders[block.Within]
		}
		switch {
		case i == r.title:
			if _, title, _, ok := r.leadingID(r.withoutKindWord(block.Title)); ok && r.root.Local != "" {
				r.leads[i] = r.titleOffset(block, title)
			}
		case block.Kind == markdown.Heading && block.Within < 0 && !block.Quoted:
			for ; sections[len(sections)-1].level >= block.Level; sections = sections[:len(sections)-1] {
				sections[len(sections)-1].node.Span.End = block.Span.Start
			}
			holder = r.addSection(sections[len(sections)-1].node, i)
			sections = append(sections, open{holder, block.Level})
			items.label, items.scenario = vocab.None, nil
		case block.Kind == markdown.Heading:
			r.Anchors = append(r.Anchors, facts.Anchor{Name: block.Anchor, Node: holder})
		default:
			holder = items.read(holder, i)
		}
		r.holders[i] = holder
	}
	for _, anchor := range r.markdown.Anchors {
		r.Anchors = append(r.Anchors, facts.Anchor{Name: anchor.Name, Node: r.anchored(anchor.Offset)})
	}
}

// anchored returns the node that an anchor marks: the section just below it, else the one around it.
func (r *reader) anchored(offset int) *graph.Node {
	blocks := r.markdown.Blocks
	next, _ := slices.BinarySearchFunc(blocks, offset+1, func(b markdown.Block, at int) int { return b.Span.Start - at })
	switch {
	case next == 0:
		return r.root
	case next < len(blocks) && blocks[next].Kind == markdown.Heading && r.text[blocks[next-1].Text.Start] == '<' && blocks[next-1].Kind != markdown.Heading:
		return r.holders[next]
	}
	return r.holders[next-1]
}

// titleOffset finds where a block's text goes on after its ID, given the plain text that follows.
func (r *reader) titleOffset(block *markdown.Block, title string) int {
	written := r.Document.Slice(block.Text)
	word, _, _ := strings.Cut(title, " ")
	if digit := strings.IndexAny(written, "0123456789"); digit >= 0 && title != "" {
		if at := strings.Index(written[digit:], word); at >= 0 {
			return block.Text.Start + digit + at
		}
		return block.Text.Start + digit + slugLength(written[digit:])
	}
	return block.Text.End
}

func (r *reader) addSection(parent *graph.Node, index int) *graph.Node {
	block := &r.markdown.Blocks[index]
	node := r.Add(parent, &graph.Node{
		Kind: graph.KindSection, Role: parent.Role, Title: block.Title, Anchor: block.Anchor,
		Span: graph.Span{Start: block.Span.Start, End: len(r.text)},
	})
	around := r.heading[parent]
	heading := r.withoutKindWord(withoutNumbering(block.Title))
	if id, title, separated, ok := r.leadingID(heading); ok && r.mayDefine(id) && !isAside(parent.Role) && (separated || id.number == "" && name.HasDigit(id.text) && r.words.PrefixKind(id.prefix) != "") {
		r.define(node, id, facts.RankHeading)
		if r.leads[index] = r.titleOffset(block, title); title != "" {
			node.Title = title
		}
		if node.Kind == graph.KindCriterion {
			node.Role = graph.RoleCriteria
		} else if node.Kind.IsWork() {
			node.Role = ""
		}
		return node
	}
	if id, ok := r.numberedRequirement(block, parent); ok {
		r.define(node, id, facts.RankHeading)
		return node
	}
	word, rest, titled := strings.Cut(heading, ":")
	label := vocab.Normalize(word)
	sense := r.words.Sense(label)
	if strings.HasSuffix(word, ")") {
		sense = r.tagged(stance{sense: sense}, endingOf(word)).sense // "Dependencies (downstream)"
	}
	switch {
	case titled && r.words.Numbered(label) == "REQ":
		node.Kind, node.Title = graph.KindRequirement, strings.TrimSpace(rest)
	case titled && label == "scenario" && (parent.Role == graph.RoleCriteria || parent.Kind == graph.KindRequirement):
		node.Kind, node.Role, node.Title = graph.KindCriterion, graph.RoleCriteria, strings.TrimSpace(rest)
	case parent.Role == graph.RoleRecord:
	case sense != vocab.None && (!titled || !name.HasDigit(word)):
		if role := sense.Role(); role != "" {
			node.Role = role
		} else if r.words.Kind(label) == parent.Kind && parent.Kind.IsWork() {
			node.Role = graph.RoleSummary // "## Story" in a story
		}
		// Under "Dependencies", a subheading "Stories" only groups them.
		if !around.sense.Governs() || sense.Governs() && sense != vocab.Family && sense != vocab.Implements && around.role() != graph.RoleExcluded {
			around = stance{sense: sense, label: label, subject: parent}
		} else {
			node.Role = parent.Role
		}
	case around.sense == vocab.Family || around.sense == vocab.Implements:
		around = stance{}
	}
	r.heading[node] = around
	return node
}

// mayDefine reports whether this file is a place to define such an ID. An index only lists, a report
// only discusses, and a task list names the stories that its groups of tasks serve.
func (r *reader) mayDefine(id identifier) bool {
	return r.root.Kind != graph.KindIndex && !r.restates && (!r.scopesIDs || !r.listsTasks || r.words.PrefixKind(id.prefix) != graph.KindStory)
}

// isAside reports a role in which an ID refers to something, and does not define it.
func isAside(role graph.Role) bool {
	return role == graph.RoleInputs || role == graph.RoleRelated || role == graph.RoleExcluded || role == graph.RoleRecord
}

// withoutNumbering drops the "3.2" or "4." that leads a heading.
func withoutNumbering(heading string) string {
	if length := numberLength(heading); length > 0 {
		return strings.TrimLeft(heading[length:], ".) ")
	}
	return heading
}

// define gives a node inside the file its ID, and the kind and scope that go with it.
func (r *reader) define(node *graph.Node, id identifier, rank int) {
	node.Local, node.Rank = id.local(), rank
	kind := r.words.PrefixKind(id.prefix)
	step := id.prefix == "T" || id.prefix == "TASK"
	switch {
	case kind == graph.KindTask && step && r.isInsideWork(node.Parent):
	case kind != "":
		node.Kind = kind
	case rank != facts.RankHeading && node.Kind == graph.KindSection:
		node.Kind = graph.KindRequirement
	}
	dotted := id.prefix == "US" && strings.Contains(id.number, ".")
	qualified := id.number == "" && (strings.Count(id.text, "-") > 1 || !name.HasDigit(id.text))
	distinctive := id.number == "" && name.IsDistinctive(id.text)
	numberedWork := node.Kind.IsWork() && !step && (distinctive || dotted || node.Kind == graph.KindEpic)
	node.Global = !r.scopesIDs && (qualified || numberedWork)
	if r.addKeys(node, id.text); dotted {
		r.addKeys(node, id.number, "Story "+id.number)
	}
}

// isInsideWork reports a place where "Task 1" is a step of an item, not an item of its own.
func (r *reader) isInsideWork(node *graph.Node) bool {
	return r.root.Kind == graph.KindTask || r.root.Kind == graph.KindStory || node.Kind == graph.KindCriterion ||
		r.root.Kind == graph.KindPlan && r.root.Local != "" && !r.listsTasks
}

// owner returns the item that text inside a node speaks for: the nearest work item, else the
// nearest node with an ID, else the file.
func (r *reader) owner(node *graph.Node) *graph.Node {
	var identified *graph.Node
	for ; node != nil; node = node.Parent {
		if node.Kind.IsWork() || node.Kind == graph.KindPlan && node.Local != "" {
			return node
		}
		if identified == nil && node.Local != "" && node.Kind != graph.KindCriterion {
			identified = node
		}
	}
	if identified == nil {
		return r.root
	}
	return identified
}

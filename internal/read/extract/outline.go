package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// outline builds the tree of nodes: a section for each heading, and an item for each list item or
// table row that is a task, a criterion or the definition of an ID.
func (r *Reader) outline() {
	blocks := r.markdown.Blocks
	r.containers = make([]*graph.Node, len(blocks))
	sections := openSections{{node: r.Root}}
	items := itemReader{Reader: r, criteria: map[*graph.Node]int{}, listedIDs: map[string]bool{}}
	for i := range blocks {
		block := &blocks[i]
		container := sections.innermost().node
		if block.Within >= 0 {
			container = r.containers[block.Within]
		}
		switch {
		case i == r.title:
			if lead, ok := r.leadingID(r.withoutKindWord(block.Title)); ok && r.Root.Local != "" {
				r.afterID[i] = r.titleOffset(block, lead.title)
			}
		case opensSection(block):
			sections = sections.closedBy(block)
			container = r.addSection(sections.innermost().node, i)
			sections = append(sections, openSection{container, block.Level})
			items.label = vocab.None
			items.scenario = nil
		case block.Kind == markdown.Heading:
			r.Anchors = append(r.Anchors, facts.Anchor{Name: block.Anchor, Node: container})
		default:
			container = items.read(container, i)
		}
		r.containers[i] = container
	}
	for _, anchor := range r.markdown.Anchors {
		r.Anchors = append(r.Anchors, facts.Anchor{Name: anchor.Name, Node: r.anchored(anchor.Offset)})
	}
}

// opensSection reports whether a block is a heading that is neither quoted nor inside a list.
func opensSection(block *markdown.Block) bool {
	return block.Kind == markdown.Heading && block.Within < 0 && !block.Quoted
}

type openSection struct {
	node  *graph.Node
	level int
}

// openSections are those around the current block, from the root inwards.
type openSections []openSection

func (s openSections) innermost() openSection { return s[len(s)-1] }

// closedBy ends the sections that a heading is not below, and returns the rest.
func (s openSections) closedBy(heading *markdown.Block) openSections {
	for s.innermost().level >= heading.Level {
		s.innermost().node.Span.End = heading.Span.Start
		s = s[:len(s)-1]
	}
	return s
}

// anchored returns the node that an anchor marks: the section just below it, else the one around it.
func (r *Reader) anchored(offset int) *graph.Node {
	blocks := r.markdown.Blocks
	next, _ := slices.BinarySearchFunc(blocks, offset+1, func(b markdown.Block, at int) int { return b.Span.Start - at })
	if next == 0 {
		return r.Root
	}
	if next < len(blocks) && blocks[next].Kind == markdown.Heading && r.isOnlyTags(&blocks[next-1]) {
		return r.containers[next]
	}
	return r.containers[next-1]
}

func (r *Reader) isOnlyTags(block *markdown.Block) bool {
	text := strings.TrimSpace(r.Document.Slice(block.Text))
	isEmptyLink := strings.HasPrefix(text, "[](){") && strings.HasSuffix(text, "}")
	return block.Kind != markdown.Heading && (isEmptyLink || strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">"))
}

// titleOffset finds where a block's text goes on after its ID, given the plain text that follows.
func (r *Reader) titleOffset(block *markdown.Block, title string) int {
	written := r.Document.Slice(block.Text)
	word, _, _ := strings.Cut(title, " ")
	if digit := name.IndexDigit(written); digit >= 0 && title != "" {
		if at := strings.Index(written[digit:], word); at >= 0 {
			return block.Text.Start + digit + at
		}
		return block.Text.Start + digit + slugLength(written[digit:])
	}
	return block.Text.End
}

func (r *Reader) addSection(parent *graph.Node, index int) *graph.Node {
	block := &r.markdown.Blocks[index]
	node := r.Add(parent, &graph.Node{
		Kind: graph.KindSection, Role: parent.Role, Title: block.Title, Anchor: block.Anchor,
		Span: graph.Span{Start: block.Span.Start, End: len(r.text)},
	})
	heading := r.withoutKindWord(withoutNumbering(block.Title))
	if lead, ok := r.leadingID(withoutPhase(heading)); ok && r.headingDefines(lead, parent) {
		r.defineByHeading(node, lead)
		r.afterID[index] = r.titleOffset(block, lead.title)
		r.readHeadingBox(node, block, heading)
	} else if lead, ok := r.trailingID(heading); ok && r.headingDefines(lead, parent) {
		r.defineByHeading(node, lead)
		r.afterID[index] = block.Text.End
	} else if id, ok := r.numberedRequirement(block, parent); ok {
		r.define(node, id, facts.RankHeading)
	} else {
		r.heading[node] = r.readHeading(node, heading)
		r.addHeadingKey(node)
	}
	return node
}

// addHeadingKey makes a section findable by a name that starts its title: a slug with a number, as in "sync.4: Retry", or
// the ID after a label, as in "Scenario: AUTH-4 Lockout".
func (r *Reader) addHeadingKey(section *graph.Node) {
	if r.DefinesNothing || r.Root.Kind == graph.KindIndex || onlyRefers(section.Role) {
		return
	}
	title := strings.TrimLeft(withoutNumbering(section.Title), "[")
	id := title[:numberedSlugLength(title)]
	if lead, ok := r.leadingID(title); ok && section.Kind != graph.KindSection && !lead.isWordAndNumber() {
		id = lead.text
	}
	if id != "" && !r.words.PrefixKind(name.Prefix(id)).IsWork() {
		section.Rank = facts.RankHeading
		r.AddKeys(section, id)
	}
}

// readHeadingBox reads the box of "[x] T2.1: Title", which is the heading without its numbering.
func (r *Reader) readHeadingBox(section *graph.Node, block *markdown.Block, heading string) {
	if !startsWithBox(heading) || isAlnum(heading[1]) && !strings.EqualFold(heading[1:2], "x") {
		return
	}
	if at := strings.Index(r.Document.Slice(block.Text), heading[:len("[x]")]); at >= 0 {
		mark := block.Text.Start + at + len("[")
		r.readBox(section, graph.Span{Start: mark, End: mark + 1})
	}
}

func startsWithBox(heading string) bool {
	return len(heading) > len("[x] ") && heading[0] == '[' && heading[2:4] == "] "
}

// headingDefines reports whether a heading defines its ID, as "BE-01: Sign in" does and "Task 3 is done" or "S3 buckets" do
// not.
func (r *Reader) headingDefines(lead idAndTitle, parent *graph.Node) bool {
	if !r.mayDefine(lead.identifier) || onlyRefers(parent.Role) {
		return false
	}
	return lead.separated || !lead.isWordAndNumber() && name.HasDigit(lead.text) && r.words.PrefixKind(lead.prefix) != ""
}

func (r *Reader) defineByHeading(section *graph.Node, lead idAndTitle) {
	r.define(section, lead.identifier, facts.RankHeading)
	r.readInitials(section)
	if lead.title != "" {
		section.Title = lead.title
	}
	if section.Kind == graph.KindCriterion {
		section.Role = graph.RoleCriteria
	} else if section.Kind.IsWork() {
		section.Role = ""
	}
}

// readHeading gives a section without an ID the kind and role that its heading names, and returns the context for the
// references under it.
func (r *Reader) readHeading(section *graph.Node, heading string) labelContext {
	parent := section.Parent
	inherited := r.heading[parent]
	word, rest, titled := strings.Cut(heading, ":")
	if !titled {
		word, rest, titled = strings.Cut(heading, "：")
	}
	label := vocab.Normalize(word)
	sense := r.words.Sense(label)
	if label == "decisions" && !hasBrief(r.owner(parent)) && !r.ListsTasks {
		sense = vocab.None // under work this lists decisions to follow; in a design it holds new ones
	}
	if strings.HasSuffix(word, ")") {
		sense = r.withDirectionTag(labelContext{sense: sense}, endingOf(word)).sense // "Dependencies (downstream)"
	}
	switch {
	case titled && r.words.Numbered(label) == "REQ":
		section.Kind = graph.KindRequirement
		section.Title = strings.TrimSpace(rest)
	case titled && label == "scenario" && (parent.Role == graph.RoleCriteria || parent.Kind == graph.KindRequirement):
		section.Kind, section.Role = graph.KindCriterion, graph.RoleCriteria
		section.Title = strings.TrimSpace(rest)
	case label == "ac" && parent.Role == graph.RoleCriteria && criterionNumber(word) != "":
		section.Kind = graph.KindCriterion
		section.Local = "AC-" + criterionNumber(word)
		section.Title = cmp.Or(strings.TrimSpace(rest), section.Title)
	case parent.Role == graph.RoleRecord && (sense != vocab.DependsOn || !strings.HasSuffix(inherited.label, "notes")):
		// Every subheading of "Results" is a record too. Only "Dependencies" under notes, which may predate the work, counts.
	case sense == vocab.None, titled && name.HasDigit(word):
		if inherited.sense == vocab.Family || inherited.sense == vocab.Implements {
			return labelContext{} // under "Requirements", a heading such as "Security" starts prose of its own
		}
	case inherited.yieldsTo(sense):
		if role := sense.Role(); role != "" {
			section.Role = role
		} else if r.words.Kind(label) == parent.Kind && parent.Kind.IsWork() {
			section.Role = graph.RoleSummary // "## Story" in a story
		}
		return labelContext{sense: sense, label: label, sourceNode: parent}
	}
	return inherited
}

// withoutPhase drops the text before the ID in "[x] T2.1: Title" and "Phase 2, T2.1: Title".
func withoutPhase(heading string) string {
	if startsWithBox(heading) {
		heading = heading[len("[x] "):]
	}
	if rest, ok := strings.CutPrefix(heading, "Phase "); ok && strings.HasPrefix(rest[numberLength(rest):], ", ") {
		return rest[numberLength(rest)+len(", "):]
	}
	return heading
}

// trailingID reads "Epic: Search (EPIC-2)", where the first word says what the ID at the end is.
func (r *Reader) trailingID(heading string) (idAndTitle, bool) {
	word, rest, _ := strings.Cut(heading, ": ")
	open := strings.LastIndex(rest, " (")
	if open < 0 || !strings.HasSuffix(rest, ")") {
		return idAndTitle{}, false
	}
	written := rest[open+len(" (") : len(rest)-len(")")]
	id, ok := r.identifierAt(written)
	kind := r.words.Kind(word)
	return idAndTitle{identifier: id, title: rest[:open], separated: true},
		ok && id.length == len(written) && kind.IsWork() && kind == r.words.PrefixKind(id.prefix)
}

// withoutNumbering drops the "3.2" or "4." that leads a heading.
func withoutNumbering(heading string) string {
	if length := numberLength(heading); length > 0 {
		return strings.TrimLeft(heading[length:], ".) ")
	}
	return heading
}

// owner returns the item that a node's text belongs to: the nearest work item, else the nearest node with an ID, else the
// file.
func (r *Reader) owner(node *graph.Node) *graph.Node {
	var identified *graph.Node
	for ; node != nil; node = node.Parent {
		if node.Kind.IsWork() || facts.IsItemPlan(node) {
			return node
		}
		if identified == nil && node.Local != "" && node.Kind != graph.KindCriterion {
			identified = node
		}
	}
	if identified == nil {
		return r.Root
	}
	return identified
}

// criterionNumber reads "AC 1" or "AC #1", which is an ID only as a heading among the criteria.
func criterionNumber(heading string) string {
	return leadingNumber(strings.TrimLeft(heading, "ACac #"))
}

// numberedRequirement reads a heading such as "Wymaganie 3: Title" or "3. Title" as a requirement.
func (r *Reader) numberedRequirement(heading *markdown.Block, parent *graph.Node) (identifier, bool) {
	if !r.NumbersRequirements || heading.Level != 3 || parent.Local != "" {
		return identifier{}, false
	}
	rest := strings.TrimLeft(strings.TrimLeftFunc(heading.Title, unicode.IsLetter), " ")
	number := rest[:numberLength(rest)]
	_, hasID := r.leadingID(heading.Title)
	return identifier{prefix: "REQ", number: number, text: "REQ-" + number}, number != "" && !hasID
}

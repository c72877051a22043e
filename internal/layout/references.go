package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// A stance is what the surrounding label or heading says of a reference.
type stance struct {
	sense   vocab.Sense
	label   string
	binding facts.Binding
	subject *graph.Node // for a heading: the node that it speaks of
}

func (s stance) role() graph.Role {
	if s.sense.Governs() {
		return s.sense.Role()
	}
	return ""
}

// mostReferences bounds the references of one file, with each range counted in full.
const mostReferences = 50_000

// isFull reports whether the file has had all the references that it may, and says so the first time.
func (r *reader) isFull(at graph.Span) bool {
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
func (r *reader) readReferences() {
	r.readFrontMatterReferences()
	var announced stance
	stances := make([]stance, len(r.markdown.Blocks))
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
		if field, ok := r.announcement(i); ok && field.sense.Governs() && (!around.sense.Governs() || field.sense != vocab.Family) {
			if stances[i] = (stance{sense: field.sense, label: field.label}); block.Kind == markdown.Paragraph && block.Within < 0 {
				announced = stances[i]
			}
		}
		r.readBlock(i, around)
	}
	for _, definition := range r.markdown.Definitions {
		s := scanner{reader: r, holder: r.root, role: graph.RoleRecord}
		s.link(definition)
	}
}

func (r *reader) headingStance(node *graph.Node) stance {
	for node.Anchor == "" && node.Parent != nil && !node.Kind.IsWork() {
		node = node.Parent
	}
	return r.heading[node]
}

func (r *reader) readBlock(index int, around stance) {
	block, holder := &r.markdown.Blocks[index], r.holders[index]
	s := scanner{reader: r, holder: holder, role: holder.Role, inlines: block.Inlines}
	text := block.Text
	if lead, defines := r.leads[index]; defines {
		text.Start = lead
		for _, inline := range block.Inlines {
			if inline.Kind == markdown.Link && inline.Span.Start < lead {
				s.link(inline)
			}
		}
		if block.Kind != markdown.Heading && holder.Kind != graph.KindCriterion {
			restated := scanner{reader: r, holder: holder.Parent, role: holder.Role, stance: r.headingStance(holder.Parent)}
			restated.stance.binding = facts.Leading
			ref := restated.add(facts.Restated, holder.Local, graph.Span{Start: block.Text.Start, End: lead})
			ref.Optional = true
		}
	}
	switch block.Kind {
	case markdown.Code:
	case markdown.HTML:
		for _, inline := range block.Inlines {
			s.link(inline)
		}
	case markdown.Row:
		r.readRow(&s, index, around)
	case markdown.Heading:
		s.inHeading = true
		s.scan(text, around)
	default:
		if around.sense == vocab.DependsOn && block.Kind == markdown.Paragraph && r.declaresInFrontMatter(holder) {
			around = stance{} // prose that explains the declared dependencies adds none
		}
		if block.Kind == markdown.Item {
			around = r.tagged(around, endingOf(r.Document.Slice(text)))
		}
		s.scan(text, around)
	}
}

func (r *reader) declaresInFrontMatter(holder *graph.Node) bool {
	return r.owner(holder) == r.root && slices.ContainsFunc(r.markdown.FrontMatter.Entries, func(entry markdown.Entry) bool {
		return r.words.ExactSense(vocab.Normalize(entry.Key)) == vocab.DependsOn
	})
}

func (r *reader) readRow(s *scanner, index int, around stance) {
	row := &r.markdown.Blocks[index]
	_, defines := r.leads[index]
	if field, ok := r.rowField(row); ok && !defines && field.sense.Governs() && !around.sense.Declares() {
		s.scan(field.value, stance{sense: field.sense, label: field.label, binding: facts.Labelled})
		return
	}
	s.contractCells(row)
	columns := r.columns(row.Header)
	before := len(r.Refs)
	for _, cell := range row.Cells {
		around = r.tagged(around, r.Document.Slice(cell))
	}
	// "Upstream | Downstream" heads two lists, where "Task | Depends on" describes a row's own item.
	lists := len(columns) > 1 && isDirection(columns[0].sense) && isDirection(columns[1].sense) && columns[0].sense != columns[1].sense
	for i, cell := range row.Cells {
		switch {
		case defines && i == 0:
		case lists && i < len(columns):
			s.scan(cell, stance{sense: columns[i].sense, label: columns[i].label, binding: facts.Labelled})
		case defines && i < len(columns) && columns[i].sense.Governs() && (columns[i].sense != vocab.Family || i > 1):
			s.scan(cell, stance{sense: columns[i].sense, label: columns[i].label, binding: facts.Labelled})
		case defines, len(r.Refs) > before && around.sense.Declares():
			s.scan(cell, stance{}) // only the first cell that names something is the entry
		default:
			s.scan(cell, around)
		}
	}
}

func isDirection(sense vocab.Sense) bool {
	return sense == vocab.DependsOn || sense == vocab.Parent || sense == vocab.Downstream || sense == vocab.Related
}

// tagged lets a word such as "Downstream", alone in a cell or at the end of an entry, overrule the
// heading of a list of references. "Blocks" does not: there it says what the entry does to this item.
func (r *reader) tagged(around stance, tag string) stance {
	if len(tag) > longestLabel || !isDirection(around.sense) && around.sense != vocab.Inputs {
		return around
	}
	label := vocab.Normalize(tag)
	if sense := r.words.ExactSense(label); isDirection(sense) && label != "blocks" && label != "blocking" && !name.HasDigit(tag) {
		around.sense, around.label = sense, label
	}
	return around
}

// endingOf returns what follows the last bracket or dash of an entry.
func endingOf(entry string) string {
	entry = entry[max(0, len(entry)-longestLabel):]
	if at := strings.LastIndexAny(entry, "(—–:-"); at >= 0 {
		return entry[at+1:]
	}
	return ""
}

func (r *reader) readFrontMatterReferences() {
	for _, entry := range r.markdown.FrontMatter.Entries {
		label := vocab.Normalize(entry.Key)
		sense, key := r.words.Sense(label), contractLabels[label]
		if outer := vocab.Normalize(entry.Outer); !sense.Governs() && r.words.Sense(outer).Governs() && !isAttribute(sense) {
			label, sense = outer, r.words.Sense(outer)
		}
		if sense == vocab.Criteria {
			sense = vocab.Implements // the IDs of criteria that stand in a specification
		}
		if sense == vocab.Identity || sense == vocab.Title {
			continue
		}
		for _, value := range entry.Values {
			s := scanner{reader: r, holder: r.root, inFrontMatter: true}
			around := stance{}
			if sense.Governs() {
				around = stance{sense: sense, label: label, binding: facts.FrontMatter}
			}
			if written := r.Document.Slice(value.Span); isOnePath(written) {
				s.stance = around
				s.path(value.Span, value.Span.End)
			} else if key != nil && hasBrief(r.root) && !strings.Contains(written, "/") {
				s.contractNames(key, value.Span, false)
			} else if sense.Governs() || sense == vocab.Status || strings.Contains(written, "[[") || namesContract(written) {
				s.scan(value.Span, around)
			}
		}
	}
}

// isOnePath reports a value that is a single path, though it may hold spaces, or a comma after its folder.
func isOnePath(value string) bool {
	before, _, listed := strings.Cut(value, ",")
	return isDocumentPath(value) && !strings.Contains(value, "[") && strings.Count(value, ".md") <= 1 &&
		(!listed || strings.Contains(before, "/") && !isDocumentPath(before))
}

// namesContract reports a value such as "POST /login" or "table:users", which says what it is under any key.
func namesContract(value string) bool {
	word, _, _ := strings.Cut(strings.ReplaceAll(value, ":", " "), " ")
	return word != value && (name.IsMethod(word) || contractLabels[vocab.Normalize(word)] != nil)
}

func isAttribute(sense vocab.Sense) bool { return sense >= vocab.Title }

// hasBrief reports an item whose own text says what it needs: a work item, or a file with an ID
// that is not a decision.
func hasBrief(item *graph.Node) bool {
	return item.Kind.IsWork() || item.Parent == nil && item.Global && item.Kind != graph.KindDecision && name.HasDigit(item.Local)
}

// subject returns the node that a reference in the holder's text starts from.
func (r *reader) subject(holder *graph.Node, around stance) *graph.Node {
	owner := r.owner(holder)
	switch {
	case owner != r.root || owner.Local != "" || owner.Kind.IsWork():
		return owner
	case around.subject != nil && around.sense.Declares() && !r.listsTasks:
		return around.subject
	case holder.Kind == graph.KindCriterion:
		return holder.Parent
	}
	return holder
}

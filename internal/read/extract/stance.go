package extract

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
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

func (s stance) listsReferences() bool { return s.sense.IsDirection() || s.sense == vocab.Inputs }

// ofLabel returns the stance of a column or field within its own value.
func ofLabel(sense vocab.Sense, label string) stance {
	return stance{sense: sense, label: label, binding: facts.Labelled}
}

// yieldsTo reports whether a subheading of some sense replaces a heading's stance. Under "Out of
// scope" none does, and under "Dependencies" the subheading "Stories" only groups them.
func (s stance) yieldsTo(sense vocab.Sense) bool {
	if !s.sense.Governs() {
		return true
	}
	groups := sense == vocab.Family || sense == vocab.Implements
	return sense.Governs() && !groups && s.role() != graph.RoleExcluded
}

// overrules reports whether a stance holds against a label within an entry. Under "Out of scope"
// only a dependency or a parent is upstream, and under "Dependencies" the label "Story" only says which kind.
func (s stance) overrules(label vocab.Sense) bool {
	if s.role() == graph.RoleExcluded {
		return label != vocab.DependsOn && label != vocab.Parent
	}
	return label == vocab.Family && s.sense.Governs() && s.sense != vocab.Inputs && s.sense != vocab.Implements
}

func (r *Reader) headingStance(node *graph.Node) stance {
	for node.Anchor == "" && node.Parent != nil && !node.Kind.IsWork() {
		node = node.Parent
	}
	return r.heading[node]
}

// tagged lets a word such as "Downstream", alone in a cell or at the end of an entry, overrule the
// heading of a list of references. "Blocks" does not: there it says what the entry does to this item.
func (r *Reader) tagged(around stance, tag string) stance {
	if !around.listsReferences() || len(tag) > longestLabel || name.HasDigit(tag) {
		return around
	}
	label := vocab.Normalize(tag)
	if sense := r.words.ExactSense(label); sense.IsDirection() && label != "blocks" && label != "blocking" {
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

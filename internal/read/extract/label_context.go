package extract

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A labelContext is what the nearest label, column or heading says about the references under it.
type labelContext struct {
	sense      vocab.Sense
	label      string
	binding    facts.Binding
	sourceNode *graph.Node // for a heading: the node that its references start from
}

func (s labelContext) role() graph.Role {
	if s.sense.Governs() {
		return s.sense.Role()
	}
	return ""
}

func (s labelContext) listsReferences() bool { return s.sense.IsDirection() || s.sense == vocab.Inputs }

// valueContext returns the context inside the value of a field or a column.
func valueContext(sense vocab.Sense, label string) labelContext {
	return labelContext{sense: sense, label: label, binding: facts.Labelled}
}

// yieldsTo reports whether a subheading of this sense replaces a heading's context. Under "Out of scope" none does, and
// under "Dependencies" the subheading "Stories" only groups entries.
func (s labelContext) yieldsTo(sense vocab.Sense) bool {
	if !s.sense.Governs() {
		return true
	}
	groups := sense == vocab.Family || sense == vocab.Implements
	return sense.Governs() && !groups && s.role() != graph.RoleExcluded
}

// overrules reports whether an inherited context wins over a label within an entry. Under "Out of scope" only a dependency
// or a parent still counts, and under "Dependencies" the label "Story" only names a kind.
func (s labelContext) overrules(label vocab.Sense) bool {
	if s.role() == graph.RoleExcluded {
		return label != vocab.DependsOn && label != vocab.Parent
	}
	return label == vocab.Family && s.sense.Governs() && s.sense != vocab.Inputs && s.sense != vocab.Implements
}

func (r *Reader) headingContext(node *graph.Node) labelContext {
	for node.Anchor == "" && node.Parent != nil && !node.Kind.IsWork() {
		node = node.Parent
	}
	return r.heading[node]
}

// withDirectionTag lets a word such as "Downstream", alone in a cell or at the end of an entry, override the heading of a
// list of references. "Blocks" does not, since there it means that the entry blocks this item.
func (r *Reader) withDirectionTag(inherited labelContext, tag string) labelContext {
	if !inherited.listsReferences() || len(tag) > maxLabelLen || name.HasDigit(tag) {
		return inherited
	}
	label := vocab.Normalize(tag)
	if sense := r.words.ExactSense(label); sense.IsDirection() && label != "blocks" && label != "blocking" {
		inherited.sense, inherited.label = sense, label
	}
	return inherited
}

// endingOf returns what follows the last bracket or dash of an entry.
func endingOf(entry string) string {
	entry = entry[max(0, len(entry)-maxLabelLen):]
	if at := strings.LastIndexAny(entry, "(—–:-"); at >= 0 {
		return entry[at+1:]
	}
	return ""
}

package vocab

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// Sense is what a label or heading means.
type Sense uint8

// The senses. Their order counts: see Declares, Governs and IsAttribute.
const (
	None Sense = iota
	DependsOn
	Parent
	Implements
	Validates // implements, and in a design is also reached from the requirement
	Downstream
	Affects // a decision names what it applies to
	SupersededBy
	Supersedes
	Family // names a kind; the kinds of the two ends give the direction
	Inputs
	Related
	OutOfScope
	Record
	Criteria
	Summary
	Steps
	Identity
	Title
	Type
	Status
	Priority
)

// Declares reports whether references under this sense state a relation.
func (s Sense) Declares() bool { return s != None && s <= Family }

// Governs reports whether the sense affects the references under it.
func (s Sense) Governs() bool { return s != None && s <= OutOfScope }

// IsAttribute reports whether the sense is a property of the item itself, other than its ID.
func (s Sense) IsAttribute() bool { return s >= Title }

// IsDirection reports whether the sense says that a reference is upstream, downstream or merely related.
func (s Sense) IsDirection() bool {
	return s == DependsOn || s == Parent || s == Downstream || s == Related
}

// Role returns the role of the text under a heading of this sense.
func (s Sense) Role() graph.Role {
	switch s {
	case DependsOn, Parent, Inputs:
		return graph.RoleInputs
	case Downstream, OutOfScope:
		return graph.RoleExcluded
	case Related:
		return graph.RoleRelated
	case Record:
		return graph.RoleRecord
	case Criteria:
		return graph.RoleCriteria
	case Summary, Status:
		return graph.RoleSummary
	case Steps:
		return graph.RoleSteps
	default:
		return ""
	}
}

var fieldNames = map[Sense]string{
	Identity: "id", Title: "title", Type: "type", Status: "status", Priority: "priority",
	DependsOn: "depends_on", Parent: "parent",
}

// FieldName returns the name under which a field with this sense and normalized label is kept, in any language.
func (s Sense) FieldName(label string) string {
	if s == DependsOn && slices.Contains([]string{"前置条件", "前置條件", "前提条件", "전제 조건", "사전 조건"}, label) {
		return "preconditions" // a test case has these too, so they do not show that a section is work
	}
	return cmp.Or(fieldNames[s], strings.ReplaceAll(label, " ", "_"))
}

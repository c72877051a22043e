package graph

// Kind says what a node is.
type Kind string

// The kinds of node.
const (
	KindDocument    Kind = "document" // a file that is nothing more specific
	KindIndex       Kind = "index"    // a list of other documents; it leads nowhere
	KindSection     Kind = "section"
	KindSpec        Kind = "spec"
	KindPlan        Kind = "plan"
	KindDecision    Kind = "decision"
	KindRequirement Kind = "requirement"
	KindCriterion   Kind = "criterion"
	KindEpic        Kind = "epic"
	KindStory       Kind = "story"
	KindTask        Kind = "task"
	KindOperation   Kind = "operation"
	KindSchema      Kind = "schema" // a type, parameter or response that operations share
	KindTable       Kind = "table"
	KindTool        Kind = "tool" // of an MCP server
)

// IsWork reports whether nodes of this kind are started and finished.
func (k Kind) IsWork() bool { return k == KindTask || k == KindStory || k == KindEpic }

// IsContract reports whether nodes of this kind belong to an API or a database schema.
func (k Kind) IsContract() bool {
	return k == KindOperation || k == KindSchema || k == KindTable || k == KindTool
}

// Above reports whether items of kind k are broken down into those of the other kind, as an epic
// is into stories.
func (k Kind) Above(other Kind) bool { return k.level() > other.level() }

func (k Kind) level() int {
	switch k {
	case KindTask:
		return 1
	case KindStory:
		return 2
	case KindEpic:
		return 3
	default:
		return 4
	}
}

// Role says what a part of a document is for. Subsections inherit it.
type Role string

// The roles. Text under a heading with no known meaning has the empty role.
const (
	RoleSummary  Role = "summary"  // what the item is and why
	RoleCriteria Role = "criteria" // when it counts as done
	RoleInputs   Role = "inputs"   // what it depends on
	RoleSteps    Role = "steps"    // how to carry it out or verify it
	RoleRelated  Role = "related"  // what is near but not upstream
	RoleExcluded Role = "excluded" // what is downstream or out of scope
	RoleRecord   Role = "record"   // what happened: results, reviews, change logs
)

// Status is the state of a work item. It is empty for an item that states none; a word with no known
// meaning is kept as written.
type Status string

// The known statuses.
const (
	StatusDiscovery   Status = "DISCOVERY"
	StatusTodo        Status = "TODO"
	StatusInProgress  Status = "IN_PROGRESS"
	StatusBlocked     Status = "BLOCKED"
	StatusReviewReady Status = "REVIEW_READY"
	StatusDone        Status = "DONE"
	StatusCancelled   Status = "CANCELLED"
)

// Known reports whether s is one of the declared statuses.
func (s Status) Known() bool {
	switch s {
	case StatusDiscovery, StatusTodo, StatusInProgress, StatusBlocked, StatusReviewReady, StatusDone, StatusCancelled:
		return true
	}
	return false
}

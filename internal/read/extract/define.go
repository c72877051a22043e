package extract

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// mayDefine reports whether this file may define the ID. An index or a report only mentions IDs, and a task list only refers
// to the stories that its tasks serve.
func (r *Reader) mayDefine(id identifier) bool {
	if r.Root.Kind == graph.KindIndex || r.DefinesNothing {
		return false
	}
	return !r.ListsTasks || r.words.PrefixKind(id.prefix) != graph.KindStory
}

// onlyRefers reports whether an ID in text of this role is a reference, never a definition.
func onlyRefers(role graph.Role) bool {
	return role == graph.RoleInputs || role == graph.RoleRelated || role == graph.RoleExcluded || role == graph.RoleRecord
}

// define gives a node inside the file its ID, and the kind and scope that go with it.
func (r *Reader) define(node *graph.Node, id identifier, rank int) {
	node.Local = id.local()
	node.Rank = rank
	if rank == facts.RankHeading {
		r.headingIDs[node.Local] = true
	}
	switch kind := r.words.PrefixKind(id.prefix); {
	case kind == graph.KindTask && isLocalTaskPrefix(id.prefix) && r.isInsideWork(node.Parent):
		// A step of the item, which is no task of its own.
	case kind != "":
		node.Kind = kind
	case rank != facts.RankHeading && node.Kind == graph.KindSection:
		node.Kind = graph.KindRequirement
	}
	node.Global = !r.ScopesIDs && isProjectWide(id, node.Kind)
	r.AddKeys(node, id.text)
	if id.isStoryOfEpic() {
		r.AddKeys(node, id.number, "Story "+id.number)
	}
}

// isLocalTaskPrefix reports whether any feature or item may number its own tasks with this prefix.
func isLocalTaskPrefix(prefix string) bool { return prefix == "T" || prefix == "TASK" }

// isProjectWide reports whether an ID is likely unique in the project: REQ-AUTH-004, REQ-lockout, BE-01 or Epic 2, but not
// FR-001 or Task 2.
func isProjectWide(id identifier, kind graph.Kind) bool {
	isOwnWork := kind.IsWork() && !isLocalTaskPrefix(id.prefix)
	if id.isWordAndNumber() {
		return isOwnWork && (kind == graph.KindEpic || id.isStoryOfEpic())
	}
	qualified := strings.Count(id.text, "-") > 1 || !name.HasDigit(id.text)
	return qualified || isOwnWork && (kind == graph.KindEpic || name.IsDistinctive(id.text))
}

// AddKeys makes a node findable by these IDs.
func (r *Reader) AddKeys(node *graph.Node, ids ...string) {
	for _, id := range ids {
		facts.AddKeys(node, r.words.Keys(id)...)
	}
}

// isInsideWork reports whether a "Task 1" under the node is a step of an item, and not an item of its own.
func (r *Reader) isInsideWork(node *graph.Node) bool {
	if r.Root.Kind == graph.KindTask || r.Root.Kind == graph.KindStory {
		return true
	}
	return node.Kind == graph.KindCriterion || facts.IsItemPlan(r.Root) && !r.ListsTasks
}

// promoteTracked turns sections with an unknown ID prefix into tasks if they have a status, a parent or dependencies. It
// skips specifications that have an ID.
func (r *Reader) promoteTracked() {
	if r.Root.Local != "" && !r.Root.Kind.IsWork() {
		return
	}
	for _, node := range r.Document.Nodes[1:] {
		if node.Kind == graph.KindSection && node.Local != "" && !r.isInsideWork(node) && r.isTracked(node) {
			node.Kind = graph.KindTask
			node.Global = !r.ScopesIDs && strings.Contains(node.Local, "-")
		}
	}
}

func (r *Reader) isTracked(section *graph.Node) bool {
	_, hasDependencies := section.Field("depends_on")
	_, hasParent := section.Field("parent")
	if hasDependencies || hasParent || r.ListsTasks {
		return true
	}
	// The parts of a decision or a specification have statuses too.
	statusSuffices := r.Root.Kind != graph.KindDecision && r.Root.Kind != graph.KindSpec
	isCriterion := func(n *graph.Node) bool { return n.Kind == graph.KindCriterion }
	return section.Status.Known() && (statusSuffices || facts.Any(section, isCriterion))
}

var storyByInitial = regexp.MustCompile(`^S-?(\d+)\.\d+[a-z]?$`)

// readInitials makes a story of a heading such as "S3.6" under "E3" or "Epic 3", and an epic of an "E3" above a story. Either
// letter alone could stand for anything.
func (r *Reader) readInitials(section *graph.Node) {
	epic := section.Parent
	for epic != nil && epic.Local == "" {
		epic = epic.Parent
	}
	if epic == nil || epic.Kind != graph.KindEpic && (epic.Kind != graph.KindSection || name.Prefix(epic.Local) != "E") {
		return
	}
	number := strconv.Itoa(name.LastNumber(epic.Local))
	if match := storyByInitial.FindStringSubmatch(section.Local); match != nil && name.ID(match[1]) == number {
		section.Kind, section.Global = graph.KindStory, !r.ScopesIDs
		inEpic := strings.TrimLeft(section.Local, "S-")
		r.AddKeys(section, inEpic, "Story "+inEpic)
	}
	if section.Kind == graph.KindStory && epic.Kind != graph.KindEpic {
		epic.Kind, epic.Global = graph.KindEpic, !r.ScopesIDs
		r.AddKeys(epic, "EP-"+number)
	}
}

package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// mayDefine reports whether this file is a place to define such an ID. An index only lists, a report
// only discusses, and a task list names the stories that its groups of tasks serve.
func (r *Reader) mayDefine(id identifier) bool {
	if r.Root.Kind == graph.KindIndex || r.DefinesNothing {
		return false
	}
	return !r.ListsTasks || r.words.PrefixKind(id.prefix) != graph.KindStory
}

// isAside reports a role in which an ID refers to something, and does not define it.
func isAside(role graph.Role) bool {
	return role == graph.RoleInputs || role == graph.RoleRelated || role == graph.RoleExcluded || role == graph.RoleRecord
}

// define gives a node inside the file its ID, and the kind and scope that go with it.
func (r *Reader) define(node *graph.Node, id identifier, rank int) {
	node.Local = id.local()
	node.Rank = rank
	if rank == facts.RankHeading {
		r.headed[node.Local] = true
	}
	switch kind := r.words.PrefixKind(id.prefix); {
	case kind == graph.KindTask && isStepPrefix(id.prefix) && r.isInsideWork(node.Parent):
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

// isStepPrefix reports the prefixes with which any feature or item numbers its own tasks.
func isStepPrefix(prefix string) bool { return prefix == "T" || prefix == "TASK" }

// isProjectWide reports an ID that other files are unlikely to use for something else: REQ-AUTH-004,
// REQ-lockout, BE-01 or Epic 2, but not FR-001 or Task 2.
func isProjectWide(id identifier, kind graph.Kind) bool {
	isOwnWork := kind.IsWork() && !isStepPrefix(id.prefix)
	if id.isWorded() {
		return isOwnWork && (kind == graph.KindEpic || id.isStoryOfEpic())
	}
	qualified := strings.Count(id.text, "-") > 1 || !name.HasDigit(id.text)
	return qualified || isOwnWork && (kind == graph.KindEpic || name.IsDistinctive(id.text))
}

// AddKeys makes a node findable by these IDs.
func (r *Reader) AddKeys(node *graph.Node, ids ...string) {
	for _, id := range ids {
		for _, key := range r.words.Keys(id) {
			node.Keys = appendNew(node.Keys, key)
		}
	}
}

func appendNew(keys []string, key string) []string {
	if slices.Contains(keys, key) {
		return keys
	}
	return append(keys, key)
}

// isInsideWork reports a place where "Task 1" is a step of an item, not an item of its own.
func (r *Reader) isInsideWork(node *graph.Node) bool {
	if r.Root.Kind == graph.KindTask || r.Root.Kind == graph.KindStory {
		return true
	}
	return node.Kind == graph.KindCriterion || facts.IsItemPlan(r.Root) && !r.ListsTasks
}

// promoteTracked makes a task of each section with an unknown prefix that is tracked like one. A
// specification with an ID has none.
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
	_, ordered := section.Field("depends_on")
	_, parented := section.Field("parent")
	if ordered || parented || r.ListsTasks {
		return true
	}
	// The parts of a decision or a specification have statuses too.
	statusSuffices := r.Root.Kind != graph.KindDecision && r.Root.Kind != graph.KindSpec
	return section.Status.Known() && (statusSuffices || hasCriteria(section))
}

func hasCriteria(node *graph.Node) bool {
	for inner := range node.All() {
		if inner.Kind == graph.KindCriterion {
			return true
		}
	}
	return false
}

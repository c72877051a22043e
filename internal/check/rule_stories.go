package check

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// tasksWithoutStory gives notes alone where the project has chosen to do without stories: it has none, or
// most of its tasks have none. A first story would else turn every task into a warning.
func tasksWithoutStory(p *Project, report reporter) {
	orphans := lists.Filter(p.items, p.lacksStory)
	if len(orphans) == 0 {
		return
	}
	severity, live := isWarning, p.liveItems()
	isStoryFile := func(item *graph.Node) bool { return item.Kind == graph.KindStory && item.Parent == nil }
	isTaskFile := func(item *graph.Node) bool {
		return item.Kind == graph.KindTask && item.Parent == nil && p.isOpen(item)
	}
	const few = 3
	if !slices.ContainsFunc(live, isStoryFile) {
		severity = isNote
	} else if n := len(lists.Filter(live, p.lacksStory)); n > few && 2*n > len(lists.Filter(live, isTaskFile)) {
		severity = isNote
	}
	for _, task := range orphans {
		report(task.Document, facts.NameSpan(task), severity, facts.Called(task)+" belongs to no story",
			"name its story under parent, or give it the type bug or chore")
	}
}

// lacksStory is false for the tasks of a list or a plan, which belong to that.
func (p *Project) lacksStory(task *graph.Node) bool {
	if task.Kind != graph.KindTask || task.Parent != nil || !p.isOpen(task) {
		return false
	}
	kind := work.Type(task)
	return kind != "bug" && kind != "chore" && p.Work.Parent(task) == nil && !p.hasParentOrSpec(task)
}

// hasParentOrSpec reports whether a task is part of a plan, implements a specification, or has a broken
// reference, which may be the one to its story and is reported already.
func (p *Project) hasParentOrSpec(task *graph.Node) bool {
	return slices.ContainsFunc(p.Graph.From(task), func(edge graph.Edge) bool {
		return edge.Relation == graph.PartOf || edge.Relation == graph.Implements && !edge.To.Kind.IsContract()
	}) || slices.ContainsFunc(p.Graph.Links(task.Document).Unresolved, func(reference graph.Unresolved) bool {
		return reference.Relation == graph.PartOf || reference.Relation == graph.Implements
	})
}

func storiesWithoutCriteria(p *Project, report reporter) {
	for _, story := range p.items {
		status := p.Work.Status(story)
		onlyListed := story.Parent != nil && story.Anchor == "" // a line in a list is only a title
		if story.Kind != graph.KindStory || onlyListed || !p.isOpen(story) || status == graph.StatusDiscovery {
			continue
		}
		severity := isWarning
		if status == "" && story.Parent != nil {
			severity = isNote
		}
		if !p.hasCriteria(story) {
			report(story.Document, facts.NameSpan(story), severity,
				facts.Called(story)+" has no acceptance criteria, so nothing says when it is done",
				`list them under the heading "Acceptance Criteria"`)
		}
	}
}

// hasCriteria counts criteria in prose too, and those that the story implements from elsewhere.
func (p *Project) hasCriteria(story *graph.Node) bool {
	for inner := range story.All() {
		if inner.Kind == graph.KindCriterion || inner.Role == graph.RoleCriteria && hasBody(inner) {
			return true
		}
	}
	return slices.ContainsFunc(p.Graph.From(story), func(edge graph.Edge) bool {
		return edge.Relation == graph.Implements && edge.To.Kind == graph.KindCriterion
	})
}

func hasBody(section *graph.Node) bool {
	_, body, _ := strings.Cut(section.Text(), "\n")
	return strings.TrimSpace(body) != ""
}

package check

import (
	"fmt"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/name"
)

// A Requirement is one with the work that covers it.
type Requirement struct {
	Node *graph.Node
	Work []*graph.Node
}

// Requirements returns the live requirements, in the order of the files. A numbered entry with a
// prefix of no known meaning, such as a risk or a test case, counts only once some work cites it.
func (p *Project) Requirements() []Requirement {
	var found []Requirement
	for _, document := range p.Graph.Documents() {
		if document.Archived || document.Root().Kind == graph.KindIndex || document.Root().Kind == graph.KindDecision {
			continue
		}
		for _, node := range document.Nodes {
			if node.Kind != graph.KindRequirement || node.Status == graph.StatusCancelled || p.Work.Item(node) != nil && document.Root().Kind != graph.KindEpic || p.Graph.Shadowed(node) {
				continue
			}
			covering := p.covering(node)
			if len(covering) > 0 || node.Local == "" || p.Words.PrefixKind(name.Prefix(node.Local)) == graph.KindRequirement {
				found = append(found, Requirement{node, covering})
			}
		}
	}
	return found
}

// covering returns the work that names a requirement or a part of it, itself or through decisions
// and other requirements. To cite the whole file names none of them, but for those that have no ID:
// work that implements the file covers these.
func (p *Project) covering(requirement *graph.Node) []*graph.Node {
	var items []*graph.Node
	queue := slices.Collect(requirement.All())
	if outer := requirement.Parent; outer != nil && outer.Parent != nil && outer.Role != graph.RoleRecord {
		queue = append(queue, outer)
	}
	file := requirement.Document.Root()
	if requirement.Local == "" && requirement != file {
		queue = append(queue, file)
	}
	for i := 0; i < len(queue); i++ {
		for _, edge := range p.Graph.To(queue[i]) {
			if !edge.Relation.Upstream() || edge.Relation == graph.Background || edge.To == file && file != requirement && edge.Relation != graph.Implements {
				continue
			}
			if from := edge.From; (from.Kind == graph.KindDecision || from.Kind == graph.KindRequirement) && !slices.Contains(queue, from) {
				queue = append(queue, from)
			}
			for _, heir := range drift.Heirs(edge.From) {
				if item := p.Work.Item(heir); item != nil && item.Status != graph.StatusCancelled && !slices.Contains(items, item) {
					items = append(items, item)
				}
			}
		}
	}
	return items
}

// uncoveredRequirements warns where most of a series is covered, which shows that the project
// traces them. Elsewhere it gives notes, and for a long series just one.
func uncoveredRequirements(p *Project, report reporter) {
	const mostNotes = 5
	if len(p.Work.Items()) == 0 {
		return
	}
	type series struct{ place, prefix string }
	uncovered, total := map[series][]*graph.Node{}, map[series]int{}
	for _, requirement := range p.Requirements() {
		node := requirement.Node
		key := series{node.Document.Path, name.Prefix(node.Local)}
		if node.Parent == nil {
			key.place = path.Dir(key.place)
		}
		if total[key]++; len(requirement.Work) == 0 && node.Status != graph.StatusDone {
			uncovered[key] = append(uncovered[key], node)
		}
	}
	const suggestion = "cite it from the story or task that implements it"
	for key, nodes := range uncovered {
		severity := isWarning
		if 2*len(nodes) > total[key] {
			severity = isNote
		}
		first := nodes[0]
		if first.Local == "" && len(nodes) == total[key] {
			continue // they have no IDs, and nobody cites them by their titles
		}
		if severity == isNote && len(nodes) > mostNotes {
			report(first.Document, nameOf(first), severity, fmt.Sprintf("no story or task covers %s, or %d more like it", called(first), len(nodes)-1),
				"`docugraph trace --gaps` lists them")
			continue
		}
		for _, node := range nodes {
			report(node.Document, nameOf(node), severity, "no story or task covers "+called(node), suggestion)
		}
	}
}

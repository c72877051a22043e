package check

import (
	"fmt"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// maxNotesInSeries is how many requirements of a series that nobody traces get a note each.
const maxNotesInSeries = 5

// A series is the requirements with one prefix in one file, or in one folder where each has a file.
type series struct {
	total     int
	uncovered []*graph.Node
	active    bool // some of the work that covers it is yet to be finished
}

// uncoveredRequirements warns where most of a series is covered, which shows that the project traces
// them, and that work is still under way, so that the gap can be closed. Elsewhere it gives notes.
func uncoveredRequirements(p *Project, report reporter) {
	if len(p.Work.Items()) == 0 || !p.hasNode(p.isLiveRequirement) {
		return
	}
	for _, s := range p.requirementSeries() {
		if len(s.uncovered) == 0 || len(s.uncovered) == s.total && s.uncovered[0].Local == "" {
			continue // without IDs they could be cited only by their titles, and nobody does
		}
		traced := 2*len(s.uncovered) <= s.total
		if first := s.uncovered[0]; !traced && len(s.uncovered) > maxNotesInSeries {
			message := fmt.Sprintf("no story or task covers %s, or %d more like it", facts.Called(first), len(s.uncovered)-1)
			report(first.Document, facts.NameSpan(first), isNote, message, "`docugraph trace --gaps` lists them")
			continue
		}
		severity := isNote
		if traced && s.active {
			severity = isWarning
		}
		for _, node := range s.uncovered {
			report(node.Document, facts.NameSpan(node), severity, "no story or task covers "+facts.Called(node),
				"cite it from the story or task that implements it")
		}
	}
}

func (p *Project) requirementSeries() []*series {
	type key struct{ place, prefix string }
	var all []*series
	byKey := map[key]*series{}
	for _, requirement := range p.Requirements() {
		node := requirement.Node
		k := key{node.Document.Path, name.Prefix(node.Local)}
		if node.Parent == nil {
			k.place = path.Dir(k.place)
		}
		s := byKey[k]
		if s == nil {
			s = &series{}
			byKey[k] = s
			all = append(all, s)
		}
		s.total++
		s.active = s.active || slices.ContainsFunc(requirement.Work, p.isKnownOpen)
		if len(requirement.Work) == 0 && node.Status != graph.StatusDone {
			s.uncovered = append(s.uncovered, node)
		}
	}
	return all
}

// isKnownOpen reports whether an item is unfinished. One with no status may have been finished long ago.
func (p *Project) isKnownOpen(item *graph.Node) bool {
	status := p.Work.Status(item)
	return !item.Document.Archived && status.Known() && !work.Finished(status)
}

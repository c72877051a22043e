package layout

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

var (
	roadmapPhase   = regexp.MustCompile(`(?i)^phase (` + phaseNumber + `)\b`)
	roadmapDepends = regexp.MustCompile(`(?i)\*\*depends on(?::\*\*|\*\*:) *(phase.*)`)
	// namedPhase matches the number in "Phase 2" and ", 3", or else a remark in brackets, whose numbers are not phases.
	namedPhase = regexp.MustCompile(`(?i)\([^)]*\)|(?:phases?|,|and|\+|&) *(` + phaseNumber + `)\b`)
)

// gsdPhases has a plan wait for every plan of the phases that ROADMAP.md says its own depends on.
func gsdPhases(plan *graph.Document, find Finder) (stages []Stage) {
	roadmap := find.Document(path.Join(plan.Scope, "ROADMAP.md"))
	if roadmap == nil || plan.Scope == "" || !isGSDPlan(plan.Root()) {
		return nil
	}
	own := Stage{Tasks: []*graph.Node{plan.Root()}}
	for _, section := range roadmap.Nodes[1:] {
		heading, _, _ := strings.Cut(section.Text(), "\n")
		phase := roadmapPhase.FindStringSubmatch(strings.TrimLeft(heading, "# "))
		if phase == nil || !isInPhase(plan, phase[1]) {
			continue
		}
		stated := roadmapDepends.FindStringSubmatch(section.Text())
		if stated == nil {
			continue
		}
		for _, named := range namedPhase.FindAllStringSubmatch(stated[1], -1) {
			if earlier := named[1]; earlier != "" && name.ID(earlier) != name.ID(phase[1]) {
				own.After = append(own.After, len(stages))
				stages = append(stages, Stage{Name: "Phase " + earlier, Required: find.Named(phaseKey(plan, earlier))})
			}
		}
	}
	return append(stages, own)
}

func isInPhase(plan *graph.Document, phase string) bool {
	return slices.Contains(plan.Root().Keys, phaseKey(plan, phase))
}

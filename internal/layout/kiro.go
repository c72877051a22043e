package layout

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/extract"
)

// kiro keeps requirements.md, design.md and tasks.md in .kiro/specs/<feature>. Its files have a
// fixed shape, so requirements are found by their numbers in any language.
var kiro = Layout{
	Name:            "kiro",
	RestartsNumbers: true,
	matches:         func(r *extract.Reader) bool { return r.InFolder(".kiro") && r.InFolder("specs") },
	identify: func(r *extract.Reader) {
		identifyFeatureFile(r)
		r.NumbersRequirements = r.Stem == "requirements" || r.Stem == "bugfix"
		r.CitesByNumber = r.ListsTasks
		r.MarkStatuses = kiroMarks
	},
	connect: func(r *extract.Reader) { accompany(r, graph.Background, "requirements.md", "bugfix.md", "design.md") },
	stages:  kiroWaves,
	check:   kiroFaults,

	Marks: map[graph.Status]string{graph.StatusInProgress: "-"},
}

// kiroMarks are those of a task that is running, and of one that is queued.
var kiroMarks = map[string]graph.Status{"-": graph.StatusInProgress, "~": graph.StatusTodo}

package layout

import "github.com/docugraph/docugraph/graph"

// kiro keeps requirements.md, design.md and tasks.md in .kiro/specs/<feature>.
var kiro = layout{
	name:     "kiro",
	matches:  func(r *reader) bool { return r.inFolder(".kiro") && r.inFolder("specs") },
	identify: identifyFeatureFile,
	connect:  func(r *reader) { r.accompany(graph.Background, "requirements.md", "bugfix.md", "design.md") },
}

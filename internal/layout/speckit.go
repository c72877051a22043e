package layout

import (
	"path"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// specKit keeps a feature's documents in specs/<number>-<feature>.
var specKit = Layout{
	name:            "spec-kit",
	restartsNumbers: true,
	matches: func(r *reader) bool {
		for up := range 2 {
			if feature := r.folder(up); r.folder(up+1) == "specs" && name.DigitsEnd(feature, 0) >= 3 {
				return !r.root.Kind.IsWork()
			}
		}
		return false
	},
	identify: identifyFeatureFile,
	connect: func(r *reader) {
		if r.listsTasks {
			r.imply(facts.InFeature, graph.Background, path.Dir(r.Document.Path), "")
		}
		r.accompany(graph.Background, "contracts")
	},
}

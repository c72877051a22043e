package layout

import (
	"path"
	"regexp"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// specKit keeps a feature's documents in specs/<number>-<feature>.
var specKit = Layout{
	Name:            "spec-kit",
	RestartsNumbers: true,
	matches: func(r *extract.Reader) bool {
		for up := range 2 {
			if feature := r.Folder(up); r.Folder(up+1) == "specs" && name.DigitsEnd(feature, 0) >= 3 {
				return !r.Root.Kind.IsWork()
			}
		}
		return false
	},
	identify: identifyFeatureFile,
	connect: func(r *extract.Reader) {
		if r.ListsTasks {
			r.Imply(facts.InFeature, graph.Background, path.Dir(r.Document.Path), "")
		}
		accompany(r, graph.Background, "contracts")
	},
}

var titleTags = regexp.MustCompile(`^(?:\[(?:P|US\d+)\] +)+`)

// TitleTags returns the tags that lead a task's title, with the space after them: [P] for parallel,
// and [US1] for its story. They are spec-kit's, and count in any list since others borrow them.
func TitleTags(title string) string { return titleTags.FindString(title) }

package setup

import (
	"context"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
)

// A MergeDriverOffer says how to stop git from reporting conflicts between the tasks of one list.
// It is offered and not carried out, since it changes how every Markdown file merges.
type MergeDriverOffer struct {
	Lists    int      `json:"lists"`    // the files that hold tasks as entries or rows
	Commands []string `json:"commands"` // to run in the root
}

// offerMergeDriver returns nil where no tasks share a file, or git already uses the driver for them.
func offerMergeDriver(ctx context.Context, m *work.Model) *MergeDriverOffer {
	shared := lists.Filter(m.Graph.Documents(), holdsLiveTaskList)
	if m.Repository == nil || len(shared) == 0 {
		return nil
	}
	offer := &MergeDriverOffer{Lists: len(shared)}
	if driver, _ := m.Repository.Run(ctx, "config", "--get", "merge."+Program+".driver"); driver == "" {
		offer.Commands = append(offer.Commands, "git config merge."+Program+".driver '"+Program+" merge-driver %O %A %B'")
	}
	attribute, _ := m.Repository.Run(ctx, "check-attr", "merge", "--", m.Repository.Prefix(m.Root)+shared[0].Path)
	switch {
	case strings.HasSuffix(attribute, ": merge: "+Program):
	case strings.HasSuffix(attribute, ": merge: unspecified"):
		offer.Commands = append(offer.Commands, "echo '*.md merge="+Program+"' >> .gitattributes")
	default:
		return nil // the project has chosen another way to merge them
	}
	if len(offer.Commands) == 0 {
		return nil
	}
	return offer
}

func holdsLiveTaskList(document *graph.Document) bool {
	for _, node := range document.Nodes[1:] {
		if node.Kind == graph.KindTask && !work.Shelved(node) {
			return true
		}
	}
	return false
}

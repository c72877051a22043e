package extract

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// isMainFile reports whether the file represents its folder, as US-01-login/story.md does.
func (r *Reader) isMainFile() bool {
	if r.Stem == "readme" || r.Stem == "index" {
		id, ok := r.identifierAt(path.Base(path.Dir(r.Document.Path)))
		return ok && r.words.PrefixKind(id.prefix).IsWork()
	}
	return slices.Contains([]string{"epic", "initiative", "story", "task"}, r.Stem) && r.IsFeatureFolder(0)
}

var (
	// stateFolders sort work by how far it has come.
	stateFolders = []string{"archive", "archived", "done", "completed", "active", "todo", "backlog"}
	// featureParents hold a folder for each feature.
	featureParents = []string{"plans", "specs", "features", "epics", "stories", "changes", "initiatives", "phases", "tracks"}
)

// IsFeatureFolder reports whether the folder that is up levels above the file's holds one piece of work: it is named by an
// ID, or lies in a folder such as plans or epics.
func (r *Reader) IsFeatureFolder(up int) bool {
	own := r.Folder(up)
	if own == "" || own == "." || r.words.Kind(own) != "" || slices.Contains(stateFolders, own) {
		return false
	}
	hasID := idLength(strings.ToUpper(own)) > 0 && r.words.PrefixKind(name.Prefix(own)) != ""
	return hasID || slices.Contains(featureParents, r.Folder(up+1))
}

// maxFeatureDepth is how many folders are tried, from a work item's own upwards, to find its feature's folder.
const maxFeatureDepth = 3

// connectFolder links a work item to the documents in its own folder, and to the feature around it.
func (r *Reader) connectFolder() {
	if !r.Root.Kind.IsWork() {
		return
	}
	folder := path.Dir(r.Document.Path)
	if r.isMainFile() && r.Root.Kind != graph.KindEpic {
		r.Imply(facts.InOwnFolder, graph.Background, folder, "")
	}
	for up := 0; up < maxFeatureDepth && folder != "."; up++ {
		if r.IsFeatureFolder(up) && (up > 0 || !r.isMainFile()) {
			r.connectFeature(folder)
			return
		}
		folder = path.Dir(folder)
	}
}

func (r *Reader) connectFeature(folder string) {
	id, named := r.identifierAt(strings.ToUpper(path.Base(folder)))
	if named && name.ID(id.text) != name.ID(r.Root.Local) && r.words.PrefixKind(id.prefix).Above(r.Root.Kind) {
		r.Refs = append(r.Refs, facts.Ref{
			From: r.Root, Form: facts.ID, Target: id.text, Sense: vocab.Family, Binding: facts.Labelled, Label: "folder", Optional: true,
		})
	}
	for _, head := range []string{"epic.md", "initiative.md", "story.md"} {
		r.Imply(facts.Companion, graph.PartOf, path.Join(folder, head), "")
	}
	r.Imply(facts.InFeature, graph.Background, folder, "")
}

// connectOwnFile makes a plan or specification the background of the work inside it, and links a plan to the specifications
// beside it. It skips files such as tasks.md, which hold only tasks.
func (r *Reader) connectOwnFile() {
	if r.ListsTasks && r.IsNamedAsTaskList() || r.Root.Kind.IsWork() || r.Root.Kind == graph.KindIndex {
		return
	}
	holdsWork := false
	for _, node := range r.Document.Nodes {
		if node.Kind.IsWork() && !node.Parent.Kind.IsWork() && (node.Rank <= facts.RankItem || node.Status != "") {
			holdsWork = true
			r.Refs = append(r.Refs, facts.Ref{
				From: node, Form: facts.Companion, Relation: graph.Background, Target: r.Document.Path, Optional: true,
			})
		}
	}
	if !r.ScopesIDs && r.Root.Local == "" && (holdsWork && r.Root.Kind == graph.KindPlan || r.PlansWork) {
		r.ConnectBeside()
	}
}

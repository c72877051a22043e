package query

import (
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// A LinkedFile is a source file that somebody tied to a node.
type LinkedFile struct {
	Path   string `json:"path"`
	Line   int    `json:"line,omitempty"`
	IsTest bool   `json:"test"`
	Reason string `json:"reason"`
}

// linkedFiles gathers files, each with its first link.
type linkedFiles struct {
	model      *work.Model
	files      []LinkedFile
	seen       map[string]bool
	isCoverage bool // so a TODO comment, or a test that does not run, is no link
}

func newLinkedFiles(m *work.Model) *linkedFiles {
	return &linkedFiles{model: m, files: []LinkedFile{}, seen: map[string]bool{}}
}

func (l *linkedFiles) add(file *code.File, line int, isTest bool, reason string) {
	if !l.seen[file.Path] {
		l.seen[file.Path], l.files = true, append(l.files, LinkedFile{file.Path, line, file.IsTest || isTest, reason})
	}
}

// addCiting adds the files that cite a node or a part of it.
func (l *linkedFiles) addCiting(project codelink.Project, node *graph.Node) {
	for part := range node.All() {
		for _, link := range project.Citing(part) {
			c := link.Citation
			if !c.IsPlan || !l.isCoverage {
				l.add(link.File, c.Line, c.InTestName || c.Label == "verifies", "cites "+l.model.Graph.Address(part))
			}
		}
	}
}

func (l *linkedFiles) addNamed(project codelink.Project, node *graph.Node) {
	for _, link := range project.NamedBy(node) {
		l.add(link.File, 0, false, "named by "+l.model.Graph.Address(node))
	}
}

// addLinked adds the files that cite or define a node, and those that it names.
func (l *linkedFiles) addLinked(project codelink.Project, node *graph.Node) {
	l.addCiting(project, node)
	for _, d := range project.Defining(node) {
		l.add(d.File, d.Line, false, "defines "+d.Name)
	}
	l.addNamed(project, node)
	l.addCovered(project, node.Document)
}

func (l *linkedFiles) addCovered(project codelink.Project, rules *graph.Document) {
	for _, file := range project.CoveredBy(rules) {
		l.add(file, 0, false, "covered by "+rules.Path)
	}
}

// maxCodeSources bounds the nodes whose code an impact lists.
const maxCodeSources = 200

// codeReached returns the files that are tied to some nodes, and then to what depends on them, the nearest first.
// What merely lies under a standing rule is left out, since that is all the code there is.
func codeReached(ctx context.Context, m *work.Model, nodes []*graph.Node, dependents []drift.Dependent) ([]LinkedFile, error) {
	found := newLinkedFiles(m)
	index, err := m.SourceFiles(ctx)
	if err != nil || len(index.Files) == 0 {
		return found.files, err
	}
	project := codelink.Project{Graph: m.Graph, Files: index}
	for _, d := range dependents {
		if d.Relation != graph.Background {
			nodes = append(slices.Clip(nodes), d.Node)
		}
	}
	for _, node := range lists.First(nodes, maxCodeSources) {
		found.addLinked(project, node)
	}
	return found.files, nil
}

package query

import (
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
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
	model *work.Model
	files []LinkedFile
	seen  map[string]bool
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
			l.add(link.File, c.Line, c.InTestName || c.Label == "verifies", "cites "+l.model.Graph.Address(part))
		}
	}
}

func (l *linkedFiles) addNamed(project codelink.Project, node *graph.Node) {
	for _, link := range project.NamedBy(node) {
		l.add(link.File, 0, false, "named by "+l.model.Graph.Address(node))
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
		found.addCiting(project, node)
		for _, d := range project.Defining(node) {
			found.add(d.File, d.Line, false, "defines "+d.Name)
		}
		found.addNamed(project, node)
	}
	return found.files, nil
}

// A BindingSpec is a requirement, decision, contract, story or section that is tied to changed code.
type BindingSpec struct {
	work.Summary
	Reason  string   `json:"reason"`
	Files   []string `json:"files"`
	Changed bool     `json:"changed" help:"It changed too."`
}

// maxChangedFiles bounds the files whose specs are looked for.
const maxChangedFiles = 300

// changedCode returns the source files that differ from a commit, and the specs that bind them.
func changedCode(ctx context.Context, m *work.Model, commit string, changed []drift.Difference) ([]string, []BindingSpec, error) {
	project, history, err := readCode(ctx, m)
	if err != nil {
		return nil, nil, err
	}
	root := m.Repository.Prefix(m.Root)
	paths, err := m.Repository.DifferentFrom(ctx, commit, func(file string) bool {
		return strings.HasPrefix(file, root) && code.IsSource(file)
	})
	if err != nil {
		return nil, nil, err
	}
	var files []*code.File
	for _, path := range paths {
		path = strings.TrimPrefix(path, root)
		if file := project.Files.File(path); file != nil {
			files = append(files, file)
		} else if len(project.Files.Missing([]string{path})) > 0 {
			files = append(files, &code.File{Path: path, IsTest: code.IsTest(path)}) // deleted, and a spec may still name it
		}
	}
	request := codelink.BindingRequest{Files: lists.First(files, maxChangedFiles), History: history, IsFinished: isFinishedIn(m)}
	if request.Lines, err = changedLines(ctx, m, project.Files, commit, request.Files); err != nil {
		return nil, nil, err
	}
	const leastStrength = 0.2
	specs := []BindingSpec{}
	for _, b := range project.Bindings(request) {
		isOfWork := b.Node.Kind == graph.KindTask || b.Node.Document.Root().Kind == graph.KindPlan && !codelink.IsSpec(b.Node)
		if b.Strength >= leastStrength && !isOfWork {
			isChanged := slices.ContainsFunc(changed, func(d drift.Difference) bool {
				return b.Node.Contains(d.Node) || d.Node.Contains(b.Node)
			})
			specs = append(specs, BindingSpec{Summary: m.Summary(b.Node), Reason: b.Reason, Files: b.Files, Changed: isChanged})
		}
	}
	return lists.Map(files, func(f *code.File) string { return f.Path }), specs, nil
}

// changedLines returns about which lines of some files are not as a commit has them: those that did not follow
// the same line there, which marks the place of a deletion too.
func changedLines(ctx context.Context, m *work.Model, index *code.Index, commit string,
	files []*code.File) (map[*code.File][]int, error) {
	isWanted := func(path string) bool { return slices.Contains(files, index.File(path)) }
	before, err := m.Repository.Files(ctx, commit, m.FolderInRepository(), isWanted)
	changed := map[*code.File][]int{}
	for path, content := range before {
		had, old := map[[2]string]bool{}, strings.Split("\n"+source.Decode([]byte(content)), "\n")
		for i := 1; i < len(old); i++ {
			had[[2]string{old[i-1], old[i]}] = true
		}
		file, lines := index.File(path), strings.Split("\n"+index.Read(path), "\n")
		for i := 1; i < len(lines); i++ {
			if !had[[2]string{lines[i-1], lines[i]}] {
				changed[file] = append(changed[file], i)
			}
		}
	}
	return changed, err
}

package query

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// A BindingSpec is a requirement, decision, contract, story, section or open task that is tied to changed code.
type BindingSpec struct {
	work.Summary
	Reason  string   `json:"reason"`
	Files   []string `json:"files"`
	Changed bool     `json:"changed" help:"It changed too."`
}

// A ReachedFile is a source file that is tied to a spec that changed.
type ReachedFile struct {
	LinkedFile
	Changed bool `json:"changed" help:"It changed too."`
}

// maxChangedFiles bounds the files whose specs are looked for.
const maxChangedFiles = 300

// addCode adds the source files and rule files that changed, the specs of the first, and the code of the changed specs.
func (impact *ChangeImpact) addCode(ctx context.Context, earlier, m *work.Model, differences []drift.Difference) error {
	impact.Files, impact.Moved, impact.Bindings, impact.Code = []string{}, []MovedFile{}, []BindingSpec{}, []ReachedFile{}
	changes, old, err := changedFiles(ctx, m, impact.Commit)
	if err != nil || len(changes) == 0 && !m.HasSources {
		return err
	}
	project, history := codelink.Project{Graph: m.Graph}, &code.History{}
	parallel.Do(func() { project.Files, err = m.SourceTree(ctx) }, func() { history = m.Commits(ctx) })
	if err != nil {
		return err
	}
	var sources []git.Difference
	request := codelink.BindingRequest{
		History: history, IsFinished: isFinishedIn(m), Lines: map[*code.File][]int{}, Before: map[*code.File]*code.File{},
	}
	for _, change := range changes {
		changed := change.Path
		text, isRead := old[changed]
		file := project.Files.File(changed)
		switch {
		case !code.IsSource(changed):
			impact.addRuleFile(change)
			continue
		case file == nil && len(project.Files.Missing([]string{changed})) == 0:
			continue
		case file == nil:
			file = &code.File{Path: changed, IsTest: code.IsTest(changed)} // deleted, and a spec may still name it
		}
		if sources = append(sources, change); len(request.Files) < maxChangedFiles {
			request.Files = append(request.Files, file)
		}
		if isRead {
			text = source.Decode([]byte(text))
			request.Before[file], request.Lines[file] = code.NewFile(changed, text), changedLines(text, project.Files.Read(changed))
		}
	}
	impact.addFiles(sources, movesAmong(sources, old, project.Files.Read))
	impact.addBindings(m, project.Bindings(request), differences)
	impact.addReached(earlier, m, project.Files, differences)
	return nil
}

// changedFiles returns the source files, and the rule files outside the graph, that are not as a commit has them. Old is
// what the first few held there.
func changedFiles(
	ctx context.Context, m *work.Model, commit string,
) (changes []git.Difference, old map[string]string, err error) {
	root := m.Repository.Prefix(m.Root)
	changes, err = m.Repository.DifferentFrom(ctx, commit, func(file string) bool {
		file, isInside := strings.CutPrefix(file, root)
		return isInside && (code.IsSource(file) || codelink.IsRuleFile(file) && m.Graph.Document(file) == nil)
	})
	if err != nil || len(changes) == 0 {
		return nil, nil, err
	}
	isWanted := map[string]bool{}
	for i := range changes {
		changes[i].Path = strings.TrimPrefix(changes[i].Path, root)
		isWanted[changes[i].Path] = i < maxChangedFiles
	}
	old, err = m.Repository.Files(ctx, commit, m.FolderInRepository(), func(file string) bool { return isWanted[file] })
	return changes, old, err
}

// addFiles lists a file that was moved once, under its new path.
func (impact *ChangeImpact) addFiles(sources []git.Difference, movedTo map[string]string) {
	for _, file := range sources {
		if to, isMoved := movedTo[file.Path]; isMoved {
			impact.Moved = append(impact.Moved, MovedFile{From: file.Path, To: to})
		} else {
			impact.Files = append(impact.Files, file.Path)
		}
	}
}

func (impact *ChangeImpact) addRuleFile(change git.Difference) {
	file, how := change.Path, drift.Modified
	if change.Before == "" {
		how = drift.Added
	} else if change.After == "" {
		how = drift.Removed
	}
	summary := work.Summary{ID: file, Kind: graph.KindDocument, Title: path.Base(file), Path: file, Line: 1}
	impact.Changed = append(impact.Changed, ChangedNode{Summary: summary, Change: how})
}

// addBindings leaves out finished tasks and plans, which say what was to be done and not what must hold.
func (impact *ChangeImpact) addBindings(m *work.Model, bindings []codelink.Binding, differences []drift.Difference) {
	const leastStrength = 0.2
	for _, b := range lists.MoveToEnd(bindings, func(b codelink.Binding) bool { return b.Node.Kind == graph.KindTask }) {
		isPlan := b.Node.Document.Root().Kind == graph.KindPlan && !codelink.IsSpec(b.Node)
		if b.Node.Kind == graph.KindTask {
			isPlan = work.EndsWork(m.Status(b.Node))
		}
		if b.Strength < leastStrength || isPlan {
			continue
		}
		isChanged := slices.ContainsFunc(differences, func(d drift.Difference) bool {
			return b.Node.Contains(d.Node) || d.Node.Contains(b.Node)
		})
		impact.Bindings = append(impact.Bindings,
			BindingSpec{Summary: m.Summary(b.Node), Reason: b.Reason, Files: b.Files, Changed: isChanged})
	}
}

// addReached lists the code of each spec that was modified or removed, and first that which did not change with it.
func (impact *ChangeImpact) addReached(earlier, m *work.Model, index *code.Index, differences []drift.Difference) {
	found := newLinkedFiles(m)
	for _, d := range lists.First(differences, maxCodeSources) {
		if d.How == drift.Added || isRecord(d.Node) {
			continue
		}
		if found.model = m; d.How == drift.Removed {
			found.model = earlier
		}
		found.addLinked(codelink.Project{Graph: found.model.Graph, Files: index}, d.Node)
	}
	project := codelink.Project{Graph: m.Graph, Files: index}
	for _, changed := range impact.Changed {
		if rules := project.RuleFile(changed.ID); rules != nil {
			found.addCovered(project, rules)
		}
	}
	reached := lists.Map(found.files, func(f LinkedFile) ReachedFile {
		return ReachedFile{f, slices.Contains(impact.Files, f.Path)}
	})
	impact.Code = append(impact.Code, lists.MoveToEnd(reached, func(f ReachedFile) bool { return f.Changed })...)
}

// changedLines returns about which lines of a text are not as they were: those that did not follow the same line
// before, which marks the place of a deletion too.
func changedLines(before, after string) (changed []int) {
	had, old, lines := map[[2]string]bool{}, strings.Split("\n"+before, "\n"), strings.Split("\n"+after, "\n")
	for i := 1; i < len(old); i++ {
		had[[2]string{old[i-1], old[i]}] = true
	}
	for i := 1; i < len(lines); i++ {
		if !had[[2]string{lines[i-1], lines[i]}] {
			changed = append(changed, i)
		}
	}
	return changed
}

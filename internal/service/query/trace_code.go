package query

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/work"
)

// TracedCode is the source files that somebody tied to a requirement. None is a guess.
type TracedCode struct {
	Requirement string       `json:"requirement"`
	Code        []LinkedFile `json:"code"`
	Tests       []LinkedFile `json:"tests"`
}

// addCode lists and counts the code of the requirements that have rows.
func (t *tracing) addCode(requirements []check.Requirement) error {
	m := t.model
	index, err := m.SourceFiles(t.ctx)
	if err != nil || len(index.Files) == 0 {
		return err
	}
	project := codelink.Project{Graph: m.Graph, Files: index}
	for _, requirement := range requirements {
		if !t.counted[requirement.Node] || t.ctx.Err() != nil {
			continue
		}
		files := t.filesOf(project, requirement.Node)
		traced := TracedCode{
			Requirement: m.Graph.Address(requirement.Node),
			Code:        lists.Filter(files, func(f LinkedFile) bool { return !f.IsTest }),
			Tests:       lists.Filter(files, func(f LinkedFile) bool { return f.IsTest }),
		}
		t.Coverage.WithCode.add(len(traced.Code) > 0)
		t.Coverage.WithTests.add(len(traced.Tests) > 0)
		if isListed := t.summaries[requirement.Node] != nil; isListed && len(files) > 0 {
			t.Code = append(t.Code, traced)
		}
	}
	return nil
}

// filesOf returns the files that cite a requirement or that it names, and those of the tasks that name it themselves.
// A task's own list of files counts once it is done: until then that is a plan.
func (t *tracing) filesOf(project codelink.Project, requirement *graph.Node) []LinkedFile {
	m, found := t.model, newCoveringFiles(t.model)
	found.addCiting(project, requirement)
	found.addNamed(project, requirement)
	for part := range requirement.All() {
		for _, edge := range m.Graph.To(part) {
			task := m.Item(edge.From)
			if task == nil || task.Kind != graph.KindTask || !edge.Relation.Upstream() || edge.Relation == graph.Background ||
				m.IsDropped(task) {
				continue
			}
			if t.taskFiles[task] == nil {
				t.taskFiles[task] = newCoveringFiles(m)
				t.taskFiles[task].addCiting(project, task)
				if m.Status(task) == graph.StatusDone {
					t.taskFiles[task].addNamed(project, task)
				}
			}
			for _, f := range t.taskFiles[task].files {
				found.add(project.Files.File(f.Path), f.Line, f.IsTest, f.Reason)
			}
		}
	}
	return found.files
}

func newCoveringFiles(m *work.Model) *linkedFiles {
	files := newLinkedFiles(m)
	files.isCoverage = true
	return files
}

package corpus

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Shape is a way for a project to be large.
type Shape struct {
	Name string
	Size int // a usual one, in the shape's own unit
	Make func(size int, seed uint64) *Project
}

// Shapes are those on which growth is measured.
var Shapes = []Shape{
	{"many files", 500, manyFiles},
	{"one list", 2000, shaped((*generator).longList)},
	{"one table", 2000, shaped((*generator).longTable)},
	{"local IDs", 100, shaped((*generator).localIDs)},
	{"source code", 1000, shaped((*generator).sourceCode)},
}

func manyFiles(files int, seed uint64) *Project {
	p := Generate(files*NodesPerFile, seed)
	p.Task, p.Requirement = p.Tasks[len(p.Tasks)/2].ID, p.Stories[0].ID
	return p
}

func shaped(fill func(*generator, int)) func(int, uint64) *Project {
	return func(size int, seed uint64) *Project {
		g := &generator{prose: newProse(rand.New(rand.NewPCG(seed, 0)))}
		fill(g, size)
		return &g.project
	}
}

// tasksPerRequirement also parts a list into phases.
const tasksPerRequirement = 5

func (g *generator) requirements(path string, count int) {
	var text strings.Builder
	text.WriteString("# Specification\n\n## Requirements\n\n")
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, "- **FR-%03d**: The system MUST %s.\n", i, g.words(12))
	}
	g.add("", path, text.String())
}

// checklist writes tasks that each depend on the one before. The first half are done.
func (g *generator) checklist(path string, tasks int) {
	var text strings.Builder
	text.WriteString("# Tasks\n")
	for i := range tasks {
		mark, after := " ", ""
		if i < tasks/2 {
			mark = "x"
		}
		if i > 0 {
			after = fmt.Sprintf(" (depends on T%03d)", i)
		}
		if i%(10*tasksPerRequirement) == 0 {
			fmt.Fprintf(&text, "\n## Phase %d: %s\n\n", i/(10*tasksPerRequirement)+1, g.title())
		}
		fmt.Fprintf(&text, "- [%s] T%03d %s for FR-%03d%s\n", mark, i+1, g.title(), i/tasksPerRequirement+1, after)
	}
	g.add("", path, text.String())
}

func (g *generator) longList(tasks int) {
	g.requirements("docs/feature/spec.md", tasks/tasksPerRequirement)
	g.checklist("docs/feature/tasks.md", tasks)
	g.project.Task, g.project.Requirement = fmt.Sprintf("docs/feature/tasks.md#T%03d", tasks*3/4), "docs/feature/spec.md#FR-001"
}

func (g *generator) longTable(rows int) {
	g.requirements("docs/requirements.md", rows/tasksPerRequirement)
	var text strings.Builder
	text.WriteString("# Backlog\n\n| ID | Title | Status | Implements | Depends on |\n|---|---|---|---|---|\n")
	for i := range rows {
		status, after := "todo", ""
		if i < rows/2 {
			status = "done"
		}
		if i%tasksPerRequirement > 0 {
			after = fmt.Sprintf("TASK-%d", i)
		}
		fmt.Fprintf(&text, "| TASK-%d | %s | %s | FR-%03d | %s |\n", i+1, g.title(), status, i/tasksPerRequirement+1, after)
	}
	g.add("", "docs/backlog.md", text.String())
	g.project.Task, g.project.Requirement = fmt.Sprintf("TASK-%d", rows*3/4), "docs/requirements.md#FR-001"
}

// localIDs gives every feature the same IDs, and notes that mention them from outside.
func (g *generator) localIDs(features int) {
	const requirements = 4
	for i := range features {
		folder := fmt.Sprintf("specs/%03d-%s", i+1, g.word())
		g.requirements(folder+"/spec.md", requirements)
		g.checklist(folder+"/tasks.md", requirements*tasksPerRequirement)
		g.add("", folder+"/plan.md", "# Plan\n\n"+g.paragraph(1000)+"\n")
		g.add("", fmt.Sprintf("docs/notes/%d.md", i), "# Note\n\n"+strings.Repeat(g.sentence()+" See T001 and FR-001.\n\n", 3))
		g.project.Task, g.project.Requirement = folder+"/tasks.md#T015", folder+"/spec.md#FR-001"
	}
}

// sourceCode has a twentieth as many tasks as files, and a comment in each file that cites a requirement.
func (g *generator) sourceCode(files int) {
	const filesPerTask, functions = 20, 12
	tasks := max(tasksPerRequirement, files/filesPerTask)
	g.longTable(tasks)
	for i := range files {
		var text strings.Builder
		fmt.Fprintf(&text, "// Implements FR-%03d.\npackage p\n", i%(tasks/tasksPerRequirement)+1)
		for range functions {
			fmt.Fprintf(&text, "\n// %s\nfunc %s_%s() string {\n\treturn %q\n}\n", g.sentence(), g.word(), g.word(), g.words(6))
		}
		g.add("", fmt.Sprintf("src/p%d/%s_%d.go", i/filesPerTask, g.word(), i), text.String())
	}
}

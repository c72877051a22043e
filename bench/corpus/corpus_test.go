package corpus_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/docugraph/docugraph/bench/corpus"
	"github.com/docugraph/docugraph/parse"
)

func TestTheSeedDecidesTheProject(t *testing.T) {
	if !reflect.DeepEqual(corpus.Generate(400, 1), corpus.Generate(400, 1)) {
		t.Error("one seed gave two projects")
	}
	if reflect.DeepEqual(corpus.Generate(400, 1), corpus.Generate(400, 2)) {
		t.Error("two seeds gave one project")
	}
}

func TestAProjectHasTheSizeAskedForAndNoFault(t *testing.T) {
	project, dir := corpus.Generate(1000, 1), t.TempDir()
	if err := project.Write(dir); err != nil {
		t.Fatal(err)
	}
	g, err := parse.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	if nodes := len(slices.Collect(g.Nodes())); nodes < 950 || nodes > 1050 {
		t.Errorf("%d nodes, want about 1,000", nodes)
	}
	bytes := 0
	for _, file := range project.Files {
		bytes += len(file.Text)
	}
	if mean := bytes / len(project.Files); mean < 5500 || mean > 6600 {
		t.Errorf("a file has %d bytes on average, want about 6 KB", mean)
	}
	for _, task := range project.Tasks {
		if node, err := g.Resolve(task.ID); err != nil || node.Document.Path != task.Path || len(g.Upstream(node)) == 0 {
			t.Fatalf("%s is not a task at %s that depends on something: %v", task.ID, task.Path, err)
		}
	}
	if found := g.Diagnostics(); len(found) > 0 {
		t.Errorf("%d diagnostics, the first %+v", len(found), found[0])
	}
}

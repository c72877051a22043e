package bundle

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/index/score"
)

func TestEachFeatureHasAWeightAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../docs/ranking.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range features {
		if _, fitted := score.Current()[score.Query][f.name]; !fitted && score.Current()[score.Task][f.name] == 0 {
			t.Errorf("%s has no weight; refit them", f.name)
		}
		if !strings.Contains(string(manual), "`"+f.name+"`") {
			t.Errorf("docs/ranking.md does not explain %s", f.name)
		}
	}
	for name := range score.Current()[score.Task] {
		if !slices.ContainsFunc(features, func(f feature) bool { return f.name == name }) {
			t.Errorf("%s is no feature; refit the weights", name)
		}
	}
}

func TestAFileTreeIsToldFromAFlowChart(t *testing.T) {
	if !isFileTree(strings.Repeat("│   ├── handlers/\n│   └── main.go  # the entry\n├── Makefile\n", 12)) {
		t.Error("a file tree was not seen")
	}
	if isFileTree(strings.Repeat("├─ check the monthly cost first\n│   └─ skip the summary when over it\n", 12)) {
		t.Error("a flow chart was taken for a file tree")
	}
}

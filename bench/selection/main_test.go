package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bench/harness"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

const sample = `
-- BE-01.md --
# BE-01: Retry a webhook
Implements: [delivery](spec.md#delivery)
-- spec.md --
# Hooks
## Delivery
A webhook that fails is sent again after a minute.
-- notes/far/away/lunch.md --
# Lunch
The canteen opens at noon on every working day.
`

// The second needed line is one that no bundle reaches, and the tempting one is held.
const sampleLabels = `{"repository": "team/%s", "commit": %q, "language": "en", "layout": "own", "cases": [{
	"task": "BE-01", "request": "send a failed webhook again",
	"needed": [
		{"file": "spec.md", "first": 3, "last": 3, "line": 3, "basis": "cited"},
		{"file": "notes/far/away/lunch.md", "first": 2, "last": 2, "line": 2, "basis": "judgement"}],
	"must_not": [{"file": "spec.md", "line": 2}]}]}`

func TestRepositoriesAreFetchedAndScored(t *testing.T) {
	remote, labels, clones := t.TempDir(), t.TempDir(), t.TempDir()
	for _, name := range []string{"a", "b"} {
		source := testproject.Repository(t, sample)
		testproject.Git(t, source, "clone", "--bare", ".", filepath.Join(remote, "team", name))
		commit := strings.TrimSpace(testproject.Git(t, source, "rev-parse", "HEAD"))
		testproject.Put(t, labels, name+".json", fmt.Sprintf(sampleLabels, name, commit))
	}
	var out strings.Builder
	if err := run([]string{"-labels", labels, "score", clones}, &out); err == nil || !strings.Contains(err.Error(), "fetch") {
		t.Errorf("without the clones: %v", err)
	}
	for _, command := range []string{"fetch", "score"} {
		if err := run([]string{"-labels", labels, "-remote", remote, "-folds", "2", command, clones}, &out); err != nil {
			t.Fatal(err)
		}
	}
	for _, want := range []string{"| 2 in all | 2 | 50.0% | 100.0% | 100.0% |", "no candidate 2"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestTheLabelsAreWellFormed(t *testing.T) {
	repositories, err := readLabels("labels")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range repositories {
		if len(r.Commit) != 40 || len(r.Tasks) == 0 {
			t.Errorf("%s needs a whole commit and some tasks", r.Name)
		}
		for _, task := range r.Tasks {
			for _, l := range task.Needed {
				if l.First < 1 || l.Last < l.First || l.Line != 0 && (l.Line < l.First || l.Line > l.Last) {
					t.Errorf("%s %s: %+v", r.Name, task.Address, l)
				}
			}
		}
	}
	if _, err := os.Stat(filepath.Join(testproject.Module(), harness.WeightsFile)); err != nil {
		t.Error(err)
	}
}

func TestAKeywordSearchTakesTheBestMatchesThatFit(t *testing.T) {
	g, err := parse.Load(testproject.Write(t, "-- BE-1.md --\n# BE-1: Retry a webhook\n"+
		"-- best.md --\nRetry each webhook.\n-- fair.md --\nA webhook has a long and secret name.\n-- other.md --\nButtons are blue.\n"))
	if err != nil {
		t.Fatal(err)
	}
	task, _ := g.Resolve("BE-1")
	const best = "# BE-1: Retry a webhook\nRetry each webhook.\n"
	for size, want := range map[int]string{len(best): best, 1000: best + "A webhook has a long and secret name.\n"} {
		if got := byKeywords(g, task, size); got != want {
			t.Errorf("in %d bytes: %q", size, got)
		}
	}
}

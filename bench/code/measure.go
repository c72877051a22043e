package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/docugraph/docugraph/bench/fit"
	"github.com/docugraph/docugraph/bench/harness"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/coderank"
)

// penalty is the one that best predicts the repositories which are left out of a fit.
const penalty = 5.0

// A trial is a case with the candidates of each of its tasks. No feature depends on the weights, so one
// replay serves every fit.
type trial struct {
	codeCase
	candidates [][]coderank.Score
}

// replayAll returns the trials of each repository.
func replayAll(ctx context.Context, repositories []repository, clones string) ([][]trial, error) {
	trials, failures := make([][]trial, len(repositories)), make([]error, len(repositories))
	parallel.For(len(repositories), func(i int) {
		failures[i] = repositories[i].replay(ctx, clones, func(c codeCase, requests []coderank.Request) {
			t := trial{codeCase: c}
			for _, request := range requests {
				t.candidates = append(t.candidates, coderank.Rank(request).Scores())
			}
			trials[i] = append(trials[i], t)
		})
	})
	return trials, errors.Join(failures...)
}

// fitWeights counts each case once, however many tasks it has.
func fitWeights(trials [][]trial) (map[string]float64, error) {
	var examples []fit.Example
	for _, t := range slices.Concat(trials...) {
		for _, s := range slices.Concat(t.candidates...) {
			e := fit.Example{Weight: 1 / float64(len(t.candidates))}
			e.Features = lists.Map(s.Features, func(f coderank.Feature) fit.Value { return fit.Value{Name: f.Name, Value: f.Value} })
			if slices.Contains(t.Files, s.Path) {
				e.Worth = 1
			}
			examples = append(examples, e)
		}
	}
	return fit.Logistic(examples, penalty)
}

// recall returns the share of the changed files that some weights put among the first ten. The lists of
// several tasks are merged by turns.
func (t trial) recall(weights map[string]float64) float64 {
	var ranked [][]coderank.Score
	for _, scores := range t.candidates {
		sums := map[string]float64{}
		for _, s := range scores {
			for _, f := range s.Features {
				sums[s.Path] += f.Value * weights[f.Name]
			}
		}
		best := slices.SortedStableFunc(slices.Values(scores), func(a, b coderank.Score) int {
			return cmp.Compare(sums[b.Path], sums[a.Path])
		})
		ranked = append(ranked, lists.Filter(best, func(s coderank.Score) bool { return sums[s.Path] != 0 }))
	}
	var named []string
	for place := range coderank.MaxFiles {
		for _, best := range ranked {
			if place < len(best) && !slices.Contains(named, best[place].Path) {
				named = append(named, best[place].Path)
			}
		}
	}
	found := lists.Filter(lists.First(named, coderank.MaxFiles), func(path string) bool { return slices.Contains(t.Files, path) })
	return float64(len(found)) / float64(len(t.Files))
}

// floors are the simple methods that the score is shown beside: one feature each.
var floors = []map[string]float64{{"named-in-task": 1}, {"match-text": 1}}

// scoreLeftOut prints each repository's recall, by weights that were fitted without it.
func scoreLeftOut(repositories []repository, trials [][]trial, folds int, out io.Writer) error {
	fitted, err := harness.FitFolds(trials, folds, fitWeights)
	if err != nil {
		return err
	}
	table, all := "| Repository | Cases | Paths in the task | BM25 | docugraph |\n|---|---|---|---|---|\n", tally{}
	for i, r := range repositories {
		var own tally
		for _, t := range trials[i] {
			recalls := lists.Map(append(slices.Clip(floors), fitted[i%folds]), t.recall)
			own, all = append(own, recalls), append(all, recalls)
		}
		table += own.row(r.Name)
	}
	_, err = io.WriteString(out, table+all.row("in all"))
	return err
}

// A tally holds the recall of each method, for each case.
type tally [][]float64

func (t tally) row(name string) string {
	row := fmt.Sprintf("| %s | %d |", name, len(t))
	for method := range len(floors) + 1 {
		sum := 0.0
		for _, recalls := range t {
			sum += recalls[method]
		}
		row += fmt.Sprintf(" %.0f%% |", 100*sum/float64(max(1, len(t))))
	}
	return row + "\n"
}

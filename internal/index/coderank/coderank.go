// Package coderank chooses the source files that a task is likely to change.
//
// Evidence comes from the task's words (words.go), from the paths and symbols that it and the documents
// around it name (names.go), and from git's history (history.go). The files with the most of that lend
// some to their tests and to what changes with them (neighbours.go). Each candidate then gets one fitted
// score from named features (features.go), as a piece of a document does in package bundle.
package coderank

import (
	"cmp"
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

const (
	// MaxFiles is how many files a Result names.
	MaxFiles = 10
	// threshold is the chance below which a file is not worth its line.
	threshold = 0.01
	// placesForMissing is how many of the places are kept for files that do not exist yet. They get no
	// more while others are wanted, since the reader has their names from the task.
	placesForMissing = 1
	// maxTargets bounds the work for a folder of tasks.
	maxTargets = 16
)

// A Request is some targets or a query, with the project that they are in.
type Request struct {
	Graph   *graph.Graph
	Files   *code.Index
	History *code.History
	Targets []*graph.Node
	Query   string
}

// A File is a source file that a Result names.
type File struct {
	Path, Reason string
	// Symbol is one that the task names and the file defines, on Line; otherwise both are zero.
	Symbol          string
	Line            int
	IsTest, Missing bool
}

// Choose returns up to MaxFiles files, the likeliest first, and last those that do not exist yet.
func Choose(ctx context.Context, request Request) []File {
	r := Rank(ctx, request)
	likely := lists.Filter(r.candidates, func(c *candidate) bool { return c.chance >= threshold && c.hasEvidence() })
	missing := request.Files.Missing(ctx, r.unresolved)
	files := lists.Map(lists.First(likely, MaxFiles-min(len(missing), placesForMissing)), r.describe)
	for _, path := range lists.First(missing, MaxFiles-len(files)) {
		files = append(files, File{Path: path, Reason: "the task names it", IsTest: code.IsTest(path), Missing: true})
	}
	return files
}

// A Score is how one candidate was judged.
type Score struct {
	Path     string
	Chance   float64
	Features []Feature // those whose value is not zero
}

// A Feature is one term of a score.
type Feature struct {
	Name          string
	Value, Weight float64
}

// Scores returns all the candidates of a request, the best first.
func (r *Ranking) Scores() []Score {
	return lists.Map(r.candidates, func(c *candidate) Score {
		s := Score{Path: c.Path, Chance: c.chance}
		for i, f := range features {
			if value := f.value(c); value != 0 {
				s.Features = append(s.Features, Feature{f.name, value, r.weights[i]})
			}
		}
		return s
	})
}

// A Ranking holds the state of one request.
type Ranking struct {
	Request
	pieces  *search.Index
	weights []float64 // by feature
	texts   texts

	signals    [signalCount]signal
	names      *code.Matches
	brief      search.Query
	changes    []change            // by commit
	defined    map[int]code.Symbol // by file: the symbol of the task that the fewest others define too
	missing []string
	unresolved []string            // paths in the task that name no file

	candidates []*candidate // the best first
}

// A candidate is a file that is scored.
type candidate struct {
	*code.File
	*Ranking
	number int // in the index
	chance float64
}

func Rank(ctx context.Context, request Request) *Ranking {
	request.Targets = lists.First(request.Targets, maxTargets)
	r := &Ranking{Request: request, pieces: search.Of(request.Graph), defined: map[int]code.Symbol{}}
	column := score.Current()[score.Code]
	r.weights = lists.Map(features, func(f feature) float64 { return column[f.name] })
	for i := range r.signals {
		r.signals[i].values = make([]float32, len(r.Files.Files))
	}
	r.readTexts()
	r.matchWords()
	r.findNames()
	r.readHistory()
	r.lendToNeighbours()
	r.scoreCandidates()
	r.missing = request.Files.Missing(ctx, r.unresolved)
	return r
}

// fromEachSignal is how many of its strongest files a signal makes candidates.
const fromEachSignal = 40

func (r *Ranking) scoreCandidates() {
	var numbers []int
	for i := range r.signals {
		numbers = append(numbers, r.signals[i].rank(fromEachSignal)...)
	}
	slices.Sort(numbers)
	for _, number := range slices.Compact(numbers) {
		c := &candidate{File: r.Files.Files[number], Ranking: r, number: number}
		sum := 0.0
		for i, f := range features {
			sum += r.weights[i] * f.value(c)
		}
		c.chance = score.Chance(sum)
		r.candidates = append(r.candidates, c)
	}
	slices.SortStableFunc(r.candidates, func(a, b *candidate) int { return cmp.Compare(b.chance, a.chance) })
}

func (c *candidate) hasEvidence() bool        { return true }
func (r *Ranking) describe(c *candidate) File { return File{Path: c.Path} }
func (r *Ranking) Places() int { return MaxFiles-min(len(r.missing), placesForMissing) }

// Package coderank chooses the source files that a task is likely to change.
//
// Evidence comes from the task's words (words.go), from the paths and symbols that it and the documents
// around it name (names.go), and from git's history (history.go). The files with the most of that lend
// some to their tests and to what changes with them (neighbours.go). Each candidate then gets one fitted
// score from named features (features.go), as a piece of a document does in package bundle.
package coderank

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

const (
	// MaxFiles is how many files a ranking names.
	MaxFiles = 10
	// threshold is the chance below which a file is not worth its line.
	threshold = 0.01
	// maxDeclared is how many files come first for a link that somebody wrote, whatever their scores.
	maxDeclared = 4
	// maxTargets bounds the work for a folder of tasks.
	maxTargets = 16
	// fromEachSignal is how many of its strongest files a signal makes candidates.
	fromEachSignal = 40
)

// A Request is some targets, a query or some source files, with the project that they are in.
type Request struct {
	codelink.Project
	History *code.History
	Targets []*graph.Node
	IsDone  bool // the targets are finished work
	Query   string
	// Given are files that the caller works on. They come first, and the rest is what goes with them.
	Given []*code.File
}

// A File is a source file that a ranking names.
type File struct {
	Path   string
	Reason string
	// Symbol is one that the task names and the file defines, on Line. Without one, Line is that of any
	// comment that cites the task.
	Symbol          string
	Line            int
	IsTest, Missing bool
}

// A Ranking is the scored candidates of one request.
type Ranking struct {
	Request
	pieces  *search.Index
	weights []float64 // by feature
	texts   texts

	signals [signalCount]signal
	brief   search.Query
	words   *code.Matches // of the brief, in the files' text
	changes []change      // by commit
	defined map[int]code.Symbol
	citedAt map[int]int // by file, the first line that cites a target or its sources
	missing []string    // paths in the task that name no file yet

	candidates []*candidate // the best first
}

// A candidate is a file that is scored.
type candidate struct {
	*code.File
	*Ranking
	number int // in the index
	chance float64
}

// Rank gathers the evidence for a request, and scores each file that has much of any kind.
func Rank(request Request) *Ranking {
	request.Targets = lists.First(request.Targets, maxTargets)
	r := &Ranking{Request: request, pieces: search.Of(request.Graph), defined: map[int]code.Symbol{}, citedAt: map[int]int{}}
	column := score.Current()[score.Code]
	r.weights = lists.Map(features, func(f feature) float64 { return column[f.name] })
	for i := range r.signals {
		r.signals[i].values = make([]float32, len(r.Files.Files))
	}
	r.readTexts()
	r.brief = r.queryOf([]passage{{text: r.texts.title, weight: 2}}, r.texts.task, r.texts.record)
	parallel.Do(r.readHistory, r.findNames, r.matchWords) // each gives signals of its own
	r.lendToNeighbours()
	r.scoreCandidates()
	// One that a commit has touched was deleted, and is not still to be made.
	r.missing = slices.DeleteFunc(r.Files.Missing(r.missing), func(path string) bool { return len(r.History.Touching(path)) > 0 })
	return r
}

func (r *Ranking) scoreCandidates() {
	var numbers []int
	for i := range r.signals {
		numbers = append(numbers, r.signals[i].ranked().best...)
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

// Missing returns the files that the task names and that do not exist yet.
func (r *Ranking) Missing() []string { return r.missing }

// Best returns up to MaxFiles files, the likeliest first. Those that do not exist yet take the places that are left.
func (r *Ranking) Best() []File {
	files := lists.Map(r.Given, func(f *code.File) File {
		return File{Path: f.Path, Reason: "you named it", IsTest: f.IsTest, Missing: r.Files.File(f.Path) == nil}
	})
	others := lists.Filter(r.candidates, func(c *candidate) bool { return !slices.Contains(r.Given, c.File) })
	if len(r.Targets) == 0 && r.Query == "" {
		others = companions(others)
	}
	declared := lists.First(lists.Filter(others, (*candidate).isDeclared), maxDeclared)
	likely := lists.Filter(others, func(c *candidate) bool {
		return (c.chance >= threshold || c.isCompanion()) && !slices.Contains(declared, c)
	})
	words := r.wordsOfTask()
	for _, c := range slices.Concat(declared, likely) {
		if len(files) >= MaxFiles {
			break
		}
		if f := c.describe(words); f.Reason != "" {
			files = append(files, f)
		}
	}
	for _, path := range r.missing {
		files = append(files, File{Path: path, Reason: "named by the task", IsTest: code.IsTest(path), Missing: true})
	}
	return lists.First(files, MaxFiles)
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

// Scores returns all the candidates, the best first.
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

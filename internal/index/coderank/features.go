package coderank

import (
	"math"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A feature is one thing that can be said of a candidate, as a number that is mostly from 0 to 1.
type feature struct {
	name  string
	value func(*candidate) float64
}

// features are all that a score depends on. Their weights are in package score, by name.
// After a change here, run: go run ./bench/code fit
var features = []feature{
	{"base", func(*candidate) float64 { return 1 }},

	// What the file is.
	{"test", func(c *candidate) float64 { return score.Is(c.IsTest) }},
	{"auxiliary", func(c *candidate) float64 { return score.Is(code.IsAuxiliary(c.Path)) }},
	{"entry-point", func(c *candidate) float64 {
		return score.Is(slices.Contains(entryPoints, strings.ToLower(name.Stem(c.Path))))
	}},
	{"file-size", func(c *candidate) float64 { return math.Log10(float64(c.Length(code.Text)+10) / 1000) }},
	{"definitions", func(c *candidate) float64 { return math.Log10(float64(c.Length(code.Symbols) + 1)) }},
	{"deep-in-tree", func(c *candidate) float64 { return float64(min(strings.Count(c.Path, "/"), 6)) / 6 }},

	// How it matches the task's words.
	{"match-rank", byRank(textMatch)},
	{"match-text", ofBest(textMatch)},
	{"match-strength", byAmount(textMatch)},
	{"match-rare-words", ofBest(rareMatch)},
	{"match-title", ofBest(titleMatch)},
	{"match-context", byRank(contextMatch)},
	{"match-symbols", ofBest(symbolMatch)},
	{"match-folder", ofBest(folderMatch)},
	{"match-file-name", (*candidate).nameCovered},
	{"feature-in-path", byRank(featureInPath)},
	{"feature-in-text", ofBest(featureInText)},

	// Who names it.
	{"named-in-task", byRank(namedInTask)},
	{"named-alone", func(c *candidate) float64 { return c.signals[namedInTask].ofAll(c.number) }},
	{"named-in-steps", byRank(namedInSteps)},
	{"named-around", ofBest(namedAround)},
	{"named-in-list", ofBest(namedInList)},
	{"named-upstream", byRank(namedUpstream)},
	{"named-in-similar", ofBest(namedInSimilar)},
	{"in-named-folder", ofBest(inNamedFolder)},
	{"defines-for-context", ofBest(definesForContext)},
	{"cites-sources", ofBest(citesSource)},

	// Its history.
	{"changed-last", ofBest(changedLast)},
	{"changed-lately", byAmount(changedLately)},
	{"similar-work", softly(ofBest(changedForSimilar))},
	{"similar-commits", softly(ofBest(similarCommits))},

	// How it stands to the likeliest files.
	{"changes-with-likely", softly(ofBest(changesWithLikely))},
	{"test-of-likely", ofBest(counterpart)},
	{"uses-likely", byAmount(usesLikely)},
}

// entryPoints are the stems of files that wire a program together, and so change with most features.
var entryPoints = []string{"index", "main", "app", "mod", "lib", "__init__", "program", "server", "routes", "router"}

// ofBest makes a feature of a file's evidence as a share of the best file's.
func ofBest(kind signalKind) func(*candidate) float64 {
	return func(c *candidate) float64 { return c.signals[kind].ofBest(c.number) }
}

func byRank(kind signalKind) func(*candidate) float64 {
	return func(c *candidate) float64 { return c.signals[kind].standing(c.number) }
}

func byAmount(kind signalKind) func(*candidate) float64 {
	return func(c *candidate) float64 { return math.Log1p(float64(c.signals[kind].values[c.number])) }
}

// softly is for evidence of which a little says nearly as much as a lot.
func softly(value func(*candidate) float64) func(*candidate) float64 {
	return func(c *candidate) float64 { return math.Sqrt(value(c)) }
}

// nameCovered returns the share of the words of a file's name that the task has.
func (c *candidate) nameCovered() float64 {
	terms := c.Terms(code.Name)
	return score.Ratio(float64(len(lists.Filter(terms, func(t search.Term) bool { return c.brief[t] > 0 }))), float64(len(terms)))
}

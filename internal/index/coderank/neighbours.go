package coderank

import (
	"cmp"
	"math"
	"path"
	"slices"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

// mostLenders is how many of the likeliest files lend evidence.
const mostLenders = 8

// lenderSignals decide which those are, each counting alike. The fitted score would depend on itself.
var lenderSignals = []signalKind{
	textMatch, rareMatch, contextMatch, symbolMatch, nameMatch, featureInText, folderMatch,
	namedInTask, namedInSteps, namedAround, namedInSimilar, changedLast, similarCommits,
}

// lendToNeighbours gives evidence to the tests of the likeliest files, to their users, and to what changes with them.
// Files that the caller gave are the likeliest of all.
func (r *Ranking) lendToNeighbours() {
	lenders := lists.Filter(lists.First(r.Given, mostLenders), func(f *code.File) bool { return r.Files.File(f.Path) != nil })
	amounts := slices.Repeat([]float64{1}, len(lenders))
	if len(r.Given) == 0 {
		lenders, amounts = r.likeliest()
	}
	for n, users := range r.Files.Users(lenders) {
		r.share(counterpart, r.Files.Counterparts(lenders[n]), amounts[n], path.Base(lenders[n].Path))
		r.lendByHistory(lenders[n], amounts[n])
		for _, user := range users {
			r.signals[usesLikely].values[user] += float32(amounts[n] / math.Sqrt(float64(len(users))))
		}
	}
}

// likeliest returns the files with the most evidence of their own, and how each compares with the first.
func (r *Ranking) likeliest() ([]*code.File, []float64) {
	sums := make([]float32, len(r.Files.Files))
	for _, kind := range lenderSignals {
		for _, file := range r.signals[kind].ranked().best {
			f := r.Files.Files[file]
			sums[file] += float32(r.signals[kind].ofBest(file) / (1 + 0.25*score.Is(f.IsTest) + score.Is(code.IsAuxiliary(f.Path))))
		}
	}
	best := search.Best(sums, mostLenders)
	return lists.Map(best, func(file int) *code.File { return r.Files.Files[file] }),
		lists.Map(best, func(file int) float64 { return math.Exp(float64(sums[file]-sums[best[0]]) / 2) })
}

// lendByHistory gives each file the share of a lender's commits that changed it too.
func (r *Ranking) lendByHistory(lender *code.File, amount float64) {
	const mostCommits = 40
	commits := lists.First(r.History.Touching(lender.Path), mostCommits)
	for _, i := range commits {
		share := amount * r.changes[i].weight(longSpan) / float64(len(commits)+1)
		for _, other := range r.changes[i].files {
			if r.Files.Files[other] != lender {
				r.signals[changesWithLikely].add(other, share, path.Base(lender.Path))
			}
		}
	}
}

// isCompanion reports whether a file is the test of one that was given, or the reverse, or often changes with it.
func (c *candidate) isCompanion() bool {
	const often = 0.05
	return len(c.Given) > 0 && (c.signals[counterpart].values[c.number] > 0 ||
		c.signals[changesWithLikely].values[c.number] >= often)
}

// companions returns the few candidates that go with the files given. The score would be no guide: it was fitted on tasks.
func companions(candidates []*candidate) []*candidate {
	const most = 5
	closeness := func(c *candidate) float32 {
		return c.signals[counterpart].values[c.number] + c.signals[changesWithLikely].values[c.number]
	}
	found := lists.Filter(candidates, (*candidate).isCompanion)
	slices.SortStableFunc(found, func(a, b *candidate) int { return cmp.Compare(closeness(b), closeness(a)) })
	return lists.First(found, most)
}

package coderank

import (
	"math"
	"path"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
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
	for _, given := range lists.First(r.Given, mostLenders) {
		if number := r.Files.Number(given.Path); number >= 0 {
			r.lend(number, 1)
		}
	}
	if len(r.Given) > 0 {
		return
	}
	sums := make([]float32, len(r.Files.Files))
	for _, kind := range lenderSignals {
		for _, file := range r.signals[kind].ranked().best {
			f := r.Files.Files[file]
			sums[file] += float32(r.signals[kind].ofBest(file) / (1 + 0.25*is(f.IsTest) + is(code.IsAuxiliary(f.Path))))
		}
	}
	lenders := search.Best(sums, mostLenders)
	for _, lender := range lenders {
		r.lend(lender, math.Exp(float64(sums[lender]-sums[lenders[0]])/2))
	}
}

func (r *Ranking) lend(lender int, amount float64) {
	const mostCommits = 40
	f := r.Files.Files[lender]
	label := path.Base(f.Path)
	r.share(counterpart, r.Files.Counterparts(f), amount, label)

	commits := lists.First(r.History.Touching(f.Path), mostCommits)
	for _, i := range commits {
		share := amount * r.changes[i].weight(longSpan) / float64(len(commits)+1)
		for _, other := range r.changes[i].files {
			if other != lender {
				r.signals[changesWithLikely].add(other, share, label)
			}
		}
	}

	// To import a file is to write its name, in most languages.
	var users []int
	term := code.WholeTerm(code.Subject(f.Path))
	for i, other := range r.Files.Files {
		if other != f && other.Has(code.Text, term) {
			users = append(users, i)
		}
	}
	for _, i := range users {
		r.signals[usesLikely].values[i] += float32(amount / math.Sqrt(float64(len(users))))
	}
}

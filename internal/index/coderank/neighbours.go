package coderank

import (
	"math"
	"path"

	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/search"
)

// mostLenders is how many of the likeliest files lend evidence.
const mostLenders = 8

// lenderSignals decide which those are. They are not the fitted score, which would then depend on itself.
var lenderSignals = []signalKind{rareMatch, titleMatch, contextMatch, symbolMatch, nameTitleMatch, namedInTask, namedInSteps, namedAround, recent, similarCommit}

// lendToNeighbours gives evidence to the tests of the likeliest files, and to the files that change with them.
func (r *Ranking) lendToNeighbours() {
	sums := make([]float32, len(r.Files.Files))
	for kind, w := range []float64{rareMatch: .8, titleMatch: .5, contextMatch: .5, symbolMatch: .8, nameTitleMatch: .6, namedInTask: 1.3, namedInSteps: .7, namedAround: 1.1, recent: .6, similarShare: .7, namedInSimilar: .6, featureText: .7, folderMatch: .5, changedWithSimilar: .4, namedInList: .5, inNamedFolder: .5, featureName: .4, changedWithFolder: .3} {
		if w == 0 { continue }
		s := &r.signals[kind]
		s.rank(fromEachSignal)
		for file := range sums {
			sums[file] += float32(w * s.ofBest(file))
		}
	}
	for i, f := range r.Files.Files { sums[i] -= float32(.5*is(f.IsTest)+1.5*is(code.IsAuxiliary(f.Path))) }
	lenders := search.Best(sums, mostLenders)
	for _, lender := range lenders {
		f, amount := r.Files.Files[lender], math.Exp(.7*float64(sums[lender]-sums[lenders[0]]))
		label := path.Base(f.Path)
		r.share(counterpart, r.Files.Counterparts(f), amount, label)
		r.lendByHistory(lender, amount)
		if beside := r.Files.Under(path.Dir(f.Path)); len(beside) < 100 {
			for _, other := range beside {
				if other != f {
					r.signals[besideLikely].add(r.Files.Number(other.Path), amount/math.Sqrt(float64(len(beside))), label)
				}
			}
		}
		term := code.WholeTerm(code.Subject(f.Path))
		var users []int
		for i, other := range r.Files.Files {
			if other != f && other.Has(code.Text, term) {
				users = append(users, i)
			}
			if t := code.WholeTerm(code.Subject(other.Path)); other != f && f.Has(code.Text, t) {
				r.signals[usedByLikely].add(i, amount*(0.3+0.7*is(t.IsIdentifier())), label)
			}
		}
		for _, i := range users {
			r.signals[usesLikely].add(i, amount/math.Sqrt(float64(len(users))), label)
		}
	}
}

// lendByHistory gives each file the share of a lender's commits that changed it too.
func (r *Ranking) lendByHistory(lender int, amount float64) {
	const mostCommits = 40
	file := r.Files.Files[lender].Path
	commits := r.History.Touching(file)
	commits = commits[:min(len(commits), mostCommits)]
	for _, i := range commits {
		c := r.changes[i]
		for _, other := range c.files {
			r.signals[co2].add(other, amount/float64(len(commits)+1)*math.Exp(-float64(c.age)/100)/math.Sqrt(float64(len(c.files)))*is(other != lender), "")
			if other != lender {
				r.signals[changesWithLikely].add(other, amount/float64(len(commits)+1)/math.Sqrt(float64(len(c.files))), path.Base(file))
			}
		}
	}
}

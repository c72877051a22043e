package coderank

import (
	"math"

	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A signalKind is one source of evidence.
type signalKind int

const (
	textMatch     signalKind = iota // the task's words, in the file's text
	rareMatch                       // the few of them that the fewest files have
	titleMatch                      // those of its title
	contextMatch                    // those of the text around it
	symbolMatch                     // the task's words, in what the file defines
	folderMatch                     // in its folder's path
	nameMatch                       // the title's words, in its name
	featureInPath                   // the words of the path and title of the task's document, in the file's path
	featureInText                   // and in its text

	// The file's path stands in some text; see texts.
	namedInTask
	namedInSteps
	namedAround
	namedInList
	namedUpstream
	namedInSimilar
	inNamedFolder
	definesForTask // it defines a symbol that the task names
	definesForContext
	citesTask
	citesSource // it cites what the task depends on

	changedLast
	changedLately
	commitNamesTask
	changedForSimilar // by the commits of earlier work that is like the task
	similarCommits

	counterpart // it is a test of a likely file, or the reverse
	changesWithLikely
	usesLikely

	signalCount
)

// A signal is how much evidence of one kind each file has.
type signal struct {
	values  []float32 // by file
	sources map[int]source

	// Set by ranked, after which no evidence may be added.
	best  []int
	total float64 // of the best
	ranks map[int]int
}

// A source is what gave a file the most of a signal: a commit, an address or a name.
type source struct {
	label  string
	amount float64
}

func (s *signal) add(file int, amount float64, label string) {
	s.values[file] += float32(amount)
	if amount > s.sources[file].amount {
		if s.sources == nil {
			s.sources = map[int]source{}
		}
		s.sources[file] = source{label, amount}
	}
}

// raise is add for evidence that does not grow by being repeated.
func (s *signal) raise(file int, amount float64, label string) {
	before := s.values[file]
	s.add(file, amount, label)
	s.values[file] = max(before, float32(amount))
}

// ranked finds the files with the most of the signal, once. Equal files share a rank.
func (s *signal) ranked() *signal {
	if s.ranks != nil {
		return s
	}
	s.best, s.ranks = search.Best(s.values, fromEachSignal), map[int]int{}
	for place, file := range s.best {
		if s.ranks[file] = place; place > 0 && s.values[file] == s.values[s.best[place-1]] {
			s.ranks[file] = s.ranks[s.best[place-1]]
		}
		s.total += float64(s.values[file])
	}
	return s
}

// ofBest returns a file's value as a share of the best file's.
func (s *signal) ofBest(file int) float64 {
	if len(s.ranked().best) == 0 {
		return 0
	}
	return float64(s.values[file] / s.values[s.best[0]])
}

// ofAll returns a file's value as a share of that of all the best files.
func (s *signal) ofAll(file int) float64 {
	return score.Ratio(float64(s.values[file]), s.ranked().total)
}

// standing is 1 for the best file, and falls with the logarithm of the rank to 0 for one that is not among the best.
func (s *signal) standing(file int) float64 {
	place, isRanked := s.ranked().ranks[file]
	if !isRanked {
		return 0
	}
	return 1 - math.Log1p(float64(place))/math.Log1p(fromEachSignal)
}

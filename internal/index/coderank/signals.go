package coderank

import (
	"math"

	"github.com/docugraph/docugraph/internal/index/search"
)

// A signalKind is one source of evidence.
type signalKind int

const (
	textMatch signalKind = iota
	rareMatch
	titleMatch
	identifierMatch
	contextMatch
	symbolMatch
	symbolTitleMatch
	nameMatch
	nameTitleMatch
	folderMatch
	folderTitleMatch

	namedInTask
	namedInRecord
	namedInSteps
	namedAround
	namedInList
	namedUpstream
	namedNear
	namedInSimilar
	namedLoosely
	inNamedFolder
	besideNamed
	definesSymbol
	definesContext
	nameIsSymbol
	citesTask
	citesUpstream

	recent
	lately
	often
	commitNamesTask
	changedWithTask
	changedAfterTask
	changedWithFolder
	changedWithUpstream
	changedWithSimilar
	similarCommit

	counterpart
	changesWithLikely
	besideLikely
	usesLikely
	usedByLikely

	featureName
featureText
nameContext
createdSince
similar2
similarShare
titleCover
co2
x1
x2
x3
x4
x5
x6
signalCount
)

var signalNames = []string{"text", "rare", "title", "identifier", "context", "symbol", "symbolTitle", "name", "nameTitle", "folder", "folderTitle",
	"namedInTask", "namedInRecord", "namedInSteps", "namedAround", "namedInList", "namedUpstream", "namedNear", "namedInSimilar", "namedLoosely", "inNamedFolder", "besideNamed", "definesSymbol", "definesContext", "nameIsSymbol", "citesTask", "citesUpstream",
	"recent", "lately", "often", "commitNamesTask", "changedWithTask", "changedAfterTask", "changedWithFolder", "changedWithUpstream", "changedWithSimilar", "similarCommit",
	"counterpart", "changesWithLikely", "besideLikely", "usesLikely", "usedByLikely","featureName","featureText","nameContext","createdSince","similar2","similarShare","titleCover","co2","textK5","titleK5","textK5b1","rare40K4","titleK5b3","symB3"}

// A signal is how much evidence of one kind each file has.
type signal struct {
	values  []float32 // by file
	sources map[int]source

	// Set by rank.
	best, total float64
	ranks       map[int]int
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

// rank returns the files with the most of the signal, and readies it for share and standing.
func (s *signal) rank(most int) []int {
	files := search.Best(s.values, most)
	s.ranks, s.total = make(map[int]int, len(files)), 0
	for place, file := range files {
		if s.ranks[file] = place; place > 0 && s.values[file] == s.values[files[place-1]] {
			s.ranks[file] = s.ranks[files[place-1]]
		}
		s.best, s.total = float64(s.values[files[0]]), s.total+float64(s.values[file])
	}
	return files
}

// ofBest returns a file's value as a share of the best file's.
func (s *signal) ofBest(file int) float64 { return ratio(float64(s.values[file]), s.best) }

// standing is 1 for the best file, and falls with the logarithm of the rank to 0 for one that is no candidate.
func (s *signal) standing(file int) float64 {
	place, isRanked := s.ranks[file]
	if !isRanked {
		return 0
	}
	return 1 - math.Log1p(float64(place))/math.Log1p(fromEachSignal)
}

func ratio(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return part / whole
}

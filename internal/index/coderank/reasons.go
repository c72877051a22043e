package coderank

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/search"
)

// phrases say what a signal's source means, the most convincing first. A file needs some share of the best
// file's evidence for that to be given as a reason.
var phrases = []struct {
	kind   signalKind
	least  float64
	format string
}{
	{citesTask, 0, "cites %s"},
	{namedInTask, 0.1, "named by the task%.0s"},
	{definesForTask, 0, "defines `%s`"},
	{commitNamesTask, 0, "changed by commit %s"},
	{citesSource, 0, "cites %s"},
	{namedAround, 0.2, "named by the tasks around it%.0s"},
	{namedUpstream, 0.3, "named in %s"},
	{counterpart, 0.3, "goes with %s"},
	{namedInSimilar, 0.5, "named in %s"},
	{changesWithLikely, 0.5, "changes with %s"},
	{similarCommits, 0.8, "changed by a similar commit, %s"},
	{changedWithSources, 0.8, "changed by commit %s"},
}

// isDeclared reports whether somebody tied a file to a target. An open task's commits are rarely the ones
// that finish it, and so they count only once it is done.
func (c *candidate) isDeclared() bool {
	has := func(kind signalKind) bool { return c.signals[kind].values[c.number] > 0 }
	return has(citesTask) || has(commitNamesTask) && c.IsDone
}

// describe gives a file its two best reasons. One that was merely changed of late has none.
func (c *candidate) describe(words []word) File {
	const mostReasons, mostWords = 2, 3
	var reasons []string
	for _, p := range phrases {
		s := &c.signals[p.kind]
		if from, has := s.sources[c.number]; has && s.ofBest(c.number) >= p.least {
			reasons = append(reasons, fmt.Sprintf(p.format, from.label))
		}
	}
	if len(reasons) == 0 || len(reasons) == 1 && c.signals[textMatch].ofBest(c.number) > 0.5 && c.signals[namedInTask].values[c.number] == 0 {
		var shared []string
		for _, w := range words {
			isRepeat := slices.ContainsFunc(shared, func(s string) bool { return strings.Contains(strings.ToLower(s), strings.ToLower(w.text)) })
			if len(shared) < mostWords && !isRepeat && c.Has(code.Text, w.term) {
				shared = append(shared, w.text)
			}
		}
		if len(shared) > 0 {
			reasons = append(reasons, "matches "+strings.Join(shared, ", "))
		}
	}
	symbol := c.defined[c.number]
	return File{
		Path: c.Path, Reason: strings.Join(lists.First(slices.Compact(reasons), mostReasons), "; "), IsTest: c.IsTest,
		Symbol: symbol.Name, Line: cmp.Or(symbol.Line, c.citedAt[c.number]),
	}
}

// A word is a term of the task, as that writes it.
type word struct {
	term search.Term
	text string
}

// wordsOfTask returns the task's words that some file has, the most telling first.
func (r *Ranking) wordsOfTask() (words []word) {
	isOutside := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' }
	const shortest, longest = 3, 40
	worth := map[search.Term]float64{}
	for _, p := range append([]passage{{text: r.texts.title}}, r.texts.task...) {
		for text := range strings.FieldsFuncSeq(p.text, isOutside) {
			if term := code.WholeTerm(text); len(text) >= shortest && len(text) <= longest && worth[term] == 0 {
				if worth[term] = r.brief[term] * r.rarity(term); worth[term] > 0 {
					words = append(words, word{term, text})
				}
			}
		}
	}
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(worth[b.term], worth[a.term]) })
	return words
}

// describeMissing returns as many of the files that do not exist yet as there are places. The last counts the rest.
func (r *Ranking) describeMissing(places int) []File {
	files := lists.Map(lists.First(r.missing, max(places, 0)), func(path string) File {
		return File{Path: path, Reason: "named by the task", IsTest: code.IsTest(path), Missing: true}
	})
	if more := len(r.missing) - len(files); more > 0 && len(files) > 0 {
		files[len(files)-1].Reason += fmt.Sprintf(", with %d more that do not exist", more)
	}
	return files
}

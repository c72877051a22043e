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
	{counterpart, 0.3, "tests %s"},
	{namedInSimilar, 0.5, "named in %s"},
	{changesWithLikely, 0.4, "changes with %s"},
	{similarCommits, 0.8, "changed by a similar commit, %s"},
	{changedForSimilar, 0.6, "changed for %s, which is like the task"},
}

// isDeclared reports whether somebody tied a file to a target. An open task's commits are rarely the ones
// that finish it, and so they count only once it is done.
func (c *candidate) isDeclared() bool {
	has := func(kind signalKind) bool { return c.signals[kind].values[c.number] > 0 }
	return has(citesTask) || has(commitNamesTask) && c.IsDone
}

// describe gives a file its two best reasons. It has none if nothing speaks for it but its rank.
func (c *candidate) describe(words []word) File {
	const mostReasons = 2
	var reasons []string
	for _, p := range phrases {
		s := &c.signals[p.kind]
		if from, has := s.sources[c.number]; has && s.ofBest(c.number) >= p.least && (p.kind != counterpart || c.IsTest) {
			reasons = append(reasons, fmt.Sprintf(p.format, from.label))
		}
	}
	if len(reasons) == 0 {
		reasons = c.weakReasons(words)
	}
	symbol := c.defined[c.number]
	return File{
		Path: c.Path, Reason: strings.Join(lists.First(slices.Compact(reasons), mostReasons), "; "), IsTest: c.IsTest,
		Symbol: symbol.Name, Line: cmp.Or(symbol.Line, c.citedAt[c.number]),
	}
}

// weakReasons are for a file that nothing names or leads to. In a small project even the third best match
// may have nothing to do with the task, so it must come near the best.
func (c *candidate) weakReasons(words []word) (reasons []string) {
	const mostWords, fairMatch = 3, 0.3
	isFair := func(kind signalKind) bool { return c.signals[kind].ofBest(c.number) >= fairMatch }
	var shared []string
	for _, w := range words {
		isRepeat := slices.ContainsFunc(shared, func(s string) bool {
			return strings.Contains(strings.ToLower(s), strings.ToLower(w.text))
		})
		if len(shared) < mostWords && !isRepeat && (c.Has(code.Text, w.term) || c.Has(code.Name, w.term)) {
			shared = append(shared, w.text)
		}
	}
	backing := []signalKind{textMatch, rareMatch, nameMatch, changedLately, changesWithLikely}
	if len(shared) > 0 && slices.ContainsFunc(backing, isFair) {
		reasons = append(reasons, "matches "+strings.Join(shared, ", "))
	} else if isFair(featureInPath) || isFair(contextMatch) && len(c.Files.Files) > MaxFiles {
		reasons = append(reasons, "matches the documents around the task")
	}
	if tested := c.signals[counterpart].sources[c.number]; isFair(counterpart) {
		reasons = append(reasons, "tested by "+tested.label)
	}
	if isFair(changedLately) && len(c.Given) == 0 {
		reasons = append(reasons, "changed lately")
	}
	return reasons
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

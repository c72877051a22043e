package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// A share is some of a count.
type share struct{ some, all float64 }

func (s *share) add(some, all float64) { s.some, s.all = s.some+some, s.all+all }

func (s *share) count(passes bool) {
	if s.all++; passes {
		s.some++
	}
}

func (s share) String() string { return fmt.Sprintf("%.1f%%", 100*s.some/max(s.all, 1)) }

// results are the measures of some tasks.
type results struct {
	repositories          int
	declared, leak        share // of lines, held as text
	reached, fromSentence share // of needed lines, held or in the map
	held, byKeywords      share // of needed lines, in the text of a bundle and in a keyword search of its size
	recall, useful        share // by bytes, as means over the tasks
	sizes                 []int
	entries               share
	misses                []string // the cause of each
}

// largestEntry is the size past which an entry of the map does not count as pointing to a line.
const largestEntry = 4096

// measure adds a repository's tasks to each of the results. It describes each miss and leak to log.
func (r *repository) measure(log io.Writer, into ...*results) error {
	for _, sum := range into {
		sum.repositories++
	}
	for _, t := range r.Tasks {
		byTarget := &bundle.Bundle{} // a task that docugraph cannot find holds nothing
		bySentence, err := &bundle.Bundle{}, error(nil)
		if t.Request != "" {
			bySentence, err = bundle.Build(r.graph, nil, bundle.Options{Query: t.Request})
		}
		if err == nil && t.node != nil {
			byTarget, err = bundle.Build(r.graph, t.node, bundle.Options{})
		}
		if err != nil {
			return fmt.Errorf("%s %s: %w", r.Name, t.Address, err)
		}
		misses := r.explain(log, t, byTarget)
		for _, sum := range into {
			r.addLines(sum, t, byTarget, bySentence)
			r.addBytes(sum, t, byTarget)
			sum.misses = append(sum.misses, misses...)
		}
	}
	return nil
}

func (r *repository) holds(b *bundle.Bundle, l label) bool {
	line := r.text(l.File, l.Line, l.Line)
	return line != "" && strings.Contains(b.Text, line)
}

func (r *repository) reaches(b *bundle.Bundle, l label) bool {
	return r.holds(b, l) || slices.ContainsFunc(b.Map, func(e bundle.MapEntry) bool {
		return e.Path == l.File && e.StartLine <= l.Line && l.Line <= e.EndLine && 4*e.Tokens <= largestEntry
	})
}

func (r *repository) addLines(sum *results, t *task, byTarget, bySentence *bundle.Bundle) {
	searched := &bundle.Bundle{}
	if t.node != nil {
		searched.Text = byKeywords(r.graph, t.node, len(byTarget.Text))
	}
	for _, l := range t.Needed {
		if l.Line == 0 {
			continue
		}
		if l.isDeclared() {
			sum.declared.count(r.holds(byTarget, l))
		}
		sum.reached.count(r.reaches(byTarget, l))
		sum.held.count(r.holds(byTarget, l))
		sum.byKeywords.count(r.holds(searched, l))
		if t.Request != "" {
			sum.fromSentence.count(r.reaches(bySentence, l))
		}
	}
	for _, l := range t.MustNot {
		sum.leak.count(r.holds(byTarget, l))
	}
	sum.sizes = append(sum.sizes, len(byTarget.Text))
	sum.entries.add(float64(len(byTarget.Map)), 1)
}

// addBytes measures how much of what is needed a bundle holds, and how much of its text, less the task
// and the map, is needed or helpful.
func (r *repository) addBytes(sum *results, t *task, b *bundle.Bundle) {
	if len(t.Helpful) == 0 {
		return
	}
	text := b.Text
	lines := map[string]bool{}
	for line := range strings.Lines(text) {
		lines[strings.TrimSpace(line)] = true
	}
	var needed, helpful, own share
	for _, l := range t.Needed {
		needed.add(heldBytes(r.text(l.File, l.First, l.Last), lines))
	}
	for _, l := range t.Helpful {
		helpful.add(heldBytes(r.text(l.File, l.First, l.Last), lines))
	}
	if t.node != nil {
		own.add(heldBytes(t.node.Text(), lines))
	}
	useful := needed.some + helpful.some
	sum.recall.add(needed.some/max(needed.all, 1), 1)
	sum.useful.add(useful/max(float64(len(text)-110*len(b.Map))-own.some, useful, 1), 1)
}

// heldBytes returns how many bytes of a text a bundle's lines hold, and how many it has. Short lines,
// such as a fence, occur in every file, so the longer ones decide.
func heldBytes(text string, lines map[string]bool) (held, all float64) {
	const shortestLine = 20
	var counted share
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) >= shortestLine || len(text) < 2*shortestLine {
			counted.add(0, float64(len(line)))
			if lines[line] {
				counted.add(float64(len(line)), 0)
			}
		}
	}
	return float64(len(text)) * counted.some / max(counted.all, 1), float64(len(text))
}

// explain returns why each needed line that a bundle does not reach is missed.
func (r *repository) explain(log io.Writer, t *task, b *bundle.Bundle) (causes []string) {
	var scores []bundle.Score
	if t.node != nil {
		scores = bundle.Scores(r.graph, t.node, bundle.Options{})
	}
	describe := func(verdict string, l label) (found bool) {
		document, span := r.lines(l.File, l.Line, l.Line)
		at := slices.IndexFunc(scores, func(s bundle.Score) bool { return s.Document == document && overlap(s.Span, span) > 0 })
		detail := "no candidate"
		if at >= 0 {
			s := scores[at]
			detail = fmt.Sprintf("#%d %.2f rule=%v maponly=%v %s", at+1, s.Chance, s.ByRule, s.MapOnly, s.Reason)
		}
		fmt.Fprintf(log, "%s\t%s\t%s %s\t%s:%d\t%s\n", verdict, l.Basis, r.Name, t.Address, l.File, l.Line, detail)
		return at >= 0
	}
	for _, l := range t.Needed {
		switch {
		case l.Line == 0 || r.holds(b, l):
		case r.reaches(b, l):
			describe("mapped", l)
		case t.node == nil || r.graph.Document(l.File) == nil:
			describe("unread", l)
			causes = append(causes, "file not read")
		case describe("missed", l):
			causes = append(causes, "low score")
		default:
			causes = append(causes, "no candidate")
		}
	}
	for _, l := range t.MustNot {
		if r.holds(b, l) {
			describe("leaked", l)
		}
	}
	return causes
}

const tableHead = "| Repositories | Tasks | Reached | Declared, held | Leak | From a sentence | " +
	"Useful share | Recall | Median size |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n"

func (sum *results) row(name string) string {
	if len(sum.sizes) == 0 {
		return ""
	}
	slices.Sort(sum.sizes)
	return fmt.Sprintf("| %d %s | %d | %v | %v | %v | %v | %v | %v | %.1f KB |\n", sum.repositories, name, len(sum.sizes),
		sum.reached, sum.declared, sum.leak, sum.fromSentence, sum.useful, sum.recall, float64(sum.sizes[len(sum.sizes)/2])/1000)
}

func (sum *results) compareWithKeywords() string {
	return fmt.Sprintf("A bundle's text has %v of the needed lines, and a keyword search of the bundle's size has %v.\n",
		sum.held, sum.byKeywords)
}

func (sum *results) describeMisses() string {
	text := fmt.Sprintf("A map has %.0f entries on average. Of %.0f needed lines, these are not reached:",
		sum.entries.some/max(sum.entries.all, 1), sum.reached.all)
	for _, cause := range slices.Compact(slices.Sorted(slices.Values(sum.misses))) {
		text += fmt.Sprintf(" %s %d;", cause, len(lists.Filter(sum.misses, func(c string) bool { return c == cause })))
	}
	return strings.TrimSuffix(text, ";") + "\n"
}

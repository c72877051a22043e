package coderank

import (
	"math"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A change is a commit, with the source files that it changed and that still exist.
type change struct {
	files []int
	age   int // how many later commits changed any
}

// weight is what a change says of each of its files: the less the more they are, and the older it is.
// A span is the age at which it has faded to about a third.
func (c change) weight(span float64) float64 {
	return math.Exp(-float64(c.age)/span) / math.Sqrt(float64(len(c.files)))
}

// The spans over which commits count.
const (
	shortSpan = 10
	longSpan  = 100
	wholeSpan = 300
)

// fewCommits of source files are too few to learn from: every file was then changed lately, and with every other.
const fewCommits = 3

// readHistory gives evidence to the files that were changed of late, and by the commits that have to do with the task.
func (r *Ranking) readHistory() {
	age, often := 0, make([]float32, len(r.Files.Files))
	for _, files := range r.Files.ChangedBy(r.History) {
		c := change{files, age}
		if r.changes = append(r.changes, c); len(files) > 0 {
			age++
		}
		last, lately, ever := 1/float32(1+c.age), float32(c.weight(shortSpan)), float32(c.weight(longSpan))
		for _, file := range files {
			r.signals[changedLast].values[file] = max(r.signals[changedLast].values[file], last)
			r.signals[changedLately].values[file] += lately
			often[file] += ever
		}
	}
	for _, target := range r.Targets {
		for order, i := range r.withCode(codelink.CommitsNaming(r.History, target)) {
			r.credit(commitNamesTask, i, 1/float64(1+order), r.History.Commits[i].Short()+" for "+nameOf(target))
		}
	}
	if age < fewCommits {
		clear(r.signals[changedLast].values)
		clear(r.signals[changedLately].values)
		clear(r.changes)
		return
	}
	r.followSimilarWork()
	r.matchSubjects(often)
}

// withCode returns the newest few of some commits that changed source files.
func (r *Ranking) withCode(commits []int) []int {
	const mostCommits = 5
	return lists.First(lists.Filter(commits, func(i int) bool { return len(r.changes[i].files) > 0 }), mostCommits)
}

func (r *Ranking) credit(kind signalKind, commit int, amount float64, label string) {
	c := r.changes[commit]
	for _, file := range c.files {
		r.signals[kind].add(file, amount*c.weight(wholeSpan), label)
	}
}

// followSimilarWork credits the commits that name or changed the work whose text is most like the task's.
func (r *Ranking) followSimilarWork() {
	seen := map[*graph.Document]bool{}
	for _, p := range r.texts.similar {
		document := p.node.Document
		if seen[document] || !document.HasWork() {
			continue
		}
		seen[document] = true
		commits := slices.Concat(codelink.CommitsNaming(r.History, document.Root()), r.History.Touching(document.Path))
		slices.Sort(commits)
		commits = r.withCode(slices.Compact(commits))
		for _, i := range commits {
			r.credit(changedForSimilar, i, p.weight/math.Sqrt(float64(len(commits))), nameOf(document.Root()))
		}
	}
}

// matchSubjects credits the commits whose subjects are most like the task. A file that changes often
// is in some of them whatever the task, so its evidence is a share of all its changes.
func (r *Ranking) matchSubjects(often []float32) {
	const mostCommits = 60
	title := r.queryOf([]passage{{text: r.texts.title, weight: 2}})
	subjects, having := r.History.Subjects(), map[search.Term]int{}
	for _, terms := range subjects {
		for _, term := range terms {
			if r.brief[term] > 0 {
				having[term]++
			}
		}
	}
	scores := make([]float32, len(subjects))
	for i, terms := range subjects {
		for _, term := range terms {
			if having[term] > 0 && len(r.changes[i].files) > 0 {
				scores[i] += float32((r.brief[term] + title[term]) * search.Rarity(having[term], len(subjects)))
			}
		}
	}
	best := search.Best(scores, mostCommits)
	for _, i := range best {
		share, c := float64(scores[i]/scores[best[0]]), r.changes[i]
		for _, file := range c.files {
			r.signals[similarCommits].add(file, share*share*c.weight(longSpan)/float64(0.5+often[file]), r.History.Commits[i].Short())
		}
	}
}

package coderank

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A change is a commit, with the source files that it changed and that still exist.
type change struct {
	label string
	files []int
	age   int // how many later commits changed any
}

// shortID is how many digits of a commit's ID are shown.
const shortID = 7

// readHistory gives evidence to the files that were changed of late, and by the commits that have to do with the task.
func (r *Ranking) readHistory() {
	numbers := make(map[string]int, len(r.Files.Files))
	for i, f := range r.Files.Files {
		numbers[f.Path] = i
	}
	age := 0
	for _, commit := range r.History.Commits {
		c := change{label: commit.ID[:shortID], age: age}
		for _, file := range commit.Paths {
			if number, exists := numbers[file]; exists {
				c.files = append(c.files, number)
			}
		}
		if r.changes = append(r.changes, c); len(c.files) > 0 {
			age++
		}
		latest, late := 1/float64(1+c.age), math.Exp(-float64(c.age)/10)/math.Sqrt(float64(len(c.files)))
		for _, file := range c.files {
			r.signals[recent].values[file] = max(r.signals[recent].values[file], float32(latest))
			r.signals[lately].values[file] += float32(late)
			r.signals[often].values[file] += float32(math.Exp(-float64(c.age)/100) / math.Sqrt(float64(len(c.files))))
		}
	}
	t := &r.texts
	for _, target := range r.Targets {
		r.credit(commitNamesTask, commitsNaming(r.History, target), 1)
		commits := r.History.Touching(target.Document.Path)
		r.credit(changedWithTask, commits, 1)
		if len(commits) > 0 {
			var later []int
			for i := range min(commits[len(commits)-1], 20) {
				later = append(later, i)
			}
			r.credit(changedAfterTask, later, 1)
			for i, f := range r.Files.Files {
				if t := r.History.Touching(f.Path); len(t) > 0 && t[len(t)-1] <= commits[len(commits)-1] {
					r.signals[createdSince].values[i] = 1
				}
			}
		}
	}
	var near []int
	for _, document := range t.nearDocuments {
		near = append(near, r.History.Touching(document.Path)...)
	}
	slices.Sort(near)
	r.credit(changedWithFolder, slices.Compact(near), 1)
	for _, node := range lists.Filter(t.dependencies, func(n *graph.Node) bool { return n.Kind.IsWork() }) {
		r.credit(changedWithUpstream, r.commitsOf(node), 1)
	}
	seen := map[*graph.Document]bool{}
	for _, p := range t.similar {
		if !seen[p.node.Document] {
			seen[p.node.Document] = true
			r.credit(changedWithSimilar, r.commitsOf(p.node.Document.Root()), p.weight)
		}
	}
	r.matchSubjects()
}

// commitsOf returns the commits that name a node or changed its document, the newest first.
func (r *Ranking) commitsOf(node *graph.Node) []int {
	commits := slices.Concat(commitsNaming(r.History, node), r.History.Touching(node.Document.Path))
	slices.Sort(commits)
	return slices.Compact(commits)
}

// commitsNaming returns the commits whose subjects have a node's ID. One that recurs in every feature, such
// as T001, counts where the commit also changed the node's folder, or has that folder's name.
func commitsNaming(history *code.History, node *graph.Node) []int {
	if node.Local == "" {
		return nil
	}
	folder := path.Dir(node.Document.Path)
	return lists.Filter(history.Naming(node.Local), func(i int) bool {
		commit := history.Commits[i]
		return node.Global || folder != "." && strings.Contains(commit.Subject, path.Base(folder)) ||
			slices.ContainsFunc(commit.Paths, func(file string) bool { return path.Dir(file) == folder })
	})
}

// credit gives evidence to the files of some commits, which are the newest first. An older commit gives
// less, and so does one that changed many files.
func (r *Ranking) credit(kind signalKind, commits []int, amount float64) {
	const mostCommits = 20
	withCode := lists.Filter(commits, func(i int) bool { return len(r.changes[i].files) > 0 })
	for order, i := range lists.First(withCode, mostCommits) {
		c := r.changes[i]
		for _, file := range c.files {
			r.signals[kind].add(file, amount/float64(1+order)/math.Sqrt(float64(len(c.files))), c.label)
		}
	}
}

// matchSubjects credits the commits whose subjects are most like the task.
func (r *Ranking) matchSubjects() {
	const mostCommits = 15
	title := r.queryOf([]passage{{text: r.texts.title, weight: 2}})
	subjects, having := make([][]search.Term, len(r.changes)), map[search.Term]int{}
	for i, commit := range r.History.Commits {
		search.Terms(commit.Subject, func(term search.Term, _ int) {
			if r.brief[term] > 0 && !slices.Contains(subjects[i], term) {
				subjects[i] = append(subjects[i], term)
				having[term]++
			}
		})
	}
	scores := make([]float32, len(subjects))
	for i, terms := range subjects {
		for _, term := range terms {
			scores[i] += float32(is(len(r.changes[i].files) > 0) * (r.brief[term] + title[term]) * search.Rarity(having[term], len(subjects)))
		}
	}
	best := search.Best(scores, mostCommits)
	for _, i := range search.Best(scores, 60) {
		share := float64(scores[i] / scores[best[0]])
		r.credit(similar2, []int{i}, share*share*math.Exp(-float64(r.changes[i].age)/150))
	}
	for i, v := range r.signals[similar2].values {
		r.signals[similarShare].values[i] = v / (0.5 + r.signals[often].values[i])
	}
	for _, i := range best {
		share := float64(scores[i] / scores[best[0]])
		r.credit(similarCommit, []int{i}, share*share)
	}
}

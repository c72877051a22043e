package code

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/search"
)

// The bounds of a history.
const (
	MaxCommits = 1000
	// maxPaths is the size past which a commit is an import or a sweep, and says nothing of its files.
	maxPaths       = 200
	historyTimeout = 10 * time.Second
)

// A History is the latest commits of HEAD that changed the project, without merges. It is empty
// where there is no git, and safe for concurrent use.
type History struct {
	// Commits are the newest first. Their paths are from the project's root, and a sweeping one has none.
	Commits []git.Commit

	head, boundary                   string
	pathsOnce, idsOnce, subjectsOnce sync.Once
	subjects                         [][]search.Term
	byPath, byID                     map[string][]int
}

// Touching returns the places in Commits of those that changed a path, the newest first.
func (h *History) Touching(path string) []int {
	h.pathsOnce.Do(func() {
		const usualPaths = 8
		h.byPath = make(map[string][]int, usualPaths*len(h.Commits))
		for i, c := range h.Commits {
			for _, path := range c.Paths {
				h.byPath[path] = append(h.byPath[path], i)
			}
		}
	})
	return h.byPath[path]
}

// Adding returns the place in Commits of the newest that created a path, or -1.
func (h *History) Adding(path string) int {
	for _, i := range h.Touching(path) {
		if slices.Contains(h.Commits[i].Added, path) {
			return i
		}
	}
	return -1
}

// Naming returns the places in Commits of those whose subjects have an ID, the newest first. As with
// Index.Citing, which feature's T001 is meant is the caller's to decide.
func (h *History) Naming(id string) []int {
	h.idsOnce.Do(func() {
		h.byID = map[string][]int{}
		for i, commit := range h.Commits {
			for _, id := range IDsIn(commit.Subject) {
				if key := name.ID(id); !slices.Contains(h.byID[key], i) {
					h.byID[key] = append(h.byID[key], i)
				}
			}
		}
	})
	return h.byID[name.ID(id)]
}

// Subjects returns the distinct terms of each commit's subject.
func (h *History) Subjects() [][]search.Term {
	h.subjectsOnce.Do(func() {
		h.subjects = lists.Map(h.Commits, func(c git.Commit) (terms []search.Term) {
			search.Terms(c.Subject, func(term search.Term, _ int) { terms = append(terms, term) })
			slices.Sort(terms)
			return slices.Compact(terms)
		})
	})
	return h.subjects
}

// changedFiles are the places in an index's Files of those that each commit of a history changed.
type changedFiles struct {
	history  *History
	byCommit [][]int
}

// ChangedBy returns, for each commit of a history, the places in Files of those that it changed. Callers must not change them.
func (x *Index) ChangedBy(h *History) [][]int {
	if known := x.changed.Load(); known != nil && known.history == h {
		return known.byCommit
	}
	byCommit := lists.Map(h.Commits, func(c git.Commit) []int {
		return slices.DeleteFunc(lists.Map(c.Paths, x.Number), func(number int) bool { return number < 0 })
	})
	x.changed.Store(&changedFiles{h, byCommit})
	return byCommit
}

// updated returns the history at a repository's HEAD. Git is asked only about the commits that h lacks.
func (h *History) updated(ctx context.Context, repository *git.Repository, root string) (*History, error) {
	next := &History{head: repository.Head(), boundary: repository.ShallowBoundary()}
	if next.head == h.head && next.boundary == h.boundary {
		return h, nil
	}
	folder, err := filepath.Rel(repository.Top, root)
	if err != nil || next.head == "" {
		return next, nil
	}
	folder = filepath.ToSlash(folder)
	ctx, cancel := context.WithTimeout(ctx, historyTimeout)
	defer cancel()
	ids, err := repository.Latest(ctx, next.head, folder, MaxCommits)
	if err != nil {
		return next, err
	}
	known := map[string]git.Commit{}
	if next.boundary == h.boundary { // otherwise the oldest have gained parents
		for _, c := range h.Commits {
			known[c.ID] = c
		}
	}
	read, err := repository.Commits(ctx, lists.Filter(ids, func(id string) bool { return known[id].ID == "" }), folder)
	if err != nil {
		return next, err
	}
	for _, c := range read {
		if len(c.Paths) > maxPaths {
			c.Paths, c.Added = nil, nil
		} else if c.IsFirst {
			c.Paths = slices.DeleteFunc(c.Paths, IsSource) // they were imported together, not changed together
		}
		known[c.ID] = c
	}
	for _, id := range ids {
		if c, found := known[id]; found {
			next.Commits = append(next.Commits, c)
		}
	}
	return next, nil
}

package main

import (
	"maps"
	"slices"

	"github.com/docugraph/docugraph/bench/fit"
	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/score"
)

// examples are a repository's candidates, by the column of weights that scores them.
type examples map[string][]fit.Example

// How the labels count in a fit.
const (
	helpfulWorth  = 0.5 // as against 1 for what is needed
	probeWeight   = 3.0 // of the piece that holds the Line of a needed label
	mustNotWeight = 4.0
	penalty       = 20.0
)

func examplesOf(repositories []*repository) []examples {
	all := make([]examples, len(repositories))
	parallel.For(len(repositories), func(i int) { all[i] = repositories[i].examples() })
	return all
}

func (r *repository) examples() examples {
	all := examples{}
	for _, t := range r.Tasks {
		if t.node == nil {
			continue
		}
		for _, s := range bundle.Scores(r.graph, t.node, bundle.Options{}) {
			all[score.Task] = append(all[score.Task], r.example(t, s))
		}
		if t.Request == "" {
			continue
		}
		for _, s := range bundle.Scores(r.graph, nil, bundle.Options{Query: t.Request}) {
			e := r.example(t, s)
			if s.Document == t.node.Document && overlap(s.Span, t.node.Span) > 0 {
				e.Worth = 1 // the task itself is the best answer to its own sentence
			}
			all[score.Query] = append(all[score.Query], e)
		}
	}
	return all
}

func (r *repository) example(t *task, s bundle.Score) fit.Example {
	e := fit.Example{Weight: 1, Features: make([]fit.Value, len(s.Features))}
	for i, f := range s.Features {
		e.Features[i] = fit.Value{Name: f.Name, Value: f.Value}
	}
	share := func(l label, first, last int) float64 {
		if l.File != s.Document.Path || first == 0 {
			return 0
		}
		_, span := r.lines(l.File, first, last)
		return overlap(s.Span, span)
	}
	for _, l := range t.Helpful {
		e.Worth = max(e.Worth, helpfulWorth*share(l, l.First, l.Last))
	}
	for _, l := range t.Needed {
		e.Worth = max(e.Worth, share(l, l.First, l.Last))
		if share(l, l.Line, l.Line) > 0 {
			e.Worth, e.Weight = 1, probeWeight
		}
	}
	if slices.ContainsFunc(t.MustNot, func(l label) bool { return share(l, l.Line, l.Line) > 0 }) && e.Worth < 1 {
		e.Worth, e.Weight = 0, mustNotWeight
	}
	return e
}

// overlap returns the share of the shorter of two spans that the other has too.
func overlap(a, b graph.Span) float64 {
	return float64(max(0, min(a.End, b.End)-max(a.Start, b.Start))) / float64(max(1, min(a.End-a.Start, b.End-b.Start)))
}

// fitTable returns the table in use, with the columns that the examples have fitted anew.
func fitTable(from []examples) (table score.Table, err error) {
	table = maps.Clone(score.Current())
	for _, column := range []string{score.Task, score.Query} {
		var all []fit.Example
		for _, e := range from {
			all = append(all, e[column]...)
		}
		if len(all) == 0 {
			continue
		}
		if table[column], err = fit.Logistic(all, penalty); err != nil {
			return nil, err
		}
	}
	return table, nil
}

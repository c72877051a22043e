package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/docugraph/docugraph/bench/harness"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/parse"
)

// A repository is one file of labels.
type repository struct {
	Name     string  `json:"repository"`
	Commit   string  `json:"commit"`
	Language string  `json:"language"`
	Layout   string  `json:"layout"`
	Tasks    []*task `json:"cases"`

	graph *graph.Graph
}

// A task is a work item with what its bundle should and should not hold.
type task struct {
	Address string  `json:"task"`
	Request string  `json:"request"` // the task as a person would ask for it
	Needed  []label `json:"needed"`
	Helpful []label `json:"helpful"`
	MustNot []label `json:"must_not"`

	node *graph.Node // nil if docugraph does not read it
}

// A label is some lines of a file. Line is the one that must, or must not, be held.
type label struct {
	File  string `json:"file"`
	First int    `json:"first"`
	Last  int    `json:"last"`
	Line  int    `json:"line"`
	Basis string `json:"basis"` // cited, layout or judgement
}

func (l label) isDeclared() bool { return l.Basis != "judgement" }

func readLabels(dir string) ([]*repository, error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	if len(files) == 0 {
		return nil, fmt.Errorf("no labels in %s; run this from the top of the source tree, or name them with -labels", dir)
	}
	var all []*repository
	for _, file := range files {
		r, err := harness.ReadJSON[repository](file)
		if err != nil {
			return nil, err
		}
		all = append(all, &r)
	}
	return all, nil
}

func (r *repository) load(clones string) (err error) {
	if r.graph, err = parse.Load(harness.Folder(clones, r.Name)); err != nil {
		return fmt.Errorf("%w; get it with: go run ./bench/selection fetch %s", err, clones)
	}
	for _, t := range r.Tasks {
		t.node, _ = r.graph.Resolve(t.Address)
	}
	return nil
}

// lines returns some lines of a file, or nil if docugraph does not read that file.
func (r *repository) lines(file string, first, last int) (*graph.Document, graph.Span) {
	document := r.graph.Document(file)
	if document == nil {
		return nil, graph.Span{}
	}
	var span graph.Span
	number := 0
	for line := range strings.Lines(document.Text) {
		if number++; number < first {
			span.Start += len(line)
		}
		if span.End += len(line); number == last {
			break
		}
	}
	return document, span
}

func (r *repository) text(file string, first, last int) string {
	if document, span := r.lines(file, first, last); document != nil {
		return strings.TrimSpace(document.Slice(span))
	}
	return ""
}

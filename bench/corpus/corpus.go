// Package corpus generates projects of any size for benchmarks. The same size and seed give the
// same bytes, and the project validates without a finding.
//
// A project has ten nodes and about 6 KB to a file. It has the shapes that make a real one costly:
// hubs that everything cites, a chain of dependencies that runs through every feature, and one large
// API contract and database schema.
package corpus

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const (
	// NodesPerFile is how many nodes a generated file has on average.
	NodesPerFile = 10

	storiesPerFeature = 3
	tasksPerFeature   = 16
	filesPerFeature   = 1 + storiesPerFeature + tasksPerFeature
	// operationsPerFeature operations, a schema and a table stand in the shared contracts for each feature.
	operationsPerFeature = 4
)

// A File is one generated file. ID is empty unless it is a story or a task.
type File struct {
	ID   string
	Path string // from the root, with forward slashes
	Text string
}

// A Project is a generated repository.
type Project struct {
	Files   []File // all of them
	Stories []File
	Tasks   []File // each after those that it depends on

	Task, Requirement string // of a Shape, the addresses to ask about
}

// Generate returns a project of about the given number of nodes, and at least one feature's 200.
// Eight files in ten are tasks, so 12,500 nodes give about 1,000 tasks.
func Generate(nodes int, seed uint64) *Project {
	g := &generator{prose: newProse(rand.New(rand.NewPCG(seed, 0))), features: max(1, nodes/NodesPerFile/filesPerFeature)}
	g.hubs()
	g.contracts()
	for number := range g.features {
		g.feature(number)
	}
	return &g.project
}

// Write puts the project's files in a folder.
func (p *Project) Write(dir string) error {
	for _, file := range p.Files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(file.Text), 0o644)); err != nil {
			return fmt.Errorf("cannot write the generated project: %w", err)
		}
	}
	return nil
}

type generator struct {
	*prose
	features int
	project  Project
}

func (g *generator) add(id, path, text string) File {
	file := File{ID: id, Path: path, Text: text}
	g.project.Files = append(g.project.Files, file)
	return file
}

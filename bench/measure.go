package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/docugraph/docugraph/bench/corpus"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/parse"
)

const (
	leastRuns = 3
	// leastCalls is enough for a 99th percentile to mean something.
	leastCalls = 500
)

// A result is the figures of one subject. Times are medians, and zero where nothing was measured.
type result struct {
	subject
	files, bytes, nodeCount int
	sourceFiles             int

	stat, read, goldmark, lychee     time.Duration
	warm, warm99, afterEdit, compile time.Duration
	bundleCached, bundleUncached     time.Duration
	validateCached, validateUncached time.Duration
	grep, bundleFilling              time.Duration // of a repository with source files
	validateFilling                  time.Duration // with an empty cache
	peak                             int           // the bytes of the largest docugraph process
}

// A series is the times of repeated work, in order of size.
type series []time.Duration

func (s series) percentile(percent int) time.Duration { return s[(len(s)*percent+99)/100-1] }

// repeat runs work, which times itself, at least so many times and until the time to spend is up.
func (b *bench) repeat(least int, work func() (time.Duration, error)) (series, error) {
	var times series
	for start := time.Now(); len(times) < least || time.Since(start) < b.spend; {
		took, err := work()
		if err != nil {
			return nil, err
		}
		times = append(times, took)
	}
	slices.Sort(times)
	return times, nil
}

func timed(work func() error) (time.Duration, error) {
	start := time.Now()
	err := work()
	return time.Since(start), err
}

// A trial measures one subject.
type trial struct {
	*bench
	*result
	cacheDir string
	targets  []target
	random   *rand.Rand
}

type target struct{ address, path string }

func (t *trial) nextTarget() target { return t.targets[t.random.IntN(len(t.targets))] }

func (b *bench) measure(s subject) (*result, error) {
	own, err := os.MkdirTemp(b.scratch, "trial")
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(b.seed, 1))
	t := &trial{bench: b, result: &result{subject: s}, cacheDir: filepath.Join(own, "cache"), random: random}
	editable := filepath.Join(own, "copy")
	for _, step := range []func() error{
		func() error { return t.survey(editable) },
		t.floors, t.warmCalls,
		func() error { return t.callsAfterEdits(editable) },
		t.commands, t.memory,
	} {
		if err := step(); err != nil {
			return nil, err
		}
		debug.FreeOSMemory() // so that this process collects nothing while another is timed
	}
	return t.result, os.RemoveAll(own)
}

// survey counts the project, chooses the targets, and copies the documents to where they may be edited.
func (t *trial) survey(editable string) error {
	g, err := parse.Load(t.dir)
	if err != nil {
		return err
	}
	var copied corpus.Project
	if settings, err := os.ReadFile(filepath.Join(t.dir, config.FileName)); err == nil {
		copied.Files = append(copied.Files, corpus.File{Path: config.FileName, Text: string(settings)})
	}
	for _, document := range g.Documents() {
		t.files, t.bytes, t.nodeCount = t.files+1, t.bytes+len(document.Text), t.nodeCount+len(document.Nodes)
		copied.Files = append(copied.Files, corpus.File{Path: document.Path, Text: document.Text})
	}
	t.targets = targetsOf(g)
	if t.sourceFiles, err = countSources(t.dir); err != nil {
		return err
	}
	return copied.Write(editable)
}

func countSources(dir string) (int, error) {
	sources := code.Open[parse.Progress](dir, nil)
	index, err := sources.Index(context.Background(), nil, nil)
	if err = errors.Join(err, sources.Close()); err != nil {
		return 0, err
	}
	return len(index.Files), nil
}

// targetsOf returns the tasks, or the files of a project that has none.
func targetsOf(g *graph.Graph) []target {
	var tasks, files []target
	for node := range g.Nodes() {
		if path := node.Document.Path; node.Kind == graph.KindTask {
			tasks = append(tasks, target{g.Address(node), path})
		} else if node.Parent == nil {
			files = append(files, target{path, path})
		}
	}
	if len(tasks) == 0 {
		return files
	}
	return tasks
}

func (t *trial) warmCalls() error {
	s, err := startServer(t.docugraph(t.dir, "mcp"))
	if err != nil {
		return err
	}
	if _, err := s.taskContext(t.nextTarget().address); err != nil {
		return errors.Join(err, s.stop())
	}
	times, err := t.repeat(leastCalls, func() (time.Duration, error) { return s.taskContext(t.nextTarget().address) })
	if err == nil {
		t.warm, t.warm99 = times.percentile(50), times.percentile(99)
	}
	return errors.Join(err, s.stop())
}

// callsAfterEdits times a new server's first call, which compiles everything, and its first after each edit.
func (t *trial) callsAfterEdits(dir string) error {
	const editsEach = 5
	var edits series
	compiles, err := t.repeat(leastRuns, func() (compile time.Duration, err error) {
		s, err := startServer(t.docugraph(dir, "mcp", "--no-cache"))
		if err != nil {
			return 0, err
		}
		compile, err = s.taskContext(t.nextTarget().address)
		for i := 0; i < editsEach && err == nil; i++ {
			var took time.Duration
			edited := t.nextTarget()
			if err = appendLine(filepath.Join(dir, edited.path), fmt.Sprintf("\nEdit %d.\n", len(edits))); err == nil {
				took, err = s.taskContext(edited.address)
			}
			edits = append(edits, took)
		}
		return compile, errors.Join(err, s.stop())
	})
	if slices.Sort(edits); err == nil {
		t.compile, t.afterEdit = compiles.percentile(50), edits.percentile(50)
	}
	return err
}

func appendLine(path, line string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line)
	return errors.Join(err, file.Close())
}

// A figure is a place in the result, and the work whose median time belongs there.
type figure struct {
	median *time.Duration
	work   func() (time.Duration, error)
}

// inTurns measures figures in rotation, so that a change in the machine's load falls on all alike.
func (t *trial) inTurns(figures ...figure) error {
	times := make([]series, len(figures))
	for start := time.Now(); len(times[0]) < leastRuns || time.Since(start) < t.spend*time.Duration(len(figures)); {
		for i, f := range figures {
			took, err := f.work()
			if err != nil {
				return err
			}
			times[i] = append(times[i], took)
		}
	}
	for i, f := range figures {
		slices.Sort(times[i])
		*f.median = times[i].percentile(50)
	}
	return nil
}

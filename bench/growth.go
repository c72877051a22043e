package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/docugraph/docugraph/bench/corpus"
)

// growthWork is every command that reads, one that writes, and each page. TASK and NEED stand for a
// task and a requirement of the project.
var growthWork = []string{
	"bundle TASK", "bundle --query handle", "show TASK", "search handle", "why TASK NEED", "graph", "graph TASK",
	"impact NEED", "impact --since HEAD", "trace", "validate", "validate --no-cache", "rename NEED FR-999999 --dry-run",
	"next", "status", "doctor", "task list", "task show TASK", "story list", "blocker list", "decision list",
	"check --all --dry-run", "task update TASK --note measured",
	"/", "/search?q=handle", "/folder/docs", "/node/TASK", "/bundle/TASK", "/board", "/inbox", "/findings", "/trace",
}

const growthFactor = 10

// growth returns a table of how each piece of work grows on each shape. The sizes are divided by shrink.
func (b *bench) growth(shrink int) (report string, err error) {
	only, err := regexp.Compile(b.only)
	if err != nil {
		return "", fmt.Errorf("-only: %w", err)
	}
	if b.scratch, err = os.MkdirTemp("", "docugraph-bench"); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if err := b.findPrograms(); err != nil {
		return "", err
	}
	report = b.machine() + "\n\n" + tableRow("Shape", "Work", "Time", "At ten times", "Growth", "Memory", "At ten times", "Growth") +
		tableRow("---", "---", "---:", "---:", "---:", "---:", "---:", "---:")
	for _, shape := range corpus.Shapes {
		var small, large *sample
		for _, work := range growthWork {
			if !only.MatchString(shape.Name + ": " + work) {
				continue
			}
			if small == nil {
				var other error
				small, err = b.newSample(shape, shape.Size/shrink)
				large, other = b.newSample(shape, shape.Size/shrink*growthFactor)
				if err := errors.Join(err, other); err != nil {
					return "", err
				}
			}
			row, err := growthRow(shape.Name, work, small, large)
			if err != nil {
				return "", fmt.Errorf("%s: %s: %w", shape.Name, work, err)
			}
			fmt.Fprint(os.Stderr, row)
			report += row
		}
	}
	return report, nil
}

func growthRow(shape, work string, small, large *sample) (string, error) {
	before, err := small.costOf(work)
	if err != nil {
		return "", err
	}
	after, err := large.costOf(work)
	times := func(a, b float64) string { return fmt.Sprintf("%.1f ×", b/max(a, 1)) }
	return tableRow(shape, "`"+work+"`",
		milliseconds(before.processor), milliseconds(after.processor), times(float64(before.processor), float64(after.processor)),
		mebibytes(before.peak), mebibytes(after.peak), times(float64(before.peak), float64(after.peak))), err
}

// A sample is a shape at one size: a git repository with one edit that is not committed, and a filled cache.
type sample struct {
	trial
	project *corpus.Project
}

func (b *bench) newSample(shape corpus.Shape, size int) (*sample, error) {
	own, err := os.MkdirTemp(b.scratch, "sample")
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(own, "project")
	s := &sample{project: shape.Make(size, b.seed)}
	s.trial = trial{bench: b, result: &result{subject: subject{dir: dir}}, cacheDir: filepath.Join(own, "cache")}
	if err := s.project.Write(dir); err != nil {
		return nil, err
	}
	const commit = "-c user.name=bench -c user.email=bench@example.test -c gc.auto=0 commit -qm start"
	for _, line := range []string{"init -q", "add -A", commit} {
		if output, err := exec.Command("git", append([]string{"-C", dir}, strings.Fields(line)...)...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("git %s: %w\n%s", line, err, output)
		}
	}
	if err := appendLine(filepath.Join(dir, s.project.Files[0].Path), "\nOne more line.\n"); err != nil {
		return nil, err
	}
	time.Sleep(100 * time.Millisecond) // a file that has just changed is not cached
	_, err = s.run("bundle TASK")
	return s, err
}

// costOf returns the cheapest of some runs, since noise only adds.
func (s *sample) costOf(work string) (least cost, err error) {
	_, err = s.repeat(1, func() (time.Duration, error) {
		c, err := s.run(work)
		if least.processor == 0 || c.processor < least.processor {
			least = c
		}
		return c.processor, err
	})
	return least, err
}

func (s *sample) run(work string) (cost, error) {
	line := strings.NewReplacer("TASK", s.project.Task, "NEED", s.project.Requirement).Replace(work)
	command := s.docugraph(s.dir, strings.Fields(line)...)
	if strings.HasPrefix(work, "/") {
		command = s.docugraph(s.dir, "serve", "--addr", "127.0.0.1:0")
		page := strings.Replace(work, "TASK", (&url.URL{Path: s.project.Task}).EscapedPath(), 1)
		command.Env = append(command.Env, pageVariable+"="+page)
	}
	var report strings.Builder
	viaLauncher(command, &report)
	_, err := runWhole(command, docugraphFindings)
	costs, failure := readCosts(report.String())
	if err = errors.Join(err, failure); err != nil {
		return cost{}, err
	}
	return costs[0], nil
}

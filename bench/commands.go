package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
)

// The exit codes with which the programs report findings, and so have done their work.
const (
	docugraphFindings = 1
	grepNoMatch       = 1
	lycheeFindings    = 2
)

func (t *trial) docugraph(dir string, arguments ...string) *exec.Cmd {
	command := exec.Command(t.binary, append([]string{"--root", dir}, arguments...)...)
	command.Env = append(os.Environ(), "DOCUGRAPH_CACHE_DIR="+t.cacheDir, "DOCUGRAPH_TIER=pro")
	return command
}

// runWhole times a process from its start to its end. It may also end with the code for findings.
func runWhole(command *exec.Cmd, findings int) (time.Duration, error) {
	var stderr bytes.Buffer
	if command.Stderr == nil {
		command.Stderr = &stderr
	}
	took, err := timed(command.Run)
	if err != nil && (command.ProcessState == nil || command.ProcessState.ExitCode() != findings) {
		return 0, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	return took, nil
}

func (t *trial) commands() error {
	bundle := func(flags ...string) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			return runWhole(t.docugraph(t.dir, append([]string{"bundle", t.nextTarget().address}, flags...)...), 0)
		}
	}
	validate := func(flags ...string) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			return runWhole(t.docugraph(t.dir, append([]string{"validate"}, flags...)...), docugraphFindings)
		}
	}
	filling := func(work func() (time.Duration, error)) func() (time.Duration, error) {
		return func() (time.Duration, error) {
			if err := os.RemoveAll(t.cacheDir); err != nil {
				return 0, err
			}
			return work()
		}
	}
	// The bundle fills the cache last, since it keeps indexes that validate does not.
	figures := []figure{
		{&t.validateFilling, filling(validate())}, {&t.bundleFilling, filling(bundle())},
		{&t.bundleCached, bundle()}, {&t.validateCached, validate()},
		{&t.bundleUncached, bundle("--no-cache")}, {&t.validateUncached, validate("--no-cache")},
	}
	if t.sourceFiles > 0 && git.Find(t.dir) != nil {
		figures = append(figures, figure{&t.grep, func() (time.Duration, error) {
			return runWhole(exec.Command("git", "-C", t.dir, "grep", "--files-with-matches", "session"), grepNoMatch)
		}})
	}
	if t.lycheePath != "" {
		figures = append(figures, figure{&t.lychee, func() (time.Duration, error) {
			command := exec.Command(t.lycheePath, "--offline", "--include-fragments", "**/*.md")
			command.Dir = t.dir
			return runWhole(command, lycheeFindings)
		}})
	}
	return t.inTurns(figures...)
}

// memory finds the largest of validate without a cache, filling one and using one, and of a server at work.
func (t *trial) memory() error {
	var peaks bytes.Buffer
	launched := func(arguments ...string) *exec.Cmd {
		command := t.docugraph(t.dir, arguments...)
		viaLauncher(command, &peaks)
		return command
	}
	if err := os.RemoveAll(t.cacheDir); err != nil {
		return err
	}
	for _, arguments := range [][]string{{"validate", "--no-cache"}, {"validate"}, {"validate"}} {
		if _, err := runWhole(launched(arguments...), docugraphFindings); err != nil {
			return err
		}
	}
	s, err := startServer(launched("mcp"))
	if err != nil {
		return err
	}
	_, err = t.repeat(leastRuns, func() (time.Duration, error) { return s.taskContext(t.nextTarget().address) })
	err = errors.Join(err, s.stop())
	costs, failure := readCosts(peaks.String())
	for _, c := range costs {
		t.peak = max(t.peak, c.peak)
	}
	return errors.Join(err, failure)
}

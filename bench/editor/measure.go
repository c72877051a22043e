package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/serve/lsp/lsptest"
)

const (
	keystrokesEach = 10
	// openAtOnce is how many files stay open, and so are checked again at every keystroke.
	openAtOnce = 5
	// pause is that of a fast typist between an answer and the next key.
	pause = 30 * time.Millisecond
	// typingTime ends the run of a slow server early.
	typingTime = time.Minute
	patience   = 30 * time.Second // for one answer
	runTime    = 5 * time.Minute
)

// figures are those of one server, and zero where nothing was measured.
type figures struct {
	first, firstCPU              time.Duration
	diagnostics, completion, cpu series // of each keystroke
	peakKiB                      int
}

type series []time.Duration

func (s series) percentile(percent int) time.Duration {
	if len(s) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s))[(len(s)*percent+99)/100-1]
}

// measure starts a server, and types in each document in turn.
func measure(ctx context.Context, server *exec.Cmd, dir string, documents []*graph.Document) (f figures, err error) {
	ctx, cancel := context.WithTimeout(ctx, runTime)
	defer cancel()
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	started := time.Now()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return f, err
	}
	defer func() {
		f.peakKiB = peakKiB(server.Process.Pid)
		_ = server.Process.Kill()
		_ = server.Wait() // it was killed
	}()
	client, err := lsptest.Connect(ctx, out, in, dir, lsptest.Object{})
	if err != nil {
		return f, err
	}
	for i, document := range documents {
		if i >= openAtOnce {
			closed := lsptest.Object{"textDocument": lsptest.Object{"uri": client.URI(documents[i-openAtOnce].Path)}}
			if err := client.Notify(ctx, "textDocument/didClose", closed); err != nil {
				return f, err
			}
		}
		t := typist{Client: client, document: document}
		if err := t.Open(ctx, document.Path, t.text()); err != nil {
			return f, err
		}
		if i == 0 {
			if _, err := t.Await(ctx, lsptest.AnyFile, func(lsptest.Published) bool { return true }); err != nil {
				return f, err
			}
			f.first, f.firstCPU = time.Since(started), cpuTime(server.Process.Pid)
		}
		if err := t.awaitFinding(ctx); err != nil {
			return f, err
		}
		for range keystrokesEach {
			if time.Since(started) > f.first+typingTime {
				return f, nil
			}
			before := cpuTime(server.Process.Pid)
			if err := t.press(ctx, &f); err != nil {
				return f, err
			}
			time.Sleep(pause)
			f.cpu = append(f.cpu, cpuTime(server.Process.Pid)-before)
		}
	}
	return f, nil
}

// A typist edits one open file.
type typist struct {
	*lsptest.Client
	document *graph.Document
	keys     int
}

// link leads nowhere, and each keystroke makes it longer. It is no word, since marksman accepts a part of a file's name.
func (t *typist) link() string { return "zq" + strings.Repeat("x", 1+t.keys) + ".md" }

// text is the document with the link, and two places to complete at.
func (t *typist) text() string {
	return t.document.Text + "\n\n[a](" + t.link() + ")\n\n[b]()\n\nDepends on: \n"
}

// press types a letter and at once asks for completions, as an editor does: of paths and of IDs in turn.
func (t *typist) press(ctx context.Context, f *figures) error {
	t.keys++
	lastLine := strings.Count(t.text(), "\n") - 1
	completedAt := lsptest.Position{Line: lastLine - 2, Character: len("[b](")}
	if t.keys%2 == 0 {
		completedAt = lsptest.Position{Line: lastLine, Character: len("Depends on: ")}
	}
	pressed := time.Now()
	if err := t.Change(ctx, t.document.Path, t.keys+1, nil, t.text()); err != nil { // marksman asks for whole texts
		return err
	}
	completed := make(chan error)
	go func() {
		_, err := t.Call(ctx, "textDocument/completion", t.At(t.document.Path, completedAt), nil)
		f.completion = append(f.completion, time.Since(pressed))
		completed <- err
	}()
	err := t.awaitFinding(ctx)
	f.diagnostics = append(f.diagnostics, time.Since(pressed))
	return errors.Join(err, <-completed)
}

// awaitFinding waits for the diagnostic that names the link as it is now, so that no earlier one can pass for it.
func (t *typist) awaitFinding(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	link := t.link()
	_, err := t.Await(ctx, t.document.Path, func(p lsptest.Published) bool {
		return slices.ContainsFunc(p.Diagnostics, func(d lsptest.Diagnostic) bool { return strings.Contains(d.Message, link) })
	})
	return err
}

// peakKiB returns the most memory that a running process has had resident; zero except on Linux.
func peakKiB(pid int) (peak int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(rest, &peak)
	return peak
}

// cpuTime returns the processor time that a running process has used; zero except on Linux.
func cpuTime(pid int) time.Duration {
	const tick, userField = 10 * time.Millisecond, 11 // counted from after the program's name
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	var user, system int64
	_, _ = fmt.Sscan(strings.Join(fields[min(userField, len(fields)):], " "), &user, &system)
	return time.Duration(user+system) * tick
}

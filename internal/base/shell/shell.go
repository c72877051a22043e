// Package shell runs one command line with a time limit, and keeps the end of what it printed.
package shell

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/source"
)

const (
	// keptBytes is enough for a failing test's report, and little enough for an agent to read.
	keptBytes = 8000
	// outputWaitDelay is how long a command's leftover children may hold its output open.
	outputWaitDelay = time.Second
)

// An Outcome is how a command ended.
type Outcome struct {
	Succeeded bool
	Ending    string // "exit 0", "timed out after 5m0s"; never a path or anything that it printed
	Output    string // the last lines of both streams, as plain text
}

// Run runs a line in the system's shell, with no input. When the limit passes or the context ends,
// it is killed with its children.
func Run(ctx context.Context, dir, line string, limit time.Duration) Outcome {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var output tail
	command := shellCommand(ctx, line)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = dir, &output, &output, outputWaitDelay
	err := command.Run()
	outcome := Outcome{Output: output.text()}
	switch state := command.ProcessState; {
	case state != nil && state.Success() && (err == nil || errors.Is(err, exec.ErrWaitDelay)):
		outcome.Succeeded, outcome.Ending = true, "exit 0"
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		outcome.Ending = fmt.Sprintf("timed out after %s", limit)
	case state != nil && state.Exited():
		outcome.Ending = fmt.Sprintf("exit %d", state.ExitCode())
	case state != nil:
		outcome.Ending = state.String()
	default:
		outcome.Ending, outcome.Output = "could not start", err.Error()
	}
	return outcome
}

// tail keeps the last bytes written to it.
type tail struct {
	kept []byte
	cut  bool
}

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	if start := len(t.kept) - keptBytes; start > 0 {
		// The rest of a character that was cut would be shown as U+FFFD.
		for end := start + utf8.UTFMax - 1; start < end && !utf8.RuneStart(t.kept[start]); {
			start++
		}
		t.kept = slices.Delete(t.kept, 0, start)
		t.cut = true
	}
	return len(data), nil
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")

func (t *tail) text() string {
	text := colourCode.ReplaceAllString(source.Decode(t.kept), "")
	if t.cut {
		// The first line is a part of one, and goes unless it is the only one.
		text = "…\n" + text[strings.IndexByte(strings.TrimRight(text, "\n"), '\n')+1:]
	}
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text), " \t\n")
}

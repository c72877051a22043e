package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Error is a git command that failed.
type Error struct {
	Command string // such as "push"
	Said    string // its standard error
	Err     error
}

func (e *Error) Error() string {
	return fmt.Sprintf("git %s failed: %s", e.Command, cmp.Or(strings.Join(strings.Fields(e.Said), " "), e.Err.Error()))
}

func (e *Error) Unwrap() error { return e.Err }

// locating are the variables with which a hook's environment would send git to another repository.
var locating = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_NAMESPACE"}

// Run runs git in the worktree's top folder, and returns its output without the last newline. Text
// from a user goes through Resolve, or after "--", so that it cannot be taken for an option.
func (r *Repository) Run(ctx context.Context, arguments ...string) (string, error) {
	return r.feed(ctx, "", arguments...)
}

func (r *Repository) feed(ctx context.Context, input string, arguments ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, "git", arguments...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = r.Top, strings.NewReader(input), &stdout, &stderr
	command.WaitDelay = time.Second // ssh may outlive git and hold its pipes
	command.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(locating, name)
	}), "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	err := command.Run()
	output := strings.TrimSuffix(stdout.String(), "\n")
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return output, nil
	case ctx.Err() != nil:
		return output, &Error{Command: arguments[0], Said: "it did not finish in time", Err: ctx.Err()}
	case errors.Is(err, exec.ErrNotFound):
		return "", &Error{Command: arguments[0], Said: "git is not installed, or not on the PATH", Err: err}
	}
	return output, &Error{Command: arguments[0], Said: stderr.String(), Err: err}
}

// Resolve returns the commit that a user's revision names, such as "main" or "HEAD~3".
func (r *Repository) Resolve(ctx context.Context, revision string) (string, error) {
	commit, err := r.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.ExitCode() == 1 || strings.HasPrefix(commit, "^") {
		return "", fmt.Errorf("%q names no commit; give a branch, tag or commit, and fetch it first if the clone is shallow", revision)
	}
	return commit, err
}

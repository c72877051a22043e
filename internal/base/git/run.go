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

// commandError is a git command that failed.
type commandError struct {
	command string // such as "push"
	stderr  string // its standard error
	err     error
}

func (e *commandError) Error() string {
	stderr := strings.TrimSuffix(strings.Join(strings.Fields(e.stderr), " "), ".") // it goes inside a sentence
	return fmt.Sprintf("git %s failed: %s", e.command, cmp.Or(stderr, e.err.Error()))
}

func (e *commandError) Unwrap() error { return e.err }

// repositoryVariables are the variables with which a hook's environment would send git to another repository.
var repositoryVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_NAMESPACE"}

// Run runs git in the worktree's top folder, and returns its output without the last newline. Text
// from a user goes through Resolve, or after "--", so that it cannot be taken for an option.
func (r *Repository) Run(ctx context.Context, arguments ...string) (string, error) {
	return r.runWithInput(ctx, "", arguments...)
}

// runWithInput is Run with a standard input.
func (r *Repository) runWithInput(ctx context.Context, input string, arguments ...string) (string, error) {
	return r.runWithEnv(ctx, nil, input, arguments...)
}

// runWithEnv is runWithInput with more variables in the environment.
func (r *Repository) runWithEnv(ctx context.Context, variables []string, input string, arguments ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	// A file system monitor is a program that the configuration names, and a read runs none.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor="}, arguments...)...)
	command.Dir = r.Top
	command.Stdin = strings.NewReader(input)
	command.Stdout = &stdout
	command.Stderr = &stderr
	command.WaitDelay = time.Second // ssh may outlive git and hold its pipes
	command.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	}), "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	command.Env = append(command.Env, variables...)
	err := command.Run()
	output := strings.TrimSuffix(stdout.String(), "\n")
	// Options, with settings as their values, may stand before the command's name.
	isName := func(argument string) bool {
		return !strings.HasPrefix(argument, "-") && !strings.Contains(argument, "=")
	}
	called := arguments[max(0, slices.IndexFunc(arguments, isName))]
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return output, nil
	case ctx.Err() != nil:
		return output, &commandError{command: called, stderr: "it did not finish in time", err: ctx.Err()}
	case errors.Is(err, exec.ErrNotFound):
		return "", &commandError{command: called, stderr: "git is not installed, or not on the PATH", err: err}
	}
	return output, &commandError{command: called, stderr: stderr.String(), err: err}
}

// splitNUL returns the entries of what git prints with -z.
func splitNUL(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}

// exitCode returns the code with which a command ended, or -1 if it did not run to its end.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// UserName returns the name under which the user commits, or "".
func (r *Repository) UserName(ctx context.Context) string {
	name, _ := r.Run(ctx, "config", "--get", "user.name") // it fails where none is set
	return name
}

// Resolve returns the commit that a user's revision names, such as "main" or "HEAD~3".
func (r *Repository) Resolve(ctx context.Context, revision string) (string, error) {
	commit, err := r.Run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if exitCode(err) == 1 || strings.HasPrefix(commit, "^") {
		return "", fmt.Errorf("%q names no commit; give a branch, tag or commit, and fetch it first if the clone is shallow", revision)
	}
	return commit, err
}

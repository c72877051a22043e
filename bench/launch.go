package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A child's peak memory starts from its parent's, so what is measured is started by a small, new process:
// this program again. The variables lack our prefix, which tests clear.
const (
	launcherVariable = "BENCH_LAUNCHER"
	pageVariable     = "BENCH_PAGE" // the child is a server, which is asked for this page and then ended
)

// A cost is what one process used.
type cost struct {
	processor time.Duration
	peak      int // in bytes
}

// viaLauncher makes a command write its cost to costs, in place of its own standard error.
func viaLauncher(command *exec.Cmd, costs io.Writer) {
	self, err := os.Executable()
	command.Path, command.Args, command.Err = self, slices.Concat([]string{self}, command.Args), err
	command.Env, command.Stderr = append(command.Env, launcherVariable+"=1"), costs
}

func readCosts(text string) (costs []cost, err error) {
	for line := range strings.Lines(text) {
		var c cost
		if _, err := fmt.Sscan(line, &c.processor, &c.peak); err != nil {
			return nil, errors.New(text)
		}
		costs = append(costs, c)
	}
	return costs, nil
}

// launch runs its arguments, and returns their exit code.
func launch(arguments []string) int {
	command := exec.Command(arguments[0], arguments[1:]...)
	var err error
	code := 0
	if page := os.Getenv(pageVariable); page != "" {
		err = requestPage(command, page)
	} else {
		command.Stdin, command.Stdout = os.Stdin, os.Stdout
		if err = command.Run(); command.ProcessState != nil {
			code, err = command.ProcessState.ExitCode(), nil
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return docugraphFindings + 1
	}
	state := command.ProcessState
	fmt.Fprintln(os.Stderr, int64(state.UserTime()+state.SystemTime()), peakBytes(state))
	return code
}

func requestPage(server *exec.Cmd, page string) error {
	out, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	for lines := bufio.NewScanner(out); lines.Scan(); {
		url, found := strings.CutPrefix(strings.TrimSpace(lines.Text()), "page ")
		if !found {
			continue
		}
		response, err := http.Get(strings.TrimSuffix(strings.TrimSpace(url), "/") + page)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, response.Body)
		if response.StatusCode != http.StatusOK {
			err = errors.New(response.Status)
		}
		return errors.Join(err, response.Body.Close())
	}
	return errors.New("the server did not say where it listens")
}

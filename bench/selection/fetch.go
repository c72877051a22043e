package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// fetchAll checks out each repository that is not there yet. One that is gone does not stop the others.
func fetchAll(repositories []*repository, remote, clones string, out io.Writer) (failures error) {
	for _, r := range repositories {
		folder := r.folder(clones)
		if _, err := os.Stat(folder); err == nil {
			continue
		}
		_, _ = fmt.Fprintln(out, r.Name)
		if err := checkOut(remote+"/"+r.Name, r.Commit, folder); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", r.Name, err), os.RemoveAll(folder))
		}
	}
	return failures
}

func checkOut(url, commit, folder string) error {
	for _, arguments := range [][]string{
		{"init", "--quiet", folder},
		{"-C", folder, "fetch", "--quiet", "--depth=1", url, commit},
		{"-C", folder, "checkout", "--quiet", "--detach", commit},
	} {
		command := exec.Command("git", arguments...)
		command.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_LFS_SKIP_SMUDGE=1")
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
	}
	return nil
}

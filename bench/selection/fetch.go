package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/docugraph/docugraph/bench/harness"
)

// fetchAll checks out each repository that is not there yet. One that is gone does not stop the others.
func fetchAll(repositories []*repository, remote, clones string, out io.Writer) (failures error) {
	for _, r := range repositories {
		folder := harness.Folder(clones, r.Name)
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
		if err := harness.Git(arguments...); err != nil {
			return err
		}
	}
	return nil
}

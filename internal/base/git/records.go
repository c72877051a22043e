package git

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A record is a line of text kept on a remote: the last line of a commit that has no files and no
// parents. No local ref is made for one, so none shows in `git log --all`.

// ErrRaced is the error of a swap that found a ref changed since it was listed.
var ErrRaced = errors.New("another clone changed it first")

// maxTries bounds the repeats of a step that another clone's push can upset.
const maxTries = 3

// A Swap replaces the record at a ref, provided that the ref is still at the commit From. An empty
// From is a ref that must not exist; an empty Text deletes the ref.
type Swap struct{ Ref, From, Text string }

// ListRemote returns the commits of a configured remote's refs under a prefix that ends in a slash.
func (r *Repository) ListRemote(ctx context.Context, remote, prefix string) (map[string]string, error) {
	if err := r.CheckRemote(ctx, remote); err != nil {
		return nil, err
	}
	listing, err := r.Run(ctx, "ls-remote", "--refs", "--", remote, prefix+"*")
	commits := map[string]string{}
	for line := range strings.Lines(listing) {
		if commit, ref, _ := strings.Cut(strings.TrimSpace(line), "\t"); strings.HasPrefix(ref, prefix) {
			commits[ref] = commit
		}
	}
	return commits, err
}

// CheckRemote returns an error unless a remote is configured; git would take any other name for a path.
func (r *Repository) CheckRemote(ctx context.Context, remote string) error {
	names, err := r.Run(ctx, "remote") // unlike git config, it fails in a repository that git refuses to read
	if err == nil && !slices.Contains(strings.Split(names, "\n"), remote) {
		return fmt.Errorf("this clone has no remote named %q; add it with git remote add", remote)
	}
	return err
}

// FetchRecords returns the record of each of a remote's commits.
func (r *Repository) FetchRecords(ctx context.Context, remote string, commits []string) ([]string, error) {
	if _, err := r.runWithInput(ctx, strings.Join(commits, "\n")+"\n", "fetch", "--quiet", "--no-tags", "--no-write-fetch-head",
		"--no-auto-maintenance", "--no-recurse-submodules", "--stdin", "--", remote); err != nil {
		return nil, err
	}
	records, err := r.objects(ctx, commits)
	for i, commit := range records {
		commit = strings.TrimSpace(commit)
		records[i] = commit[strings.LastIndexByte(commit, '\n')+1:]
	}
	return records, err
}

// SwapRecords makes all the swaps on a remote or none, and returns each ref's new commit. The refs
// lie under prefix. A lost race is ErrRaced.
func (r *Repository) SwapRecords(ctx context.Context, remote, prefix string, swaps []Swap) (map[string]string, error) {
	tree, err := r.runWithInput(ctx, "", "mktree")
	if err != nil {
		return nil, err
	}
	from, to := map[string]string{}, map[string]string{}
	// The project's hooks are for its branches.
	arguments := []string{"push", "--quiet", "--atomic", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"}
	refspecs := []string{"--", remote}
	for _, swap := range swaps {
		from[swap.Ref], to[swap.Ref] = swap.From, ""
		if swap.Text != "" {
			if to[swap.Ref], err = r.commitRecord(ctx, tree, swap.Text); err != nil {
				return nil, err
			}
		}
		arguments = append(arguments, "--force-with-lease="+swap.Ref+":"+swap.From)
		refspecs = append(refspecs, to[swap.Ref]+":"+swap.Ref)
	}
	for try := 1; ; try++ {
		_, refusal := r.Run(ctx, slices.Concat(arguments, refspecs)...)
		if refusal == nil {
			return to, nil
		}
		// Hosts word their errors differently, so the refs themselves say what happened.
		now, err := r.ListRemote(ctx, remote, prefix)
		switch {
		case err != nil:
			return nil, refusal
		case refsMatch(now, to): // only the answer was lost
			return to, nil
		case !refsMatch(now, from):
			return nil, ErrRaced
		case try == maxTries:
			return nil, refusal
		}
	}
}

// refsMatch reports whether each expected ref is at its commit; an empty one stands for no ref.
func refsMatch(listed, expected map[string]string) bool {
	for ref, commit := range expected {
		if listed[ref] != commit {
			return false
		}
	}
	return true
}

// commitRecord stores a record. The random subject keeps apart two clones that write the same
// text in the same second, whose pushes would otherwise both succeed.
func (r *Repository) commitRecord(ctx context.Context, tree, text string) (string, error) {
	who := fmt.Sprintf("docugraph <docugraph@invalid> %d +0000", time.Now().Unix())
	commit := fmt.Sprintf("tree %s\nauthor %s\ncommitter %s\n\ndocugraph %s\n\n%s\n", tree, who, who, rand.Text(), text)
	return r.runWithInput(ctx, commit, "hash-object", "-t", "commit", "-w", "--stdin")
}

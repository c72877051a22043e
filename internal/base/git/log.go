package git

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"
)

// A Commit is what one commit says and changed.
type Commit struct {
	ID, Subject string
	Paths       []string
	Added       []string // those of Paths that it created
	IsFirst     bool     // it has no parent, or none in this clone
}

// Short returns the start of the ID, as git shows it.
func (c Commit) Short() string { return c.ID[:min(len(c.ID), 7)] }

// offline keeps a partial clone from fetching the objects that it lacks.
var offline = []string{"-c", "protocol.allow=never"}

// Latest returns the newest commits, other than merges, in the history of one that changed something in
// a folder. The folder is from the top of the worktree, which is ".".
func (r *Repository) Latest(ctx context.Context, commit, folder string, most int) ([]string, error) {
	arguments := []string{"rev-list", "--no-merges", "--max-count=" + strconv.Itoa(most), "--end-of-options", commit, "--"}
	if folder != "." {
		arguments = append(arguments, ":(literal)"+folder)
	}
	output, err := r.Run(ctx, append(offline, arguments...)...)
	return strings.Fields(output), err
}

// Commits returns the subject of each commit, and the paths that it changed in a folder, from that folder.
// It uses diff-tree, which unlike log runs no program that the configuration names.
func (r *Repository) Commits(ctx context.Context, ids []string, folder string) ([]Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	arguments := []string{
		"diff-tree", "--stdin", "-r", "--root", "--always", "-z", "--name-status", "--no-renames", "--encoding=UTF-8",
		"--format=/%H %P/%s",
	}
	if folder != "." {
		arguments = append(arguments, "--relative="+folder+"/")
	}
	output, err := r.runWithInput(ctx, strings.Join(ids, "\n")+"\n", append(offline, arguments...)...)
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for fields := strings.Split(output, "\x00"); len(fields) > 0; fields = fields[1:] {
		// A commit's header is followed by a line break, and a letter and a path for each change.
		if header, isHeader := strings.CutPrefix(fields[0], "/"); isHeader {
			lineage, subject, _ := strings.Cut(header, "/")
			id, parents, _ := strings.Cut(lineage, " ")
			commits = append(commits, Commit{ID: id, Subject: subject, IsFirst: parents == ""})
		} else if len(commits) > 0 && len(fields) > 1 {
			c := &commits[len(commits)-1]
			if c.Paths = append(c.Paths, fields[1]); strings.TrimSpace(fields[0]) == "A" {
				c.Added = append(c.Added, fields[1])
			}
			fields = fields[1:]
		}
	}
	return commits, nil
}

// ShallowBoundary returns the commits at which a shallow clone's history is cut off; "" in a whole clone.
func (r *Repository) ShallowBoundary() string { return readLine(filepath.Join(r.Common, "shallow")) }

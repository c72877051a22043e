package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/docugraph/docugraph/bench/harness"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/index/coderank"
	"github.com/docugraph/docugraph/parse"
)

// A repository has the cases of one public repository.
type repository struct {
	Name  string     `json:"repository"` // owner/name
	Cases []codeCase `json:"cases"`
}

// A codeCase is a commit, some tasks that were open in it, and the source files that the next commit
// changed as it finished them.
type codeCase struct {
	Commit string   `json:"commit"`
	Tasks  []string `json:"tasks"`
	Files  []string `json:"files"`
}

// fetch clones the repository, unless it is there.
func (r repository) fetch(remote, clones string) error {
	folder := harness.Folder(clones, r.Name)
	if _, err := os.Stat(folder); err == nil {
		return nil
	}
	return harness.Git("clone", "--quiet", "--no-checkout", "--", remote+"/"+r.Name, folder)
}

// checkOut accepts a checkout that failed on some files, since a mirror may lack the large ones.
func checkOut(folder, commit string) error {
	err := harness.Git("--git-dir", filepath.Join(folder, ".git"), "--work-tree", folder, "checkout", "--quiet", "--force",
		"--detach", commit)
	if repository := git.Find(folder); repository != nil && repository.Head() == commit {
		return nil
	}
	return err
}

// replay checks out each case, and calls visit with a request for each of its tasks that resolves. History
// is read from HEAD alone, so no later commit can be seen.
func (r repository) replay(ctx context.Context, clones string, visit func(codeCase, []coderank.Request)) (err error) {
	documents, err := parse.Open(harness.Folder(clones, r.Name), parse.Options{})
	if err != nil {
		return err
	}
	sources := code.Open[parse.Progress](documents.Root(), nil)
	defer func() { err = errors.Join(err, documents.Close(), sources.Close()) }()
	for _, c := range r.Cases {
		if err := checkOut(documents.Root(), c.Commit); err != nil {
			return err
		}
		snapshot, err := documents.Snapshot()
		if err != nil {
			return err
		}
		files, err := sources.Index(ctx, nil, nil)
		if err != nil {
			return err
		}
		var targets []*graph.Node
		for _, task := range c.Tasks {
			if target, err := snapshot.Graph.Resolve(task); err == nil {
				targets = append(targets, target)
			}
		}
		visit(c, lists.Map(targets, func(target *graph.Node) coderank.Request {
			project := codelink.Project{Graph: snapshot.Graph, Files: files}
			return coderank.Request{Project: project, History: sources.History(ctx, nil), Targets: []*graph.Node{target}}
		}))
	}
	return nil
}

package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const submoduleMode = "160000"

// WorkingFiles returns the mode and object ID of each wanted file as it is on the disk, by its path from the top.
// It covers what git does not ignore, submodules included, and gives the same before and after a commit. Only
// files that differ from the index are read, and nothing in the repository is written.
func (r *Repository) WorkingFiles(ctx context.Context, wanted func(path string) bool) (map[string]string, error) {
	listing, err := r.stageInCopy(ctx, wanted)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for entry := range strings.SplitSeq(listing, "\x00") {
		// An entry is "mode object stage", a tab and the path.
		about, path, found := strings.Cut(entry, "\t")
		if !found || !wanted(path) {
			continue
		}
		var submodule *Repository
		if strings.HasPrefix(about, submoduleMode) {
			submodule = at(filepath.Join(r.Top, path))
		}
		if submodule == nil {
			files[path] = about
			continue
		}
		inner, err := submodule.WorkingFiles(ctx, func(file string) bool { return wanted(path + "/" + file) })
		if err != nil {
			return nil, err
		}
		for file, about := range inner {
			files[path+"/"+file] = about
		}
	}
	return files, nil
}

// stageInCopy lists the index as it would be with every wanted change staged.
func (r *Repository) stageInCopy(ctx context.Context, wanted func(path string) bool) (_ string, err error) {
	listing, err := r.Run(ctx, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	if err != nil {
		return "", err
	}
	changed := slices.DeleteFunc(splitNUL(listing), func(path string) bool {
		return strings.HasSuffix(path, "/") || !wanted(path) // a slash ends another repository or worktree
	})
	if len(changed) == 0 {
		return r.Run(ctx, "ls-files", "-z", "--stage")
	}
	dir, err := os.MkdirTemp("", "docugraph-index-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	index := filepath.Join(dir, "index")
	if err := copyIndex(r.IndexFile(), index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	slices.Sort(changed) // a file that has become a folder must go before what is in it comes
	inCopy := []string{"GIT_INDEX_FILE=" + index}
	if _, err := r.runWithEnv(ctx, inCopy, strings.Join(changed, "\x00")+"\x00",
		"update-index", "--no-split-index", "--add", "--remove", "--replace", "--info-only", "-z", "--stdin"); err != nil {
		return "", err
	}
	return r.runWithEnv(ctx, inCopy, "", "ls-files", "-z", "--stage")
}

// copyIndex keeps the index's time, by which git tells the files that changed too soon after it to be trusted.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, content, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// A Difference is a file that is not on the disk as a commit has it. Before and After are the IDs of its contents; the one
// is empty for a file that was added, and the other for one that was deleted.
type Difference struct{ Path, Before, After string }

// DifferentFrom returns the wanted files that differ from a commit's, committed or not, in order. Paths are from the top.
func (r *Repository) DifferentFrom(ctx context.Context, commit string, wanted func(path string) bool) ([]Difference, error) {
	files, err := r.WorkingFiles(ctx, wanted)
	if err != nil {
		return nil, err
	}
	objectOf := func(path string) string {
		_, rest, _ := strings.Cut(files[path], " ")
		object, _, _ := strings.Cut(rest, " ")
		return object
	}
	listing, err := r.Run(ctx, "ls-tree", "-r", "-z", "--end-of-options", commit)
	var different []Difference
	for _, entry := range parseTree(listing) {
		if !wanted(entry.path) {
			continue
		}
		if now := objectOf(entry.path); now != entry.object {
			different = append(different, Difference{entry.path, entry.object, now})
		}
		delete(files, entry.path)
	}
	for path := range files {
		different = append(different, Difference{Path: path, After: objectOf(path)})
	}
	slices.SortFunc(different, func(a, b Difference) int { return strings.Compare(a.Path, b.Path) })
	return different, err
}

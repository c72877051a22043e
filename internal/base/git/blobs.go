package git

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// Files returns the content of the wanted regular files under a folder, as a commit has them, by
// their paths from that folder. No attribute or filter applies, as it would in an archive or a checkout.
func (r *Repository) Files(ctx context.Context, commit, folder string, wanted func(path string) bool) (map[string]string, error) {
	listing, err := r.Run(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	var paths, blobs []string
	for _, entry := range parseTree(listing) {
		path, inside := strings.CutPrefix(entry.path, strings.TrimPrefix(folder+"/", "/"))
		if inside && isRegular(entry.mode) && wanted(path) {
			paths, blobs = append(paths, path), append(blobs, entry.object)
		}
	}
	contents, err := r.objects(ctx, blobs)
	if err != nil {
		return nil, fmt.Errorf("cannot read the files of %s: %w", commit, err)
	}
	files := make(map[string]string, len(paths))
	for i, path := range paths {
		files[path] = contents[i]
	}
	return files, nil
}

type treeEntry struct{ mode, object, path string }

// parseTree reads the output of ls-tree -z, in which an entry is "mode type object", a tab and the path.
func parseTree(listing string) (entries []treeEntry) {
	for _, entry := range splitNUL(listing) {
		about, path, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			entries = append(entries, treeEntry{mode: fields[0], object: fields[2], path: path})
		}
	}
	return entries
}

// isRegular reports whether one of git's modes is that of a file: not a link, a submodule or a deletion.
func isRegular(mode string) bool { return strings.HasPrefix(mode, "100") }

// objects returns the content of each named object.
func (r *Repository) objects(ctx context.Context, names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	output, err := r.runWithInput(ctx, strings.Join(names, "\n")+"\n", "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	contents := make([]string, len(names))
	for i, name := range names {
		header, rest, _ := strings.Cut(output, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size > len(rest) {
			return nil, fmt.Errorf("this clone lacks the object %s; fetch in full", name)
		}
		contents[i], output = rest[:size], strings.TrimPrefix(rest[size:], "\n")
	}
	return contents, nil
}

// FileAt returns a file's content as a revision has it. The path is from the top of the worktree.
func (r *Repository) FileAt(ctx context.Context, revision, path string) (string, error) {
	contents, err := r.objects(ctx, []string{revision + ":" + path})
	if err != nil {
		return "", err
	}
	return contents[0], nil
}

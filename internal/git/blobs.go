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
	var paths []string
	var objects strings.Builder
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, path, _ := strings.Cut(entry, "\t")
		path, inside := strings.CutPrefix(path, strings.TrimPrefix(folder+"/", "/"))
		if fields := strings.Fields(about); inside && len(fields) == 3 && strings.HasPrefix(fields[0], "100") && wanted(path) {
			paths = append(paths, path)
			objects.WriteString(fields[2] + "\n")
		}
	}
	output, err := r.feed(ctx, objects.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	files := make(map[string]string, len(paths))
	for _, path := range paths {
		header, rest, _ := strings.Cut(output, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size > len(rest) {
			return nil, fmt.Errorf("git does not have %s as of %s; fetch that commit in full", path, commit)
		}
		files[path], output = rest[:size], strings.TrimPrefix(rest[size:], "\n")
	}
	return files, nil
}

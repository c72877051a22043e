package tree

import (
	"io/fs"
	"path"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/docugraph/docugraph/internal/config"
)

// WouldLeaveOut returns the folder or file at which a walk would stop short of a file, which need
// not exist yet. It returns "" if the file would be listed.
func WouldLeaveOut(files fs.FS, include, exclude []string, file string) string {
	choice := filter{include, exclude}
	var patterns []gitignore.Pattern
	heed := func(folder, ignoreFile string) {
		if text, err := fs.ReadFile(files, path.Join(folder, ignoreFile)); err == nil {
			patterns = append(patterns, parseIgnores(text, folder)...)
		}
	}
	heed(".", ".git/info/exclude")
	at := "."
	has := func(name string) bool {
		_, err := fs.Lstat(files, path.Join(at, name))
		return err == nil
	}
	for part := range strings.SplitSeq(file, "/") {
		heed(at, ".gitignore")
		at = path.Join(at, part)
		info, err := fs.Lstat(files, at)
		if err == nil && info.Mode()&fs.ModeSymlink != 0 || !choice.admits(at, at != file, gitignore.NewMatcher(patterns)) ||
			has(".git") && !choice.names(at) || has(config.FileName) {
			return at
		}
	}
	return ""
}

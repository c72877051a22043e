package tree

import (
	"io/fs"
	"path"
	"strings"
)

// WouldLeaveOut returns the folder or file at which a walk would stop short of a file, which need
// not exist yet. It returns "" if the file would be listed.
func WouldLeaveOut(files fs.FS, include, exclude []string, file string) string {
	choice, at := filter{include, exclude}, "."
	read := func(name string) []byte {
		content, _ := fs.ReadFile(files, path.Join(at, name)) // most folders have none
		return content
	}
	holds := func(name string) bool {
		_, err := fs.Lstat(files, path.Join(at, name))
		return err == nil
	}
	rules := parseIgnores(read(localIgnoreFile), at)
	for part := range strings.SplitSeq(file, "/") {
		rules = choice.rulesIn(at, rules, read(ignoreFile))
		at = path.Join(at, part)
		info, err := fs.Lstat(files, at)
		isLink := err == nil && info.Mode()&fs.ModeSymlink != 0
		if isLink || !choice.admits(at, at != file, rules) || choice.isApart(at, holds) {
			return at
		}
	}
	return ""
}

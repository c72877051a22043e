package git

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// MergeChecklist merges two versions of a file as git does, except that ticking a box conflicts
// with no change to the lines around it. It returns the result, with markers at each conflict.
func MergeChecklist(ctx context.Context, base, ours, theirs []byte) (merged []byte, conflicts bool, err error) {
	dir, err := os.MkdirTemp("", "docugraph-merge")
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	versions := agreeOnBoxes([3]string{string(ours), string(base), string(theirs)})
	names := []string{"ours", "base", "theirs"} // which also label the markers
	for i, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), versions[i], 0o600); err != nil {
			return nil, false, err
		}
	}
	// Git counts the conflicts in its exit code, and goes above 127 for a failure.
	_, err = (&Repository{Top: dir}).Run(ctx, append([]string{"merge-file"}, names...)...)
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || exit.ExitCode() < 1 || exit.ExitCode() > 127) {
		return nil, false, err
	}
	conflicts = err != nil
	merged, err = os.ReadFile(filepath.Join(dir, names[0]))
	return merged, conflicts, err
}

// agreeOnBoxes gives each checkbox, in ours, the base and theirs alike, the mark that a merge of
// that box alone would, so that git sees no change there. A box is known by the rest of its line;
// one that a side reworded, removed or marked otherwise is left for git to judge.
func agreeOnBoxes(texts [3]string) (versions [3][]byte) {
	var marks [3]map[string]int
	for i, text := range texts {
		versions[i], marks[i] = []byte(text), findMarks(text)
	}
	for line, inBase := range marks[1] {
		inOurs, inTheirs := marks[0][line], marks[2][line]
		if min(inBase, inOurs, inTheirs) <= 0 {
			continue
		}
		agreed, base, theirs := texts[0][inOurs], texts[1][inBase], texts[2][inTheirs]
		if agreed == base {
			agreed = theirs
		} else if theirs != base && theirs != agreed {
			continue
		}
		versions[0][inOurs], versions[1][inBase], versions[2][inTheirs] = agreed, agreed, agreed
	}
	return versions
}

var checkbox = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\x{FEFF}?[ \t>]*(?:[-*+]|\d+[.)])[ \t]+\[[ -~]\]`) })

// findMarks returns the offset of each box's mark, by its line without the mark; -1 if it is repeated.
func findMarks(text string) map[string]int {
	marks, offset := map[string]int{}, 0
	for line := range strings.Lines(text) {
		if box := checkbox().FindString(line); box != "" {
			mark := len(box) - len("x]")
			if key := line[:mark] + strings.TrimRight(line[mark+1:], "\r\n"); marks[key] == 0 {
				marks[key] = offset + mark
			} else {
				marks[key] = -1
			}
		}
		offset += len(line)
	}
	return marks
}

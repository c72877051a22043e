package store

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ShareEntryEdits prepares three versions of a file for a merge by lines, which calls edits of
// neighbouring lines a conflict. Where one side edited a list entry or a table row in place and the
// other left it alone, all three get the edit, so that the merge sees no change there.
func ShareEntryEdits(base, ours, theirs string) (string, string, string) {
	baseLines, ourLines, theirLines := slices.Collect(strings.Lines(base)), slices.Collect(strings.Lines(ours)), slices.Collect(strings.Lines(theirs))
	inBase, inOurs, inTheirs := uniqueLines(baseLines), uniqueLines(ourLines), uniqueLines(theirLines)
	share := func(edits map[string]string, other []string, inOther, inOwn map[string]int) {
		for old, edited := range edits {
			if _, kept := inOwn[old]; !kept && inBase[old] > 0 && inOther[old] > 0 {
				baseLines[inBase[old]-1], other[inOther[old]-1] = edited, edited
			}
		}
	}
	ourEdits, theirEdits := entryEdits(baseLines, ourLines), entryEdits(baseLines, theirLines)
	share(ourEdits, theirLines, inTheirs, inOurs)
	share(theirEdits, ourLines, inOurs, inTheirs)
	return strings.Join(baseLines, ""), strings.Join(ourLines, ""), strings.Join(theirLines, "")
}

// uniqueLines returns the number of each line, from 1; that of a repeated line is -1.
func uniqueLines(lines []string) map[string]int {
	numbers := make(map[string]int, len(lines))
	for i, line := range lines {
		if numbers[line] == 0 {
			numbers[line] = i + 1
		} else {
			numbers[line] = -1
		}
	}
	return numbers
}

var entry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\x{FEFF}?[ \t>]*(?:\||(?:[-*+]|\d+[.)])[ \t])`) })

// entryEdits returns what each entry that was edited in place became.
func entryEdits(old, edited []string) map[string]string {
	edits := map[string]string{}
	for len(old) > 0 && len(edited) > 0 {
		if old[0] == edited[0] {
			old, edited = old[1:], edited[1:]
			continue
		}
		removed, added := nearestShared(old, edited)
		for i := range min(removed, added) {
			if entry().MatchString(old[i]) && isEditOf(old[i], edited[i]) {
				edits[old[i]] = edited[i]
			}
		}
		old, edited = old[removed:], edited[added:]
	}
	return edits
}

// isEditOf reports whether a line keeps the ending, and at least half, of an earlier one.
func isEditOf(old, edited string) bool {
	change := narrow(old, Splice{End: len(old), Text: edited})
	return 2*(change.End-change.Start) <= len(old) && strings.HasSuffix(old, "\n") == strings.HasSuffix(edited, "\n")
}

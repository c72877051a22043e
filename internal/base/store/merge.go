package store

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/git"
)

// Merge merges two versions of a Markdown text as git does, except for two things that git calls a
// conflict: edits of neighbouring list entries or table rows, and different tasks added at one
// place. Where a conflict remains, the result holds git's markers.
func Merge(ctx context.Context, sides git.Sides) (merged string, clean bool, err error) {
	// The final newline is merged apart, or an entry added at the end would change the line before it.
	ending, leaveOpen := "\n", lacksFinalNewline(sides.Ours)
	if strings.Contains(sides.Ours, "\r\n") {
		ending = "\r\n"
	}
	if leaveOpen == lacksFinalNewline(sides.Base) {
		leaveOpen = lacksFinalNewline(sides.Theirs)
	}
	for _, text := range []*string{&sides.Base, &sides.Ours, &sides.Theirs} {
		if lacksFinalNewline(*text) {
			*text += ending
		}
	}
	merged, clean, err = mergeLines(ctx, shareEntryEdits(sides))
	if clean && leaveOpen {
		merged = strings.TrimSuffix(merged, ending)
	}
	return merged, clean, err
}

func lacksFinalNewline(text string) bool { return text != "" && !strings.HasSuffix(text, "\n") }

func mergeLines(ctx context.Context, sides git.Sides) (merged string, clean bool, err error) {
	merged, clean, err = git.MergeText(ctx, sides)
	if clean || err != nil {
		return merged, clean, err
	}
	if settled, ok, err := git.SettleConflicts(ctx, sides, keepBothAdditions); ok || err != nil {
		return settled, ok, err
	}
	return merged, false, nil
}

// keepBothAdditions settles a conflict in which each side only added tasks of its own.
func keepBothAdditions(conflict git.Sides) (string, bool) {
	ours, ourLead := addedTasks(conflict.Ours)
	theirs, theirLead := addedTasks(conflict.Theirs)
	distinct := !slices.ContainsFunc(ours, func(name string) bool { return slices.Contains(theirs, name) })
	bothOnlyAdded := conflict.Base == "" && len(ours) > 0 && len(theirs) > 0
	return conflict.Ours + conflict.Theirs, bothOnlyAdded && ourLead == theirLead && distinct
}

// taskLine matches a checkbox or a table row, and captures its indentation with a row's bar, and
// its ID or, if it has none, its text.
var taskLine = regexp.MustCompile(`^(?:([ \t]*)(?:[-*+]|\d+[.)])[ \t]+\[.\]|([ \t]*\|))[ \t*\[]*([\w.-]*\d|.*)`)

// addedTasks returns the name of each task in a text, and how their lines begin. There are none
// unless the text is whole tasks of one list or table, with what is indented under them.
func addedTasks(text string) (names []string, lead string) {
	for line := range strings.Lines(text) {
		indentation := len(line) - len(strings.TrimLeft(line, " \t"))
		switch match := taskLine.FindStringSubmatch(line); {
		case strings.TrimSpace(line) == "":
		case match != nil && (names == nil || match[1]+match[2] == lead):
			names, lead = append(names, match[3]), match[1]+match[2]
		case names == nil || indentation <= len(lead):
			return nil, ""
		}
	}
	return names, lead
}

// shareEntryEdits prepares three versions of a file for a merge by lines, which calls edits of
// neighbouring lines a conflict. Where one side edited a list entry or a table row in place and the
// other left it alone, all three get the edit, so that the merge sees no change there.
func shareEntryEdits(sides git.Sides) git.Sides {
	base, ours, theirs := numbered(sides.Base), numbered(sides.Ours), numbered(sides.Theirs)
	share := func(edits map[string]string, editor, other version) {
		for old, edited := range edits {
			if len(editor.places[old]) == 0 && len(base.places[old]) == 1 && len(other.places[old]) == 1 {
				base.lines[base.places[old][0]], other.lines[other.places[old][0]] = edited, edited
			}
		}
	}
	ourEdits, theirEdits := entryEdits(base.lines, ours.lines), entryEdits(base.lines, theirs.lines)
	share(ourEdits, ours, theirs)
	share(theirEdits, theirs, ours)
	return git.Sides{Base: strings.Join(base.lines, ""), Ours: strings.Join(ours.lines, ""), Theirs: strings.Join(theirs.lines, "")}
}

// A version is the lines of one side, and the indexes at which each stood before any was edited.
type version struct {
	lines  []string
	places map[string][]int
}

func numbered(text string) version {
	v := version{lines: slices.Collect(strings.Lines(text)), places: map[string][]int{}}
	for i, line := range v.lines {
		v.places[line] = append(v.places[line], i)
	}
	return v
}

// entryLine matches a list entry or a table row.
var entryLine = regexp.MustCompile(`^\x{FEFF}?[ \t>]*(?:\||(?:[-*+]|\d+[.)])[ \t])`)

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
			if entryLine.MatchString(old[i]) && isEditOf(old[i], edited[i]) {
				edits[old[i]] = edited[i]
			}
		}
		old, edited = old[removed:], edited[added:]
	}
	return edits
}

// isEditOf reports whether a line keeps at least half of an earlier one.
func isEditOf(old, edited string) bool {
	change := trimCommon(old, Splice{End: len(old), Text: edited})
	return 2*(change.End-change.Start) <= len(old)
}

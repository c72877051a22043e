package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Sides are the three versions of a text in a merge.
type Sides struct{ Base, Ours, Theirs string }

// SettleConflicts merges by lines, and takes the text of each conflict from settle. It gives up,
// with false, where settle does.
func SettleConflicts(ctx context.Context, sides Sides, settle func(conflict Sides) (string, bool)) (string, bool, error) {
	// The markers are longer than any that the texts hold themselves.
	size := 8
	all := sides.Base + sides.Ours + sides.Theirs
	for slices.ContainsFunc(markers(size), func(marker string) bool { return strings.Contains(all, marker) }) {
		size *= 2
	}
	rest, _, err := MergeText(ctx, sides, "--diff3", "--marker-size="+strconv.Itoa(size))
	if err != nil {
		return "", false, err
	}
	var merged strings.Builder
	for rest != "" {
		var before string
		var conflict Sides
		parts := []*string{&before, &conflict.Ours, &conflict.Base, &conflict.Theirs}
		for i, marker := range markers(size) {
			*parts[i], rest, _ = strings.Cut(rest, marker)
			_, rest, _ = strings.Cut(rest, "\n") // past the marker's label
		}
		merged.WriteString(before)
		if conflict == (Sides{}) {
			break
		}
		text, ok := settle(conflict)
		if !ok {
			return "", false, nil
		}
		merged.WriteString(text)
	}
	return merged.String(), true, nil
}

// markers returns the marks that open our side of a conflict, the base and their side, and close it.
func markers(size int) []string {
	return []string{strings.Repeat("<", size), strings.Repeat("|", size), strings.Repeat("=", size), strings.Repeat(">", size)}
}

// MergeText merges by lines, and leaves markers at each conflict. The options are those of git merge-file.
func MergeText(ctx context.Context, sides Sides, options ...string) (merged string, clean bool, err error) {
	dir, err := os.MkdirTemp("", "docugraph-merge")
	if err != nil {
		return "", false, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, text := range map[string]string{"ours": sides.Ours, "base": sides.Base, "theirs": sides.Theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return "", false, err
		}
	}
	// It runs in the working directory, so that the repository's merge.conflictStyle applies.
	arguments := slices.Concat([]string{"merge-file", "-L", "ours", "-L", "base", "-L", "theirs"}, options)
	arguments = append(arguments, filepath.Join(dir, "ours"), filepath.Join(dir, "base"), filepath.Join(dir, "theirs"))
	_, err = new(Repository).Run(ctx, arguments...)
	// Git counts the conflicts in its exit code, and goes above 127 for a failure.
	conflicts := exitCode(err)
	if conflicts < 0 || conflicts > 127 {
		return "", false, err
	}
	raw, err := os.ReadFile(filepath.Join(dir, "ours"))
	return string(raw), conflicts == 0, err
}

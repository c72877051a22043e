package query

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// A MovedFile is a source file that has another path, and may have been edited too.
type MovedFile struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// movesAmong returns where each deleted file went: to an added one with the same contents, or else, as git judges it, with
// at least half of the same lines. Old has the earlier texts, of a bounded number of files.
func movesAmong(changes []git.Difference, old map[string]string, read func(file string) string) map[string]string {
	gone := lists.Filter(changes, func(d git.Difference) bool { return d.After == "" })
	added := lists.Filter(changes, func(d git.Difference) bool { return d.Before == "" })
	movedTo, isTaken := map[string]string{}, map[string]bool{}
	pair := func(from, to string) {
		if movedTo[from] == "" && !isTaken[to] {
			movedTo[from], isTaken[to] = to, true
		}
	}
	// Of several with the same contents, such as empty ones, that with the same name is the likeliest.
	for _, nameOf := range []func(string) string{path.Base, func(string) string { return "" }} {
		waiting := map[[2]string][]string{}
		for _, to := range lists.Filter(added, func(d git.Difference) bool { return !isTaken[d.Path] }) {
			key := [2]string{to.After, nameOf(to.Path)}
			waiting[key] = append(waiting[key], to.Path)
		}
		for _, from := range gone {
			if key := [2]string{from.Before, nameOf(from.Path)}; movedTo[from.Path] == "" && len(waiting[key]) > 0 {
				pair(from.Path, waiting[key][0])
				waiting[key] = waiting[key][1:]
			}
		}
	}
	gone = lists.Filter(gone, func(d git.Difference) bool { return movedTo[d.Path] == "" && old[d.Path] != "" })
	added = lists.Filter(added, func(d git.Difference) bool { return len(gone) > 0 && !isTaken[d.Path] })
	for _, move := range likelyMoves(gone, lists.First(added, maxChangedFiles), old, read) {
		pair(move.From, move.To)
	}
	return movedTo
}

type likelyMove struct {
	MovedFile
	share float64
}

// likelyMoves returns the pairs of files that are at least half alike, the most alike first.
func likelyMoves(gone, added []git.Difference, old map[string]string, read func(file string) string) (moves []likelyMove) {
	holders, sizes := map[string][]int{}, make([]int, len(gone))
	for i, from := range gone {
		for _, line := range distinctLines(old[from.Path]) {
			holders[line], sizes[i] = append(holders[line], i), sizes[i]+len(line)
		}
	}
	for _, to := range added {
		shared, size := make([]int, len(gone)), 0
		for _, line := range distinctLines(read(to.Path)) {
			size += len(line)
			for _, i := range holders[line] {
				shared[i] += len(line)
			}
		}
		for i, from := range gone {
			if share := float64(shared[i]) / float64(max(size, sizes[i], 1)); share >= 0.5 {
				moves = append(moves, likelyMove{MovedFile{from.Path, to.Path}, share})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b likelyMove) int { return cmp.Compare(b.share, a.share) })
	return moves
}

func distinctLines(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(lists.Map(strings.Split(text, "\n"), strings.TrimSpace))))
}

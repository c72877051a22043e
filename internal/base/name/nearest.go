package name

import (
	"cmp"
	"slices"
	"strings"
)

// maxCompared bounds the quadratic distance; names differ mostly at their ends.
const maxCompared = 96

// Distance counts the insertions, deletions, changes and swaps of neighbours between two names,
// ignoring letter case.
func Distance(a, b string) int {
	a, b = strings.ToLower(tail(a)), strings.ToLower(tail(b))
	rows := make([]int, 3*(len(b)+1))
	older, old, row := rows[:len(b)+1], rows[len(b)+1:2*(len(b)+1)], rows[2*(len(b)+1):]
	for j := range old {
		old[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := old[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(old[j]+1, row[j-1]+1, change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}

func tail(text string) string { return text[max(0, len(text)-maxCompared):] }

// Nearest returns the candidates ordered by their distance from wanted, then in natural order.
func Nearest(wanted string, candidates []string) []string {
	distances := make(map[string]int, len(candidates))
	for _, candidate := range candidates {
		distances[candidate] = Distance(wanted, candidate)
	}
	return slices.SortedFunc(slices.Values(candidates), func(a, b string) int {
		return cmp.Or(distances[a]-distances[b], Compare(a, b))
	})
}

// Suggest returns the candidate that wanted is most likely a typo of, or "" when none is close.
func Suggest(wanted string, candidates []string) string {
	// A typo changes a third of a name at most, within these bounds.
	const minEdits, maxEdits = 2, 6
	best, limit := "", min(max(minEdits, len(wanted)/3), maxEdits)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(wanted); gap > limit || -gap > limit {
			continue
		}
		distance := Distance(wanted, candidate)
		if distance < limit || distance == limit && (best == "" || Compare(candidate, best) < 0) {
			best, limit = candidate, distance
		}
	}
	return best
}

// Compare orders names as people count: BE-9 before BE-10.
func Compare(a, b string) int {
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		if !IsDigit(a[i]) || !IsDigit(b[j]) {
			if a[i] != b[j] {
				return cmp.Compare(a[i], b[j])
			}
			i, j = i+1, j+1
			continue
		}
		endA, endB := DigitsEnd(a, i), DigitsEnd(b, j)
		x, y := strings.TrimLeft(a[i:endA], "0"), strings.TrimLeft(b[j:endB], "0")
		if order := cmp.Or(len(x)-len(y), strings.Compare(x, y)); order != 0 {
			return order
		}
		i, j = endA, endB
	}
	return cmp.Or((len(a)-i)-(len(b)-j), strings.Compare(a, b))
}

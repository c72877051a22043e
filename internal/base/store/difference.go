package store

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/source"
)

// Difference returns splices that turn one text into another and leave the lines that the two
// share alone, so that in a file of mixed line endings or encodings those lines keep their bytes.
func Difference(before, after string) []Splice {
	old, wanted := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(source.Normalize(after)))
	var splices []Splice
	for offset := 0; len(old) > 0 || len(wanted) > 0; {
		if len(old) > 0 && len(wanted) > 0 && old[0] == wanted[0] {
			offset, old, wanted = offset+len(old[0]), old[1:], wanted[1:]
			continue
		}
		removed, added := nearestShared(old, wanted)
		end := offset + len(strings.Join(old[:removed], ""))
		splices = append(splices, Splice{Start: offset, End: end, Text: strings.Join(wanted[:added], "")})
		offset, old, wanted = end, old[removed:], wanted[added:]
	}
	return splices
}

// nearestShared returns where each list first holds a line of the other, or else their lengths. A
// blank line is no sign that the two are in step again.
func nearestShared(old, wanted []string) (inOld, inWanted int) {
	seenOld, seenWanted := map[string]int{}, map[string]int{}
	for i := range max(len(old), len(wanted)) {
		if i < len(old) && old[i] != "\n" {
			if j, ok := seenWanted[old[i]]; ok {
				return i, j
			}
			seenOld[old[i]] = i
		}
		if i < len(wanted) && wanted[i] != "\n" {
			if j, ok := seenOld[wanted[i]]; ok {
				return j, i
			}
			seenWanted[wanted[i]] = i
		}
	}
	return len(old), len(wanted)
}

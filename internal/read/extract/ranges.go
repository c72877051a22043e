package extract

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// maxInRange bounds the IDs that one range stands for.
const maxInRange = 500

// Of two separators that start alike, the longer comes first.
var (
	rangeSeparators = []string{
		"-", "–", "—", "...", "..", "…", "~", "〜", " – ", " ~ ", " to ", " through ", " .. ",
		"到", "至", "から", " 到 ", " 至 ", " 〜 ", " bis ", " à ", " hasta ", " até ",
	}
	listSeparators = []string{
		", and ", ", & ", ", ", ",\n", ",", " and ", " & ", " + ", " / ", "/", "; ", " y ", " e ", " et ", " und ", " и ",
		"、", "・", "和", "与", "與", "及", "と", " 和 ", " 및 ",
	}
)

func prefixLength(text string, prefixes []string) int {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return len(prefix)
		}
	}
	return 0
}

// rangeSeparator measures what joins the two ends of a range.
func rangeSeparator(text string) int { return prefixLength(text, rangeSeparators) }

// IsRangeSeparator reports whether text, as it is written, may join the two ends of a range.
func IsRangeSeparator(text string) bool {
	return slices.Contains(rangeSeparators, source.Fold(text).Text)
}

// listSeparator measures what joins two members of a list.
func listSeparator(text string) int { return prefixLength(text, listSeparators) }

// splitLastNumber cuts "REQ-004" into "REQ-" and 4.
func splitLastNumber(id string) (stem string, number int, ok bool) {
	stem = name.WithoutNumber(id)
	number, err := strconv.Atoi(id[len(stem):])
	return stem, number, err == nil
}

// stemOf returns an ID without its number: "FR-" of FR-1.2 and of FR-12a.
func stemOf(id string) string {
	if last := len(id) - 1; last > 0 && name.IsLetter(id[last]) && name.IsDigit(id[last-1]) {
		id = id[:last]
	}
	return strings.TrimRight(id, "0123456789.")
}

// rangeEnd returns the last ID of a range as written, given the text after the first.
func rangeEnd(text, stem string, form facts.Form) string {
	separator := rangeSeparator(text)
	if separator == 0 {
		return ""
	}
	rest := text[separator:]
	if length := max(idLength(rest), numberedSlugLength(rest)); length > 0 && name.ID(stemOf(rest[:length])) == name.ID(stem) {
		return rest[:length]
	}
	isPadded := strings.HasPrefix(rest, "0") && name.DigitsEnd(rest, 0) > 1
	if form == facts.ID && (text[0] == '-' || text[0] == ' ' && !isPadded) {
		return "" // REQ-1-2 is one ID, and "BE-01 to 30 seconds" no range
	}
	return rest[:numberLength(rest)]
}

// between returns the IDs strictly between the two ends of a range. Ends that differ in more than
// their last number have none.
func (r *Reader) between(first, last string, at graph.Span) []string {
	stem, from, firstOK := splitLastNumber(first)
	lastStem, to, lastOK := splitLastNumber(last)
	if !firstOK || !lastOK || r.full || name.ID(stem) != name.ID(lastStem) {
		return nil
	}
	if to-from > maxInRange {
		r.reportWideRange(stem, at)
		return nil
	}
	var ids []string
	for number := from + 1; number < to; number++ {
		ids = append(ids, stem+strconv.Itoa(number))
	}
	return ids
}

// reportWideRange says once for each file that a range is not read in full.
func (r *Reader) reportWideRange(stem string, at graph.Span) {
	if prefix := name.Prefix(stem); prefix != "" && r.words.PrefixKind(prefix) == "" && !strings.Contains(stem, "-") {
		return // lines or ports, more likely than IDs
	}
	if slices.ContainsFunc(r.Diagnostics, func(d graph.Diagnostic) bool { return d.Code == "limit-exceeded" }) {
		return
	}
	r.Diagnostics = append(r.Diagnostics, r.Document.Diagnose(r.inFile(at), graph.SeverityWarning, "limit-exceeded",
		fmt.Sprintf("the range %s covers more than %d IDs, so only its ends are read", r.slice(at), maxInRange),
		"name a narrower range, or the document that holds them"))
}

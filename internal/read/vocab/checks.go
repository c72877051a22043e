package vocab

import (
	"slices"
	"strings"
)

var (
	// checkHeadings may follow one other word: "Manual verification", but not "Add input validation".
	checkHeadings = []string{
		"criteria", "verification", "validation", "check", "checks", "gate", "gates", "questions", "risks", "assumptions", "metrics",
		"definition of done", "test plan", "progress tracking", "進捗トラッキング",
	}
	// checkingWords say that a checklist is for looking over work.
	checkingWords = []string{"review", "validation", "verification", "quality", "acceptance", "qa", "pr", "test", "testing", "gate"}
)

// NamesChecks reports whether a normalized heading of a plan stands over things to confirm, rather than things to do.
func NamesChecks(label string) bool {
	words := strings.Fields(label)
	if slices.Contains(words, "checklist") {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(checkingWords, word) })
	}
	_, afterFirst, _ := strings.Cut(label, " ")
	return slices.Contains(checkHeadings, label) || slices.Contains(checkHeadings, afterFirst)
}

package web

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

func titleOf(node work.Summary) string { return cmp.Or(node.Title, shortID(node.ID)) }

// label turns a word such as IN_PROGRESS or depends_on into one for a sentence's start.
func label(word any) string {
	text := strings.ReplaceAll(fmt.Sprint(word), "_", " ")
	switch status := graph.Status(fmt.Sprint(word)); {
	case text == "":
		return "No status"
	case status == graph.StatusTodo:
		return "To do"
	case status == graph.StatusReviewReady:
		return "In review"
	case status == unmergedStatus:
		return "Finished on a branch"
	case status.Known():
		text = strings.ToLower(text)
	}
	first := []rune(text)[0]
	return strings.ToUpper(string(first)) + text[len(string(first)):]
}

// thousands groups a number's digits in threes.
func thousands(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return thousands(n) + " " + noun
}

func timeInWords(stamp string) string {
	if at, err := time.Parse(time.RFC3339, stamp); err == nil {
		return at.UTC().Format("2 Jan 2006, 15:04 UTC")
	}
	return stamp
}

package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
)

// functions are what the templates word things with.
func functions() template.FuncMap {
	return template.FuncMap{
		"nodeURL": nodeURL, "bundleURL": bundleURL, "folderURL": folderURL, "title": titleOf, "brief": brief, "briefly": briefly, "name": nameOf, "base": path.Base,
		"label": label, "figure": figure, "counted": counted, "when": when, "progress": progress, "share": share, "inline": renderInline,
		"add":  func(a, b float64) float64 { return a + b },
		"line": func(file string, line int) string { return fmt.Sprintf("%s:%d", file, line) },
		"pair": func(first, second any) any { return struct{ First, Second any }{first, second} },
	}
}

func nodeURL(id string) string   { return "/node/" + url.PathEscape(id) }
func bundleURL(id string) string { return "/bundle/" + url.PathEscape(id) }

func folderURL(folder string) string {
	if folder == "." {
		folder = ""
	}
	return (&url.URL{Path: "/folder/" + folder}).EscapedPath()
}

func titleOf(node service.Summary) string { return cmp.Or(node.Title, brief(node.ID)) }

// brief shortens an address to its last part, for where the folder goes without saying.
func brief(id string) string {
	file, fragment, inside := strings.Cut(id, "#")
	if strings.Contains(id, " /") {
		return id // a route
	} else if inside {
		return path.Base(file) + "#" + fragment
	}
	return path.Base(id)
}

// briefly shortens the address that starts a sentence.
func briefly(sentence string) string {
	address, rest, _ := strings.Cut(sentence, " ")
	return brief(address) + " " + rest
}

// nameOf shortens an address less than brief does, for lists that mix folders: every feature has a plan.md.
func nameOf(id string) string {
	file, _, _ := strings.Cut(id, "#")
	if folder := path.Dir(file); folder != "." && !strings.Contains(id, " /") {
		return path.Base(folder) + "/" + brief(id)
	}
	return id
}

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
	case status.Known():
		text = strings.ToLower(text)
	}
	first := []rune(text)[0]
	return strings.ToUpper(string(first)) + text[len(string(first)):]
}

// figure groups a number's digits in threes.
func figure(n int) string {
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
	return figure(n) + " " + noun
}

func when(stamp string) string {
	if at, err := time.Parse(time.RFC3339, stamp); err == nil {
		return at.UTC().Format("2 Jan 2006, 15:04 UTC")
	}
	return stamp
}

// A band is a stretch of a meter, in hundredths of its length.
type band struct {
	Tone, Title  string
	Start, Width float64
}

// A meter is a bar of bands laid end to end. It is SVG, since the page's policy allows no inline style.
type meter []band

func (m meter) plus(part, whole int, tone, title string) meter {
	if part <= 0 || whole <= 0 {
		return m
	}
	start := 0.0
	if len(m) > 0 {
		start = m[len(m)-1].Start + m[len(m)-1].Width
	}
	return append(m, band{tone, title, start, 100 * float64(part) / float64(whole)})
}

func share(part, whole int, tone any) meter { return meter{}.plus(part, whole, fmt.Sprint(tone), "") }

func progress(p service.Progress) meter {
	return share(p.Done, p.Total, graph.StatusDone).
		plus(p.Active, p.Total, string(graph.StatusInProgress), "").plus(p.Blocked, p.Total, string(graph.StatusBlocked), "")
}

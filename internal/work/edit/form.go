package edit

import (
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// A form is how an item is written.
type form int

const (
	wholeFile     form = iota
	headedSection      // a heading and its section
	listEntry          // an entry of a list
	tableRow           // a row, or another line that nothing can be nested in
)

func formOf(node *graph.Node) form {
	if node.Parent == nil {
		return wholeFile
	}
	line, rest, _ := strings.Cut(node.Text(), "\n")
	switch {
	case listIndent(line) > 0:
		return listEntry
	case node.Anchor != "" && (rest != "" || strings.HasPrefix(strings.TrimLeft(line, " >"), "#")):
		return headedSection // a heading without # has its rule on a second line
	}
	return tableRow
}

func firstLine(node *graph.Node) string {
	line, _, _ := strings.Cut(node.Text(), "\n")
	return line
}

// listIndent returns the column at which a list item's content starts, or 0 for any other line.
func listIndent(line string) int {
	content := strings.TrimLeft(line, " \t")
	rest := strings.TrimLeft(content, "0123456789")
	markers := "-*+"
	if len(rest) < len(content) {
		markers = ".)"
	}
	if len(rest) < 2 || !strings.Contains(markers, rest[:1]) || !strings.Contains(" \t", rest[1:2]) {
		return 0
	}
	return len(line) - len(rest) + 2
}

// nextMarker returns the marker of the list item that follows this one: "- " again, or "4. " after "3. ".
func nextMarker(line string) string {
	marker := line[:listIndent(line)]
	digits := strings.Trim(marker, " \t.)")
	if number, err := strconv.Atoi(digits); err == nil {
		return strings.Replace(marker, digits, strconv.Itoa(number+1), 1)
	}
	return marker
}

// indentOf returns the indentation of what is nested in an item.
func indentOf(node *graph.Node) string {
	if formOf(node) != listEntry {
		return ""
	}
	line := firstLine(node)
	lead := indentation(line)
	return lead + strings.Repeat(" ", listIndent(line)-len(lead))
}

// levelOf returns the level of an item's heading; its sections are deeper.
func levelOf(node *graph.Node) int {
	if formOf(node) != headedSection {
		return 1
	}
	line := strings.TrimLeft(firstLine(node), " ")
	return max(len(line)-len(strings.TrimLeft(line, "#")), 2)
}

// subheading returns the line that opens a section of an item.
func subheading(node *graph.Node, title string) string {
	return strings.Repeat("#", levelOf(node)+1) + " " + title + "\n"
}

package drift

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
)

const (
	// maxQuoted is how many characters of each side a Rewording keeps.
	maxQuoted = 240
	// wordsBefore is how many of the words that both sides start with are kept, to show where the change is.
	wordsBefore = 12
)

// A Rewording is the lines in which a node differs from what it said.
type Rewording struct {
	ID  string `json:"id"`
	Old string `json:"old" help:"The lines that went, shortened; empty if lines were only added."`
	New string `json:"new"`
}

// String returns the rewording as one line.
func (r Rewording) String() string {
	switch {
	case r.Old == "":
		return r.ID + " now also says: " + r.New
	case r.New == "":
		return r.ID + " no longer says: " + r.Old
	}
	return r.ID + " said: " + r.Old + " Now it says: " + r.New
}

// Amendment returns the rewording of a table that only has more migrations than it had.
func (c Change) Amendment(g *graph.Graph) (Rewording, bool) {
	if c.Node == nil {
		return Rewording{}, false
	}
	parts := substanceParts(g, c.Node)
	for kept := len(parts) - 1; kept > 0 && c.Node.Kind == graph.KindTable; kept-- {
		if slices.Contains(c.was, hash(substanceOf(g, parts[:kept]), wordsLength)) {
			return Rewording{ID: c.Name, New: quote(strings.Fields(strings.Join(linesOf(g, parts[kept:]), " ")), 0)}, true
		}
	}
	return Rewording{}, false
}

// Rewording looks in an earlier version of a document for the very words that a change took away. It
// reports false if that version does not hold them, so an old text is never a guess.
func (c Change) Rewording(g, earlier *graph.Graph, document *graph.Document) (Rewording, bool) {
	for _, old := range document.Nodes {
		isNamed := slices.Contains(c.names, hash(identity(old), nameLength))
		if !isNamed || !slices.Contains(c.was, hash(substance(earlier, old), wordsLength)) {
			continue
		}
		before := linesOf(earlier, substanceParts(earlier, old))
		var after []string
		if c.Node != nil {
			after = linesOf(g, substanceParts(g, c.Node))
		}
		removed, added := wordsNotIn(before, after), wordsNotIn(after, before)
		shared := 0
		for shared < min(len(removed), len(added)) && removed[shared] == added[shared] {
			shared++
		}
		skipped := max(0, shared-wordsBefore)
		return Rewording{ID: c.Name, Old: quote(removed, skipped), New: quote(added, skipped)}, len(removed)+len(added) > 0
	}
	return Rewording{}, false
}

// linesOf returns the lines in which some nodes say something, with single spaces.
func linesOf(g *graph.Graph, nodes []*graph.Node) (lines []string) {
	for _, node := range nodes {
		text := node.OwnText()
		if node.Document.IsMarkdown() {
			text = prose(g, node)
		}
		for line := range strings.Lines(text) {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return lines
}

// wordsNotIn returns the words of the lines that others lack.
func wordsNotIn(lines, others []string) (words []string) {
	left := map[string]int{}
	for _, line := range others {
		left[line]++
	}
	for _, line := range lines {
		if left[line]--; left[line] < 0 {
			words = append(words, strings.Fields(line)...)
		}
	}
	return words
}

func quote(words []string, skipped int) string {
	// What is left of a heading or an entry without its ID starts with punctuation.
	text := strings.TrimLeft(strings.Join(words[skipped:], " "), "#*: ")
	if skipped > 0 {
		text = "…" + text
	}
	return display.Shorten(text, maxQuoted)
}

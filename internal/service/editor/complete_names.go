package editor

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// nearestFirst returns nodes in order: those of this file, of its folder, of the project, and then other features' own.
// Archived ones come last.
func (c completer) nearestFirst(nodes []*graph.Node) []*graph.Node {
	const beyondAnyPath = 1 << 16
	byDistance := map[int][]*graph.Node{}
	for _, node := range nodes {
		distance := 0
		if node.Document != c.document {
			distance = 1 + foldersBetween(c.document.Path, node.Document.Path)
			if node.Document.Archived {
				distance += 2 * beyondAnyPath
			} else if distance > 1 && !node.Global && node.Parent != nil {
				distance += beyondAnyPath
			}
		}
		byDistance[distance] = append(byDistance[distance], node)
	}
	sorted := make([]*graph.Node, 0, len(nodes))
	for _, distance := range slices.Sorted(maps.Keys(byDistance)) {
		sorted = append(sorted, byDistance[distance]...)
	}
	return sorted
}

// foldersBetween returns how many folders the way from one file to another leaves or enters.
func foldersBetween(a, b string) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return strings.Count(a[shared:], "/") + strings.Count(b[shared:], "/")
}

// ids offers the IDs that start as typed. Under a label such as "depends on", a word of the title finds one too; in
// prose, every word would.
func (c completer) ids(before, typed string) []Completion {
	label := c.label(before)
	if c.unasked && typed == "" && (label == "" || !strings.HasSuffix(before, "[")) {
		return nil
	}
	var byID, byTitle []*graph.Node
	for node := range c.Graph.Nodes() {
		switch {
		case node.Local == "" || node.Kind.IsContract() || node == c.from:
		case label == "" && name.IsDigit(node.Local[0]): // a bare number in prose names nothing
		case startsWith(node.Local, typed):
			byID = append(byID, node)
		case label != "" && holds(node.Title, typed):
			byTitle = append(byTitle, node)
		}
	}
	// The linker says which node an ID would mean here, so that no title is offered for another node's ID.
	var found []*graph.Node
	meanings := map[string][]*graph.Node{}
	candidates := slices.Concat(c.nearestFirst(byID), c.nearestFirst(byTitle))
	if sense := c.Config.Vocabulary().Sense(label); sense != vocab.None {
		// An item seldom declares its own parts, and what it waits for or belongs to is work.
		wantsWork := sense == vocab.DependsOn || sense == vocab.Parent
		candidates = lists.MoveToEnd(candidates, func(node *graph.Node) bool {
			return !node.Kind.IsWork() && (wantsWork || c.from.Kind.IsWork() && c.from.Contains(node))
		})
	}
	for _, node := range candidates {
		if len(found) == maxCompletions {
			break
		}
		meant, known := meanings[node.Local]
		if !known {
			meant = c.Graph.ResolveFrom(c.from, label, node.Local)
			meanings[node.Local] = meant
		}
		if len(meant) == 1 && meant[0] == node {
			found = append(found, node)
		}
	}
	return offer(found, func(node *graph.Node) string { return node.Local })
}

var (
	labelledLine = regexp.MustCompile(`^[\s>*_#|-]*(\pL[\pL _-]*?)[*_\s]*(?::|$)`)
	valueOpening = regexp.MustCompile(`(?:[:,\[]|^\s*[-*+] )[\s*_"'\x60]*$`)
	listMarker   = regexp.MustCompile(`^\s*(?:[-*+] |$)`)
)

// label returns the word or the label that makes a value at the cursor a reference, or "": "Story" before a number, a
// field's name, or that of the list which the line is an entry of.
func (c completer) label(before string) string {
	words := c.Config.Vocabulary()
	if fields := strings.Fields(before); len(fields) > 0 && words.Numbered(vocab.Normalize(fields[len(fields)-1])) != "" {
		return vocab.Normalize(fields[len(fields)-1])
	}
	if !valueOpening.MatchString(before) {
		return ""
	}
	text := c.document.Text
	for line, start := before, source.LineStart(text, c.offset); ; {
		if match := labelledLine.FindStringSubmatch(line); match != nil {
			label := vocab.Normalize(match[1])
			if sense := words.Sense(label); sense.Declares() || sense == vocab.Related {
				return label
			}
		}
		if start == 0 || line != "" && !listMarker.MatchString(line) {
			return ""
		}
		end := start - 1
		start = source.LineStart(text, end)
		line = text[start:end]
	}
}

// contracts offers the names that follow a prefix such as "table:".
func (c completer) contracts(prefix, typed string) []Completion {
	nodes := c.definitions(func(node *graph.Node) bool { return node.Kind.IsContract() && startsWith(node.Local, prefix+":") })
	return c.matching(nodes, typed, func(node *graph.Node) string { return node.Local[len(prefix+":"):] })
}

// routes offers the paths of the operations with a method.
func (c completer) routes(method, typed string) []Completion {
	nodes := c.definitions(func(node *graph.Node) bool {
		return node.Kind == graph.KindOperation && strings.HasPrefix(node.Title, method+" /")
	})
	return c.matching(nodes, typed, func(node *graph.Node) string { return strings.Fields(node.Title)[1] })
}

// definitions returns the nodes that pass a test, without restatements.
func (c completer) definitions(passes func(*graph.Node) bool) (found []*graph.Node) {
	for node := range c.Graph.Nodes() {
		if passes(node) && !c.Graph.Shadowed(node) {
			found = append(found, node)
		}
	}
	return found
}

// matching offers the nodes whose spelling holds what was typed, with the nearest for each spelling. Those that start
// so come first. Spell returns "" for a node that is not wanted.
func (c completer) matching(nodes []*graph.Node, typed string, spell func(*graph.Node) string) []Completion {
	var starting, holding []*graph.Node
	seen := map[string]bool{"": true}
	for _, node := range c.nearestFirst(nodes) {
		if len(starting) == maxCompletions {
			break
		}
		switch text := spell(node); {
		case seen[text]:
		case startsWith(text, typed):
			starting, seen[text] = append(starting, node), true
		case holds(text, typed):
			holding, seen[text] = append(holding, node), true
		}
	}
	return offer(append(starting, holding...), spell)
}

package editor

import (
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/link"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// nearestFirst sorts nodes in place: those of this file, of its folder, of the project, and then by how much of the
// path they share. Archived ones come last.
func (c completer) nearestFirst(nodes []*graph.Node) []*graph.Node {
	const beyondAnyPath = 1 << 16
	distances := map[*graph.Document]int{c.document: 0}
	distance := func(node *graph.Node) int {
		steps, known := distances[node.Document]
		if !known {
			steps = 1 + strings.Count(link.Relative(c.document.Path, node.Document.Path), "/")
			if node.Document.Archived {
				steps += 2 * beyondAnyPath
			}
			distances[node.Document] = steps
		}
		if steps > 1 && !node.Global && node.Parent != nil {
			steps += beyondAnyPath
		}
		return steps
	}
	byDistance := map[int][]*graph.Node{}
	var order []int
	for _, node := range nodes {
		steps := distance(node)
		if byDistance[steps] == nil {
			order = append(order, steps)
		}
		byDistance[steps] = append(byDistance[steps], node)
	}
	slices.Sort(order)
	nodes = nodes[:0]
	for _, steps := range order {
		nodes = append(nodes, byDistance[steps]...)
	}
	return nodes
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
	return c.offer(found, func(node *graph.Node) string { return node.Local })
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
	bare := func(node *graph.Node) string { return node.Local[len(prefix+":"):] }
	return c.offer(c.matching(typed, func(node *graph.Node) string {
		if !node.Kind.IsContract() || !startsWith(node.Local, prefix+":") {
			return ""
		}
		return bare(node)
	}), bare)
}

// routes offers the paths of the operations with a method.
func (c completer) routes(method, typed string) []Completion {
	route := func(node *graph.Node) string {
		if node.Kind != graph.KindOperation || !strings.HasPrefix(node.Title, method+" /") {
			return ""
		}
		return strings.Fields(node.Title)[1]
	}
	return c.offer(c.matching(typed, route), route)
}

// matching returns the nodes whose spelling holds what was typed, with the nearest for each spelling. Those that start
// so come first. Spell returns "" for a node that is not wanted.
func (c completer) matching(typed string, spell func(*graph.Node) string) []*graph.Node {
	var found []*graph.Node
	for node := range c.Graph.Nodes() {
		if text := spell(node); text != "" && holds(text, typed) && (node.Parent == nil || !c.Graph.Shadowed(node)) {
			found = append(found, node)
		}
	}
	seen := map[string]bool{}
	found = slices.DeleteFunc(c.nearestFirst(found), func(node *graph.Node) (repeated bool) {
		text := spell(node)
		repeated, seen[text] = seen[text], true
		return repeated
	})
	return lists.MoveToEnd(found, func(node *graph.Node) bool { return !startsWith(spell(node), typed) })
}

package graph

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
)

// maxListed caps the names that an error lists.
const maxListed = 50

// UnknownError reports a target that names nothing.
type UnknownError struct {
	Target string
	Of     string   // what Valid lists, such as "task IDs"
	Valid  []string // the nearest first, at most 50
	Total  int      // how many there are in all
}

func (e *UnknownError) Error() string {
	if e.Total == 0 {
		return fmt.Sprintf("unknown target %q, and there are no %s; name a file by its path, or search for the node", e.Target, e.Of)
	}
	return fmt.Sprintf("unknown target %q. Valid %s, nearest first: %s", e.Target, e.Of, listed(e.Valid, e.Total))
}

// AmbiguousError reports a target that names several nodes.
type AmbiguousError struct {
	Target     string
	Candidates []string // the address of each
}

func (e *AmbiguousError) Error() string {
	shown := lists.First(e.Candidates, maxListed)
	return fmt.Sprintf("ambiguous target %q. Name one of: %s", e.Target, listed(shown, len(e.Candidates)))
}

func listed(names []string, total int) string {
	if total > len(names) {
		return fmt.Sprintf("%s, … (%d in all)", strings.Join(names, ", "), total)
	}
	return strings.Join(names, ", ")
}

func (g *Graph) unknown(target string) *UnknownError {
	of, nodes, matches := g.suggestionScope(target)
	// Addresses cost a lookup each, so the nearest are chosen by ID, which several nodes may share.
	byID := map[string][]*Node{}
	total := 0
	for node := range nodes {
		if matches(node) {
			byID[node.ID()] = append(byID[node.ID()], node)
			total++
		}
	}
	var valid []string
	for _, id := range nearest(target, slices.Collect(maps.Keys(byID))) {
		for _, node := range lists.First(byID[id], maxListed-len(valid)) {
			valid = append(valid, g.Address(node))
		}
	}
	return &UnknownError{Target: target, Of: of, Valid: valid, Total: total}
}

// nearest orders IDs by their likeness to a target. Those that hold all its parts come first, so
// that "098/T024" finds specs/098-preflight/tasks.md#T024.
func nearest(target string, ids []string) []string {
	parts := strings.FieldsFunc(strings.ToLower(target), func(r rune) bool { return strings.ContainsRune("/#: ", r) })
	return lists.MoveToEnd(name.Nearest(target, ids), func(id string) bool {
		lower := strings.ToLower(id)
		return slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(lower, part) })
	})
}

// suggestionScope returns the nodes to suggest for an unknown target: the parts of a file that
// exists, the files of a folder, the contracts of the kind asked for, or else the tasks.
func (g *Graph) suggestionScope(target string) (of string, nodes iter.Seq[*Node], matches func(*Node) bool) {
	file, _, _ := strings.Cut(target, "#")
	if match := lineSuffix.FindStringSubmatch(target); match != nil {
		file = match[1] // the lines lie past its end
	}
	if containers := g.whole(file); len(containers) == 1 {
		isNamedPart := func(n *Node) bool { return n != containers[0] && (n.Local != "" || n.Anchor != "") }
		return "parts of " + file, containers[0].All(), isNamedPart
	}
	folder := path.Clean(strings.ReplaceAll(target, `\`, "/")) + "/"
	if slices.ContainsFunc(g.documents, func(d *Document) bool { return strings.HasPrefix(d.Path, folder) }) {
		isInside := func(n *Node) bool { return n.Parent == nil && strings.HasPrefix(n.Document.Path, folder) }
		return "files in " + folder, g.Nodes(), isInside
	}
	switch kind, _ := contractKeys(target); kind {
	case KindTable:
		return "tables", g.Nodes(), func(n *Node) bool { return n.Kind == KindTable && n.Global }
	case KindOperation, KindSchema, KindTool:
		return string(kind) + "s", g.Nodes(), func(n *Node) bool { return n.Kind == kind }
	default:
		return "task IDs", g.Nodes(), func(n *Node) bool { return n.Kind.IsWork() && !g.Shadowed(n) }
	}
}

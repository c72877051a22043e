package graph

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/internal/name"
)

// mostListed caps the names that an error lists.
const mostListed = 50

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
	shown := e.Candidates[:min(len(e.Candidates), mostListed)]
	return fmt.Sprintf("ambiguous target %q. Name one of: %s", e.Target, listed(shown, len(e.Candidates)))
}

func listed(names []string, total int) string {
	if total > len(names) {
		return fmt.Sprintf("%s, … (%d in all)", strings.Join(names, ", "), total)
	}
	return strings.Join(names, ", ")
}

// Resolve returns the node that a target names: an ID in any letter case, a path, "path#local",
// "path#anchor", "path:40-72", "operationId:name", "POST /route", "schema:Name" or "table:name".
// Its error is an *UnknownError or an *AmbiguousError.
func (g *Graph) Resolve(target string) (*Node, error) {
	target = strings.TrimSpace(target)
	found := g.lookup(target)
	if decoded, err := url.PathUnescape(target); len(found) == 0 && err == nil && decoded != target {
		found = g.lookup(decoded)
	}
	switch len(found) {
	case 0:
		return nil, g.unknown(target)
	case 1:
		return found[0], nil
	}
	ambiguous := &AmbiguousError{Target: target}
	for _, node := range found {
		ambiguous.Candidates = append(ambiguous.Candidates, g.Address(node))
	}
	return nil, ambiguous
}

// Address returns a name that resolves to n alone: its ID, unless something else has that too.
func (g *Graph) Address(n *Node) string {
	names := []string{n.ID()}
	if n.Parent == nil {
		names = append(names, n.Document.Path)
	}
	for _, fragment := range []string{n.Local, n.Anchor} {
		if fragment != "" {
			names = append(names, n.Document.Path+"#"+fragment)
		}
	}
	for _, candidate := range names {
		if found := g.lookup(candidate); len(found) == 1 && found[0] == n {
			return candidate
		}
	}
	return n.Location()
}

var lineSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+?)(?::|#L)(\d+)(?:-L?(\d+))?$`) })

func (g *Graph) lookup(target string) []*Node {
	if found := g.whole(target); len(found) > 0 {
		return found
	}
	// A file's name may itself hold '#', so each one is tried as the separator.
	for i := range len(target) {
		if target[i] != '#' {
			continue
		}
		var found []*Node
		for _, holder := range g.whole(target[:i]) {
			found = append(found, holder.Find(target[i+1:])...)
		}
		if len(found) > 0 {
			return found
		}
	}
	var found []*Node
	if match := lineSuffix().FindStringSubmatch(target); match != nil {
		first, _ := strconv.Atoi(match[2])
		last, _ := strconv.Atoi(match[3])
		for _, file := range g.files(match[1]) {
			if node := file.Document.NodeAt(first, max(first, last)); node != nil {
				found = append(found, node)
			}
		}
	}
	return found
}

// whole looks up a target that has no fragment.
func (g *Graph) whole(target string) []*Node {
	if document := g.Document(target); document != nil {
		return []*Node{document.Root()}
	}
	for _, key := range keysOf(target) {
		if found := g.Named(key); len(found) > 0 {
			return Preferred(found, target)
		}
	}
	return g.files(target)
}

func (g *Graph) files(target string) []*Node {
	target = strings.TrimPrefix(path.Clean(strings.ReplaceAll(target, `\`, "/")), "/")
	if document := g.Document(target); document != nil {
		return []*Node{document.Root()}
	}
	var exact, partial []*Node
	for _, document := range g.DocumentsEnding(target) {
		if name.Path(document.Path) == name.Path(target) {
			exact = append(exact, document.Root())
		}
		partial = append(partial, document.Root())
	}
	if len(exact) > 0 {
		return exact
	}
	return partial
}

// keysOf returns the keys that a name may stand for, the most exact first.
func keysOf(target string) []string {
	if scheme, rest, ok := strings.Cut(target, ":"); ok {
		switch rest = strings.TrimSpace(rest); strings.ToLower(scheme) {
		case "operationid", "operation":
			return []string{name.Operation(rest)}
		case "table":
			return []string{name.Table(rest)}
		case "schema":
			return []string{name.Symbol(rest)}
		}
	}
	if method, route, ok := strings.Cut(target, " "); ok && name.IsMethod(strings.ToUpper(method)) {
		if route = strings.TrimSpace(route); strings.HasPrefix(route, "/") {
			return name.Routes(method, route)
		}
	}
	if strings.ContainsAny(target, `/\#:`) {
		return nil
	}
	return []string{name.ID(target), name.Operation(target), name.Table(target)}
}

// Preferred narrows several definitions of one name to the best: those scoped to the project, live,
// of the lowest rank, and spelled as written.
func Preferred(nodes []*Node, written string) []*Node {
	nodes = lowest(nodes, func(n *Node) int { return unless(n.Global) })
	nodes = lowest(nodes, func(n *Node) int { return unless(!n.Document.Archived) })
	nodes = lowest(nodes, func(n *Node) int { return n.Rank })
	return lowest(nodes, func(n *Node) int { return unless(strings.EqualFold(n.Local, written)) })
}

func unless(condition bool) int {
	if condition {
		return 0
	}
	return 1
}

func lowest(nodes []*Node, cost func(*Node) int) []*Node {
	if len(nodes) < 2 {
		return nodes
	}
	least := cost(slices.MinFunc(nodes, func(a, b *Node) int { return cost(a) - cost(b) }))
	return slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return cost(n) > least })
}

// Find returns the nodes within n that have the fragment as their anchor or local ID.
func (n *Node) Find(fragment string) []*Node {
	if fragment == "" {
		return nil
	}
	keys := append(keysOf(fragment), name.Anchor(n.Document.Path, fragment))
	for _, matches := range []func(*Node) bool{
		func(m *Node) bool { return m.Local == fragment },
		func(m *Node) bool { return m.Anchor == fragment },
		func(m *Node) bool {
			return strings.EqualFold(m.Local, fragment) || strings.EqualFold(m.Anchor, fragment)
		},
		func(m *Node) bool {
			return slices.ContainsFunc(keys, func(key string) bool {
				return slices.Contains(m.Keys, key) || m.Local != "" && name.ID(m.Local) == key
			})
		},
	} {
		var found []*Node
		for node := range n.All() {
			if matches(node) {
				found = append(found, node)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// NodeAt returns the node that covers exactly the given lines. Where none does, it returns a new
// section that its Parent does not list. It returns nil when the document ends before first.
func (d *Document) NodeAt(first, last int) *Node {
	span, line, offset := Span{Start: -1}, 0, 0
	for text := range strings.Lines(d.Text) {
		if line++; line == first {
			span.Start = offset
		}
		if offset += len(text); line == last {
			break
		}
	}
	if span.End = offset; span.Start < 0 {
		return nil
	}
	holder := d.Root()
	for _, node := range d.Nodes {
		if node.Span == span {
			return node
		}
		if node.Span.Contains(span) {
			holder = node
		}
	}
	return &Node{Kind: KindSection, Role: holder.Role, Title: holder.Title, Span: span, Document: d, Parent: holder}
}

// unknown lists what the caller most likely meant: the parts of a file that exists, the contracts
// of the kind asked for, or else the tasks.
func (g *Graph) unknown(target string) *UnknownError {
	of, nodes, wanted := "task IDs", g.Nodes(), func(n *Node) bool { return n.Kind.IsWork() && !g.Shadowed(n) }
	file, _, _ := strings.Cut(target, "#")
	if match := lineSuffix().FindStringSubmatch(target); match != nil {
		file = match[1] // the lines lie past its end
	}
	key := append(keysOf(target), "")[0]
	switch holders := g.whole(file); {
	case len(holders) == 1:
		of, nodes = "parts of "+file, holders[0].All()
		wanted = func(n *Node) bool { return n != holders[0] && (n.Local != "" || n.Anchor != "") }
	case strings.HasPrefix(key, name.Table("")):
		of, wanted = "tables", func(n *Node) bool { return n.Kind == KindTable && n.Global }
	case strings.HasPrefix(key, name.Operation("")), strings.HasPrefix(key, "route"):
		of, wanted = "operations", func(n *Node) bool { return n.Kind == KindOperation }
	}
	byID := map[string][]*Node{}
	var ids []string
	total := 0
	for node := range nodes {
		if wanted(node) {
			id := node.ID()
			if byID[id] = append(byID[id], node); len(byID[id]) == 1 {
				ids = append(ids, id)
			}
			total++
		}
	}
	var valid []string
	for _, id := range name.Nearest(target, ids)[:min(len(ids), mostListed)] {
		for _, node := range byID[id] {
			valid = append(valid, g.Address(node))
		}
	}
	return &UnknownError{Target: target, Of: of, Valid: valid[:min(len(valid), mostListed)], Total: total}
}

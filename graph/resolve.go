package graph

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
)

// Resolve returns the node that a target names: an ID in any letter case, a path, "path#local",
// "path#anchor", "path:40-72", "operationId:name", "POST /route", "schema:Name", "table:name" or
// "tool:name". Its error is an *UnknownError or an *AmbiguousError.
func (g *Graph) Resolve(target string) (*Node, error) {
	target = strings.TrimSpace(target)
	found := g.lookup(target)
	if decoded := name.Unescaped(target); len(found) == 0 && decoded != target {
		found = g.lookup(decoded)
	}
	if len(found) == 0 && dottedNumber.MatchString(target) {
		// Lists number their tasks and their requirements apart, so neither has the bare number as its key.
		found = Preferred(slices.Concat(g.Named(name.ID("TASK-"+target)), g.Named(name.ID("REQ-"+target))), "")
	}
	switch len(found) {
	case 0:
		return nil, g.unknown(target)
	case 1:
		return found[0], nil
	}
	return nil, &AmbiguousError{Target: target, Candidates: lists.Map(found, g.Address)}
}

var dottedNumber = regexp.MustCompile(`^\d+(?:\.\d+)+$`)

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

// lineSuffix matches "path:40-72", and "path#L40-L72" as code hosts write it.
var lineSuffix = regexp.MustCompile(`^(.+?)(?::|#L)(\d+)(?:-L?(\d+))?$`)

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
		for _, container := range g.whole(target[:i]) {
			found = append(found, withLowestRank(g.find(container, target[i+1:]))...)
		}
		if len(found) > 0 {
			return found
		}
	}
	var found []*Node
	if match := lineSuffix.FindStringSubmatch(target); match != nil {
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

// find is Node.Find with an index for a file's exact fragments, so that addressing every node of a long file takes
// linear time.
func (g *Graph) find(container *Node, fragment string) []*Node {
	if container.Parent == nil && fragment != "" {
		if found := g.AtFragment(container.Document, fragment); len(found) > 0 {
			return slices.Clone(found)
		}
	}
	return container.Find(fragment)
}

// AtFragment returns the nodes of a document, which may be auxiliary, that have exactly this local ID, or else this
// anchor. The caller must not change the slice.
func (g *Graph) AtFragment(document *Document, fragment string) []*Node {
	return g.fragments.Get(document.Root(), func() map[string][]*Node {
		byLocal, byAnchor := map[string][]*Node{}, map[string][]*Node{}
		for node := range document.Root().All() {
			byLocal[node.Local] = append(byLocal[node.Local], node)
			byAnchor[node.Anchor] = append(byAnchor[node.Anchor], node)
		}
		maps.Copy(byAnchor, byLocal) // a local ID outranks an anchor
		return byAnchor
	})[fragment]
}

// whole looks up a target that has no fragment.
func (g *Graph) whole(target string) []*Node {
	if document := g.Document(target); document != nil {
		return []*Node{document.Root()}
	}
	for _, key := range keysOf(target) {
		if found := g.Named(key); len(found) > 0 {
			return Preferred(inSchema(found, target), target)
		}
	}
	return g.files(target)
}

// inSchema narrows tables to the schema that a target names. One that names none prefers the default schema.
func inSchema(nodes []*Node, target string) []*Node {
	if !strings.HasPrefix(target, "table:") {
		return nodes
	}
	wanted := name.Schema(target)
	isInIt := func(n *Node) bool { return name.Schema(n.Local) == wanted }
	if wanted != "" && !slices.ContainsFunc(nodes, isInIt) {
		return nil
	}
	return lists.Prefer(nodes, isInIt)
}

// files returns the files at a path, in any letter case, and failing that those whose path ends so.
func (g *Graph) files(target string) []*Node {
	target = strings.TrimPrefix(path.Clean(strings.ReplaceAll(target, `\`, "/")), "/")
	if document := g.Document(target); document != nil {
		return []*Node{document.Root()}
	}
	found := lists.Map(g.DocumentsEnding(target), (*Document).Root)
	return lists.Prefer(found, func(file *Node) bool { return name.Path(file.Document.Path) == name.Path(target) })
}

// keysOf returns the keys that a name may stand for, the most exact first.
func keysOf(target string) []string {
	if _, keys := contractKeys(target); keys != nil {
		return keys
	}
	if strings.ContainsAny(target, `/\#:`) {
		return nil
	}
	return []string{name.ID(target), name.Operation(target), name.Table(target)}
}

// contractKeys reads a target that says what kind of contract it is: "table:users" or "POST /login".
func contractKeys(target string) (Kind, []string) {
	if scheme, rest, ok := strings.Cut(target, ":"); ok {
		rest = strings.TrimSpace(rest)
		switch strings.ToLower(scheme) {
		case "operationid", "operation":
			return KindOperation, []string{name.Operation(rest)}
		case "table":
			return KindTable, []string{name.Table(rest)}
		case "tool":
			return KindTool, []string{name.Tool(rest)}
		case "schema":
			return KindSchema, []string{name.Symbol(rest)}
		}
	}
	method, route, _ := strings.Cut(target, " ")
	route = strings.TrimSpace(route)
	isOwnMethod := method != "" && strings.TrimFunc(method, unicode.IsUpper) == "" // a contract may add any, such as COPY
	if (isOwnMethod || name.IsMethod(strings.ToUpper(method))) && strings.HasPrefix(route, "/") {
		return KindOperation, name.Routes(method, route)
	}
	return "", nil
}

// isNumbered reports whether a heading has the number, as "2.3 Settings" and "Milestone 2.3: Settings"
// have 2.3. A number without a dot or hyphen would match too many headings.
func isNumbered(heading, number string) bool {
	if !strings.ContainsAny(number, ".-") || !name.IsDigit(number[0]) || !strings.Contains(heading, number) {
		return false
	}
	words := strings.Fields(heading)
	return slices.ContainsFunc(lists.First(words, 2), func(word string) bool { return strings.TrimRight(word, ".:") == number })
}

// Find returns the nodes within n that have the fragment as their anchor or local ID, or failing
// that as the number of their heading.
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
		func(m *Node) bool { return m.Anchor != "" && isNumbered(m.Title, fragment) },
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

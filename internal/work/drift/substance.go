package drift

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// substance returns what a node says, with everything inside it but other work items.
func substance(g *graph.Graph, node *graph.Node) string {
	text := substanceOf(g, substanceParts(g, node))
	if isSuperseded(g, node) {
		text += "(superseded)"
	}
	return text
}

// substanceParts returns the nodes whose own words make up a node's: those inside it, then its amendments.
func substanceParts(g *graph.Graph, node *graph.Node) (parts []*graph.Node) {
	for inner := range node.All() {
		if contributesTo(inner, node) {
			parts = append(parts, inner)
		}
	}
	for _, edge := range g.From(node) {
		if edge.Relation == graph.AmendedBy {
			parts = append(parts, edge.To)
		}
	}
	return parts
}

func substanceOf(g *graph.Graph, parts []*graph.Node) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(ownSubstance(g, part))
	}
	return text.String()
}

// contributesTo reports whether a node inside another is part of what that one asks for.
func contributesTo(inner, outer *graph.Node) bool {
	for ; inner != outer && inner != nil; inner = inner.Parent {
		if inner.Kind.IsWork() || isAside(inner) {
			return false
		}
	}
	return true
}

// isAside reports whether a section keeps track of work, or points away from the document.
func isAside(node *graph.Node) bool {
	return node.Role == graph.RoleRecord || node.Role == graph.RoleRelated || node.Role == graph.RoleExcluded ||
		node.Kind == graph.KindSection && node.Local == "" && isTracking(node.Title)
}

// ownSubstance returns the words of a node without its children's, each followed by a space, so
// that wrapping and the width of indentation do not count.
func ownSubstance(g *graph.Graph, node *graph.Node) string {
	text := node.OwnText()
	if node.Document.IsMarkdown() {
		text = prose(g, node)
	} else if node.Document.Syntax == "yaml" {
		text = withNesting(text)
	}
	var spaced strings.Builder
	for word := range strings.FieldsSeq(text) {
		spaced.WriteString(word + " ")
	}
	return spaced.String()
}

// nesting follows how deep lines stand. Depth is part of what YAML and code say; the width of their
// indentation is not.
type nesting struct{ indents []int }

// marks reads the indentation of the next line, and returns a mark for each line that it lies under.
func (n *nesting) marks(indent int) string {
	for len(n.indents) > 0 && n.indents[len(n.indents)-1] >= indent {
		n.indents = n.indents[:len(n.indents)-1]
	}
	n.indents = append(n.indents, indent)
	return strings.Repeat(">", len(n.indents)-1)
}

// markCode returns the next line of a code block with its depth in place of its indentation.
func (n *nesting) markCode(line string) string {
	content := strings.TrimLeft(line, " \t")
	if strings.TrimSpace(content) == "" {
		return ""
	}
	// In YAML, the key after a dash is the sibling of those below it, and the dash may be indented or not.
	return n.marks(len(line)-len(strings.TrimPrefix(content, "- "))) + content
}

// withNesting marks how deep each key of a contract stands. Other lines are descriptions, which may be wrapped.
func withNesting(yaml string) string {
	var marked strings.Builder
	var depth nesting
	for line := range strings.Lines(yaml) {
		content := strings.TrimLeft(line, " -")
		if key, _, isKey := strings.Cut(content, ":"); isKey && !strings.Contains(key, " ") {
			marked.WriteString(depth.marks(len(line) - len(content)))
		}
		marked.WriteString(strings.TrimLeft(line, " "))
	}
	return marked.String()
}

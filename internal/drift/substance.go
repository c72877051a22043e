package drift

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

var (
	words = sync.OnceValue(func() *vocab.Vocabulary { return vocab.New(vocab.Additions{}) })
	// unseen matches comments, and where a link inside the repository leads.
	unseen = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<!--.*?-->|\]\([^():\n]*\)`) })
	box    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[-*+]|\d+[.)]) +(?:\[.\]\*? +)?`) })
)

// tracking lists the labels and headings under which progress is kept, beyond those of the
// vocabulary's records.
var tracking = []string{
	"updated", "last updated", "modified", "last modified", "started", "completed", "finished", "assignee", "owner",
	"handover", "blocker", "blockers", "evidence",
}

// content lists the front matter fields that say what an item is. All others track it.
var content = []string{"title", "description", "summary", "goal", "acceptance_criteria"}

// substance returns what a node says, with everything inside it but other work items.
func substance(g *graph.Graph, node *graph.Node) string {
	var text strings.Builder
	for inner := range node.All() {
		if speaksFor(inner, node) {
			text.WriteString(ownSubstance(g, inner))
		}
	}
	for _, edge := range g.From(node) {
		if edge.Relation == graph.AmendedBy {
			text.WriteString(ownSubstance(g, edge.To))
		}
	}
	if isSuperseded(g, node) {
		text.WriteString("(superseded)")
	}
	return text.String()
}

// speaksFor reports whether a node inside another is part of what that one asks for.
func speaksFor(inner, outer *graph.Node) bool {
	for ; inner != outer && inner != nil; inner = inner.Parent {
		if inner.Kind.IsWork() || isAside(inner) {
			return false
		}
	}
	return true
}

// isAside reports a section that keeps track of work, or points away from the document.
func isAside(node *graph.Node) bool {
	return node.Role == graph.RoleRecord || node.Role == graph.RoleRelated || node.Role == graph.RoleExcluded ||
		node.Kind == graph.KindSection && node.Local == "" && isTracking(node.Title)
}

func isTracking(label string) bool {
	label = vocab.Normalize(label)
	sense := words().ExactSense(label)
	return sense == vocab.Status || sense == vocab.Priority || slices.Contains(tracking, label)
}

// ownSubstance returns the words of a node without its children's, each followed by a space, so
// that wrapping and the width of indentation do not count.
func ownSubstance(g *graph.Graph, node *graph.Node) string {
	text := node.OwnText()
	switch node.Document.Syntax {
	case "markdown":
		text = prose(g, node)
	case "yaml":
		text = withNesting(text)
	}
	var spaced strings.Builder
	for word := range strings.FieldsSeq(text) {
		spaced.WriteString(word + " ")
	}
	return spaced.String()
}

// withNesting marks how deep each key of some YAML stands, which there is part of what it says.
func withNesting(yaml string) string {
	var marked strings.Builder
	var indents []int
	for line := range strings.Lines(yaml) {
		content := strings.TrimLeft(line, " -")
		if key, _, isKey := strings.Cut(content, ":"); isKey && !strings.Contains(key, " ") {
			indent := len(line) - len(content)
			for len(indents) > 0 && indents[len(indents)-1] >= indent {
				indents = indents[:len(indents)-1]
			}
			marked.WriteString(strings.Repeat(">", len(indents)))
			indents = append(indents, indent)
		}
		marked.WriteString(strings.TrimLeft(line, " "))
	}
	return marked.String()
}

// prose returns a Markdown node's own text without what tracks progress.
func prose(g *graph.Graph, node *graph.Node) string {
	var kept strings.Builder
	text, at := node.Document.Text, node.Span.Start
	if node.Parent == nil {
		at = frontMatterEnd(text)
		for _, field := range node.Fields {
			if field.Span.Start < at && slices.Contains(content, field.Name) {
				kept.WriteString(field.Value + "\n")
			}
		}
	}
	skipped := trackingLines(g, node)
	for children := node.Children; at < node.Span.End; {
		if len(children) > 0 && children[0].Span.Start <= at {
			at, children = max(at, children[0].Span.End), children[1:]
			continue
		}
		end := min(source.LineEnd(text, at), node.Span.End)
		if !skipped[at] {
			kept.WriteString(plainLine(g, node, withoutTracking(node, graph.Span{Start: at, End: end})) + "\n")
		}
		at = end
	}
	said := kept.String()
	if node.Local != "" {
		said = strings.Replace(said, node.Local, "", 1) // renaming it changes nothing that it says
	}
	if strings.Contains(said, "<!--") || strings.Contains(said, "](") {
		said = unseen().ReplaceAllString(said, "")
	}
	return said
}

func frontMatterEnd(text string) int {
	body := strings.TrimLeft(text, " \t\n")
	for _, fence := range []string{"---", "+++"} {
		if !strings.HasPrefix(body, fence) {
			continue
		}
		for at := source.LineEnd(text, len(text)-len(body)); at < len(text); at = source.LineEnd(text, at) {
			if line := strings.TrimRight(text[at:source.LineEnd(text, at)], " \t\n"); line == fence || line == "..." {
				return source.LineEnd(text, at)
			}
		}
	}
	return 0
}

// trackingLines returns where those lines start that state the node's status, or link to the work
// that it is broken down into.
func trackingLines(g *graph.Graph, node *graph.Node) map[int]bool {
	text, lines := node.Document.Text, map[int]bool{}
	for outer := node; outer != nil; outer = outer.Parent {
		for _, field := range outer.Fields {
			if start := source.LineStart(text, field.Span.Start); tracks(field) && (start != node.Span.Start || node.Parent == nil) {
				lines[start] = true
			}
		}
		for _, edge := range g.From(outer) {
			if edge.Relation == graph.Mentions && edge.To.Kind.IsWork() && node.Span.Contains(edge.Span) && node.Kind != graph.KindCriterion {
				start := source.LineStart(text, edge.Span.Start)
				line := strings.TrimSpace(text[start:source.LineEnd(text, start)])
				if strings.HasPrefix(line, "|") || isEntry(line) && strings.HasPrefix(strings.TrimLeft(box().ReplaceAllString(line, ""), "* "), "[") {
					lines[start] = true
				}
			}
		}
	}
	return lines
}

func tracks(field graph.Field) bool { return field.Name == "status" || field.Name == "priority" }

// withoutTracking returns a line without the node's status and priority, which a table's row holds
// beside what it says.
func withoutTracking(node *graph.Node, line graph.Span) string {
	kept := ""
	for _, field := range node.Fields {
		if tracks(field) && line.Contains(field.Span) {
			kept += node.Document.Text[line.Start:field.Span.Start]
			line.Start = field.Span.End
		}
	}
	return kept + node.Document.Slice(line)
}

func isEntry(line string) bool { return strings.HasPrefix(line, "|") || box().MatchString(line) }

// plainLine drops a line's list marker and checkbox, and the whole of a line that tracks progress
// or restates a work item.
func plainLine(g *graph.Graph, node *graph.Node, line string) string {
	line = strings.TrimSpace(line)
	if isEntry(line) {
		line = box().ReplaceAllString(line, "")
		if node.Kind != graph.KindCriterion && !node.Kind.IsContract() && restatesWork(g, node, line) {
			return ""
		}
	}
	if label, _, found := strings.Cut(line, ":"); found && isHeader(node) && isTracking(label) {
		return ""
	}
	return strings.ReplaceAll(line, "✅", "")
}

// isHeader reports text where an item's fields stand. Elsewhere "owner:" may well be a column.
func isHeader(node *graph.Node) bool {
	return node.Parent == nil || node.Kind.IsWork() || node.Kind == graph.KindSection && strings.EqualFold(node.Title, "metadata")
}

// restatesWork reports an entry that starts with the ID of another work item, as in a list of tasks.
func restatesWork(g *graph.Graph, node *graph.Node, entry string) bool {
	id := strings.TrimLeft(entry, "|*[` ")
	if end := strings.IndexAny(id, " :|*]`"); end >= 0 {
		id = id[:end]
	}
	return name.Prefix(id) != "" && slices.ContainsFunc(g.Named(name.ID(id)), func(other *graph.Node) bool {
		return other.Kind.IsWork() && other.Global && !other.Contains(node)
	})
}

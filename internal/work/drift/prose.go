package drift

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file decides which of a Markdown node's words are its substance, and which only track progress.

var (
	defaultWords = sync.OnceValue(func() *vocab.Vocabulary { return vocab.New(vocab.Additions{}) })
	// unseen matches comments, and where a link inside the repository leads.
	unseen = regexp.MustCompile(`(?s)<!--.*?-->|\]\([^():\n]*\)`)
	// listMarker matches the start of an entry, with its checkbox.
	listMarker = regexp.MustCompile(`^(?:[-*+]|\d+[.)]) +(?:\[.\]\*? +)?`)
)

// trackingLabels are the labels and headings under which progress is kept, beyond those of the
// vocabulary's records.
var trackingLabels = []string{
	"updated", "last updated", "modified", "last modified", "started", "completed", "finished", "assignee", "owner",
	"handover", "blocker", "blockers", "evidence",
}

// contentFields are the front matter fields that say what an item is. All others track it.
var contentFields = []string{"title", "description", "summary", "goal", "acceptance_criteria"}

// isTracking goes by the default vocabulary, since a setting must not turn passes stale.
func isTracking(label string) bool {
	label = vocab.Normalize(label)
	sense := defaultWords().ExactSense(label)
	return sense == vocab.Status || sense == vocab.Priority || slices.Contains(trackingLabels, label)
}

// prose returns a Markdown node's own text without what tracks progress. In a code block nothing does.
func prose(g *graph.Graph, node *graph.Node) string {
	var kept strings.Builder
	body := node.Span.Start
	if node.Parent == nil {
		body = frontMatterEnd(node.Document.Text)
		for _, field := range node.Fields {
			if field.Span.Start < body && slices.Contains(contentFields, field.Name) {
				kept.WriteString(field.Value + "\n")
			}
		}
	}
	skipped := trackingLines(g, node)
	var code markdown.CodeLines
	var depth nesting
	for line := range ownLines(node, body) {
		if text := node.Document.Slice(line); code.Next(text) {
			kept.WriteString(depth.markCode(text))
			continue
		}
		depth = nesting{}
		if !skipped[line.Start] {
			kept.WriteString(plainLine(g, node, withoutTracking(node, line)) + "\n")
		}
	}
	said := kept.String()
	if node.Local != "" {
		said = strings.Replace(said, node.Local, "", 1) // renaming it changes nothing that it says
	}
	if strings.Contains(said, "<!--") || strings.Contains(said, "](") {
		said = unseen.ReplaceAllString(said, "")
	}
	return said
}

// ownLines yields a node's lines from an offset on, except those of its children.
func ownLines(node *graph.Node, at int) iter.Seq[graph.Span] {
	return func(yield func(graph.Span) bool) {
		for children := node.Children; at < node.Span.End; {
			if len(children) > 0 && children[0].Span.Start <= at {
				at = max(at, children[0].Span.End)
				children = children[1:]
				continue
			}
			line := graph.Span{Start: at, End: min(source.LineEnd(node.Document.Text, at), node.Span.End)}
			if !yield(line) {
				return
			}
			at = line.End
		}
	}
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
			// A row or list item says more on its first line than its status; withoutTracking deals with that.
			if start := source.LineStart(text, field.Span.Start); tracks(field) && (start != node.Span.Start || node.Parent == nil) {
				lines[start] = true
			}
		}
		for _, edge := range g.From(outer) {
			mentionsWork := edge.Relation == graph.Mentions && edge.To.Kind.IsWork()
			if !mentionsWork || !node.Span.Contains(edge.Span) || node.Kind == graph.KindCriterion {
				continue
			}
			start := source.LineStart(text, edge.Span.Start)
			if line := strings.TrimSpace(text[start:source.LineEnd(text, start)]); isRow(line) || isListedLink(line) {
				lines[start] = true
			}
		}
	}
	return lines
}

func isRow(line string) bool { return strings.HasPrefix(line, "|") }

func isListedLink(line string) bool {
	marker := listMarker.FindString(line)
	return marker != "" && strings.HasPrefix(strings.TrimLeft(line[len(marker):], "* "), "[")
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

// plainLine drops a line's list marker and checkbox, and the whole of a line that tracks progress
// or restates a work item.
func plainLine(g *graph.Graph, node *graph.Node, line string) string {
	line = strings.TrimSpace(line)
	if isRow(line) || listMarker.MatchString(line) {
		line = listMarker.ReplaceAllString(line, "")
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

// restatesWork reports whether an entry starts with the ID of another work item, as in a list of tasks.
func restatesWork(g *graph.Graph, node *graph.Node, entry string) bool {
	id := strings.TrimLeft(entry, "|*[` ")
	if end := strings.IndexAny(id, " :|*]`"); end >= 0 {
		id = id[:end]
	}
	return name.Prefix(id) != "" && slices.ContainsFunc(g.Named(name.ID(id)), func(other *graph.Node) bool {
		return other.Kind.IsWork() && other.Global && !other.Contains(node)
	})
}

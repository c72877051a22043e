package query

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// A Completion is one way to go on from the start of a target.
type Completion struct {
	Text  string
	Title string
	// Partial marks a folder, or a file followed by '#': more must be typed.
	Partial bool
}

// CompletionRequest is the start of a target, and a test for the nodes to offer.
type CompletionRequest struct {
	Typed  string
	Wanted func(*graph.Node) bool
}

// Completions returns the names that start with Typed, in any letter case, of the nodes that Wanted
// accepts. Paths are offered one folder at a time, so the list stays short in a large project.
func (q Queries) Completions(ctx context.Context, request CompletionRequest) ([]Completion, error) {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	typed, found := request.Typed, map[string]Completion{}
	offer := func(text string, node *graph.Node, isPath bool) {
		if len(text) < len(typed) || !strings.EqualFold(text[:len(typed)], typed) || strings.ContainsFunc(text, unicode.IsControl) {
			return
		}
		if next := strings.IndexAny(text[len(typed):], "/#"); isPath && next >= 0 {
			text = text[:len(typed)+next+1]
			found[text] = Completion{Text: text, Partial: true}
		} else if _, known := found[text]; !known {
			found[text] = Completion{Text: text, Title: node.Title}
		}
	}
	for node := range m.Graph.Nodes() {
		if !isOffered(node, typed) || !request.Wanted(node) || m.Graph.Shadowed(node) {
			continue
		}
		offer(node.ID(), node, !node.Global)
		if node.Global && node.Parent == nil && typed != "" {
			offer(node.Document.Path, node, true)
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Completion) int { return name.Compare(a.Text, b.Text) }), nil
}

// isOffered keeps a file's sections back until the '#' is typed, or no file's name would ever
// complete by itself.
func isOffered(node *graph.Node, typed string) bool {
	if node.Global || node.Parent == nil || node.Kind.IsWork() && node.Local != "" {
		return true
	}
	return strings.Contains(typed, "#") && (node.Local != "" || node.Anchor != "")
}

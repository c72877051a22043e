package editor

import (
	"context"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// The most that a description shows.
const (
	maxDescribed    = 8
	maxExcerptLines = 24
	maxExcerptBytes = 1600
)

// A Description says what the name at a Location stands for.
type Description struct {
	Location
	Ambiguous bool      // the summaries are of what it could mean
	Summaries []Summary // of the first few
	Omitted   int
}

// A Summary is what an author needs to know of a node without opening it.
type Summary struct {
	Name    string // its ID and title
	Detail  string // its kind and status
	Place   string // path:line
	Excerpt string // the start of its text; empty among several summaries
	Syntax  string // of the excerpt
}

// Describe returns what is named at a cursor, or nil.
func (e Editor) Describe(ctx context.Context, at Cursor) (*Description, error) {
	m, found, err := e.subjectAt(ctx, at)
	if err != nil || len(found.nodes) == 0 {
		return nil, err
	}
	described := &Description{Location: found.Location, Ambiguous: found.ambiguous, Omitted: max(0, len(found.nodes)-maxDescribed)}
	for _, node := range lists.First(found.nodes, maxDescribed) {
		line, _ := node.Document.Position(node.Span.Start)
		summary := Summary{Name: fullName(node), Detail: detail(m, node), Place: fmt.Sprintf("%s:%d", node.Document.Path, line)}
		if isReference := found.form != ""; isReference && len(found.nodes) == 1 {
			summary.Excerpt, summary.Syntax = excerpt(node), node.Document.Syntax
		}
		described.Summaries = append(described.Summaries, summary)
	}
	return described, nil
}

// detail returns a node's kind, with the status that every other view gives it.
func detail(m *work.Model, node *graph.Node) string {
	status := string(node.Status)
	if node.Kind.IsWork() {
		status = m.StatusText(node)
	} else if written, ok := node.Field("status"); ok {
		status = written.Value // a decision is accepted, not done
	}
	return strings.Join(lists.NonBlank([]string{string(node.Kind), display.Clip(status, maxNameBytes)}), ", ")
}

// excerpt returns the first lines of a node, after any front matter and title.
func excerpt(node *graph.Node) string {
	span := node.Span
	if title, ok := facts.Headline(node); ok && node.Anchor != "" {
		span.Start = min(title.End, span.End)
	} else if rest, opens := strings.CutPrefix(node.Text(), "---\n"); opens && node.Document.IsMarkdown() {
		if _, body, closes := strings.Cut(rest, "\n---\n"); closes {
			span.Start = span.End - len(body)
		}
	}
	lines := strings.Split(strings.Trim(node.Document.Slice(span), "\n"), "\n")
	if len(lines) > maxExcerptLines {
		lines = append(lines[:maxExcerptLines], "…")
	}
	return display.Clip(strings.Join(lines, "\n"), maxExcerptBytes)
}

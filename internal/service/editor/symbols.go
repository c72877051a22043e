package editor

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	maxNameBytes = 160
	maxSymbols   = 200
)

// A Symbol is a node in an outline or a list.
type Symbol struct {
	Location          // all of it
	Named    Location // where its ID or title stands
	Name     string   // never empty
	Detail   string
	Kind     graph.Kind
	Children []Symbol // in an outline
}

// Outline returns a file as a tree of symbols, or nil if it is no document.
func (e Editor) Outline(ctx context.Context, file string) (*Symbol, error) {
	m, err := e.session.Read(ctx)
	if err != nil || m.Graph.Document(file) == nil {
		return nil, err
	}
	return new(outline(m, m.Graph.Document(file).Root())), nil
}

func outline(m *work.Model, node *graph.Node) Symbol {
	symbol := newSymbol(node)
	if node.Kind != graph.KindSection {
		symbol.Detail = detail(m, node)
	}
	symbol.Children = lists.Map(node.Children, func(child *graph.Node) Symbol { return outline(m, child) })
	return symbol
}

func newSymbol(node *graph.Node) Symbol {
	named := facts.NameSpan(node)
	if !node.Span.Contains(named) {
		named = graph.Span{Start: node.Span.Start, End: node.Span.Start}
	}
	return Symbol{
		Location: locate(node.Document, node.Span), Named: locate(node.Document, named), Name: fullName(node), Kind: node.Kind,
	}
}

// fullName returns a node's ID and title.
func fullName(node *graph.Node) string {
	title := strings.Join(strings.Fields(node.Title), " ")
	_, bare, _ := strings.Cut(node.Local, ":") // of table:users
	switch {
	case title == "" || title == bare:
		title = node.Local
	case !strings.HasPrefix(title, node.Local):
		title = node.Local + " " + title
	}
	if title == "" && node.Parent == nil {
		title = path.Base(node.Document.Path)
	}
	return display.Clip(cmp.Or(title, string(node.Kind)), maxNameBytes)
}

// Symbols returns the nodes whose ID and title hold each word of a query: first those with that very ID, then those with
// an ID or a file of their own.
func (e Editor) Symbols(ctx context.Context, query string) ([]Symbol, error) {
	m, err := e.session.Read(ctx)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(strings.ToLower(query))
	var exact, named, others []*graph.Node
	for node := range m.Graph.Nodes() {
		text := strings.ToLower(node.Local + " " + node.Title)
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) || m.Graph.Shadowed(node):
		case len(words) == 1 && strings.EqualFold(node.Local, words[0]):
			exact = append(exact, node)
		case !node.Document.Archived && (node.Parent == nil || node.Local != "" && node.Kind != graph.KindCriterion):
			named = append(named, node)
		case node.Parent == nil || node.Local != "" || node.Anchor != "":
			others = append(others, node)
		}
	}
	return lists.Map(lists.First(slices.Concat(exact, named, others), maxSymbols), newSymbol), nil
}

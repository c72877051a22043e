package bundle

import (
	"math"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// Traits are what can be said of a graph, a file or a piece whatever the task. They are found on first
// use and kept for as long as their graph or document is, so a server's later bundles need not read
// the same text again. They must not point at what they are kept for.
var (
	traitsOfGraphs parallel.WeakMemo[graph.Graph, graphTraits]
	traitsOfFiles  parallel.WeakMemo[graph.Document, parallel.Lazy[*fileTraits]]
)

type graphTraits struct {
	rules, overviews parallel.Lazy[[]*graph.Document]
	near, loose      parallel.Memo[string, []*graph.Document] // by folder
	files            parallel.Memo[*graph.Document, *placedTraits]
	splitChapters    parallel.Lazy[map[*graph.Node]bool]
	upstream         parallel.Memo[*graph.Node, []graph.Edge] // of work items
}

func (r *request) rulesFiles() []*graph.Document {
	return r.traits.rules.Get(func() []*graph.Document { return lists.Filter(r.graph.Documents(), vocab.IsRules) })
}

func (r *request) overviewFiles() []*graph.Document {
	return r.traits.overviews.Get(func() []*graph.Document { return lists.Filter(r.graph.Documents(), vocab.IsOverview) })
}

// splitChapters returns the chapters of the product's specifications that have become files of their own.
func (r *request) splitChapters() map[*graph.Node]bool {
	return r.traits.splitChapters.Get(func() map[*graph.Node]bool {
		split := map[*graph.Node]bool{}
		for _, document := range r.overviewFiles() {
			for _, chapter := range vocab.SplitChapters(r.graph, document) {
				split[chapter] = true
			}
		}
		return split
	})
}

// upstream is Graph.Upstream for a caller that does not change the edges.
func (r *request) upstream(node *graph.Node) []graph.Edge {
	if !node.Kind.IsWork() {
		return r.graph.Upstream(node) // it may be some lines, which are a new node in each request
	}
	return r.traits.upstream.Get(node, func() []graph.Edge { return r.graph.Upstream(node) })
}

// placedTraits are those of a file in one graph.
type placedTraits struct {
	*fileTraits
	holdsRules, isBaseSpec bool // the second: it specifies the whole product
}

func (r *request) traitsInGraph(document *graph.Document) *placedTraits {
	return r.traits.files.Get(document, func() *placedTraits {
		return &placedTraits{traitsOfFile(document), vocab.IsRules(document), vocab.IsBaseSpec(r.graph, document)}
	})
}

type fileTraits struct {
	called vocab.FileName
	topics vocab.Topics                         // of its name; Data of its folder's too
	titles parallel.Memo[string, []search.Term] // the terms of its name and of the titles in it
	pieces parallel.Memo[int, *pieceTraits]     // by where each starts
}

func traitsOfFile(document *graph.Document) *fileTraits {
	return traitsOfFiles.Of(document).Get(func() *fileTraits {
		return &fileTraits{
			called: vocab.ReadFileName(document.Path),
			topics: vocab.TopicsOf(name.Stem(document.Path)) | vocab.TopicsOf(path.Base(path.Dir(document.Path)))&vocab.Data,
		}
	})
}

// termsOfTitle returns the terms of a title, in the language of the file that a piece is in.
func (r *request) termsOfTitle(f *file, in search.Piece, title string) []search.Term {
	return f.titles.Get(title, func() (terms []search.Term) {
		r.index.Terms(in, title, func(term search.Term, _ int) { terms = append(terms, term) })
		return terms
	})
}

type pieceTraits struct {
	topics                           vocab.Topics // of the headings over it
	obliges, hasCommands             bool
	checkboxes, fileLinks, codeNames float64
	lines                            []search.Line
}

func (r *request) traitsOfPiece(f *file, p search.Piece) *pieceTraits {
	return f.pieces.Get(p.Span.Start, func() *pieceTraits {
		text := p.Text()
		return &pieceTraits{
			topics: r.topicsOf(p.Node), obliges: vocab.Obliges(text), hasCommands: hasCommands(text),
			checkboxes: shareOfLines(text, isCheckbox), fileLinks: shareOfLines(text, namesDocument),
			codeNames: math.Log1p(float64(strings.Count(text, "`"))) / 3, lines: search.Lines(text),
		}
	})
}

package coderank

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/search"
)

const (
	// maxPassages bounds each list of texts.
	maxPassages = 100
	// crowdedFolder is the number of documents past which lying beside the task says nothing.
	crowdedFolder = 24
	// How many of the best pieces count, of the documents near the task and of all others.
	nearPieces    = 8
	similarPieces = 24
)

// A passage is some text that may say which files are meant.
type passage struct {
	text   string
	node   *graph.Node // nil for the query
	weight float64     // up to 1
}

// folder returns where the passage's relative paths start.
func (p passage) folder() string {
	if p.node == nil {
		return "."
	}
	return path.Dir(p.node.Document.Path)
}

// texts are what a request says, from the nearest to the farthest.
type texts struct {
	title    string
	task     []passage
	record   []passage // the task's notes of what has been done
	around   []passage // for an item of a list: the headings above it, and the items beside it
	list     []passage // the rest of that list's file
	upstream []passage
	near     []passage // the pieces most like the task in its folder and in the files that it depends on
	similar  []passage // the same in all other documents

	nearDocuments []*graph.Document
	dependencies  []*graph.Node
}

func (r *Ranking) readTexts() {
	t := &r.texts
	if t.title = r.Query; r.Query != "" {
		t.task = append(t.task, passage{text: r.Query, weight: 1})
	}
	for _, target := range r.Targets {
		t.title += "\n" + titleOf(target)
		for _, p := range r.passagesOf(target) {
			switch role := p.node.Role; {
			case role == graph.RoleRecord && role != target.Role:
				t.record = append(t.record, p)
			case role != graph.RoleExcluded || role == target.Role:
				t.task = append(t.task, p)
			}
		}
		r.readAround(target)
		r.readUpstream(target)
	}
	r.readLikePieces()
	for _, passages := range []*[]passage{&t.task, &t.record, &t.around, &t.list, &t.upstream} {
		*passages = lists.First(*passages, maxPassages)
	}
}

// titleOf returns a node's title, or all of the first line of a list's item.
func titleOf(node *graph.Node) string {
	if node.Anchor != "" || node.Parent == nil {
		return node.Title
	}
	line, _, _ := strings.Cut(node.Text(), "\n")
	return line
}

func (r *Ranking) passagesOf(node *graph.Node) (passages []passage) {
	first, end := r.pieces.Overlapping(node.Document, node.Span)
	for number := first; number < min(end, first+maxPassages); number++ {
		p := r.pieces.Piece(number)
		span := graph.Span{Start: max(p.Span.Start, node.Span.Start), End: min(p.Span.End, node.Span.End)}
		passages = append(passages, passage{node.Document.Slice(span), p.Node, 1})
	}
	return passages
}

// readAround reads the file of a target that is one of its items. Those that are nearer count more.
func (r *Ranking) readAround(target *graph.Node) {
	const reach = 4
	if target.Parent == nil {
		return
	}
	t := &r.texts
	for outer, weight := target.Parent, 1.0; outer != nil; outer, weight = outer.Parent, weight/2 {
		t.around = append(t.around, passage{r.pieces.First(outer).Text(), outer, weight})
	}
	items := lists.Filter(target.Document.Nodes, func(n *graph.Node) bool { return n.Parent != nil && n.Kind.IsWork() })
	at, _ := slices.BinarySearchFunc(items, target.Span.Start, func(n *graph.Node, start int) int { return n.Span.Start - start })
	for i := max(0, at-reach); i < min(len(items), at+reach+1); i++ {
		if item := items[i]; !target.Contains(item) && !item.Contains(target) {
			t.around = append(t.around, passage{item.OwnText(), item, 1 / float64(1+max(i-at, at-i))})
		}
	}
	t.list = append(t.list, r.passagesOf(target.Document.Root())...)
}

func (r *Ranking) readUpstream(target *graph.Node) {
	const fewKB = 6000
	t := &r.texts
	if beside := r.Graph.DocumentsUnder(path.Dir(target.Document.Path)); len(beside) <= crowdedFolder {
		t.nearDocuments = append(t.nearDocuments, beside...)
	}
	for _, edge := range lists.First(r.Graph.Upstream(target), crowdedFolder) {
		t.nearDocuments = append(t.nearDocuments, edge.To.Document)
		if edge.Relation == graph.Background || slices.Contains(t.dependencies, edge.To) {
			continue
		}
		t.dependencies = append(t.dependencies, edge.To)
		if edge.To.Kind.IsWork() || len(edge.To.Text()) <= fewKB {
			t.upstream = append(t.upstream, r.passagesOf(edge.To)...)
		}
	}
}

// readLikePieces finds the pieces of other documents that match the task best. A design names the files
// that a task leaves unsaid, and so does the record of an earlier task that was like it.
func (r *Ranking) readLikePieces() {
	const mostTerms = 60
	t, query := &r.texts, search.Query{}
	r.pieces.Add(query, t.title, 2)
	for _, p := range lists.First(t.task, maxPassages) {
		r.pieces.Add(query, p.text, 1)
	}
	scores := r.pieces.Scores(r.pieces.Uncommon(r.pieces.Strongest(query, mostTerms)))
	for _, target := range r.Targets {
		first, end := r.pieces.Range(target.Document)
		clear(scores[first:end])
	}
	near := make([]float32, len(scores))
	for _, document := range t.nearDocuments {
		first, end := r.pieces.Range(document)
		for i := first; i < end; i++ {
			near[i], scores[i] = near[i]+scores[i], 0
		}
	}
	t.near, t.similar = r.bestPassages(near, nearPieces), r.bestPassages(scores, similarPieces)
}

func (r *Ranking) bestPassages(scores []float32, most int) []passage {
	best := search.Best(scores, most)
	return lists.Map(best, func(number int) passage {
		p, share := r.pieces.Piece(number), float64(scores[number]/scores[best[0]])
		return passage{p.Text(), p.Node, share * share}
	})
}

// Package search cuts documents into pieces, indexes their terms, and ranks them by BM25.
//
// The index is a forward one: each piece lists its terms, and a query reads them all. That takes a
// few milliseconds for a million terms, and lets an edit replace one file's part and nothing else.
// A document is indexed when it is first needed, and its part lives as long as the document does.
package search

import (
	"math"
	"math/bits"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
)

// A piece is stored without pointers, so that it neither keeps its document alive nor needs encoding.
type piece struct {
	start, end uint32
	node       uint32 // an index into the document's nodes
	lastTerm   uint32 // where its postings end; they start at the end of the previous piece's
	length     uint32 // in terms
}

// A file is the part of the index for one document.
type file struct {
	language uint32
	pieces   []piece
	postings Postings
	lines    Postings // a hash of each distinct line, for finding boilerplate
}

func (f *file) postingsOf(i int) Postings {
	first := uint32(0)
	if i > 0 {
		first = f.pieces[i-1].lastTerm
	}
	return f.postings.slice(int(first), int(f.pieces[i].lastTerm))
}

// headingWorth is how many occurrences in a piece's text one in its heading is worth.
const headingWorth = 2

var postingLists lists.Pool[byte]

func indexFile(document *graph.Document) *file {
	f := &file{language: uint32(languageOf(document.Text))}
	numbers := make(map[*graph.Node]uint32, len(document.Nodes))
	for i, node := range document.Nodes {
		numbers[node] = uint32(i)
	}
	f.postings = postingLists.Start()
	c := counters.Get().(*counter)
	defer counters.Put(c)
	addOfHeading, addOfText := func(term Term, _ int) { c.add(term, headingWorth) }, func(term Term, _ int) { c.add(term, 1) }
	Cut(document.Root(), func(node *graph.Node, span graph.Span) {
		if IsFrame(node) {
			return
		}
		languages[f.language].each(Heading(node).Title, addOfHeading)
		languages[f.language].each(document.Slice(span), addOfText)
		postings, length := c.take()
		f.postings = f.postings.append(postings)
		f.pieces = append(f.pieces, piece{
			uint32(span.Start), uint32(span.End), numbers[node], uint32(f.postings.Len()), uint32(length),
		})
	})
	for _, line := range Lines(document.Text) {
		c.add(line.Hash, 1)
	}
	lines, _ := c.take()
	f.postings, f.lines = postingLists.Finish(f.postings), f.lines.append(lines)
	return f
}

// Heading returns the node whose title names what a node's text is about: itself, or for a list item or
// row the section around it.
func Heading(node *graph.Node) *graph.Node {
	for node.Anchor == "" && node.Parent != nil && !node.Kind.IsContract() && !node.Kind.IsWork() {
		node = node.Parent
	}
	return node
}

// shortestLine is the length below which lines recur by chance.
const shortestLine = 16

// A Line stands for one line of a text, without the space around it.
type Line struct {
	Hash   Term
	Length int
}

// Lines returns each line of a text that is long enough to be told from others.
func Lines(text string) []Line {
	lines := make([]Line, 0, min(strings.Count(text, "\n")+1, len(text)/shortestLine))
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) >= shortestLine {
			lines = append(lines, Line{hashOf(emptyHash, line).term(), len(line)})
		}
	}
	return lines
}

// A tally counts terms by the low bits of their hashes. Two that share a slot share a count, which
// costs a little accuracy and saves building a map of every word after each edit.
type tally []uint16

func newTally(postings int) tally {
	t := make(tally, 1<<min(max(bits.Len(uint(postings))+1, 14), 20))
	clear(t) // a new page that is read before it is written faults twice
	return t
}

func (t tally) add(postings Postings) {
	for posting := range postings.All() {
		if slot := &t[int(posting.Term())&(len(t)-1)]; *slot < math.MaxUint16 {
			*slot++
		}
	}
}

func (t tally) count(term Term) int { return int(t[int(term)&(len(t)-1)]) }

// totals is the part of an index that depends on all the documents.
type totals struct {
	files     []*file // as the graph orders its documents
	first     []int   // by file, and one more: the number of its first piece
	terms     tally   // of pieces
	lines     tally   // of files
	length    float64 // the mean of a piece
	languages []*language
}

// An Index is the pieces of all the documents of one graph. It is safe for concurrent use.
type Index struct {
	*totals
	documents []*graph.Document
}

var (
	indexedFiles  parallel.WeakMemo[graph.Document, atomic.Pointer[file]]
	indexedGraphs parallel.WeakMemo[graph.Graph, parallel.Lazy[*totals]]
)

// Of returns the index of a graph, and builds what is missing of it.
func Of(g *graph.Graph) *Index { return Open(g, nil) }

// Open is Of with a store, which spares a new process the work of an earlier one. It may be nil.
func Open(g *graph.Graph, store Store) *Index {
	all := indexedGraphs.Of(g).Get(func() *totals { return count(filesOf(g.Documents(), store)) })
	return &Index{all, g.Documents()}
}

func filesOf(documents []*graph.Document, store Store) []*file {
	files := make([]*file, len(documents))
	var missing []int
	for i, document := range documents {
		if files[i] = indexedFiles.Of(document).Load(); files[i] == nil {
			missing = append(missing, i)
		}
	}
	var stored map[uint64][]byte
	if store != nil && weigh(documents, missing) > minStoredBytes {
		stored = readRecords(store.Read())
	}
	isNew := make([]bool, len(documents))
	parallel.For(len(missing), func(n int) {
		i := missing[n]
		f := decodeFile(stored, documents[i])
		if isNew[i] = f == nil; isNew[i] {
			f = indexFile(documents[i])
		}
		files[i] = f
		indexedFiles.Of(documents[i]).Store(f)
	})
	if store != nil && weigh(documents, slices.DeleteFunc(missing, func(i int) bool { return !isNew[i] })) > minStoredBytes {
		store.Write(encodeFiles(documents, files))
	}
	return files
}

func count(files []*file) *totals {
	t := &totals{files: files, first: make([]int, len(files)+1)}
	postings, lines, length := 0, 0, 0
	for i, f := range files {
		t.first[i+1] = t.first[i] + len(f.pieces)
		postings, lines = postings+f.postings.Len(), lines+f.lines.Len()
		for _, p := range f.pieces {
			length += int(p.length)
		}
		if !slices.Contains(t.languages, languages[f.language]) {
			t.languages = append(t.languages, languages[f.language])
		}
	}
	t.length = max(1, float64(length)/float64(max(t.first[len(files)], 1)))
	t.terms, t.lines = newTally(postings), newTally(lines)
	parallel.Do(func() {
		for _, f := range files {
			t.terms.add(f.postings)
		}
	}, func() {
		for _, f := range files {
			t.lines.add(f.lines)
		}
	})
	return t
}

// A Piece is the unit that is ranked: a section's own text, or a part of a long one. Pieces are cut
// the same way whatever the request, and cover whole lines.
type Piece struct {
	Number   int         // among all of the index, in order of path and position
	Node     *graph.Node // whose own text it is
	Span     graph.Span
	Postings Postings // of its text and its heading
	Length   int      // in terms
}

// Text returns the piece's source.
func (p Piece) Text() string { return p.Node.Document.Slice(p.Span) }

// Len returns how many pieces there are.
func (x *Index) Len() int { return x.first[len(x.files)] }

// Range returns the number of a document's first piece, and one past that of its last.
func (x *Index) Range(document *graph.Document) (first, end int) {
	i, found := slices.BinarySearchFunc(x.documents, document.Path, func(d *graph.Document, path string) int {
		return strings.Compare(d.Path, path)
	})
	if !found || x.documents[i] != document {
		return 0, 0
	}
	return x.first[i], x.first[i+1]
}

// Overlapping returns the number of the first piece that overlaps some text, and one past that of the last.
func (x *Index) Overlapping(document *graph.Document, span graph.Span) (first, end int) {
	start, limit := x.Range(document)
	firstThat := func(passes func(graph.Span) bool) int {
		return start + sort.Search(limit-start, func(i int) bool { return passes(x.Piece(start + i).Span) })
	}
	first = firstThat(func(p graph.Span) bool { return p.End > span.Start })
	return first, firstThat(func(p graph.Span) bool { return p.Start >= span.End })
}

// First returns as much of a node's first piece as lies within it. That has no text if the node is blank.
func (x *Index) First(node *graph.Node) Piece {
	first, end := x.Overlapping(node.Document, node.Span)
	if first == end {
		return Piece{Node: node}
	}
	p := x.Piece(first)
	p.Span = graph.Span{Start: max(p.Span.Start, node.Span.Start), End: min(p.Span.End, node.Span.End)}
	return p
}

// Piece returns the piece with a number.
func (x *Index) Piece(number int) Piece {
	i, _ := slices.BinarySearch(x.first, number+1)
	f, n := x.files[i-1], number-x.first[i-1]
	p := f.pieces[n]
	return Piece{
		Number: number, Node: x.documents[i-1].Nodes[p.node], Span: graph.Span{Start: int(p.start), End: int(p.end)},
		Postings: f.postingsOf(n), Length: int(p.length),
	}
}

// Frequency returns about how many pieces have a term.
func (x *Index) Frequency(term Term) int { return x.terms.count(term) }

// Rarity returns a term's inverse document frequency.
func (x *Index) Rarity(term Term) float64 { return Rarity(x.Frequency(term), x.Len()) }

// boilerplateFiles is how many files have a line before it is taken for a template's.
const boilerplateFiles = 3

// Boilerplate returns the share of a text, of some length, that stands line for line in other files too.
func (x *Index) Boilerplate(lines []Line, length int) float64 {
	repeated := 0
	for _, line := range lines {
		if x.lines.count(line.Hash) >= boilerplateFiles {
			repeated += line.Length
		}
	}
	return float64(repeated) / float64(max(length, 1))
}

package match

import (
	"fmt"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// An Index holds the items of one version of a project. It reads a file's items when first asked, and
// all of them only for a task that is not where it was. It is safe for concurrent use.
type Index struct {
	graph   *graph.Graph
	lists   sync.Map // *graph.Document to *list
	project func() *project
}

// NewIndex indexes a graph.
func NewIndex(g *graph.Graph) *Index {
	x := &Index{graph: g}
	x.project = sync.OnceValue(x.readProject)
	return x
}

// An entry is one item.
type entry struct {
	title
	node    *graph.Node
	written string // the title as the document has it
	digest  string // of the title
	heading string
	twin    string // as in a Profile
	list    *list
	at      int // its place among the list's entries
}

// A list is the items of one file.
type list struct {
	document *graph.Document
	path     string
	root     *entry   // nil unless the file is an item itself
	entries  []*entry // those inside it
	byNode   map[*graph.Node]*entry
	byTitle  map[string][]*entry // by digest; it holds the root too
	byID     map[string][]*entry // in lower case
	byWord   func() map[string][]*entry
}

// A project is the items of all files.
type project struct {
	lists   []*list
	byTitle map[string][]*list  // by digest
	byID    map[string][]*entry // project-wide IDs, in lower case
}

// listAt returns the list in a file, or nil if there is no such file.
func (x *Index) listAt(path string) *list {
	if document := x.graph.Document(path); document != nil {
		return x.listOf(document)
	}
	return nil
}

func (x *Index) listOf(document *graph.Document) *list {
	known, ok := x.lists.Load(document)
	if !ok {
		isItem := func(n *graph.Node) bool { return n.Kind.IsWork() && !x.graph.Shadowed(n) }
		known, _ = x.lists.LoadOrStore(document, newList(document, isItem))
	}
	return known.(*list)
}

// entryOf takes any node, such as a restatement, which the index does not hold.
func (x *Index) entryOf(item *graph.Node) *entry {
	if e := x.listOf(item.Document).byNode[item]; e != nil {
		return e
	}
	return newList(item.Document, func(n *graph.Node) bool { return n == item || n.Kind.IsWork() }).byNode[item]
}

func newList(document *graph.Document, isItem func(*graph.Node) bool) *list {
	l := &list{
		document: document, path: document.Path,
		byNode: map[*graph.Node]*entry{}, byTitle: map[string][]*entry{}, byID: map[string][]*entry{},
	}
	l.byWord = sync.OnceValue(l.indexWords)
	twins := map[[2]string][]*entry{}
	for _, node := range document.Nodes {
		if !isItem(node) {
			continue
		}
		e := &entry{node: node, written: edit.Title(node), list: l, at: len(l.entries)}
		e.title = newTitle(e.written)
		e.digest = digest(e.text)
		l.byNode[node] = e
		l.byTitle[e.digest] = append(l.byTitle[e.digest], e)
		if id := strings.ToLower(node.Local); id != "" {
			l.byID[id] = append(l.byID[id], e)
		}
		if e.isFile() {
			l.root = e
			continue
		}
		e.heading = newTitle(node.Parent.Title).text
		l.entries = append(l.entries, e)
		twins[[2]string{e.text, e.heading}] = append(twins[[2]string{e.text, e.heading}], e)
	}
	for _, group := range twins {
		for i := 0; len(group) > 1 && i < len(group); i++ {
			group[i].twin = fmt.Sprintf("%d/%d", i+1, len(group))
		}
	}
	return l
}

func (l *list) indexWords() map[string][]*entry {
	byWord := map[string][]*entry{}
	for _, e := range l.entries {
		for _, word := range e.words {
			byWord[word] = append(byWord[word], e)
		}
	}
	return byWord
}

// digestAt returns the digest of the title at a place, or "" beyond either end.
func (l *list) digestAt(at int) string {
	if at < 0 || at >= len(l.entries) {
		return ""
	}
	return l.entries[at].digest
}

// count returns how many of some titles the list holds. It may be nil.
func (l *list) count(titles []string) (n int) {
	for _, digest := range titles {
		if l != nil && len(l.byTitle[digest]) > 0 {
			n++
		}
	}
	return n
}

func (x *Index) readProject() *project {
	p := &project{byTitle: map[string][]*list{}, byID: map[string][]*entry{}}
	var last *graph.Document
	for node := range x.graph.Nodes() {
		if !node.Kind.IsWork() {
			continue
		}
		l := x.listOf(node.Document)
		if node.Document != last {
			last, p.lists = node.Document, append(p.lists, l)
			for digest := range l.byTitle {
				p.byTitle[digest] = append(p.byTitle[digest], l)
			}
		}
		if id, e := strings.ToLower(node.Local), l.byNode[node]; e != nil && node.Global {
			p.byID[id] = append(p.byID[id], e)
		}
	}
	return p
}

// listsWith returns how many of some titles each list holds, if it holds any.
func (x *Index) listsWith(titles []string) map[*list]int {
	shared := map[*list]int{}
	for _, digest := range titles {
		for _, l := range x.project().byTitle[digest] {
			shared[l]++
		}
	}
	return shared
}

func (e *entry) isFile() bool { return e.node.Parent == nil }

func (e *entry) name() string { return nameDigest(e.list.path, e.node.Local, e.title) }

// exactName tells an entry even from others with its name.
func (e *entry) exactName() string { return digest(e.name(), e.heading, e.twin) }

// Package link resolves the references in each file's facts against all the others. It does no I/O.
//
// Resolving and classifying are apart: the form of a reference says what it names, and only then do
// its label and the kinds of its two ends say what sort of edge it is.
package link

import (
	"fmt"
	"slices"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/site"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// maxProblems bounds the diagnostics of one file, each of which costs a search for what was meant.
const maxProblems = 1000

// project is what every document's linking shares.
type project struct {
	files   map[*graph.Document]*facts.File
	listing *tree.Listing
	words   *vocab.Vocabulary

	anchors          parallel.Memo[*graph.Node, map[string]*graph.Node]
	ownRefs          parallel.Memo[*graph.Document, map[*graph.Node][]*facts.Ref]
	splitChapters    parallel.Memo[*graph.Document, []*graph.Node]
	crowds           parallel.Memo[string, *crowd] // by key
	headings         parallel.Memo[*graph.Document, []*heading]
	numberedSections parallel.Memo[*graph.Document, map[string]*graph.Node]
	boldLines        parallel.Memo[*graph.Document, []boldLine]
	companions       parallel.Memo[string, []companion]                // by folder
	titled           parallel.Memo[string, *titledFiles]               // by folder
	routes           parallel.Memo[string, map[string]*graph.Document] // by folder of pages
	pages            parallel.Memo[*graph.Document, *renderedPage]

	includersOnce sync.Once
	includers     map[*graph.Document][]*graph.Document

	tasksOnce sync.Once
	tasks     taskPrefixes

	byWordOnce sync.Once
	byWord     map[search.Term][]*graph.Node

	indexOnce sync.Once
	prefixes  map[string][]*graph.Node // the definitions of each ID prefix
}

// Graph returns the graph of the files. Unread holds the diagnostics of files that have no facts.
func Graph(files []*facts.File, listing *tree.Listing, unread []graph.Diagnostic, words *vocab.Vocabulary) *graph.Graph {
	p := &project{files: make(map[*graph.Document]*facts.File, len(files)), listing: listing, words: words}
	documents := make([]*graph.Document, len(files))
	for i, file := range files {
		documents[i] = file.Document
		p.files[file.Document] = file
	}
	return graph.New(documents, graph.Linker{
		Document:      p.linkDocument,
		References:    p.references,
		Name:          p.name,
		Reversed:      p.reversedEdges,
		NotCheckedOut: listing.NotCheckedOut,
		Diagnostics: func(g *graph.Graph) []graph.Diagnostic {
			return slices.Concat(listing.Diagnostics, unread, duplicates(g))
		},
	})
}

// A linker resolves the references of one document, in order.
type linker struct {
	*project
	graph     *graph.Graph
	links     graph.Links
	quiet     bool        // no diagnostics are wanted
	reversing bool        // it collects, from all documents, the edges that are written at their far end
	following []facts.Ref // the references after the one being resolved

	candidates []*graph.Node // of the reference being resolved, if it is ambiguous

	document        *graph.Document
	restartsNumbers bool // each feature of the document's layout has its own IDs
	site            site.Site
	isOnSite        bool

	// lastFile is the file that the latest path named; IDs within lastHint are looked up in it first.
	lastFile *graph.Document
	lastHint graph.Span
}

func (l *linker) begin(document *graph.Document) {
	l.document = document
	l.restartsNumbers = layout.Of(document).RestartsNumbers
	l.site, l.isOnSite = site.Of(l.graph, document.Path)
	l.lastFile = nil
}

var edgeLists lists.Pool[graph.Edge]

func (p *project) linkDocument(g *graph.Graph, document *graph.Document) graph.Links {
	file := p.files[document]
	l := &linker{project: p, graph: g}
	l.begin(document)
	l.links.Diagnostics = slices.Clone(file.Diagnostics)
	l.links.Edges = edgeLists.Start()
	var read []int
	l.linkEach(file.References(), func(ref *facts.Ref, found []target) {
		if len(found) > 0 {
			read = append(read, ref.Span.Start)
		}
		l.limitProblems(ref.Span)
	})
	l.noteUnreadDependencies(read)
	l.links.Edges = edgeLists.Finish(l.links.Edges)
	return l.links
}

// linkEach links the references of the document, and calls linked after each.
func (l *linker) linkEach(refs []facts.Ref, linked func(*facts.Ref, []target)) {
	// Words that name sections come last: they need the documents that the item declares, wherever those are written.
	for _, prose := range []bool{false, true} {
		for i := range refs {
			if ref := &refs[i]; (ref.Form == facts.Prose || ref.Form == facts.Sections) == prose {
				l.following, l.candidates = refs[i+1:], nil
				ref = l.withoutLeadingWords(ref)
				linked(ref, l.link(ref))
			}
		}
	}
}

// refsFrom returns the references that a node makes. A search of its file's would be quadratic in a long list.
func (p *project) refsFrom(node *graph.Node) []*facts.Ref {
	return p.ownRefs.Get(node.Document, func() map[*graph.Node][]*facts.Ref {
		refs, byNode := p.files[node.Document].References(), map[*graph.Node][]*facts.Ref{}
		for i := range refs {
			byNode[refs[i].From] = append(byNode[refs[i].From], &refs[i])
		}
		return byNode
	})[node]
}

// limitProblems stops reporting on a file after maxProblems, and warns of that.
func (l *linker) limitProblems(at graph.Span) {
	// A problem is both a diagnostic and an unresolved reference.
	if l.quiet || len(l.links.Diagnostics)+len(l.links.Unresolved) <= 2*maxProblems {
		return
	}
	l.quiet = true
	message := fmt.Sprintf("the file has more than %d faults, so those from here on are not reported", maxProblems)
	l.links.Diagnostics = append(l.links.Diagnostics,
		l.document.Diagnose(at, graph.SeverityWarning, "limit-exceeded", message, "fix the earlier ones first"))
}

func (p *project) reversedEdges(g *graph.Graph) []graph.Edge {
	l := &linker{project: p, graph: g, quiet: true, reversing: true}
	for _, document := range g.Documents() {
		l.begin(document)
		refs := p.files[document].Refs // none that is deferred may reverse
		for i := range refs {
			if refs[i].MayReverse() {
				l.link(l.withoutLeadingWords(&refs[i]))
			}
		}
	}
	return l.links.Edges
}

// link adds those edges of a reference that run in the direction which this linker collects,
// and returns all that the reference names.
func (l *linker) link(ref *facts.Ref) []target {
	found := l.resolve(ref)
	for _, target := range found {
		kind := l.classify(ref, target)
		if kind.reversed != l.reversing {
			continue
		}
		edge := graph.Edge{
			From: ref.From, To: target.node, Relation: kind.relation,
			Label: labelOf(ref), Role: ref.Role, Document: l.document, Span: ref.Span,
		}
		if kind.reversed {
			edge.From, edge.To = edge.To, edge.From
		}
		l.links.Edges = append(l.links.Edges, edge)
	}
	return found
}

func labelOf(ref *facts.Ref) string {
	switch {
	case ref.Form == facts.Key && ref.Optional, ref.Form == facts.Route:
		return facts.LabelName
	case ref.Form == facts.SameID:
		return facts.LabelSameID
	}
	return ref.Label
}

// A target is a node that a reference names.
type target struct {
	node *graph.Node
	// inexact marks a whole file that replaces a section of it that was not found.
	inexact bool
}

func targets(nodes ...*graph.Node) []target {
	found := make([]target, len(nodes))
	for i, node := range nodes {
		found[i].node = node
	}
	return found
}

func (l *linker) resolve(ref *facts.Ref) []target {
	switch ref.Form {
	case facts.Link, facts.Path, facts.Wiki:
		return l.resolvePath(ref)
	case facts.Include, facts.Snippet:
		return targets(l.resolveInclude(ref)...)
	case facts.Image:
		return nil
	case facts.Key, facts.Route:
		return targets(l.resolveKey(ref)...)
	case facts.Exact, facts.Parts:
		return targets(l.resolveExact(ref)...)
	case facts.Prose:
		return targets(l.resolveProse(ref)...)
	case facts.Issue:
		return targets(l.resolveIssue(ref.Target)...)
	case facts.Titled:
		return targets(l.resolveTitled(ref)...)
	case facts.Sections:
		return l.resolveSections(ref)
	case facts.Beside, facts.InFeature, facts.InOwnFolder:
		return targets(l.resolveBeside(ref)...)
	case facts.All:
		return targets(l.resolveAll(ref)...)
	case facts.Companion:
		return targets(l.resolveCompanion(ref)...)
	case facts.SameID:
		return targets(l.resolveSameID(ref)...)
	case facts.SameTitle:
		return targets(l.resolveSameTitle(ref)...)
	case facts.Restated:
		return targets(l.resolveRestated(ref)...)
	default:
		return l.resolveID(ref)
	}
}

package codelink

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A Binding is a requirement, decision, contract, work item or section that is tied to some source files.
type Binding struct {
	Node     *graph.Node
	Reason   string   // the strongest tie
	Files    []string // that it is tied to
	Strength float64  // from 0 to 1

	strongest float64
}

// How strong each kind of tie is. Several add up as independent chances do.
const (
	citedInFile  = 0.95
	citedInTest  = 0.7
	definedHere  = 0.8  // an operation whose ID is one of the file's symbols
	namesFile    = 0.7  // a requirement, a decision, a contract or unfinished work
	mentionsFile = 0.35 // finished work, or any other section
	sameCommit   = 0.3
	passedOn     = 0.8 // the share of a work item's strength that its sources get

	leastStrength = 0.1
	maxBindings   = 24
)

// A binder gathers the ties of some files.
type binder struct {
	Project
	history    *code.History
	isFinished func(*graph.Node) bool
	byNode     map[*graph.Node]*Binding
	all        []*Binding
}

// Bindings returns what binds some files, the strongest first: what they and their tests cite, the operations
// that they define, what names them, the work that their commits name, and the sources of all that work.
func (p Project) Bindings(files []*code.File, history *code.History, isFinished func(*graph.Node) bool) []Binding {
	b := &binder{Project: p, history: history, isFinished: isFinished, byNode: map[*graph.Node]*Binding{}}
	for _, file := range files {
		b.followCitations(file)
		b.followMentions(file)
		b.followCommits(file)
	}
	b.sort()
	for _, work := range lists.First(lists.Filter(b.all, func(x *Binding) bool { return x.Node.Kind.IsWork() }), maxBindings) {
		b.followSources(*work)
	}
	b.sort()
	var best []Binding
	for _, x := range b.all {
		overlaps := func(other Binding) bool { return other.Node.Contains(x.Node) || x.Node.Contains(other.Node) }
		if x.Strength >= leastStrength && len(best) < maxBindings+len(files) && !slices.ContainsFunc(best, overlaps) {
			best = append(best, *x)
		}
	}
	return best
}

func (b *binder) sort() {
	slices.SortStableFunc(b.all, func(x, y *Binding) int { return cmp.Compare(y.Strength, x.Strength) })
}

func (b *binder) tie(node *graph.Node, strength float64, reason string, files ...string) {
	if node.Document.Root().Kind == graph.KindIndex || node.Status == graph.StatusCancelled {
		return
	}
	if node.Document.Archived {
		strength /= 2
	}
	x := b.byNode[node]
	if x == nil {
		x = &Binding{Node: node}
		b.byNode[node], b.all = x, append(b.all, x)
	}
	// Many weak ties say less together than their chances would, since they tend to have one cause.
	x.Strength = max(strength, x.Strength+(1-x.Strength)*min(strength, x.Strength)/2)
	if strength > x.strongest {
		x.Reason, x.strongest = reason, strength
	}
	for _, file := range files {
		if !slices.Contains(x.Files, file) {
			x.Files = append(x.Files, file)
		}
	}
}

func (b *binder) followCitations(file *code.File) {
	cite := func(from *code.File, strength float64) {
		for _, link := range b.CitedBy(from) {
			b.tie(link.Node, strength, fmt.Sprintf("%s:%d cites it", path.Base(from.Path), link.Citation.Line), file.Path)
		}
	}
	cite(file, citedInFile)
	for _, other := range b.Files.Counterparts(file) {
		cite(other, citedInTest)
	}
	for _, symbol := range file.Symbols() {
		if operation := b.operationOf(symbol); operation != nil {
			b.tie(operation, definedHere, fmt.Sprintf("%s:%d defines %s", path.Base(file.Path), symbol.Line, symbol.Name), file.Path)
		}
	}
}

// Defining returns the definitions of the symbols that are named as an operation is.
func (p Project) Defining(operation *graph.Node) (found []code.Definition) {
	if operation.Kind != graph.KindOperation {
		return nil
	}
	term := code.WholeTerm(operation.Local[strings.LastIndexByte(operation.Local, ':')+1:])
	for _, file := range p.Files.Files {
		if !file.Has(code.Symbols, term) {
			continue
		}
		symbols := file.Symbols()
		if at := slices.IndexFunc(symbols, func(s code.Symbol) bool { return p.operationOf(s) == operation }); at >= 0 {
			found = append(found, code.Definition{File: file, Symbol: symbols[at]})
		}
	}
	return found
}

// operationOf returns the one operation whose ID is a symbol's name, in any case style, or nil. A name of
// one word, such as Login or list, is too often chance.
func (p Project) operationOf(symbol code.Symbol) *graph.Node {
	for _, id := range []string{symbol.Name, strings.ReplaceAll(symbol.Name, "_", "")} {
		if found := p.Graph.Named(name.Operation(id)); len(found) == 1 && code.WholeTerm(symbol.Name).IsIdentifier() {
			return found[0]
		}
	}
	return nil
}

func (b *binder) followMentions(file *code.File) {
	const fewFiles = 4
	seen := map[*graph.Node]bool{}
	for _, link := range b.Naming(file) {
		node := subjectOf(link.Node)
		if seen[node] {
			continue
		}
		seen[node] = true
		strength := mentionsFile
		if node.Kind.IsWork() && !b.isFinished(node) || IsSpec(node) {
			strength = namesFile
		}
		// One file among many in a list or a drawing of folders is hardly what the text is about.
		others, _ := code.PathsIn(link.Node.OwnText())
		b.tie(node, strength/math.Sqrt(max(1, float64(len(others))/fewFiles)), "names "+path.Base(file.Path), file.Path)
	}
}

// IsSpec reports whether a node says what must hold, as against work to do and other prose.
func IsSpec(node *graph.Node) bool {
	kind := node.Kind
	return kind == graph.KindRequirement || kind == graph.KindDecision || kind == graph.KindSpec || kind.IsContract()
}

// subjectOf returns what some text is part of: a requirement, decision, contract or work item, or else its section.
func subjectOf(node *graph.Node) *graph.Node {
	for outer := node; outer != nil; outer = outer.Parent {
		if outer.Kind.IsWork() || IsSpec(outer) && outer.Kind != graph.KindSpec {
			return outer
		}
	}
	return search.Heading(node)
}

// followCommits ties a file to the items that its latest commits name, and to the few documents that those changed.
func (b *binder) followCommits(file *code.File) {
	const mostCommits, fewDocuments, fewPaths = 10, 3, 10
	for _, i := range lists.First(b.history.Touching(file.Path), mostCommits) {
		commit := b.history.Commits[i]
		strength := sameCommit / math.Sqrt(max(1, float64(len(commit.Paths))/fewPaths))
		for _, id := range code.IDsIn(commit.Subject) {
			for _, node := range b.Graph.Named(name.ID(id)) {
				if !b.Graph.Shadowed(node) && isNamedBy(commit, node) {
					b.tie(node, 2*strength, fmt.Sprintf("commit %s names it, and changed %s", commit.Short(), path.Base(file.Path)), file.Path)
				}
			}
		}
		documents := lists.Filter(lists.Map(commit.Paths, b.Graph.Document), func(d *graph.Document) bool {
			return d != nil && d.IsMarkdown() && (d.Root().Kind.IsWork() || IsSpec(d.Root()))
		})
		for _, document := range documents {
			if len(documents) <= fewDocuments {
				b.tie(document.Root(), strength, fmt.Sprintf("changed with %s in commit %s", path.Base(file.Path), commit.Short()), file.Path)
			}
		}
	}
}

// followSources passes a work item's tie on to what it implements, uses or cites, itself or through its parents.
func (b *binder) followSources(work Binding) {
	const mostParents, fewSources = 2, 3
	strength, item := work.Strength, work.Node
	for range mostParents + 1 {
		strength *= passedOn
		edges := b.Graph.Upstream(item)
		sources := lists.Filter(edges, func(e graph.Edge) bool {
			return e.Relation != graph.Background && e.Relation != graph.PartOf && !e.To.Kind.IsWork()
		})
		for _, edge := range sources {
			reason := fmt.Sprintf("a source of %s (%s)", b.Graph.Address(work.Node), work.Reason)
			b.tie(edge.To, strength/math.Sqrt(max(1, float64(len(sources))/fewSources)), reason, work.Files...)
		}
		parent := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.Relation == graph.PartOf })
		if parent < 0 {
			return
		}
		item = edges[parent].To
	}
}

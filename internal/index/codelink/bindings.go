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
	"github.com/docugraph/docugraph/internal/read/vocab"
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

// A BindingRequest is some source files, with what is known of them and of the work.
type BindingRequest struct {
	Files []*code.File
	// Lines are those that matter of a file, in order, such as the ones that changed. Without any, all do.
	Lines map[*code.File][]int
	// Before has what a file was before a change. What it no longer cites, the change may have broken.
	Before     map[*code.File]*code.File
	History    *code.History
	IsFinished func(*graph.Node) bool
}

// A binder gathers the ties of some files.
type binder struct {
	Project
	request BindingRequest
	byNode  map[*graph.Node]*Binding
	all     []*Binding
}

// Bindings returns what binds some files, the strongest first: what they and their tests cite, the operations
// that they define, what names them, the work that their commits name, and the sources of all that work.
func (p Project) Bindings(request BindingRequest) []Binding {
	b := &binder{Project: p, request: request, byNode: map[*graph.Node]*Binding{}}
	if len(request.Before) > 0 {
		b.followLostCitations()
	}
	for _, file := range request.Files {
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
		if x.Strength >= leastStrength && len(best) < maxBindings+len(request.Files) && !slices.ContainsFunc(best, overlaps) {
			best = append(best, *x)
		}
	}
	return best
}

func (b *binder) sort() {
	slices.SortStableFunc(b.all, func(x, y *Binding) int { return cmp.Compare(y.Strength, x.Strength) })
}

func (b *binder) tie(node *graph.Node, strength float64, reason string, files ...string) {
	if node.Document.Root().Kind == graph.KindIndex || vocab.IsChangelog(node.Document) || node.Status == graph.StatusCancelled {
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

// followLostCitations passes over a citation that another of the files has gained, as when code is moved.
func (b *binder) followLostCitations() {
	citedBy := func(file *code.File) []*graph.Node {
		if file == nil {
			return nil
		}
		return lists.Map(b.CitedBy(file), func(l Link) *graph.Node { return l.Node })
	}
	gained, lost := map[*graph.Node]bool{}, map[*code.File][]*graph.Node{}
	for _, file := range b.request.Files {
		before, now := citedBy(b.request.Before[file]), citedBy(file)
		lost[file] = lists.Filter(before, func(n *graph.Node) bool { return !slices.Contains(now, n) })
		for _, node := range now {
			gained[node] = gained[node] || !slices.Contains(before, node)
		}
	}
	for _, file := range b.request.Files {
		for _, node := range lost[file] {
			if !gained[node] {
				b.tie(node, 1, path.Base(file.Path)+" no longer cites it", file.Path)
			}
		}
	}
}

func (b *binder) followCitations(file *code.File) {
	cite := func(from *code.File, strength float64) {
		for _, link := range b.CitedBy(from) {
			b.tie(link.Node, strength*b.nearness(from, file, link.Citation.Line),
				fmt.Sprintf("%s:%d cites it", path.Base(from.Path), link.Citation.Line), file.Path)
		}
	}
	cite(file, citedInFile)
	for _, other := range b.Files.Counterparts(file) {
		cite(other, citedInTest)
	}
	for _, symbol := range file.Symbols() {
		if operation := b.operationOf(symbol); operation != nil {
			b.tie(operation, definedHere*b.nearness(file, file, symbol.Line),
				fmt.Sprintf("%s:%d defines %s", path.Base(file.Path), symbol.Line, symbol.Name), file.Path)
		}
	}
}

// nearness is below 1 for a line of a file, or of its test, that is far from those that matter in the file. A
// comment speaks of what follows it, and one at the top of the whole file.
func (b *binder) nearness(in, file *code.File, line int) float64 {
	const top, before, after, far = 15, 5, 40, 0.25
	lines := b.request.Lines[file]
	next, _ := slices.BinarySearch(lines, line-before)
	if len(lines) == 0 || line <= top || in == file && next < len(lines) && lines[next] <= line+after {
		return 1
	}
	return far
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
	const fewFiles, fewMentions = 4, 12
	seen, links, reason := map[*graph.Node]bool{}, b.Naming(file), "names "+path.Base(file.Path)
	if b.request.Before[file] != nil && b.Files.File(file.Path) == nil {
		reason += ", which is gone"
	}
	for _, link := range links {
		node := subjectOf(link.Node)
		if seen[node] {
			continue
		}
		seen[node] = true
		strength := mentionsFile
		if node.Kind.IsWork() && !b.request.IsFinished(node) || IsSpec(node) {
			strength = namesFile
		}
		// One file among many in a list or a drawing of folders is hardly what the text is about, and a
		// file that every task names is no one task's.
		others, _ := code.PathsIn(link.Node.OwnText())
		b.tie(node, strength*diluted(len(others), fewFiles)*diluted(len(links), fewMentions), reason, file.Path)
	}
}

// diluted is 1 for one of a few things, and falls as they become more.
func diluted(count, few int) float64 { return 1 / math.Sqrt(max(1, float64(count)/float64(few))) }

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
	for _, i := range lists.First(b.request.History.Touching(file.Path), mostCommits) {
		commit := b.request.History.Commits[i]
		strength := sameCommit * diluted(len(commit.Paths), fewPaths)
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
			isBinding := e.Relation == graph.Implements || IsSpec(e.To) || IsSpec(e.To.Document.Root()) || e.To.Parent != nil
			return isBinding && e.Relation != graph.Background && e.Relation != graph.PartOf && !e.To.Kind.IsWork()
		})
		for _, edge := range sources {
			reason := fmt.Sprintf("upstream of %s (%s)", b.Graph.Address(work.Node), work.Reason)
			// What much work cites would else add up to more than what the code itself cites.
			passed, known := strength*diluted(len(sources), fewSources), b.byNode[edge.To]
			if known == nil || known.Strength < passed {
				b.tie(edge.To, passed, reason, work.Files...)
			}
		}
		parent := slices.IndexFunc(edges, func(e graph.Edge) bool { return e.Relation == graph.PartOf })
		if parent < 0 {
			return
		}
		item = edges[parent].To
	}
}

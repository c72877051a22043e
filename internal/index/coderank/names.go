package coderank

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
)

// maxNamesakes is the number of files past which sharing a name or a symbol says nothing of each.
const maxNamesakes = 12

// findNames gives evidence to the files that the texts name, by path or by a symbol, and to those that cite them.
func (r *Ranking) findNames() {
	t := &r.texts
	for kind, passages := range map[signalKind][]passage{
		namedInTask: t.task, namedAround: t.around, namedInList: t.list,
		namedUpstream: slices.Concat(t.upstream, t.near, t.record), namedInSimilar: t.similar,
		namedInSteps: lists.Filter(t.task, func(p passage) bool { return p.node != nil && isStep(p.node) }),
	} {
		for _, p := range passages {
			r.findPaths(kind, p)
		}
	}
	r.findFolders()
	own, others := symbolsIn(slices.Concat(t.task, t.record)), symbolsIn(slices.Concat(t.around, t.near))
	definitions := r.Files.Definitions(slices.AppendSeq(slices.Collect(maps.Keys(own)), maps.Keys(others))...)
	r.creditDefinitions(definesForTask, own, definitions)
	r.creditDefinitions(definesForContext, others, definitions)
	r.findCitations(citesTask, r.Targets, 1)
	r.findCitations(citesSource, t.dependencies, 1)
	r.findCitations(citesSource, r.beyond(t.dependencies), 0.5)
}

func isStep(node *graph.Node) bool {
	return node.Role == graph.RoleSteps || node.Role == graph.RoleCriteria || node.Parent != nil && node.Kind.IsWork()
}

func (r *Ranking) findPaths(kind signalKind, p passage) {
	label := ""
	mentions, _ := code.PathsIn(p.text)
	if p.node != nil && len(mentions) > 0 {
		label = nameOf(p.node.Document.Root())
	}
	for _, m := range mentions {
		files := r.Files.Meant(m, p.folder())
		r.share(kind, files, p.weight, label)
		if kind != namedInTask {
			continue
		}
		if folder := path.Dir(m.Name); folder != "." {
			r.inFolder(inNamedFolder, folder)
		}
		if len(files) == 0 && r.isNewPath(m) && !slices.Contains(r.missing, m.Name) {
			r.missing = append(r.missing, m.Name)
		}
	}
}

// isNewPath tells a path that names no file yet from words such as React/Next.js.
func (r *Ranking) isNewPath(m code.Mention) bool {
	top, _, hasFolder := strings.Cut(m.Name, "/")
	return hasFolder && (m.Quoted && !strings.ContainsAny(top, "@~") || len(r.Files.Under(top)) > 0)
}

// share divides some evidence among the files that one name may mean.
func (r *Ranking) share(kind signalKind, files []*code.File, amount float64, label string) {
	if len(files) <= maxNamesakes {
		for _, f := range files {
			r.signals[kind].add(r.Files.Number(f.Path), amount/float64(len(files)), label)
		}
	}
}

func (r *Ranking) findFolders() {
	for _, p := range r.texts.task {
		_, folders := code.PathsIn(p.text)
		for _, m := range folders {
			r.inFolder(inNamedFolder, m.Name)
		}
	}
}

// inFolder gives evidence to the files in and below a folder: the fewer they are, the more.
func (r *Ranking) inFolder(kind signalKind, folder string) {
	const crowded = 100
	if files := r.Files.Under(folder); len(files) <= crowded {
		for _, f := range files {
			r.signals[kind].raise(r.Files.Number(f.Path), 1/math.Sqrt(float64(len(files))), folder)
		}
	}
}

// symbolsIn returns the weight of each symbol that some passages name.
func symbolsIn(passages []passage) map[string]float64 {
	weights := map[string]float64{}
	for _, p := range passages {
		for _, m := range code.SymbolsIn(p.text) {
			if !p.isFrontMatterKey(m.Span) {
				weights[m.Name] += p.weight
			}
		}
	}
	return weights
}

// isFrontMatterKey reports whether a word is a key such as started_at, which is about the document and not the program.
func (p passage) isFrontMatterKey(word graph.Span) bool {
	isInFrontMatter := p.node != nil && p.node.Parent == nil && strings.HasPrefix(p.text, "---\n")
	if !isInFrontMatter || !strings.HasSuffix(p.text[:word.Start], "\n") || !strings.HasPrefix(p.text[word.End:], ":") {
		return false
	}
	return !strings.Contains(p.text[:word.Start], "\n---")
}

func (r *Ranking) creditDefinitions(kind signalKind, weights map[string]float64, all map[string][]code.Definition) {
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		// A test's stand-in has the name of what it replaces.
		definitions := lists.Prefer(all[name], func(d code.Definition) bool { return !d.File.IsTest })
		if len(definitions) > maxNamesakes {
			continue
		}
		for _, d := range definitions {
			number := r.Files.Number(d.File.Path)
			r.signals[kind].add(number, math.Log1p(weights[name])/float64(len(definitions)), name)
			if kind == definesForTask && r.signals[kind].sources[number].label == name {
				r.defined[number] = d.Symbol
			}
		}
	}
}

func (r *Ranking) findCitations(kind signalKind, nodes []*graph.Node, amount float64) {
	for _, node := range nodes {
		for _, link := range r.Citing(node) {
			number := r.Files.Number(link.File.Path)
			r.signals[kind].raise(number, amount, nameOf(node))
			if r.citedAt[number] == 0 {
				r.citedAt[number] = link.Citation.Line
			}
		}
	}
}

// beyond returns the requirements and decisions that some nodes lead to in one step.
func (r *Ranking) beyond(nodes []*graph.Node) (found []*graph.Node) {
	for _, node := range nodes {
		for _, edge := range r.Graph.Upstream(node) {
			if edge.Relation != graph.Background && codelink.IsSpec(edge.To) && !slices.Contains(found, edge.To) {
				found = append(found, edge.To)
			}
		}
	}
	return lists.First(found, crowdedFolder)
}

// nameOf returns the shortest name by which the reader of a bundle knows a node.
func nameOf(node *graph.Node) string { return cmp.Or(node.Local, node.ID()) }

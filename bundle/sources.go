package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/search"
)

// Sources are source files that a bundle starts from, in place of a target or beside one.
type Sources struct {
	Paths []string
	// Words say what the files are about, such as their names and symbols. They rank, and add no text.
	Words string
	// Bindings are the nodes that are tied to the files, the strongest first. None may lie inside another.
	Bindings []Binding
}

// A Binding is a node that is tied to a source file.
type Binding struct {
	Node   *graph.Node
	Reason string
	// Strength is from 0 to 1. From a half, the node is held as text if it is short; all are in the map.
	Strength float64
}

const (
	firmBinding = 0.5
	// mostWalkedBindings bounds those whose text and upstream are candidates.
	mostWalkedBindings = 8
)

// selectForSources is the selection for a query of the files' words, walking from the nodes that bind them.
func selectForSources(r *request) *selection {
	s := newSelection(r)
	s.isQuery, s.isForSources = true, true
	query := search.Query{}
	s.index.Add(query, r.options.Sources.Words, 1)
	s.words = words{brief: s.index.Strongest(query, mostTerms)}
	s.scores = s.index.Scores(s.words.brief)
	s.words.title, s.words.context = s.words.brief, s.words.brief

	bindings := lists.First(r.options.Sources.Bindings, mostWalkedBindings)
	s.walk = newWalk(r, lists.Map(bindings, func(b Binding) *graph.Node { return b.Node }))
	for i, target := range s.targets {
		target.strength, target.reason = bindings[i].Strength, bindings[i].Reason
	}
	s.gather()
	return s
}

// holdBindings wants the nodes that are firmly tied to the files, with the schemas of an operation. Of
// longer work, it wants what that is for.
func (b *builder) holdBindings(s *selection) {
	spent := 0
	for _, v := range s.visits {
		way := v
		for way.via.Relation == graph.Includes {
			way = way.from
		}
		isTaken := slices.ContainsFunc(b.passages, func(p *passage) bool { return v.node.Contains(p.node) })
		switch size := length(v.node.Span); {
		case isTaken:
		case v.via.Label == always:
			b.hold(b.passagesOf(v), declaredText)
		case !way.isTarget() || way.strength < firmBinding:
		case size <= fewKB && spent <= namedTotal:
			spent += size
			b.hold(b.passagesOf(v), declaredText)
		case v.node.Kind.IsWork():
			b.hold(b.coreOf(v), declaredText)
		}
	}
}

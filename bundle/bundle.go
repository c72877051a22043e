// Package bundle builds the context of a task within a budget: the text that it needs, and a map of
// what else it may want.
//
// The graph is walked upstream from the targets (walk.go). What the chain declares and is short is
// held by rule (declared.go). All else is a candidate, if it was reached, lies near the task or shares
// its words (candidates.go), and gets one fitted score from named features (features.go). Above one
// threshold a candidate is text (pack.go), and above a lower one it is in the map (map.go).
//
// No score tells a needed section from a tempting one as well as the reader does, and an entry of the
// map costs a tenth of its text. So the text is kept short, and the map is generous.
package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// The defaults of Options.
const (
	DefaultDepth     = 5
	DefaultMaxTokens = 9000
)

const (
	bytesPerToken = 4
	mostTokens    = 1 << 28 // keeps a budget in bytes within 32 bits
	freeDepth     = 2
	freeNotice    = "Traversal truncated at depth 2. Upgrade to DocuGraph Pro for unlimited context depth."
)

// Tier is the operator's licence level.
type Tier string

// The tiers. The empty tier is TierPro.
const (
	TierPro  Tier = "pro"
	TierFree Tier = "free"
)

// Options adjusts a bundle. The zero value gives the defaults.
type Options struct {
	Also      []*graph.Node // more targets
	Query     string        // what the work is, in words; with it, the target may be nil
	Depth     int           // the greatest distance from a target
	MaxTokens int           // for the whole text, at four bytes a token
	Full      bool          // include everything upstream as text, up to the budget
	Tier      Tier
	Exclude   []*graph.Node // what the caller already has; the walk still passes through it
	Always    []*graph.Node // what every bundle of the project carries
	Sources   Sources       // source files that it starts from; with them, the target may be nil
	Notices   []string      // paragraphs for the manifest, such as a handover note

	// Code gives the part about source files, and may be nil. It is called once the text is chosen, so that the
	// caller can look for them meanwhile.
	Code func() Code
	// Status gives the status that a work item's header shows. Nil means the one in its text.
	Status func(*graph.Node) graph.Status
	// StatusNote gives what follows that status, such as who holds the item. It may be nil.
	StatusNote func(*graph.Node) string
}

// A Bundle is the context of some targets, or of a query.
type Bundle struct {
	Target     string     `json:"target" help:"The first target; empty for a query alone."`
	Targets    []string   `json:"targets"`
	Query      string     `json:"query,omitempty"`
	Depth      int        `json:"depth"`
	MaxTokens  int        `json:"max_tokens"`
	Tokens     int        `json:"tokens"`
	Nodes      []Entry    `json:"nodes"`
	Map        []MapEntry `json:"map" help:"What else may be wanted, best first."`
	Code       []CodeFile `json:"code" help:"The source files that the work most likely touches, best first."`
	Omitted    []Omission `json:"omitted" help:"All that was reached or wanted, and is not in the text."`
	Unresolved []Omission `json:"unresolved" help:"References that name nothing, by where they stand."`
	Text       string     `json:"text"`

	held map[*graph.Document][]graph.Span
}

// An Entry is a node that a bundle holds.
type Entry struct {
	Node      *graph.Node `json:"-"`
	ID        string      `json:"id"`
	Kind      graph.Kind  `json:"kind"`
	Title     string      `json:"title"`
	Path      string      `json:"path"`
	StartLine int         `json:"start_line"`
	EndLine   int         `json:"end_line"`
	Depth     int         `json:"depth"`
	Reason    string      `json:"reason"`
	Bytes     int         `json:"bytes" help:"How much of its text the bundle holds."`
	Trimmed   bool        `json:"trimmed" help:"Parts of it are left out."`
	Within    string      `json:"within,omitempty" help:"The entry whose text holds this one's."`
}

// A MapEntry is a part of a document that a bundle names for the reader to open.
type MapEntry struct {
	Address   string `json:"address"` // as Graph.Resolve takes it
	Title     string `json:"title"`
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Tokens    int    `json:"tokens"`
	Reason    string `json:"reason"`
}

// An Omission is something that a bundle's targets lead to, and that it does not hold.
type Omission struct {
	Address string `json:"address"` // as Graph.Resolve takes it
	Reason  string `json:"reason"`
}

// BudgetError reports a budget too small to hold even the targets' headers.
type BudgetError struct {
	MaxTokens int // as asked for
	Least     int // what would do
}

func (e *BudgetError) Error() string {
	return fmt.Sprintf("a budget of %d tokens cannot hold this bundle's header; give it at least %d", e.MaxTokens, e.Least)
}

var errNoTarget = errors.New("a bundle needs a target, a query or a source file")

// Build returns the context of a target, which may be nil, and of any others in the options, with nothing
// repeated. Given a target or a query, its only error is a *BudgetError.
func Build(g *graph.Graph, target *graph.Node, options Options) (*Bundle, error) {
	b := newBuilder(g, target, options)
	if b.hasNoSubject() {
		return nil, errNoTarget
	}
	b.choose()
	return b.pack()
}

// Show returns a target alone, and any others in the options, each under a header. Depth and tier play no part.
func Show(g *graph.Graph, target *graph.Node, options Options) (*Bundle, error) {
	b := newBuilder(g, target, options)
	if len(b.targets) == 0 {
		return nil, errNoTarget
	}
	b.depth, b.capped = 0, false
	b.walk = newWalk(b.request, b.targets)
	b.holdByRule()
	return b.pack()
}

// A request is what all the steps of one bundle share.
type request struct {
	graph     *graph.Graph
	traits    *graphTraits
	index     *search.Index // nil for Show, which ranks nothing
	options   Options
	depth     int // the limit in force; 0 for the targets alone
	addresses map[*graph.Node]string
	topics    map[*graph.Node]vocab.Topics
}

// builder holds the state of making one bundle.
type builder struct {
	*request
	targets []*graph.Node
	budget  int  // in bytes
	capped  bool // the tier lowered the depth

	walk       *walk
	selections []*selection
	candidates []*candidate // the best first
	passages   []*passage   // the text that is wanted
	code       codePart
}

func newBuilder(g *graph.Graph, target *graph.Node, options Options) *builder {
	options.MaxTokens = min(cmp.Or(options.MaxTokens, DefaultMaxTokens), mostTokens)
	options.Query = strings.TrimSpace(options.Query)
	if options.Status == nil {
		options.Status = func(node *graph.Node) graph.Status { return node.Status }
	}
	if options.StatusNote == nil {
		options.StatusNote = func(*graph.Node) string { return "" }
	}
	b := &builder{
		request: &request{
			graph: g, traits: traitsOfGraphs.Of(g), options: options, depth: max(cmp.Or(options.Depth, DefaultDepth), 1),
			addresses: map[*graph.Node]string{}, topics: map[*graph.Node]vocab.Topics{},
		},
		targets: outermost(slices.Concat([]*graph.Node{target}, options.Also)), budget: options.MaxTokens * bytesPerToken,
	}
	if options.Tier == TierFree && b.depth > freeDepth {
		b.depth, b.capped = freeDepth, true
	}
	return b
}

// mostSelections bounds the work for many targets, which are then scored in groups.
const mostSelections = 8

// choose decides what is wanted, whatever the budget. Each target is scored apart, and a piece keeps its
// best score: in one query for all, each target's words would drown in the others'.
func (b *builder) choose() {
	b.index = search.Of(b.graph)
	if len(b.targets) > 0 {
		for group := range slices.Chunk(b.targets, (len(b.targets)+mostSelections-1)/mostSelections) {
			b.selections = append(b.selections, selectForTargets(b.request, group))
		}
	}
	if b.options.Query != "" {
		b.selections = append(b.selections, selectForQuery(b.request))
	}
	if len(b.options.Sources.Paths) > 0 {
		b.selections = append(b.selections, selectForSources(b.request))
	}
	if b.walk = b.selections[0].walk; len(b.selections) > 1 {
		b.walk = newWalk(b.request, b.targets)
	}
	b.mergeCandidates()
	if len(b.targets) > 0 {
		b.holdByRule()
	}
	if last := b.selections[len(b.selections)-1]; last.isForSources {
		b.holdBindings(last)
	}
	b.dropCopies()
	b.holdByScore()
}

func (b *builder) mergeCandidates() {
	for _, s := range b.selections {
		b.candidates = append(b.candidates, s.candidates...)
	}
	slices.SortFunc(b.candidates, func(x, y *candidate) int { return cmp.Or(cmp.Compare(y.score, x.score), x.Number-y.Number) })
	if len(b.selections) == 1 {
		return
	}
	best := map[int]*candidate{}
	b.candidates = slices.DeleteFunc(b.candidates, func(c *candidate) bool {
		if better := best[c.Number]; better != nil {
			better.mayBeText = better.mayBeText || c.mayBeText
			return true
		}
		best[c.Number] = c
		return b.walk.isInTarget(c.Node.Document, c.Span)
	})
}

func (b *builder) hasNoSubject() bool {
	return len(b.targets) == 0 && b.options.Query == "" && len(b.options.Sources.Paths) == 0
}

// isAlone reports whether the targets are wanted without their context.
func (r *request) isAlone() bool { return r.depth == 0 }

func (r *request) address(node *graph.Node) string {
	address, known := r.addresses[node]
	if !known {
		address = r.graph.Address(node)
		r.addresses[node] = address
	}
	return address
}

// isExcluded reports whether the caller has some text of a node. Having a file is not having the work
// that is written inside it, which its entry leaves out.
func (r *request) isExcluded(node *graph.Node, span graph.Span) bool {
	return slices.ContainsFunc(r.options.Exclude, func(had *graph.Node) bool {
		if had.Document != node.Document || !had.Span.Contains(span) {
			return false
		}
		item := node.WorkItem()
		return item == nil || item.Span.Contains(had.Span)
	})
}

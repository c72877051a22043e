// Package bundle builds the context of a task: the text that it rests on, within a budget.
//
// It works in four steps. The graph is walked breadth first from the target (reach).
// What was reached is cut into pieces along its sections (cut). Each piece gets a priority from
// how it was reached and how well it matches the target's words (rank). The best that fit are
// written out in topological order (fit, render). Similarity only ranks and trims: it never adds
// what the graph does not reach.
package bundle

import (
	"cmp"
	"fmt"

	"github.com/docugraph/docugraph/graph"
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
	Depth     int // the greatest distance from the target
	MaxTokens int // for the whole text, at four bytes a token
	Tier      Tier
	Exclude   []*graph.Node // what the caller already has; the walk still passes through it
	Always    []*graph.Node // what every bundle of the project carries
	Notices   []string      // paragraphs for the manifest, such as a handover note

	// Status gives the status that a work item's header shows. Nil means the one in its text.
	Status func(*graph.Node) graph.Status
}

// A Bundle is the context of one target.
type Bundle struct {
	Target     string     `json:"target"`
	Depth      int        `json:"depth"`
	MaxTokens  int        `json:"max_tokens"`
	Tokens     int        `json:"tokens"`
	Nodes      []Entry    `json:"nodes"`
	Omitted    []Omission `json:"omitted"`    // all of them; Text lists the first
	Unresolved []Omission `json:"unresolved"` // references that name nothing, by where they stand
	Text       string     `json:"text"`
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
	Bytes     int         `json:"bytes"`            // of its text that the bundle holds
	Trimmed   bool        `json:"trimmed"`          // parts of it are left out
	Within    string      `json:"within,omitempty"` // the entry whose text holds this one's
}

// An Omission is something that a bundle names and does not hold.
type Omission struct {
	Address string `json:"address"` // as Graph.Resolve takes it
	Reason  string `json:"reason"`
}

// BudgetError reports a budget too small to hold even the target's header.
type BudgetError struct {
	MaxTokens int // as asked for
	Least     int // what would do
}

func (e *BudgetError) Error() string {
	return fmt.Sprintf("a budget of %d tokens cannot hold this bundle's header; give it at least %d", e.MaxTokens, e.Least)
}

// builder holds the state of making one bundle.
type builder struct {
	graph   *graph.Graph
	options Options
	budget  int  // in bytes
	depth   int  // the limit in force; 0 for the target alone
	capped  bool // the tier lowered the depth

	target    *visit
	visits    []*visit // in the order reached
	visited   map[*graph.Node]*visit
	edges     []graph.Edge // all that were followed
	beyond    []graph.Edge // those that the depth limit kept from being followed
	pieces    []*piece
	addresses map[*graph.Node]string
}

func newBuilder(g *graph.Graph, options Options) *builder {
	options.MaxTokens = min(cmp.Or(options.MaxTokens, DefaultMaxTokens), mostTokens)
	b := &builder{
		graph: g, options: options, budget: options.MaxTokens * bytesPerToken, depth: max(cmp.Or(options.Depth, DefaultDepth), 1),
		visited: map[*graph.Node]*visit{}, addresses: map[*graph.Node]string{},
	}
	if options.Status == nil {
		b.options.Status = func(node *graph.Node) graph.Status { return node.Status }
	}
	if options.Tier == TierFree && b.depth > freeDepth {
		b.depth, b.capped = freeDepth, true
	}
	return b
}

// Build returns the target with what it rests on. Its only error is a *BudgetError.
func Build(g *graph.Graph, target *graph.Node, options Options) (*Bundle, error) {
	return newBuilder(g, options).build(target)
}

// Show returns the target alone, under the same header. The depth and tier of the options play no part.
func Show(g *graph.Graph, target *graph.Node, options Options) (*Bundle, error) {
	b := newBuilder(g, options)
	b.depth, b.capped = 0, false
	return b.build(target)
}

func (b *builder) build(target *graph.Node) (*Bundle, error) {
	b.reach(target)
	b.cut()
	b.rank()
	return b.fit()
}

// isAlone reports that the target is wanted without what it rests on.
func (b *builder) isAlone() bool { return b.depth == 0 }

func (b *builder) address(node *graph.Node) string {
	address, known := b.addresses[node]
	if !known {
		address = b.graph.Address(node)
		b.addresses[node] = address
	}
	return address
}

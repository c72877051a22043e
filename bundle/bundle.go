// Package bundle builds the context of a task: the text that it rests on, within a budget.
//
// It works in four steps, a file each. The graph is walked breadth first from the target (reach).
// What was reached is cut into pieces along its sections (pieces). Each piece gets a priority from
// how it was reached and how well it matches the target's words (rank). The best that fit are
// written out in topological order (budget, render). Similarity only ranks and trims: it never adds
// what the graph does not reach.
package bundle

import (
	"cmp"
	"fmt"

	"github.com/docugraph/docugraph/graph"
)

// The defaults of Options, and the depth to which the free tier goes.
const (
	DefaultDepth     = 5
	DefaultMaxTokens = 9000

	bytesPerToken = 4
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
type BudgetError struct{ MaxTokens, Least int }

func (e *BudgetError) Error() string {
	return fmt.Sprintf("a budget of %d tokens cannot hold this bundle's header; give it at least %d", e.MaxTokens, e.Least)
}

// builder holds the state of making one bundle.
type builder struct {
	graph   *graph.Graph
	options Options
	target  *visit
	depth   int // the limit in force; 0 for the target alone
	capped  bool

	visits  []*visit // in the order reached
	visited map[*graph.Node]*visit
	edges   []graph.Edge // all that were followed
	beyond  []graph.Edge // those that the depth limit kept from being followed
	pieces  []*piece
	names   map[*graph.Node]string
}

func newBuilder(g *graph.Graph, target *graph.Node, options Options, alone bool) *builder {
	options.MaxTokens = min(cmp.Or(options.MaxTokens, DefaultMaxTokens), 1<<28)
	b := &builder{graph: g, options: options, visited: map[*graph.Node]*visit{}, names: map[*graph.Node]string{}}
	if !alone {
		b.depth = max(cmp.Or(options.Depth, DefaultDepth), 1)
	}
	if b.capped = options.Tier == TierFree && b.depth > freeDepth; b.capped {
		b.depth = freeDepth
	}
	b.reach(target)
	return b
}

// Build returns the target with what it rests on. Its only error is a *BudgetError.
func Build(g *graph.Graph, target *graph.Node, options Options) (*Bundle, error) {
	return newBuilder(g, target, options, false).build()
}

// Show returns the target alone, under the same header and within maxTokens.
func Show(g *graph.Graph, target *graph.Node, maxTokens int) (*Bundle, error) {
	return newBuilder(g, target, Options{MaxTokens: maxTokens}, true).build()
}

func (b *builder) build() (*Bundle, error) {
	b.cut()
	b.rank()
	return b.fit()
}

// A Step is one link in the chain from a target to a node of its bundle.
type Step struct {
	From     string         `json:"from"`
	To       string         `json:"to"`
	Relation graph.Relation `json:"relation"`
	Reason   string         `json:"reason"`
	Written  string         `json:"written,omitempty"` // "path:line" of the reference; empty where the layout implies it
}

// Why returns the chain by which a bundle of target reaches node, or the node that holds it. It
// reports false when the bundle does not reach it.
func Why(g *graph.Graph, target, node *graph.Node, options Options) ([]Step, bool) {
	b := newBuilder(g, target, options, false)
	var found *visit
	for _, v := range b.visits {
		if v.node.Document == node.Document && v.node.Span.Contains(node.Span) && (v.node == node || v.mode != frame && !standsAlone(node)) &&
			(found == nil || found.node.Span.Contains(v.node.Span)) {
			found = v
		}
	}
	steps := []Step{}
	for v := found; v != nil && v.from != nil; v = v.from {
		step := Step{From: b.name(v.from.node), To: b.name(v.node), Relation: v.via.Relation, Reason: b.reason(v)}
		if v.via.Span != (graph.Span{}) {
			line, _ := v.via.Document.Position(v.via.Span.Start)
			step.Written = fmt.Sprintf("%s:%d", v.via.Document.Path, line)
		}
		steps = append([]Step{step}, steps...)
	}
	return steps, found != nil
}

func (b *builder) name(node *graph.Node) string {
	address, known := b.names[node]
	if !known {
		address = b.graph.Address(node)
		b.names[node] = address
	}
	return address
}

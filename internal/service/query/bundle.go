package query

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/work"
)

// BundleRequest asks for the context of a target. A zero number means the project's default.
type BundleRequest struct {
	Target    string   `json:"taskId" arg:"required,target" help:"An ID such as BE-01, a path, or path#T025."`
	Depth     int      `json:"maxDepth" alias:"depth" flag:"depth" default:"5" help:"The greatest distance from the target, at least 1."`
	MaxTokens int      `json:"maxTokens" flag:"max-tokens" default:"9000" help:"The budget, at 4 bytes a token."`
	Exclude   []string `json:"exclude" flag:"exclude node" help:"Nodes whose text you already have."`
}

// ParseTier reads a tier in any letter case. The empty one is the default.
func ParseTier(written string) (bundle.Tier, error) {
	switch tier := bundle.Tier(strings.ToLower(strings.TrimSpace(written))); tier {
	case "", bundle.TierPro, bundle.TierFree:
		return tier, nil
	}
	return "", fault.Errorf(fault.Invalid, "unknown tier %q; use pro or free", written)
}

// Bundle returns a target with what it depends on.
func (q Queries) Bundle(ctx context.Context, request BundleRequest) (*bundle.Bundle, error) {
	m, target, options, err := q.prepareBundle(ctx, request)
	if err != nil {
		return nil, err
	}
	return build(m, target, options)
}

func build(m *work.Model, target *graph.Node, options bundle.Options) (*bundle.Bundle, error) {
	notices, err := workNotices(m, target)
	if err != nil {
		return nil, err
	}
	options.Notices = append(options.Notices, fitNotices(notices, options.MaxTokens)...)
	options.Status = m.Status
	built, err := bundle.Build(m.Graph, target, options)
	if err != nil {
		return nil, fault.Wrap(fault.Invalid, err)
	}
	return built, nil
}

func (q Queries) prepareBundle(
	ctx context.Context, request BundleRequest,
) (m *work.Model, target *graph.Node, options bundle.Options, err error) {
	switch {
	case strings.TrimSpace(request.Target) == "":
		return nil, nil, options, fault.Errorf(fault.Invalid, "name a target: an ID such as BE-01, or a path")
	case request.Depth < 0:
		return nil, nil, options, fault.Errorf(fault.Invalid, "the depth must be at least 1, not %d", request.Depth)
	case request.MaxTokens < 0:
		return nil, nil, options, fault.Errorf(fault.Invalid, "the budget must be at least 1 token, not %d", request.MaxTokens)
	}
	if m, err = q.session.ReadDocuments(ctx); err != nil {
		return nil, nil, options, err
	}
	if target, err = m.Resolve(request.Target); err != nil {
		return nil, nil, options, err
	}
	options.Depth, options.MaxTokens = cmp.Or(request.Depth, m.Config.Depth), cmp.Or(request.MaxTokens, m.Config.MaxTokens)
	if options.Tier, err = ParseTier(cmp.Or(m.Caller.Tier, m.Config.Tier)); err != nil {
		return nil, nil, options, err
	}
	for _, had := range request.Exclude {
		nodes, err := resolveList(m, had)
		if err != nil {
			return nil, nil, options, fault.Errorf(fault.Invalid, "cannot exclude %s: %v", had, err)
		}
		options.Exclude = append(options.Exclude, nodes...)
	}
	for _, entry := range m.Config.Always {
		if node, err := m.Graph.Resolve(entry); err == nil {
			options.Always = append(options.Always, node)
		} else {
			notice := fmt.Sprintf("%s lists %s under always, which names no one node.", config.FileName, entry)
			options.Notices = append(options.Notices, notice)
		}
	}
	return m, target, options, nil
}

// resolveList resolves a target or, since a path may hold a comma, failing that a list of them.
func resolveList(m *work.Model, written string) ([]*graph.Node, error) {
	if node, err := m.Resolve(written); err == nil {
		return []*graph.Node{node}, nil
	}
	var nodes []*graph.Node
	for target := range strings.SplitSeq(written, ",") {
		node, err := m.Resolve(target)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

const bytesPerToken = 4

// Unlimited is the budget under which Show never trims.
const Unlimited = math.MaxInt32

// ShowRequest asks for one node without its context.
type ShowRequest struct {
	Target    string `json:"id" arg:"required,target" help:"An ID, path, path#anchor, path:40-72, operationId:name, POST /route or table:name."`
	MaxTokens int    `json:"maxTokens" flag:"max-tokens" default:"9000" help:"The budget, at 4 bytes a token."`
}

// Show returns one node alone. A budget of zero is the default one.
func (q Queries) Show(ctx context.Context, request ShowRequest) (*bundle.Bundle, error) {
	m, node, _, err := q.prepareBundle(ctx, BundleRequest{Target: request.Target, MaxTokens: request.MaxTokens})
	if err != nil {
		return nil, err
	}
	if err := m.RefuseAgentIfStopped(node); err != nil {
		return nil, err
	}
	// A header has no room for an assignment, and a node alone has no manifest.
	notice := ""
	for _, text := range assignmentNotices(m, node) {
		notice += "\n> " + text + "\n"
	}
	noticeTokens := (len(notice) + bytesPerToken - 1) / bytesPerToken
	budget := max(cmp.Or(request.MaxTokens, bundle.DefaultMaxTokens)-noticeTokens, 1)
	shown, err := bundle.Show(m.Graph, node, bundle.Options{MaxTokens: budget, Status: m.Status})
	if err != nil {
		return nil, fault.Wrap(fault.Invalid, err)
	}
	shown.Text += notice
	shown.Tokens += noticeTokens
	return shown, nil
}

// Explanation says how a bundle reaches a node, and whether it then holds it.
type Explanation struct {
	Target  string        `json:"target"`
	Node    string        `json:"node"`
	Reached bool          `json:"reached"`
	Steps   []bundle.Step `json:"steps"`
	// LeftOut is why the bundle names the node without holding it.
	LeftOut string `json:"left_out,omitempty"`
}

// WhyRequest asks how a bundle reaches a node.
type WhyRequest struct {
	BundleRequest
	Node string `json:"node" arg:"required"`
}

// Why explains the presence of a node in the bundle that the request gives.
func (q Queries) Why(ctx context.Context, request WhyRequest) (*Explanation, error) {
	m, target, options, err := q.prepareBundle(ctx, request.BundleRequest)
	if err != nil {
		return nil, err
	}
	node, err := m.Resolve(request.Node)
	if err != nil {
		return nil, err
	}
	why := &Explanation{Target: m.Graph.Address(target), Node: m.Graph.Address(node)}
	why.Steps, why.Reached = bundle.Why(m.Graph, target, node, options)
	built, err := build(m, target, options)
	if err != nil {
		return nil, err
	}
	for _, omission := range built.Omitted {
		omitted, err := m.Graph.Resolve(omission.Address)
		if err == nil && omitted.Document == node.Document && omitted.Span.Contains(node.Span) {
			why.LeftOut = omission.Reason
		}
	}
	return why, nil
}

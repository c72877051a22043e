package service

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/config"
)

// BundleRequest asks for the context of a target. A zero number means the project's default.
type BundleRequest struct {
	Target    string   `json:"taskId" arg:"required,target" help:"An ID such as BE-01, a path, or path#T025."`
	Depth     int      `json:"maxDepth" alias:"depth" flag:"depth" default:"5" help:"The greatest distance from the target, at least 1."`
	MaxTokens int      `json:"maxTokens" flag:"max-tokens" default:"9000" help:"The budget, at 4 bytes a token."`
	Exclude   []string `json:"exclude" flag:"exclude node" help:"Nodes whose text you already have."`
}

func parseTier(written string) (bundle.Tier, error) {
	switch tier := bundle.Tier(strings.ToLower(strings.TrimSpace(written))); tier {
	case "", bundle.TierPro, bundle.TierFree:
		return tier, nil
	}
	return "", fail(Invalid, "unknown tier %q; use pro or free", written)
}

// Bundle returns a target with what it rests on.
func (s *Service) Bundle(ctx context.Context, request BundleRequest) (*bundle.Bundle, error) {
	v, target, options, err := s.prepareBundle(ctx, request)
	if err != nil {
		return nil, err
	}
	return s.build(v, target, options)
}

func (s *Service) build(v *view, target *graph.Node, options bundle.Options) (*bundle.Bundle, error) {
	notices, err := s.workNotices(v, target)
	if err != nil {
		return nil, err
	}
	options.Notices = append(options.Notices, fitNotices(notices, options.MaxTokens)...)
	options.Status = s.statusIn(v)
	built, err := bundle.Build(v.graph, target, options)
	if err != nil {
		return nil, &Error{Kind: Invalid, Err: err}
	}
	return built, nil
}

func (s *Service) prepareBundle(
	ctx context.Context, request BundleRequest,
) (v *view, target *graph.Node, options bundle.Options, err error) {
	switch {
	case strings.TrimSpace(request.Target) == "":
		return nil, nil, options, fail(Invalid, "name a target: an ID such as BE-01, or a path")
	case request.Depth < 0:
		return nil, nil, options, fail(Invalid, "the depth must be at least 1, not %d", request.Depth)
	case request.MaxTokens < 0:
		return nil, nil, options, fail(Invalid, "the budget must be at least 1 token, not %d", request.MaxTokens)
	}
	if v, err = s.view(ctx); err != nil {
		return nil, nil, options, err
	}
	if target, err = v.resolve(request.Target); err != nil {
		return nil, nil, options, err
	}
	options.Depth, options.MaxTokens = cmp.Or(request.Depth, v.config.Depth), cmp.Or(request.MaxTokens, v.config.MaxTokens)
	if options.Tier, err = parseTier(cmp.Or(s.options.Tier, v.config.Tier)); err != nil {
		return nil, nil, options, err
	}
	for _, had := range request.Exclude {
		nodes, err := v.resolveList(had)
		if err != nil {
			return nil, nil, options, fail(Invalid, "cannot exclude %s: %v", had, err)
		}
		options.Exclude = append(options.Exclude, nodes...)
	}
	for _, carried := range v.config.Always {
		if node, err := v.graph.Resolve(carried); err == nil {
			options.Always = append(options.Always, node)
		} else {
			notice := fmt.Sprintf("%s lists %s under always, which names no one node.", config.FileName, carried)
			options.Notices = append(options.Notices, notice)
		}
	}
	return v, target, options, nil
}

// resolveList resolves a target or, since a path may hold a comma, failing that a list of them.
func (v *view) resolveList(written string) ([]*graph.Node, error) {
	if node, err := v.resolve(written); err == nil {
		return []*graph.Node{node}, nil
	}
	var nodes []*graph.Node
	for target := range strings.SplitSeq(written, ",") {
		node, err := v.resolve(target)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// Unlimited is the budget under which Show never trims.
const Unlimited = math.MaxInt32

// ShowRequest asks for one node without its context.
type ShowRequest struct {
	Target    string `json:"id" arg:"required,target" help:"An ID, path, path#anchor, path:40-72, operationId:name, POST /route or table:name."`
	MaxTokens int    `json:"maxTokens" flag:"max-tokens" default:"9000" help:"The budget, at 4 bytes a token."`
}

// Show returns one node alone. A budget of zero is the default one.
func (s *Service) Show(ctx context.Context, request ShowRequest) (*bundle.Bundle, error) {
	v, node, _, err := s.prepareBundle(ctx, BundleRequest{Target: request.Target, MaxTokens: request.MaxTokens})
	if err != nil {
		return nil, err
	}
	if err := s.refuseIfStopped(v, node); err != nil {
		return nil, err
	}
	shown, err := bundle.Show(v.graph, node, bundle.Options{MaxTokens: request.MaxTokens, Status: s.statusIn(v)})
	if err != nil {
		return nil, &Error{Kind: Invalid, Err: err}
	}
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
func (s *Service) Why(ctx context.Context, request WhyRequest) (*Explanation, error) {
	v, target, options, err := s.prepareBundle(ctx, request.BundleRequest)
	if err != nil {
		return nil, err
	}
	node, err := v.resolve(request.Node)
	if err != nil {
		return nil, err
	}
	why := &Explanation{Target: v.graph.Address(target), Node: v.graph.Address(node)}
	why.Steps, why.Reached = bundle.Why(v.graph, target, node, options)
	built, err := s.build(v, target, options)
	if err != nil {
		return nil, err
	}
	for _, omission := range built.Omitted {
		omitted, err := v.graph.Resolve(omission.Address)
		if err == nil && omitted.Document == node.Document && omitted.Span.Contains(node.Span) {
			why.LeftOut = omission.Reason
		}
	}
	return why, nil
}

package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/work"
)

// BundleRequest asks for the context of some targets, or of a sentence. A zero number means the project's default.
type BundleRequest struct {
	Target    string   `json:"taskId" arg:"required,target" help:"An ID such as BE-01, a path, path#T025, a folder or a change's name."`
	Also      []string `json:"also" arg:"rest" help:"More targets."`
	Query     string   `flag:"query text" usage:"Start from a sentence that says what the work is."`
	Depth     int      `json:"maxDepth" alias:"depth" flag:"depth" default:"5" help:"The most steps to follow from the target, at least 1."`
	MaxTokens int      `json:"maxTokens" flag:"max-tokens" default:"9000" help:"The budget, at 4 bytes a token."`
	Full      bool     `json:"full" flag:"full" help:"Include everything upstream as text, up to the budget."`
	Exclude   []string `json:"exclude" flag:"exclude node" help:"Nodes whose text you already have."`

	paths []string // source files, which need not exist yet
}

// FindRequest asks for the context of work that has no ID.
type FindRequest struct {
	Query     string   `json:"query" help:"A sentence that says what you are to do."`
	Paths     []string `json:"paths" help:"Source files that you will change."`
	MaxTokens int      `json:"maxTokens" default:"9000"`
}

// ParseTier reads a tier in any letter case. The empty one is the default.
func ParseTier(written string) (bundle.Tier, error) {
	switch tier := bundle.Tier(strings.ToLower(strings.TrimSpace(written))); tier {
	case "", bundle.TierPro, bundle.TierFree:
		return tier, nil
	}
	return "", fault.Errorf(fault.Invalid, "unknown tier %q; use pro or free", written)
}

// Bundle returns some targets with what they depend on.
func (q Queries) Bundle(ctx context.Context, request BundleRequest) (*bundle.Bundle, error) {
	prepared, err := q.prepareBundle(ctx, request)
	if err != nil {
		return nil, err
	}
	return prepared.build()
}

// A preparedBundle is a request whose names are resolved. All its targets are in the options' Also.
type preparedBundle struct {
	model   *work.Model
	options bundle.Options
	code    func() (foundCode, error) // looks only once
}

// build chooses the text and the source files at the same time.
func (p *preparedBundle) build() (built *bundle.Bundle, err error) {
	options := p.options
	options.Code = func() bundle.Code {
		found, _ := p.code() // its error is returned below
		return found.Code
	}
	parallel.Do(func() { options.Code() }, func() {
		openIndex(p.model)
		built, err = bundle.Build(p.model.Graph, nil, options)
	})
	if _, err := p.code(); err != nil {
		return nil, err
	}
	return built, fault.Wrap(fault.Invalid, err)
}

// FindContext returns the bundle of a sentence, of some source files, or of both.
func (q Queries) FindContext(ctx context.Context, request FindRequest) (*bundle.Bundle, error) {
	paths := lists.NonBlank(request.Paths)
	if len(paths) == 0 && strings.TrimSpace(request.Query) == "" {
		return nil, fault.Errorf(fault.Invalid,
			"give query, a sentence that says what you are to do, or paths, the source files that you will change")
	}
	return q.Bundle(ctx, BundleRequest{Query: request.Query, MaxTokens: request.MaxTokens, paths: paths})
}

func checkBudget(maxTokens int) error {
	if maxTokens < 0 {
		return fault.Errorf(fault.Invalid, "the budget must be at least 1 token, not %d", maxTokens)
	}
	return nil
}

func (q Queries) prepareBundle(ctx context.Context, request BundleRequest) (*preparedBundle, error) {
	targets := lists.NonBlank(append([]string{request.Target}, request.Also...))
	switch {
	case len(targets)+len(request.paths) == 0 && strings.TrimSpace(request.Query) == "":
		return nil, fault.Errorf(fault.Invalid, "name a target, such as BE-01 or a path, or give a query")
	case request.Depth < 0:
		return nil, fault.Errorf(fault.Invalid, "the depth must be at least 1, not %d", request.Depth)
	}
	if err := checkBudget(request.MaxTokens); err != nil {
		return nil, err
	}
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	options := headerOptions(m)
	options.Query, options.Full = request.Query, request.Full
	options.Depth, options.MaxTokens = cmp.Or(request.Depth, m.Config.Depth), cmp.Or(request.MaxTokens, m.Config.MaxTokens)
	if options.Tier, err = ParseTier(cmp.Or(m.Caller.Tier, m.Config.Tier)); err != nil {
		return nil, err
	}
	sources, targets, leftOut, err := resolveSources(ctx, m, targets, request.paths)
	if err != nil {
		return nil, err
	}
	if err := addTargets(m, targets, &options); err != nil {
		return nil, err
	}
	options.Notices = append(options.Notices, fitNotices(leftOut, options.MaxTokens)...)
	for _, had := range request.Exclude {
		groups, err := resolveList(withRuleFiles(ctx, m), had)
		if err != nil {
			return nil, fault.Errorf(fault.Invalid, "cannot exclude %s: %v", had, err)
		}
		options.Exclude = append(options.Exclude, slices.Concat(groups...)...)
	}
	for _, entry := range m.Config.Always {
		if nodes, err := m.Graph.ResolveAll(entry); err == nil {
			options.Always = append(options.Always, nodes...)
		} else {
			notice := fmt.Sprintf("%s lists %s under always, which names no one node.", config.FileName, entry)
			options.Notices = append(options.Notices, notice)
		}
	}
	if options.Sources, err = describeSources(ctx, m, sources); err != nil {
		return nil, err
	}
	code := sync.OnceValues(func() (foundCode, error) { return findCode(ctx, m, sources, options) })
	return &preparedBundle{m, options, code}, fault.Cancelled(ctx)
}

// openIndex returns the index of pieces, from the cache where that has it. Package bundle then finds it built.
func openIndex(m *work.Model) *search.Index { return search.Open(m.Graph, m.Cache("pieces")) }

// headerOptions makes a bundle's headers show each item as every other view does.
func headerOptions(m *work.Model) bundle.Options {
	return bundle.Options{Status: m.Status, StatusNote: func(node *graph.Node) string { return m.Assignment(node).Note() }}
}

// addTargets puts the targets into the options, with their notices. Of a folder, the files that hold work are
// the targets, and the rest is their context. A stop refuses the item that is named, but not its whole folder.
func addTargets(m *work.Model, targets []string, options *bundle.Options) error {
	groups, err := resolveEach(m.ResolveAll, targets)
	if _, isUnknown := errors.AsType[*graph.UnknownError](err); isUnknown {
		return fmt.Errorf("%w. To start from a sentence, call find_context (docugraph bundle --query)", err)
	} else if err != nil {
		return err
	}
	var notices []string
	for _, group := range groups {
		var refusal error
		kept := len(options.Also)
		for _, target := range lists.Prefer(group, func(n *graph.Node) bool { return n.Document.HasWork() }) {
			own, err := workNotices(m, target)
			if refusal = cmp.Or(refusal, err); err != nil {
				own = []string{m.Graph.Address(target) + " is stopped, and left out."}
			} else {
				options.Also = append(options.Also, target)
			}
			notices = append(notices, lists.Filter(own, func(notice string) bool { return !slices.Contains(notices, notice) })...)
		}
		if len(options.Also) == kept {
			return refusal
		}
	}
	options.Notices = fitNotices(notices, options.MaxTokens)
	return nil
}

// Unlimited is the budget under which Show never trims.
const Unlimited = math.MaxInt32

// ShowRequest asks for some nodes without their context.
type ShowRequest struct {
	Target    string   `json:"id" arg:"target" help:"An ID, path, path#anchor, path:40-72, operationId:name, POST /route or table:name."`
	Also      []string `json:"ids" arg:"rest" help:"Several of those."`
	MaxTokens int      `json:"maxTokens" flag:"max-tokens" default:"9000" help:"The budget, at 4 bytes a token."`
}

// Show returns some nodes alone. A budget of zero is the default one.
func (q Queries) Show(ctx context.Context, request ShowRequest) (*bundle.Bundle, error) {
	targets := lists.NonBlank(append([]string{request.Target}, request.Also...))
	if len(targets) == 0 {
		return nil, fault.Errorf(fault.Invalid, "name a node as id, or several as ids: an ID such as BE-01, a path, or path:40-72")
	}
	if err := checkBudget(request.MaxTokens); err != nil {
		return nil, err
	}
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	groups, err := resolveEach(withRuleFiles(ctx, m), targets)
	if unknown, is := errors.AsType[*graph.UnknownError](err); is {
		return nil, explainSource(unknown.Target, err)
	} else if err != nil {
		return nil, err
	}
	options := headerOptions(m)
	options.Also, options.MaxTokens = slices.Concat(groups...), request.MaxTokens
	for _, group := range groups {
		if err := m.RefuseAgentIfStopped(group[0]); err != nil && len(group) == 1 {
			return nil, err
		}
	}
	shown, err := bundle.Show(m.Graph, nil, options)
	return shown, fault.Wrap(fault.Invalid, err)
}

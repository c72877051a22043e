package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	bytesPerToken = 4
	offeredTasks  = 20
)

// bundlePicker offers the work that is ready, or what matches some words.
func bundlePicker(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Bundle", Tab: "bundle", Template: "picker"}
	data := struct {
		Query string
		Found *query.SearchResult
		Ready *work.TaskList
	}{Query: strings.TrimSpace(r.URL.Query().Get("q"))}
	var err error
	if data.Query != "" {
		data.Found, err = s.Search(r.Context(), query.SearchRequest{Query: data.Query, Limit: offeredTasks})
	} else {
		data.Ready, err = s.SelectTasks(r.Context(), work.SelectRequest{Ready: true, Limit: offeredTasks})
	}
	p.Data = data
	return p, err
}

type bundleView struct {
	*bundle.Bundle
	Asked    query.BundleRequest
	Included []includedNode
	Usage    meter
	Largest  int // of the nodes, in tokens
	Whole    int // the nodes that stand on their own, as the manifest counts them
	// TooSmall says why the budget holds nothing; the controls stay, so that it can be raised.
	TooSmall string
}

type includedNode struct {
	bundle.Entry
	Tokens      int
	ShortReason string
}

func bundlePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Bundle of " + shortID(r.PathValue("id")), Tab: "bundle", Template: "bundle"}
	depth, depthErr := numberParameter(r, "depth")
	budget, budgetErr := numberParameter(r, "budget")
	if err := cmp.Or(depthErr, budgetErr); err != nil {
		return p, err
	}
	data := bundleView{Asked: query.BundleRequest{Target: r.PathValue("id"), Depth: depth, MaxTokens: budget}}
	var err error
	data.Bundle, err = s.Bundle(r.Context(), data.Asked)
	if small, ok := errors.AsType[*bundle.BudgetError](err); ok {
		data.Bundle = &bundle.Bundle{Target: data.Asked.Target, MaxTokens: small.MaxTokens}
		data.TooSmall = label(small.Error()) + "."
	} else if err != nil {
		return p, err
	}
	data.measure()
	p.Target = data.Target
	p.Data = data
	return p, nil
}

// measure says how the budget is spent.
func (b *bundleView) measure() {
	rest := b.Tokens
	for _, entry := range b.Nodes {
		tokens := (entry.Bytes + bytesPerToken - 1) / bytesPerToken
		b.Included = append(b.Included, includedNode{entry, tokens, b.shorten(entry.Reason)})
		b.Largest = max(b.Largest, tokens)
		if entry.Within == "" {
			b.Usage = b.Usage.plus(tokens, b.MaxTokens, string(entry.Kind), entry.ID)
			b.Whole++
			rest -= tokens
		}
	}
	b.Usage = b.Usage.plus(rest, b.MaxTokens, "", "headers and manifest")
}

// shorten drops the folders of the ID with which a reason starts. An ID may hold spaces, so it is
// known by being in the bundle.
func (b *bundleView) shorten(reason string) string {
	for _, entry := range b.Nodes {
		if rest, starts := strings.CutPrefix(reason, entry.ID+" "); starts {
			return shortID(entry.ID) + " " + rest
		}
	}
	return reason
}

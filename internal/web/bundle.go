package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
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
		Found *service.SearchResult
		Ready *service.TaskList
	}{Query: strings.TrimSpace(r.URL.Query().Get("q"))}
	var err error
	if data.Query != "" {
		data.Found, err = s.Search(service.SearchRequest{Query: data.Query, Limit: offeredTasks})
	} else {
		data.Ready, err = s.SelectTasks(service.SelectRequest{Ready: true, Limit: offeredTasks})
	}
	p.Data = data
	return p, err
}

type bundleView struct {
	*bundle.Bundle
	Asked   service.BundleRequest
	Usage   meter
	Sizes   []int // of each node, in tokens
	Largest int
	Whole   int // the nodes that stand on their own, as the manifest counts them
	// TooSmall says why the budget holds nothing; the controls stay, so that it can be raised.
	TooSmall string
}

func bundlePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Bundle of " + brief(r.PathValue("id")), Tab: "bundle", Template: "bundle"}
	depth, depthErr := number(r, "depth")
	budget, budgetErr := number(r, "budget")
	if err := cmp.Or(depthErr, budgetErr); err != nil {
		return p, err
	}
	data := bundleView{Asked: service.BundleRequest{Target: r.PathValue("id"), Depth: depth, MaxTokens: budget}}
	built, err := s.Bundle(data.Asked)
	if small, ok := errors.AsType[*bundle.BudgetError](err); ok {
		built, data.TooSmall = &bundle.Bundle{Target: data.Asked.Target, MaxTokens: small.MaxTokens}, label(small.Error())+"."
	} else if err != nil {
		return p, err
	}
	data.Bundle = built
	rest := built.Tokens
	for _, entry := range built.Nodes {
		size := (entry.Bytes + bytesPerToken - 1) / bytesPerToken
		data.Sizes, data.Largest = append(data.Sizes, size), max(data.Largest, size)
		if entry.Within == "" {
			data.Usage, rest = data.Usage.plus(size, built.MaxTokens, string(entry.Kind), entry.ID), rest-size
			data.Whole++
		}
	}
	data.Usage = data.Usage.plus(rest, built.MaxTokens, "", "headers and manifest")
	p.Target, p.Data = built.Target, data
	return p, nil
}

package web

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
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
	*bundle.Bundle                // nil while a field is wrong
	At             query.Location // of the target; its ID is empty for a sentence
	Sentence       string
	Depth, Budget  numberField
	Included       []includedNode
	Unmapped       []bundle.Omission // what is left out, and not in the map either
	Usage          meter
	Largest        int // of the nodes, in tokens
	Whole          int // the nodes that stand on their own, as the manifest counts them
}

// A numberField is a control with what it holds, and what is wrong with that.
type numberField struct {
	Name, Label       string
	Least, Most, Step int // of its slider
	Text, Problem     string
}

func (f *numberField) read(r *http.Request) int {
	value, err := numberParameter(r, f.Name)
	if f.Text = r.URL.Query().Get(f.Name); err != nil {
		f.Problem = label(err.Error()) + "."
	}
	return value
}

type includedNode struct {
	bundle.Entry
	Tokens int
}

// bundlePage shows the bundle of the target in its path, or else of q: a target if it names one, and otherwise a sentence.
func bundlePage(s *service.Service, r *http.Request) (page, error) {
	data := bundleView{
		At: query.Location{ID: r.PathValue("id")}, Sentence: strings.TrimSpace(r.URL.Query().Get("q")),
		Depth:  numberField{Name: "depth", Label: "Depth", Least: 1, Most: 8, Step: 1},
		Budget: numberField{Name: "budget", Label: "Budget in tokens", Least: 500, Most: 30000, Step: 500},
	}
	if data.At.ID == "" && data.Sentence == "" {
		return bundlePicker(s, r)
	}
	p := page{Title: "Bundle of " + cmp.Or(data.Sentence, shortID(data.At.ID)), Tab: "bundle", Template: "bundle", Data: &data}
	request := query.BundleRequest{Depth: data.Depth.read(r), MaxTokens: data.Budget.read(r)}
	err := readTarget(s, r, func(s *service.Service, at query.Location) (err error) {
		data.At = at
		if request.Target = cmp.Or(at.ID, data.Sentence); at.ID != "" {
			request.Query = data.Sentence
		}
		data.Bundle, err = s.Bundle(r.Context(), request)
		if fault.KindOf(err) == fault.NotFound && at.ID == "" {
			request.Target, request.Query = "", data.Sentence
			data.Bundle, err = s.Bundle(r.Context(), request)
		}
		return err
	})
	if small, ok := errors.AsType[*bundle.BudgetError](err); ok {
		data.Budget.Problem = cmp.Or(data.Budget.Problem, label(small.Error())+".")
	} else if err != nil {
		return p, err
	} else {
		data.Depth.Text = cmp.Or(data.Depth.Text, strconv.Itoa(data.Bundle.Depth))
		data.Budget.Text = cmp.Or(data.Budget.Text, strconv.Itoa(data.MaxTokens))
		data.measure()
	}
	if p.Target = data.At; data.Depth.Problem+data.Budget.Problem != "" {
		data.Bundle, p.Status = nil, http.StatusBadRequest
	}
	return p, nil
}

// measure says how the budget is spent.
func (b *bundleView) measure() {
	rest := b.Tokens
	for _, entry := range b.Nodes {
		tokens := (entry.Bytes + bytesPerToken - 1) / bytesPerToken
		b.Included = append(b.Included, includedNode{entry, tokens})
		b.Largest = max(b.Largest, tokens)
		if entry.Within == "" {
			b.Usage = b.Usage.plus(tokens, b.MaxTokens, string(entry.Kind), entry.ID)
			b.Whole++
			rest -= tokens
		}
	}
	b.Usage = b.Usage.plus(rest, b.MaxTokens, "", "headers, map and code")
	b.Unmapped = lists.Filter(b.Omitted, func(o bundle.Omission) bool {
		return !slices.ContainsFunc(b.Map, func(e bundle.MapEntry) bool { return e.Address == o.Address })
	})
}

// Shorten drops the folders of the ID with which a reason starts or ends. An ID may hold spaces, so it is
// known by being in the bundle.
func (b *bundleView) Shorten(reason string) string {
	for _, entry := range b.Nodes {
		if rest, starts := strings.CutPrefix(reason, entry.ID+" "); starts {
			return shortID(entry.ID) + " " + rest
		}
		if rest, ends := strings.CutSuffix(reason, " "+entry.ID); ends {
			return rest + " " + shortID(entry.ID)
		}
	}
	return reason
}

package web

import (
	"cmp"
	"net/http"
	"path"
	"strings"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
)

const (
	openFeatures  = 24
	searchHits    = 50
	folderEntries = 500
)

func overviewPage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Explore", Tab: "explore", Template: "overview"}
	overview, err := s.Overview(r.Context(), service.Empty{})
	if err != nil {
		return p, err
	}
	data := struct {
		*query.Overview
		Open, Further, Finished []query.Feature
	}{Overview: overview}
	for _, feature := range withDistinctTitles(overview.Features) {
		switch {
		case feature.Progress.Finished() && len(overview.Features) > openFeatures:
			data.Finished = append(data.Finished, feature)
		case len(data.Open) < openFeatures:
			data.Open = append(data.Open, feature)
		default:
			data.Further = append(data.Further, feature)
		}
	}
	p.Data = data
	return p, nil
}

// withDistinctTitles rewords the titles that say nothing of their feature. A lead that many share, such as
// "Implementation Plan:", is dropped; "Requirements" or "proposal" gives way to the folder's name.
func withDistinctTitles(features []query.Feature) []query.Feature {
	const many = 3
	leads := map[string]int{}
	for _, feature := range features {
		lead, _, _ := strings.Cut(feature.Title, ": ")
		leads[lead]++
	}
	for i, feature := range features {
		folder, file := path.Split(feature.Path)
		lead, rest, hasLead := strings.Cut(feature.Title, ": ")
		common := leads[lead] >= many
		namedAsFile := strings.EqualFold(feature.Title+".md", file)
		switch wholeFile := feature.ID == feature.Path; {
		case hasLead && common:
			features[i].Title = rest
		case wholeFile && folder != "" && (common || namedAsFile):
			features[i].Title = path.Base(folder)
		}
	}
	return features
}

type searchView struct {
	Found *query.SearchResult
	Kinds []link
}

func searchPage(s *service.Service, r *http.Request) (page, error) {
	words, kind := strings.TrimSpace(r.URL.Query().Get("q")), r.URL.Query().Get("kind")
	if words == "" {
		return overviewPage(s, r)
	}
	p := page{Title: words, Tab: "explore", Template: "search", Query: words, Kind: kind}
	found, err := s.Search(r.Context(), query.SearchRequest{Query: words, Kind: kind, Limit: searchHits})
	p.Data = searchView{Found: found, Kinds: tabs(r, "kind", kind, []option{
		{"", "All"}, {"story", "Stories"}, {"task", "Tasks"}, {"spec", "Specs"}, {"requirement", "Requirements"},
		{"decision", "Decisions"}, {"operation", "Operations"}, {"table", "Tables"},
	})}
	return p, err
}

type folderView struct {
	*query.Listing
	Crumbs []link
	Pager  pager
}

func folderPage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: cmp.Or(r.PathValue("path"), "Files"), Tab: "explore", Template: "folder"}
	listing, err := s.ListFolder(r.Context(), query.FolderRequest{Path: r.PathValue("path")})
	if err != nil {
		return p, err
	}
	data := folderView{Listing: listing, Crumbs: breadcrumbs(listing.Path)}
	data.Files, data.Pager = paginate(r, listing.Files, folderEntries)
	p.Data = data
	return p, nil
}

package web

import (
	"cmp"
	"html/template"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
)

const (
	openFeatures  = 24
	searchHits    = 50
	drawingDepth  = 2
	folderEntries = 500
)

func overviewPage(s *service.Service, _ *http.Request) (page, error) {
	p := page{Title: "Explore", Tab: "explore", Template: "overview"}
	overview, err := s.Overview()
	if err != nil {
		return p, err
	}
	data := struct {
		*service.Overview
		Open, Further, Finished []service.Feature
	}{Overview: overview}
	for _, feature := range toldApart(overview.Features) {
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

// toldApart rewords the titles that say nothing of their feature. A lead that many share, such as
// "Implementation Plan:", is dropped; "Requirements" or "proposal" gives way to the folder's name.
func toldApart(features []service.Feature) []service.Feature {
	const many = 3
	leads := map[string]int{}
	for _, feature := range features {
		lead, _, _ := strings.Cut(feature.Title, ": ")
		leads[lead]++
	}
	for i, feature := range features {
		folder, file := path.Split(feature.Path)
		switch lead, rest, led := strings.Cut(feature.Title, ": "); {
		case led && leads[lead] >= many:
			features[i].Title = rest
		case feature.ID == feature.Path && folder != "" && (leads[lead] >= many || strings.EqualFold(feature.Title+".md", file)):
			features[i].Title = path.Base(folder)
		}
	}
	return features
}

func searchPage(s *service.Service, r *http.Request) (page, error) {
	query, kind := strings.TrimSpace(r.URL.Query().Get("q")), r.URL.Query().Get("kind")
	if query == "" {
		return overviewPage(s, r)
	}
	p := page{Title: query, Tab: "explore", Template: "search", Query: query}
	found, err := s.Search(service.SearchRequest{Query: query, Kind: kind, Limit: searchHits})
	p.Data = map[string]any{"Found": found, "Kinds": choices(r, "kind", kind, "", "All", "story", "Stories", "task", "Tasks", "spec", "Specs",
		"requirement", "Requirements", "decision", "Decisions", "operation", "Operations", "table", "Tables")}
	return p, err
}

// crumbs returns a link to each folder on the way to a path.
func crumbs(file string) []link {
	var links []link
	for i, start := 0, 0; i < len(file); i++ {
		if file[i] == '/' {
			links, start = append(links, link{Text: file[start:i], URL: folderURL(file[:i])}), i+1
		}
	}
	return links
}

func folderPage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: cmp.Or(r.PathValue("path"), "Files"), Tab: "explore", Template: "folder"}
	listing, err := s.ListFolder(r.PathValue("path"))
	if err != nil {
		return p, err
	}
	files, pager := paginate(r, listing.Files, folderEntries)
	p.Data = map[string]any{"Path": listing.Path, "Crumbs": crumbs(listing.Path), "Folders": listing.Folders, "Files": files, "Pager": pager}
	return p, nil
}

type nodeView struct {
	*service.Reading
	Crumbs  []link
	Prose   template.HTML
	Drawing *drawing
	Depths  []link
	Item    *service.Item // of a story or task
}

func nodePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Tab: "explore", Template: "node"}
	depth, err := number(r, "depth")
	if err != nil {
		return p, err
	}
	depth = cmp.Or(depth, drawingDepth)
	reading, err := s.Read(r.PathValue("id"))
	if err != nil {
		return p, err
	}
	subgraph, err := s.Subgraph(reading.ID, depth)
	if err != nil {
		return p, err
	}
	reading.Fields = slices.DeleteFunc(reading.Fields, func(f service.Field) bool { return slices.Contains([]string{"id", "title", "status"}, f.Name) })
	data := nodeView{
		Reading: reading, Crumbs: crumbs(reading.Path), Drawing: draw(subgraph),
		Depths: choices(r, "depth", strconv.Itoa(depth), "1", "1", "2", "2", "3", "3", "5", "5"),
	}
	if reading.Kind.IsWork() {
		if data.Item, err = s.GetItem(reading.ID); err != nil {
			return p, err
		}
		reading.Status = graph.Status(data.Item.Status) // with what other worktrees know
	}
	data.Prose, err = renderProse(reading)
	p.Title, p.Target, p.Data = titleOf(reading.Summary), reading.ID, data
	return p, err
}

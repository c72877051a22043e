package web

import (
	"cmp"
	"context"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

const drawingDepth = 2

type nodeView struct {
	*query.Reading
	At      query.Location // of what is shown
	Work    query.Location // of the work on it, where another worktree has that
	Crumbs  []link
	Prose   template.HTML
	Drawing *drawing
	Depths  []link
	Item    *work.Item // of a story or task
	Code    []bundle.CodeFile
}

func nodePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Tab: "explore", Template: "node"}
	depth, err := numberParameter(r, "depth")
	if err != nil {
		return p, err
	}
	depth = cmp.Or(depth, drawingDepth)
	data := nodeView{Depths: tabs(r, "depth", strconv.Itoa(depth), []option{{"1", "1"}, {"2", "2"}, {"3", "3"}, {"5", "5"}})}
	err = readTarget(s, r, func(s *service.Service, at query.Location) error { return data.read(r.Context(), s, at, depth) })
	if err != nil {
		return p, err
	}
	p.Title, p.Target, p.Data = titleOf(data.Summary), data.At, data
	return p, nil
}

func (v *nodeView) read(ctx context.Context, s *service.Service, at query.Location, depth int) (err error) {
	if v.Reading, err = s.Read(ctx, query.ReadRequest{Target: at.ID}); err != nil {
		return err
	}
	v.At = query.Location{Worktree: at.Worktree, ID: v.ID}
	subgraph, err := s.Subgraph(ctx, query.SubgraphRequest{Target: v.ID, Depth: depth})
	if err != nil {
		return err
	}
	inHeader := func(f query.Field) bool { return f.Name == "id" || f.Name == "title" || f.Name == "status" }
	v.Fields, v.Crumbs, v.Drawing = slices.DeleteFunc(v.Fields, inHeader), breadcrumbs(v.Path), draw(subgraph)
	if v.Code, err = s.CodeOf(ctx, query.ReadRequest{Target: v.ID}); err != nil {
		return err
	}
	if v.Kind.IsWork() {
		if v.Item, err = s.GetItem(ctx, query.ItemRequest{ID: v.ID}); err != nil {
			return err
		}
	}
	if v.Kind.IsWork() && at.Worktree.Name == "" {
		if v.Work, err = s.Locate(ctx, query.ReadRequest{Target: v.ID}); err != nil {
			return err
		}
	}
	v.Prose, err = renderProse(v.Reading)
	return err
}

// excerptURL leads to a node's text alone, as the worktree of a location has it.
func excerptURL(id string, at query.Location) string {
	return "/excerpt/" + url.PathEscape(id) + worktreeQuery(at)
}

// serveExcerpt answers with the markup of a node's text, for the script to open in place.
func serveExcerpt(s *service.Service, w http.ResponseWriter, r *http.Request) {
	var text template.HTML
	err := readTarget(s, r, func(s *service.Service, at query.Location) error {
		reading, err := s.Read(r.Context(), query.ReadRequest{Target: at.ID})
		if err == nil {
			text, err = renderProse(reading)
		}
		return err
	})
	if err != nil {
		writeText(w, StatusOf(err), err.Error())
		return
	}
	render(w, http.StatusOK, "excerpt", text)
}

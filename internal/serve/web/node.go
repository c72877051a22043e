package web

import (
	"cmp"
	"html/template"
	"net/http"
	"slices"
	"strconv"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

const drawingDepth = 2

type nodeView struct {
	*query.Reading
	Crumbs  []link
	Prose   template.HTML
	Drawing *drawing
	Depths  []link
	Item    *work.Item // of a story or task
}

func nodePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Tab: "explore", Template: "node"}
	depth, err := numberParameter(r, "depth")
	if err != nil {
		return p, err
	}
	depth = cmp.Or(depth, drawingDepth)
	reading, err := s.Read(r.Context(), query.ReadRequest{Target: r.PathValue("id")})
	if err != nil {
		return p, err
	}
	subgraph, err := s.Subgraph(r.Context(), query.SubgraphRequest{Target: reading.ID, Depth: depth})
	if err != nil {
		return p, err
	}
	inHeader := func(f query.Field) bool { return f.Name == "id" || f.Name == "title" || f.Name == "status" }
	reading.Fields = slices.DeleteFunc(reading.Fields, inHeader)
	data := nodeView{
		Reading: reading, Crumbs: breadcrumbs(reading.Path), Drawing: draw(subgraph),
		Depths: tabs(r, "depth", strconv.Itoa(depth), []option{{"1", "1"}, {"2", "2"}, {"3", "3"}, {"5", "5"}}),
	}
	if reading.Kind.IsWork() {
		if data.Item, err = s.GetItem(r.Context(), query.ItemRequest{ID: reading.ID}); err != nil {
			return p, err
		}
	}
	data.Prose, err = renderProse(reading)
	p.Title = titleOf(reading.Summary)
	p.Target = reading.ID
	p.Data = data
	return p, err
}

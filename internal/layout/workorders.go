package layout

import (
	"path"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
)

// workOrders keeps a plan and its numbered tasks in one folder, which is the scope of their IDs.
var workOrders = Layout{
	Name: "work-orders",
	matches: func(r *extract.Reader) bool {
		if workOrderNumber(r) == "" {
			return r.HasKey("wave") && r.HasKey("plan")
		}
		isNumberedTask := r.Root.Kind == graph.KindTask && r.Root.Local == "" && r.IsFeatureFolder(0) && !extract.IsDated(r.Stem)
		return isNumberedTask || r.HasKey("wave", "plan") || r.Folder(1) == "plans" && strings.HasPrefix(r.Stem, "task")
	},
	identify: func(r *extract.Reader) {
		r.Root.Kind = graph.KindTask
		r.Root.Global = false
		if number := workOrderNumber(r); number != "" {
			r.AddKeys(r.Root, "TASK-"+number)
		}
	},

	nextSeries: func(sibling, _ *graph.Node, _ Finder) (Series, bool) {
		file := path.Base(sibling.Document.Path)
		id := file[:name.DigitsEnd(file, max(name.IndexDigit(file), 0))]
		return Series{Style: &workOrderStyle, Folder: path.Dir(sibling.Document.Path), ID: id}, true
	},
}

// workOrderStyle is task-01-title.md, with its sibling's plan and specification.
var workOrderStyle = Style{
	PerFolder:    true,
	NumberInName: true,
	FileName:     numberedFileName,
	Text: func(f NewFile) string {
		text := lines("---", "id: "+strconv.Quote(f.Number+"-"+f.Slug), "title: "+strconv.Quote(f.Title),
			"status: "+f.YAMLStatus, "depends_on: []")
		for _, key := range []string{"plan", "spec"} {
			if field, _ := f.Sibling.Field(key); field.Value != "" {
				text += lines(key + ": " + strconv.Quote(field.Value))
			}
		}
		return text + lines("---", "", "# Task "+f.Number+": "+f.Title)
	},
	ImpliesParent: func(created, parent *graph.Node) bool {
		plan, _ := created.Field("plan")
		return path.Join(path.Dir(created.Document.Path), plan.Value) == parent.Document.Path
	},
}

// workOrderNumber returns the number in a name such as task-02b-api or 02-api.
func workOrderNumber(r *extract.Reader) string {
	rest := strings.TrimLeft(strings.TrimPrefix(r.Stem, "task"), "-_")
	end := name.DigitsEnd(rest, 0)
	if end > 0 && end < len(rest) && name.IsLetter(rest[end]) {
		end++
	}
	return rest[:end]
}

package layout

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// workOrders keeps a plan and its numbered tasks in one folder, which is the scope of their IDs.
var workOrders = Layout{
	name: "work-orders",
	matches: func(r *reader) bool {
		if r.workOrderNumber() == "" {
			return r.hasKey("wave") && r.hasKey("plan")
		}
		isNumberedTask := r.root.Kind == graph.KindTask && r.root.Local == "" && r.isFeatureFolder(0) && !isDated(r.stem)
		return isNumberedTask || r.hasKey("wave", "plan") || r.folder(1) == "plans" && strings.HasPrefix(r.stem, "task")
	},
	identify: func(r *reader) {
		r.root.Kind = graph.KindTask
		r.root.Global = false
		if number := r.workOrderNumber(); number != "" {
			r.addKeys(r.root, "TASK-"+number)
		}
	},
}

// workOrderNumber returns the number in a name such as task-02b-api or 02-api.
func (r *reader) workOrderNumber() string {
	rest := strings.TrimLeft(strings.TrimPrefix(r.stem, "task"), "-_")
	end := name.DigitsEnd(rest, 0)
	if end > 0 && end < len(rest) && name.IsLetter(rest[end]) {
		end++
	}
	return rest[:end]
}

package check

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
)

var usualStatuses = []string{"discovery", "todo", "in-progress", "blocked", "review-ready", "done", "cancelled"}

func unknownStatuses(p *Project, report reporter) {
	for _, item := range p.liveItems() {
		if item.Status == "" || item.Status.Known() {
			continue
		}
		suggestion := fmt.Sprintf("use one of %s, or give it a meaning under statuses in %s",
			strings.Join(usualStatuses, ", "), config.FileName)
		if near := name.Suggest(string(item.Status), usualStatuses); near != "" {
			suggestion = fmt.Sprintf("did you mean %s?", near)
		}
		if box, ok := item.Field("checkbox"); ok && string(item.Status) == "["+box.Value+"]" {
			suggestion = "write [ ] for work to do, or [x] for work that is done"
		}
		message := fmt.Sprintf("%s has the status %q, which counts as neither ready nor done",
			facts.Called(item), display.Clip(string(item.Status), maxAround))
		report(item.Document, statusSpan(item), isWarning, message, suggestion)
	}
}

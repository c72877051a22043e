package workflow

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
)

func TestEachMoveIsAllowedFromItsOwnStatuses(t *testing.T) {
	statuses := []graph.Status{"", "DISCOVERY", "TODO", "IN_PROGRESS", "BLOCKED", "REVIEW_READY", "DONE", "CANCELLED"}
	set := func(to graph.Status) func(lifecycle) (graph.Status, error) {
		return func(s lifecycle) (graph.Status, error) { return s.Set(to) }
	}
	for name, c := range map[string]struct {
		move    func(lifecycle) (graph.Status, error)
		allowed string // one mark for each of the statuses
		blocked bool   // allowed with an open blocker
	}{
		"start":            {lifecycle.Start, "xxxx....", false},
		"finish":           {func(s lifecycle) (graph.Status, error) { return s.Finish(false) }, "xxxxx...", false},
		"accept":           {lifecycle.Accept, ".....x..", false},
		"reject":           {lifecycle.Reject, ".....x..", false},
		"block":            {lifecycle.Block, "xxxxxx..", true},
		"stop":             {lifecycle.Stop, "xxxxxx.x", true},
		"set TODO":         {set("TODO"), "xxxxx.xx", false},
		"set DONE":         {set("DONE"), "......x.", false},
		"set REVIEW_READY": {set("REVIEW_READY"), ".....x..", false},
		"set CANCELLED":    {set("CANCELLED"), ".......x", false},
	} {
		for i, status := range statuses {
			_, err := c.move(lifecycle{ID: "BE-01", Status: status})
			if (err == nil) != (c.allowed[i] == 'x') || err != nil && !strings.Contains(err.Error(), string(status)) {
				t.Errorf("%s from %q: %v", name, status, err)
			}
		}
		if _, err := c.move(lifecycle{Status: "BLOCKED", Blocker: "BLK-01"}); (err == nil) != c.blocked {
			t.Errorf("%s with an open blocker: %v", name, err)
		}
	}
}

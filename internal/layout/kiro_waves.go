package layout

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// A wave is an entry of the JSON that Kiro writes under "Task Dependency Graph". Its values are strings or numbers.
type wave struct {
	ID, Wave json.RawMessage
	Tasks    []json.RawMessage
}

func unquoted(value json.RawMessage) string { return strings.Trim(string(value), `"`) }

// readWaves returns the waves of a task list, and where they are written.
func readWaves(document *graph.Document) ([]wave, graph.Span, error) {
	if !strings.Contains(document.Text, `"waves"`) {
		return nil, graph.Span{}, nil
	}
	for _, block := range markdown.Parse(document).Blocks {
		if text := document.Slice(block.Text); block.Kind == markdown.Code && block.Within < 0 && strings.Contains(text, `"waves"`) {
			var order struct{ Waves []wave }
			err := json.Unmarshal([]byte(text), &order)
			return order.Waves, block.Text, err
		}
	}
	return nil, graph.Span{}, nil
}

// kiroWaves runs waves one after another. Kiro skips optional tasks, so nothing waits for those. Its waves name subtasks
// and leave out their parents, which are ready with their first subtask, and often checkpoints, which wait for all above them.
func kiroWaves(document *graph.Document, _ Finder) []Stage {
	waves, _, _ := readWaves(document) // kiroFaults reports the error
	if len(waves) == 0 {
		return nil
	}
	stages := make([]Stage, len(waves)+1) // the last is for what follows every wave
	waveOf := map[string]int{}
	for i, w := range waves {
		stages[i].Name = "wave " + cmp.Or(unquoted(w.ID), unquoted(w.Wave), fmt.Sprint(i+1))
		stages[i+1].After = []int{i}
		for _, task := range w.Tasks {
			waveOf[unquoted(task)] = i
		}
	}
	tasks := tasksIn(document.Root())
	firstOfParts := map[string]int{}
	for _, task := range tasks {
		parent, _, _ := strings.Cut(task.Local, ".")
		if own, listed := waveOf[task.Local]; listed {
			if first, known := firstOfParts[parent]; !known || own < first {
				firstOfParts[parent] = own
			}
		}
	}
	afterAbove := 0
	for _, task := range tasks {
		parent, _, _ := strings.Cut(task.Local, ".")
		at, listed := waveOf[task.Local]
		if !listed && task.Local != parent {
			at, listed = waveOf[parent]
		}
		if first, hasParts := firstOfParts[task.Local]; hasParts && !listed {
			at = first
		} else if !listed {
			at = afterAbove
		} else {
			afterAbove = max(afterAbove, at+1)
			// A parent is finished last, so to wait for it would keep its own later subtasks waiting for ever.
			if !isOptional(task) && len(tasksIn(task)) == 1 {
				stages[at].Required = append(stages[at].Required, task)
			}
		}
		stages[at].Tasks = append(stages[at].Tasks, task)
	}
	return stages
}

// isOptional reports whether a task's box, or its parent's, has a star: "- [ ]* 2.3 Write tests".
func isOptional(task *graph.Node) bool {
	box, ok := task.Field("checkbox")
	return ok && (strings.HasPrefix(task.Document.Text[box.Span.End:], "]*") || isOptional(task.Parent))
}

// kiroFaults reports waves that cannot be read or that name no task, since either would let work start too soon.
func kiroFaults(document *graph.Document, _ Finder, report Reporter) {
	if document.Root().Kind != graph.KindPlan {
		return
	}
	waves, at, err := readWaves(document)
	if err != nil {
		report(graph.Span{Start: at.Start, End: at.Start + 1}, graph.SeverityWarning, BadTaskOrder,
			"the waves cannot be read, so no task waits for them: "+err.Error(), `write {"waves": [{"id": 0, "tasks": ["1.1"]}]}`)
		return
	}
	defined := map[string]bool{}
	for _, task := range tasksIn(document.Root()) {
		defined[task.Local] = true
	}
	for _, w := range waves {
		for _, task := range w.Tasks {
			start := at.Start + max(strings.Index(document.Slice(at), string(task)), 0)
			at.Start = start
			if !defined[unquoted(task)] {
				report(graph.Span{Start: start, End: start + len(task)}, graph.SeverityWarning, BadTaskOrder,
					"a wave lists task "+unquoted(task)+", which does not exist", "correct the number, or remove it from the wave")
			}
		}
	}
}

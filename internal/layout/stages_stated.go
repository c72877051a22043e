package layout

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reads the order that a list gives its own tasks under "Dependencies".

const taskID = `[A-Z]+-?\d+(?:\.\d+)*[a-z]?\b`

var (
	orderHeading = regexp.MustCompile(`(?i)\bdependenc`)
	// orderNoise matches emphasis, remarks and the labels of a diagram's nodes.
	orderNoise = regexp.MustCompile("[*`]|\\([^()]*\\)|\\[[^\\[\\]]*\\]")
	// orderHedge matches what makes a line less than a rule.
	orderHedge = regexp.MustCompile(`(?i)\b(?:or|not|optional\w*|soft|suggested|recommended|preferably|ideally)\b`)
	// orderMember matches an ID or a range, and the mark that joins it to the next.
	orderMember = regexp.MustCompile(`^ *(` + taskID + `)(?: ?[-–] ?(` + taskID + `))? *(, and |[,&/+]|and )?`)
	// orderVerb matches what stands between two groups. Its submatch is set if the first group waits for the second.
	orderVerb = regexp.MustCompile(`^ *(?:─*→|[-─┬]+>|blocks? |(?:must (?:be )?completed? )?before |` +
		`((?:: )?(?:depends? on|requires?|(?:can (?:run|start) )?after|(?:is |are )?blocked by) |: ))`)
)

// statedTaskOrder adds a pair of stages for each "T002 depends on T001" or "T001 → T002". A task waits only for those above it,
// as in a phase, so no reading of an arrow can make tasks wait for each other.
func statedTaskOrder(list *graph.Document, stages []Stage) []Stage {
	var order *taskOrder
	readTo := 0
	for _, section := range list.Nodes[1:] {
		if section.Kind != graph.KindSection || section.Span.Start < readTo || !statesOrder(section) {
			continue
		}
		if order == nil {
			order = newTaskOrder(list)
		}
		for line := range strings.Lines(section.Text()) {
			if name.HasDigit(line) {
				stages = append(stages, order.stagesOf(line, len(stages))...)
			}
		}
		readTo = section.Span.End
	}
	return stages
}

func statesOrder(section *graph.Node) bool {
	isHeaded := section.Role == graph.RoleInputs || orderHeading.MatchString(section.Title)
	return isHeaded && section.WorkItem() == nil && len(tasksIn(section)) == 0
}

type taskOrder struct {
	tasks []*graph.Node
	place map[string]int // by ID: one more than the index in tasks, or 0 if several tasks have it
}

func newTaskOrder(list *graph.Document) *taskOrder {
	o := &taskOrder{tasks: tasksIn(list.Root()), place: map[string]int{}}
	for i, task := range o.tasks {
		id := name.ID(task.Local)
		if _, isRepeated := o.place[id]; isRepeated {
			o.place[id] = 0
		} else {
			o.place[id] = i + 1
		}
	}
	return o
}

// stagesOf reads a line that starts with a task's ID. Its stages are numbered from first.
func (o *taskOrder) stagesOf(line string, first int) (stages []Stage) {
	left, rest := o.group(strings.TrimLeft(orderNoise.ReplaceAllString(line, ""), " \t-+.0123456789"))
	if len(left) == 0 || orderHedge.MatchString(line) {
		return nil
	}
	for verb := orderVerb.FindStringSubmatch(rest); verb != nil && len(left) > 0; verb = orderVerb.FindStringSubmatch(rest) {
		earlier, object := left, rest[len(verb[0]):]
		left, rest = o.group(object)
		if written := object[:len(object)-len(rest)]; orderVerb.MatchString(rest) &&
			(strings.Contains(written, ",") || strings.Contains(written, "and")) {
			break // in "T1 → T2, T3 → T4" the comma may part two statements
		}
		if sense, _ := vocab.PhraseStarting(strings.TrimSpace(rest)); verb[1] == ": " && sense != vocab.DependsOn {
			break // after a bare colon the verb comes last, as in Korean or Japanese
		}
		later := left
		if verb[1] != "" {
			earlier, later, rest = later, earlier, ""
		}
		if len(earlier) == 0 {
			break
		}
		end := slices.MaxFunc(earlier, func(a, b *graph.Node) int { return a.Span.End - b.Span.End }).Span.End
		later = lists.Filter(later, func(task *graph.Node) bool { return task.Span.Start >= end })
		stages = append(stages, Stage{Name: "Dependencies", Required: earlier}, Stage{Tasks: later, After: []int{first + len(stages)}})
	}
	return stages
}

// group reads the tasks that start a text, such as "T001, T004-T006".
func (o *taskOrder) group(text string) (tasks []*graph.Node, rest string) {
	for len(tasks) <= len(o.tasks) {
		member := orderMember.FindStringSubmatch(text)
		if member == nil {
			break
		}
		from, to := o.place[name.ID(member[1])], o.place[name.ID(cmp.Or(member[2], member[1]))]
		if from > 0 && to >= from {
			tasks = append(tasks, o.tasks[from-1:to]...)
		}
		if text = text[len(member[0]):]; member[3] == "" {
			break
		}
	}
	return tasks, text
}

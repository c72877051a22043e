package extract

import (
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reads the fields that Obsidian's Tasks plugin writes on a checkbox's line, as emoji or as "[name:: value]".

const (
	fieldValues = `([\w-]+(?: *, *[\w-]+)*)`
	fieldEnding = `(?:\s*$|\s+[^\w\s])` // fields end the line, so "⛔ do not merge" is none
)

var (
	taskField = regexp.MustCompile(`^(?:(🆔|⛔|❌)\x{FE0F}? *` + fieldValues + fieldEnding +
		`|[\[(](id|dependsOn|cancelled|priority):: *` + fieldValues + ` *[\])]|(🔺|⏫|🔼|🔽|⏬))`)
	taskFieldNames = map[string]string{"🆔": "id", "⛔": "dependsOn", "❌": "cancelled"}
	taskPriorities = map[string]string{"🔺": "critical", "⏫": "high", "🔼": "normal", "🔽": "low", "⏬": "low"}
)

// A lineField is one such field. Its span counts in the line.
type lineField struct {
	name, value string
	span        graph.Span
}

func taskFields(text string) (fields []lineField) {
	line, _, _ := strings.Cut(text, "\n")
	for at, c := range line {
		if c < '⏫' && (c != '[' && c != '(' || !strings.Contains(line[at:min(len(line), at+len("[dependsOn::"))], "::")) {
			continue
		}
		match := taskField.FindStringSubmatchIndex(line[at:])
		if match == nil {
			continue
		}
		span := func(group int) graph.Span { return graph.Span{Start: at + match[2*group], End: at + match[2*group+1]} }
		written := func(group int) string { return line[span(group).Start:span(group).End] }
		switch {
		case match[2] >= 0:
			fields = append(fields, lineField{taskFieldNames[written(1)], written(2), span(2)})
		case match[6] >= 0:
			fields = append(fields, lineField{written(3), written(4), span(4)})
		default:
			fields = append(fields, lineField{"priority", taskPriorities[written(5)], span(5)})
		}
	}
	return fields
}

// hasTaskFields reports whether a box's text gives it an ID or dependencies, which only a task has.
func hasTaskFields(text string) bool {
	return slices.ContainsFunc(taskFields(text), func(field lineField) bool {
		return field.name == "id" || field.name == "dependsOn" && looksGenerated(field.value)
	})
}

// looksGenerated tells an ID such as the plugin makes, "⛔ a7x2kq", from a word after the same sign, "⛔ BLOCKED".
func looksGenerated(id string) bool { return name.HasDigit(id) && id == strings.ToLower(id) }

// readTaskFields reads the fields in the text of a task's box. Their IDs are apart from all others, and hold in the whole vault.
func (r *Reader) readTaskFields(task *graph.Node, text graph.Span) {
	const keyPrefix = "box:"
	for _, field := range taskFields(r.Document.Slice(text)) {
		at := graph.Span{Start: text.Start + field.span.Start, End: text.Start + field.span.End}
		switch field.name {
		case "id":
			facts.AddKeys(task, keyPrefix+field.value)
		case "priority":
			task.Fields = append(task.Fields, graph.Field{Name: "priority", Value: field.value, Span: at})
		case "cancelled":
			if IsDated(field.value) {
				setAside(task, graph.StatusCancelled, r.Document.Slice(at), at)
			}
		case "dependsOn":
			for entry := range strings.SplitSeq(field.value, ",") {
				id := strings.TrimSpace(entry)
				start := at.Start + strings.Index(entry, id)
				r.Refs = append(r.Refs, facts.Ref{
					From: task, Form: facts.Exact, Target: keyPrefix + id, Span: graph.Span{Start: start, End: start + len(id)},
					Relation: graph.DependsOn, Sense: vocab.DependsOn, Binding: facts.Labelled, Brief: true,
					Optional: !looksGenerated(id) && !r.hasBoxIDs(),
				})
				at.Start += len(entry) + len(",")
			}
		}
	}
}

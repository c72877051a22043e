package layout

import "github.com/docugraph/docugraph/graph"

// The codes of the faults that only a layout can find.
const (
	BadTaskOrder       = "bad-task-order"
	UnknownRequirement = "unknown-requirement"
	MissingScenario    = "missing-scenario"
)

// A Reporter takes a fault in the document that is being checked.
type Reporter func(at graph.Span, severity graph.Severity, code, message, suggestion string)

// Check reports where a document breaks the rules of the tool that owns it.
func Check(document *graph.Document, find Finder, report Reporter) {
	if l := Of(document); l.check != nil {
		l.check(document, find, report)
	}
}

package facts

import (
	"fmt"

	"github.com/docugraph/docugraph/graph"
)

// maxPerCode bounds the diagnostics of one code and severity in a file, since locating each costs a pass over the file.
const maxPerCode = 1000

// Faults collects diagnostics up to a limit for each file. Severities count apart, so that no
// number of warnings hides an error.
type Faults struct {
	Found  []graph.Diagnostic
	counts map[diagnosticKey]int
}

type diagnosticKey struct {
	document *graph.Document
	code     string
	severity graph.Severity
}

// Admit reports whether one more diagnostic may be added to Found. For the first that may not, it adds a notice.
func (f *Faults) Admit(document *graph.Document, at graph.Span, severity graph.Severity, code string) bool {
	if f.counts == nil {
		f.counts = map[diagnosticKey]int{}
	}
	key := diagnosticKey{document, code, severity}
	f.counts[key]++
	if f.counts[key] == maxPerCode+1 {
		if severity == graph.SeverityError {
			severity = graph.SeverityWarning
		}
		message := fmt.Sprintf("the file has more than %d findings of %s, so those from here on are not reported", maxPerCode, code)
		f.Found = append(f.Found, document.Diagnose(at, severity, "limit-exceeded", message, "fix the earlier ones first"))
	}
	return f.counts[key] <= maxPerCode
}

// Add records a diagnostic, if Admit allows it.
func (f *Faults) Add(document *graph.Document, at graph.Span, severity graph.Severity, code, message, suggestion string) {
	if f.Admit(document, at, severity, code) {
		f.Found = append(f.Found, document.Diagnose(at, severity, code, message, suggestion))
	}
}

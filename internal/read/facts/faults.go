package facts

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// maxPerCode bounds the diagnostics of one code and severity in a file, since locating each costs a pass over the file.
const maxPerCode = 1000

// Placing and quoting a finding costs a pass over its line, and a minified contract is one line.
const (
	longLineBytes  = 100_000
	maxOnLongLines = 20
)

// Faults collects diagnostics up to a limit for each file. Severities count apart, so that no
// number of warnings hides an error.
type Faults struct {
	Found       []graph.Diagnostic
	counts      map[diagnosticKey]int
	onLongLines int
}

type diagnosticKey struct {
	document *graph.Document
	code     string
	severity graph.Severity
}

// Admit reports whether one more diagnostic may be added to Found. For the first that may not, it adds a notice.
func (f *Faults) Admit(document *graph.Document, at graph.Span, severity graph.Severity, code string) bool {
	if at.Start >= longLineBytes && !strings.Contains(document.Text[at.Start-longLineBytes:at.Start], "\n") {
		if f.onLongLines++; f.onLongLines == maxOnLongLines+1 {
			f.Found = append(f.Found, document.Diagnose(at, graph.SeverityWarning, "limit-exceeded",
				fmt.Sprintf("more than %d findings lie on very long lines, so later ones there are not reported", maxOnLongLines),
				"fix the earlier ones first, or save the file with line breaks"))
		}
		return f.onLongLines <= maxOnLongLines
	}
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

package check

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const badSuppression = "bad-suppression"

// A suppression is one code of a comment such as <!-- docugraph-ignore broken-link: it is generated -->.
type suppression struct {
	document *graph.Document
	at       graph.Span
	code     string // empty for every code
	line     int    // the line that it is about, or wholeFile
	used     bool
}

const wholeFile = 0

// suppress drops the diagnostics that a comment suppresses, and adds one for each comment that is at fault.
func (p *Project) suppress(all []graph.Diagnostic, inScope func(string) bool) (kept []graph.Diagnostic, dropped int) {
	type position struct {
		path string
		line int
	}
	suppressions := p.suppressions(inScope)
	byPosition := map[position][]*suppression{}
	for _, s := range suppressions {
		at := position{s.document.Path, s.line}
		byPosition[at] = append(byPosition[at], s)
	}
	kept = slices.DeleteFunc(all, func(d graph.Diagnostic) (suppressed bool) {
		for _, s := range slices.Concat(byPosition[position{d.Path, wholeFile}], byPosition[position{d.Path, d.Line}]) {
			if s.code == "" || s.code == d.Code {
				s.used = true
				suppressed = true
			}
		}
		return suppressed
	})
	dropped = len(all) - len(kept)
	if p.Severities[badSuppression] != isOff {
		kept = append(kept, p.faultsOf(suppressions)...)
	}
	return kept, dropped
}

func (p *Project) suppressions(inScope func(string) bool) []*suppression {
	documents := p.Graph.Documents()
	found := make([][]*suppression, len(documents))
	parallel.For(len(documents), func(i int) {
		if document := documents[i]; inScope(document.Path) && strings.Contains(document.Text, directive) {
			found[i] = readSuppressions(document)
		}
	})
	return slices.Concat(found...)
}

func (p *Project) faultsOf(suppressions []*suppression) []graph.Diagnostic {
	var faults facts.Faults
	for _, s := range suppressions {
		switch {
		case s.code != "" && !IsRule(s.code):
			// Asking first spares the search for a suggestion, past the limit.
			if faults.Admit(s.document, s.at, isWarning, badSuppression) {
				fault := s.document.Diagnose(s.at, isWarning, badSuppression, "there is no rule "+s.code, SuggestRule(s.code))
				faults.Found = append(faults.Found, fault)
			}
		case !s.used && p.Severities[s.code] != isOff:
			faults.Add(s.document, s.at, isNote, badSuppression, "this comment suppresses nothing", "remove it")
		}
	}
	return faults.Found
}

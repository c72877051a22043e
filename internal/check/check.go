// Package check finds a project's faults, reports them, and plans the edits that mend or rename
// references.
//
// An error is for what is certainly broken. Advice is a warning where the project's own habits show
// that it applies, and a note where they do not, so that an old repository is not met with noise.
package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/parallel"
	"github.com/docugraph/docugraph/internal/vocab"
	"github.com/docugraph/docugraph/internal/work"
)

// A Project is what the rules look at.
type Project struct {
	Graph *graph.Graph
	Work  *work.Project
	Words *vocab.Vocabulary
	// Severities replaces the severity of every finding with a code; Off drops them.
	Severities map[string]graph.Severity
	// Always is what every bundle is to carry, and Settings the file that says so.
	Always   []string
	Settings *graph.Document
}

// Off is the severity of a rule that is not run.
const Off graph.Severity = "off"

// Run returns the findings in some of the project's files, ordered by position, and how many more
// their comments suppress.
func Run(p *Project, inScope func(path string) bool) (findings []Finding, suppressed int) {
	all := slices.Clone(p.Graph.Diagnostics())
	found := make([][]graph.Diagnostic, len(Rules))
	parallel.For(len(Rules), func(i int) {
		if rule := Rules[i]; rule.find != nil && p.Severities[rule.Code] != Off {
			var faults facts.Faults
			rule.find(p, func(document *graph.Document, at graph.Span, severity graph.Severity, message, suggestion string) {
				faults.Add(document, at, severity, rule.Code, message, suggestion)
			})
			found[i] = faults.Found
		}
	})
	all, suppressed = p.suppress(append(all, slices.Concat(found...)...), inScope)
	slices.SortFunc(all, func(a, b graph.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column,
			strings.Compare(a.Code, b.Code), strings.Compare(a.Message, b.Message))
	})
	for _, diagnostic := range slices.Compact(all) {
		if diagnostic.Severity = cmp.Or(p.Severities[diagnostic.Code], diagnostic.Severity); diagnostic.Severity != Off {
			findings = append(findings, newFinding(p.Graph.Document(diagnostic.Path), diagnostic))
		}
	}
	return findings, suppressed
}

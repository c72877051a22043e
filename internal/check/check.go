// Package check finds a project's faults and reports them. Each rule is a line in rules.go, and a
// function in a file whose name starts with rule_.
//
// An error is for what is certainly broken. Advice is a warning where the project's own habits show
// that it applies, and a note where they do not, so that an old repository is not met with noise.
package check

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
)

// A Project is what the rules look at.
type Project struct {
	Graph *graph.Graph
	Work  *work.Model
	Words *vocab.Vocabulary
	// Severities replaces the severity of every finding with a code; "off" drops them.
	Severities map[string]graph.Severity
	// Always is what every bundle is to carry, and Settings the file that says so.
	Always   []string
	Settings *graph.Document
	// Code and History return the source files and their commits. They are slow, so rules call them only when an answer
	// depends on them. If they are nil, the rules about code find nothing.
	Code    func() *code.Index
	History func() *code.History
	// HasSources is false where no source file is left. A spec may still name one that was.
	HasSources bool
	// Unsaved, if not nil, holds the only source files that are checked, with their texts.
	Unsaved map[string]string
	sources map[string]*graph.Document // the source files that findings point into

	// The documents that Run reports on, and their work that is not archived: nobody goes back to fix that. Rules start
	// from these, so that checking one file does not link the whole project.
	documents []*graph.Document
	items     []*graph.Node

	// Two rules share the validation of contracts, which is slow.
	contractsOnce  sync.Once
	contractFaults []graph.Diagnostic
}

// Run returns the findings in some of the project's files, ordered by position, and how many more
// their comments suppress. Once ctx ends it skips the remaining rules, and the result is incomplete.
func Run(ctx context.Context, p *Project, inScope func(path string) bool) (findings []Finding, suppressed int) {
	p.documents = lists.Filter(p.Graph.Documents(), func(document *graph.Document) bool { return inScope(document.Path) })
	p.items = lists.Filter(p.liveItems(), func(item *graph.Node) bool { return inScope(item.Document.Path) })
	all := slices.DeleteFunc(p.diagnose(ctx, inScope), func(diagnostic graph.Diagnostic) bool {
		return !inScope(diagnostic.Path) || p.Severities[diagnostic.Code] == isOff
	})
	all, suppressed = p.suppress(dropConflictSyntaxErrors(all), inScope)
	slices.SortFunc(all, func(a, b graph.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column,
			strings.Compare(a.Code, b.Code), strings.Compare(a.Message, b.Message))
	})
	for _, diagnostic := range slices.Compact(all) {
		diagnostic.Severity = cmp.Or(p.Severities[diagnostic.Code], diagnostic.Severity)
		findings = append(findings, newFinding(p.document(diagnostic.Path), diagnostic))
	}
	return findings, suppressed
}

// diagnose returns what reading and linking found, and then what each rule finds.
func (p *Project) diagnose(ctx context.Context, inScope func(string) bool) []graph.Diagnostic {
	compiled := p.Graph.DiagnosticsIn(inScope)
	found := make([][]graph.Diagnostic, len(Rules))
	parallel.For(len(Rules), func(i int) {
		rule := Rules[i]
		if rule.find == nil || ctx.Err() != nil || p.Severities[rule.Code] == isOff {
			return
		}
		var faults facts.Faults
		rule.find(p, func(document *graph.Document, at graph.Span, severity graph.Severity, message, suggestion string) {
			faults.Add(document, at, severity, rule.Code, message, suggestion)
		})
		found[i] = faults.Found
	})
	return slices.Concat(compiled, slices.Concat(found...))
}

// document returns the file that a finding points into; nil for one that could not be read.
func (p *Project) document(path string) *graph.Document {
	if p.Settings != nil && path == p.Settings.Path {
		return p.Settings
	}
	return cmp.Or(p.Graph.Document(path), p.sources[path])
}

// liveItems returns the whole project's work that is not archived.
func (p *Project) liveItems() []*graph.Node {
	return lists.Filter(p.Work.Items(), func(item *graph.Node) bool { return !item.Document.Archived })
}

// hasNode reports whether a node of the documents that are reported on passes a test.
func (p *Project) hasNode(passes func(*graph.Node) bool) bool {
	return slices.ContainsFunc(p.documents, func(d *graph.Document) bool { return slices.ContainsFunc(d.Nodes, passes) })
}

func (p *Project) isOpen(item *graph.Node) bool { return !work.Finished(p.Work.Status(item)) }

// statusSpan returns where an item's status is written, or else its name.
func statusSpan(item *graph.Node) graph.Span {
	for _, fieldName := range []string{"status", "checkbox"} {
		if field, ok := item.Field(fieldName); ok {
			return field.Span
		}
	}
	return facts.NameSpan(item)
}

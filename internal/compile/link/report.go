package link

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A problem is a diagnostic about a reference, without its position.
type problem struct {
	severity            graph.Severity
	code                string
	message, suggestion string
	replacement         string // the one clear answer, if there is one
}

func (l *linker) report(ref *facts.Ref, f problem) {
	if l.quiet || ref.Optional {
		return
	}
	diagnostic := l.document.Diagnose(ref.Span, f.severity, f.code, f.message, f.suggestion)
	diagnostic.Replacement = f.replacement
	l.links.Diagnostics = append(l.links.Diagnostics, diagnostic)
}

// reportUnresolved reports a reference that names nothing, and records it for bundles.
func (l *linker) reportUnresolved(ref *facts.Ref, severity graph.Severity, code, message, suggestion string) {
	l.recordUnresolved(ref, nil)
	l.report(ref, problem{severity: severity, code: code, message: message, suggestion: suggestion})
}

// recordUnresolved records a reference that names nothing, or several things, for bundles to list.
func (l *linker) recordUnresolved(ref *facts.Ref, candidates []*graph.Node) {
	if ref.Optional && len(candidates) == 0 {
		return
	}
	relation := graph.Mentions
	switch {
	case ref.Relation != "":
		relation = ref.Relation
	case ref.Sense == vocab.DependsOn:
		relation = graph.DependsOn
	case ref.Sense == vocab.Parent:
		relation = graph.PartOf
	case ref.Sense == vocab.Implements || ref.Sense == vocab.Family && ref.IsLabelled():
		relation = graph.Implements
	case ref.Brief && ref.Role != graph.RoleRelated && ref.Sense != vocab.Downstream:
		relation = graph.Cites
	}
	l.links.Unresolved = append(l.links.Unresolved, graph.Unresolved{
		From: ref.From, Relation: relation, Text: l.document.Slice(ref.Span), Span: ref.Span, Candidates: candidates,
	})
}

// isDeclared reports whether the author surely meant a reference as one, so that naming nothing is an error.
func isDeclared(ref *facts.Ref) bool {
	if ref.Binding == facts.Leading {
		// Headings such as "Stories" and "Requirements" also head lists that only discuss.
		return ref.Sense.Declares() && ref.Sense != vocab.Family && ref.Sense != vocab.Implements
	}
	return ref.Sense.Declares() && ref.IsLabelled()
}

// severityOf returns an error only for an item's own declarations. Elsewhere the same labels head prose, and name things in
// other trackers. What is superseded is often deleted.
func severityOf(ref *facts.Ref) graph.Severity {
	if isDeclared(ref) && ref.Sense != vocab.Supersedes && isFromItem(ref) && (ref.Form != facts.Numbered || ref.IsLabelled()) {
		return graph.SeverityError
	}
	return graph.SeverityWarning
}

// isFromItem reports whether a reference is in front matter, in a work item, or in a file with a numbered ID.
func isFromItem(ref *facts.Ref) bool {
	return ref.Binding == facts.FrontMatter || ref.From.Kind.IsWork() || ref.From.Parent == nil && name.HasDigit(ref.From.Local)
}

var verbs = map[vocab.Sense]string{vocab.DependsOn: "depends on", vocab.Parent: "is part of", vocab.Implements: "implements"}

// statement starts a message with what the item says: "BE-01 depends on IX-10".
func (l *linker) statement(ref *facts.Ref) string {
	written := l.document.Slice(ref.Span)
	if ref.Form == facts.ID && strings.HasPrefix(ref.Target, written) {
		written = ref.Target // the span of S3-015 has only the S3, which may be an ID too
	}
	return fmt.Sprintf("%s %s %s", facts.Called(ref.From), cmp.Or(verbs[ref.Sense], "refers to"), written)
}

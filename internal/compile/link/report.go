package link

import (
	"cmp"
	"fmt"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A fault is what a report says of a reference.
type fault struct {
	severity            graph.Severity
	code                string
	message, suggestion string
	replacement         string // the one clear answer, if there is one
}

func (l *linker) report(ref *facts.Ref, f fault) {
	if l.quiet || ref.Optional {
		return
	}
	diagnostic := l.document.Diagnose(ref.Span, f.severity, f.code, f.message, f.suggestion)
	diagnostic.Replacement = f.replacement
	l.links.Diagnostics = append(l.links.Diagnostics, diagnostic)
}

// reportUnresolved reports a reference that names nothing, and records it for bundles.
func (l *linker) reportUnresolved(ref *facts.Ref, severity graph.Severity, code, message, suggestion string) {
	l.unresolved(ref, nil)
	l.report(ref, fault{severity: severity, code: code, message: message, suggestion: suggestion})
}

// unresolved records a reference that a bundle of its item should own up to.
func (l *linker) unresolved(ref *facts.Ref, candidates []*graph.Node) {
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
	case ref.Sense == vocab.Implements || ref.Sense == vocab.Family && ref.Binding >= facts.Labelled:
		relation = graph.Implements
	case ref.Brief && ref.Role != graph.RoleRelated && ref.Sense != vocab.Downstream:
		relation = graph.Cites
	}
	l.links.Unresolved = append(l.links.Unresolved, graph.Unresolved{
		From: ref.From, Relation: relation, Text: l.document.Slice(ref.Span), Span: ref.Span, Candidates: candidates,
	})
}

// isDeclared reports a reference that its author surely meant as one, so that naming nothing is an error.
func isDeclared(ref *facts.Ref) bool {
	if ref.Binding == facts.Leading {
		// The words for these also head lists that only discuss things.
		return ref.Sense.Declares() && ref.Sense != vocab.Family && ref.Sense != vocab.Implements
	}
	return ref.Sense.Declares() && ref.Binding >= facts.Labelled
}

// severityOf returns how sure a fault in a reference is. Only an item's own declaration is certain:
// elsewhere the same labels head prose, and name things in other trackers.
func severityOf(ref *facts.Ref) graph.Severity {
	if isDeclared(ref) && isOwnWord(ref) && (ref.Form != facts.Numbered || ref.Binding >= facts.Labelled) {
		return graph.SeverityError
	}
	return graph.SeverityWarning
}

// isOwnWord reports a reference in front matter, or in an item: work, or a file with a numbered ID.
func isOwnWord(ref *facts.Ref) bool {
	return ref.Binding == facts.FrontMatter || ref.From.Kind.IsWork() || ref.From.Parent == nil && name.HasDigit(ref.From.Local)
}

var verbs = map[vocab.Sense]string{vocab.DependsOn: "depends on", vocab.Parent: "is part of", vocab.Implements: "implements"}

// claim starts a message with what the item says: "BE-01 depends on IX-10".
func (l *linker) claim(ref *facts.Ref) string {
	return fmt.Sprintf("%s %s %s", facts.Called(ref.From), cmp.Or(verbs[ref.Sense], "refers to"), l.document.Slice(ref.Span))
}

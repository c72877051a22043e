package link

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file resolves the references that a layout implies, which no text states.

// resolveCompanion finds a file beside a task list, or every document in a folder there.
func (l *linker) resolveCompanion(ref *facts.Ref) []*graph.Node {
	if ref.Target == l.document.Path && !isFile(ref.From) {
		return []*graph.Node{l.document.Root()}
	}
	if facts.IsReadable(ref.Target) {
		for _, document := range l.graph.DocumentsEnding(ref.Target) {
			if path.Dir(document.Path) == path.Dir(ref.Target) && document != l.document {
				return []*graph.Node{document.Root()}
			}
		}
		return nil
	}
	return roots(l.documentsIn(ref.Target + "/"))
}

// resolveAll finds the outermost definitions with a prefix in the file's own folder, for "Requirements: All".
func (l *linker) resolveAll(ref *facts.Ref) []*graph.Node {
	var found []*graph.Node
	folder := folderOf(l.document)
	for _, document := range l.documentsIn(folder) {
		if folderOf(document) != folder {
			continue
		}
		for _, node := range document.Nodes {
			inner := len(found) > 0 && found[len(found)-1].Contains(node)
			if !inner && l.words.Numbered(strings.ToLower(name.Prefix(node.Local))) == ref.Target {
				found = append(found, node)
			}
		}
	}
	return found
}

// resolveSameTitle finds the requirement that a change to a specification names by its title.
func (l *linker) resolveSameTitle(ref *facts.Ref) []*graph.Node {
	if document := l.graph.Document(ref.Target); document != nil {
		for _, node := range document.Nodes {
			if node.Kind == graph.KindRequirement && strings.EqualFold(node.Title, ref.Fragment) {
				return []*graph.Node{node}
			}
		}
	}
	return nil
}

// resolveExact finds the nodes that have a key, and reports a declared reference that finds none.
func (l *linker) resolveExact(ref *facts.Ref) []*graph.Node {
	found := l.graph.Named(ref.Target)
	if ref.Sense == vocab.None {
		return found
	}
	if len(found) == 0 && !l.quiet && !ref.Optional && isDeclared(ref) {
		l.reportUnresolved(ref, severityOf(ref), "unknown-reference", l.statement(ref)+", which does not exist",
			"correct the reference, or add what it names to the project")
	}
	return graph.Preferred(found, "")
}

package link

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// This file resolves what a layout implies, and no text names.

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

// mostBeside is the count of specifications past which a folder is a library, and not about one piece of work.
const mostBeside = 12

// resolveBeside finds the specifications of the work in a folder. The main one comes first.
func (l *linker) resolveBeside(ref *facts.Ref) []*graph.Node {
	folder := strings.TrimPrefix(ref.Target+"/", "./")
	subject := vocab.ReadFileName(l.document.Path).Subject
	var found []*graph.Node
	look := func(folder string, isMeant func(vocab.FileName) bool) {
		for _, document := range l.documentsIn(folder) {
			isAtHand := folderOf(document) == folder && document != l.document && document.IsMarkdown()
			if !isAtHand || !isMeant(vocab.ReadFileName(document.Path)) {
				continue
			}
			if isForAllWork(document) && !areOfOneSeries(document, l.document) {
				found = append(found, document.Root())
			}
		}
	}
	all := func(vocab.FileName) bool { return true }
	switch ref.Form {
	case facts.InOwnFolder:
		look(folder, all)
	case facts.InFeature:
		look(folder, vocab.FileName.Specifies)
		look(folder+"sub-specs/", all)
	default:
		look(folder, func(f vocab.FileName) bool {
			return f.IsOn(subject) || f.Specifies() && len(subject) == 0 || f.IsGeneral()
		})
		if path.Base(folder) == "plans" {
			look(strings.TrimSuffix(folder, "plans/")+"specs/", func(f vocab.FileName) bool { return f.IsOn(subject) })
		}
	}
	if len(found) > mostBeside {
		return nil
	}
	slices.SortStableFunc(found, func(a, b *graph.Node) int { return asScore(isMainSpec(b)) - asScore(isMainSpec(a)) })
	return found
}

// areOfOneSeries reports names that differ only in their numbers: sprint-01.md and sprint-02.md.
func areOfOneSeries(a, b *graph.Document) bool {
	return folderOf(a) == folderOf(b) && vocab.Normalize(path.Base(a.Path)) == vocab.Normalize(path.Base(b.Path))
}

func isMainSpec(file *graph.Node) bool {
	called := vocab.ReadFileName(file.Document.Path)
	return called.Requires && len(called.Subject) == 0
}

// isForAllWork reports a file that is neither a task, nor a list of them, nor named after one item.
func isForAllWork(document *graph.Document) bool {
	root := document.Root()
	_, bearsID := facts.FindWord(path.Base(document.Path), root.Local)
	isForOne := bearsID && name.HasDigit(root.Local) && root.Kind != graph.KindSpec
	return root.Kind != graph.KindTask && !isForOne && !layout.IsTaskList(document)
}

// resolveAll finds the outermost definitions with a prefix in the file's own folder.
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

// resolveNamesake finds the requirement that a change to a specification names by its title.
func (l *linker) resolveNamesake(ref *facts.Ref) []*graph.Node {
	if document := l.graph.Document(ref.Target); document != nil {
		for _, node := range document.Nodes {
			if node.Kind == graph.KindRequirement && strings.EqualFold(node.Title, ref.Fragment) {
				return []*graph.Node{node}
			}
		}
	}
	return nil
}

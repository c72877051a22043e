package link

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// An identity is what two definitions must share to be duplicates.
type identity struct {
	scope, id string
	rank      int
}

// identityOf returns a definition's identity, unless it is of a sort that may be repeated: a
// restatement, an archived copy, or one schema in several forms.
func identityOf(node *graph.Node) (key identity, unique bool) {
	if node.Local == "" || len(node.Keys) == 0 || node.Document.Archived || node.Kind.IsContract() {
		return key, false
	}
	switch _, hasOwnFile := node.Field(facts.FieldOwnFile); {
	case node.Parent == nil && node.Rank == facts.RankFile:
		if !node.Global || !node.Kind.IsWork() && !name.HasDigit(node.Local) {
			key.scope = folderOf(node.Document)
		}
	case node.Global && node.Rank == facts.RankHeading && node.Kind == graph.KindRequirement: // its scope is the project
	case node.Kind == graph.KindTask && node.Rank == facts.RankItem && node.Status != "" && !hasOwnFile:
		key.scope = node.Document.Path
	default:
		return key, false
	}
	key.rank = node.Rank
	key.id = name.ID(node.Local)
	if name.Prefix(node.Local) == "" {
		key.id = strings.ToUpper(node.Local)
	}
	return key, true
}

// areDuplicates reports whether the nodes all have one identity.
func areDuplicates(nodes []*graph.Node) bool {
	first, _ := identityOf(nodes[0])
	return !slices.ContainsFunc(nodes, func(node *graph.Node) bool {
		key, unique := identityOf(node)
		return !unique || key != first || areInSeparateScopes(node, nodes[0]) || node != nodes[0] && areTranslations(node, nodes[0])
	})
}

// areInSeparateScopes reports whether two files were numbered by separate instances of a tool, such as two packages' backlogs.
func areInSeparateScopes(a, b *graph.Node) bool {
	first, second := a.Document.Scope, b.Document.Scope
	return first != second && first != "" && second != "" && isFile(a) && isFile(b)
}

// duplicates reports each definition of an ID after the first in its scope.
func duplicates(g *graph.Graph) []graph.Diagnostic {
	earlier := map[identity][]*graph.Node{}
	var problems facts.Faults
	for node := range g.Nodes() {
		key, unique := identityOf(node)
		if !unique || isPaperOfWork(g, node) {
			continue
		}
		for _, other := range slices.Backward(earlier[key]) {
			if areInSeparateScopes(node, other) || areTranslations(node, other) {
				continue
			}
			if node.Rank != facts.RankItem || !g.Shadowed(node) {
				reportDuplicate(&problems, node, other)
			}
			break
		}
		earlier[key] = append(earlier[key], node)
	}
	return problems.Found
}

// isPaperOfWork reports whether a file that is no work has only its name from a work item, as what a ticket delivers does.
func isPaperOfWork(g *graph.Graph, node *graph.Node) bool {
	_, stated := node.Field("id")
	return isFile(node) && !stated && !node.Kind.IsWork() && slices.ContainsFunc(g.Named(node.Keys[0]), func(item *graph.Node) bool {
		return isFile(item) && item.Kind.IsWork()
	})
}

func reportDuplicate(problems *facts.Faults, node, other *graph.Node) {
	severity := graph.SeverityError
	if node.Rank == facts.RankItem || mayBeAbout(node, other) || mayBeAbout(other, node) {
		severity = graph.SeverityWarning
	}
	at := facts.NameSpan(node)
	if !problems.Admit(node.Document, at, severity, "duplicate-id") {
		return
	}
	suggestion := "give one of them another ID"
	if node.Parent == nil {
		suggestion += fmt.Sprintf(": docugraph rename %s NEW-ID", display.ShellWord(node.Document.Path))
	}
	line, _ := other.Document.Position(facts.NameSpan(other).Start)
	message := fmt.Sprintf("%s is also the ID of %s:%d", node.Local, other.Document.Path, line)
	problems.Found = append(problems.Found, node.Document.Diagnose(at, severity, "duplicate-id", message, suggestion))
}

// mayBeAbout reports whether a file may merely be named after an item, as its review is: it lies in another folder, has
// the item's file name and more, or is one of the papers around an epic, such as epic-7-checklist.md.
func mayBeAbout(node, item *graph.Node) bool {
	_, stated := node.Field("id")
	isOnEpic := node.Kind == graph.KindEpic && node.Status == "" && !slices.ContainsFunc(node.Document.Nodes, isStory)
	return node.Parent == nil && !stated &&
		(isOnEpic || folderOf(node.Document) != folderOf(item.Document) || isNamedAfter(node, item))
}

// languageSuffix matches the end of a name such as setup.ja.md or setup.pt-BR.md.
var languageSuffix = regexp.MustCompile(`(?:\.[a-z]{2}(?:[-_][A-Za-z]{2,4})?)?\.mdx?$`)

// areTranslations reports whether two files are one document in two languages.
func areTranslations(a, b *graph.Node) bool {
	original := func(file *graph.Node) string { return languageSuffix.ReplaceAllString(file.Document.Path, "") }
	return isFile(a) && isFile(b) && original(a) == original(b)
}

func isStory(node *graph.Node) bool { return node.Kind == graph.KindStory }

package vocab

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

var (
	// agentFiles and rulesFiles are whole names, without the extension.
	agentFiles = split("agents, claude, gemini")
	rulesFiles = split(`agents, claude, gemini, copilot-instructions, contributing, development, project, project-context,
		manifesto, rules, style, decisions`)
	// rulesWords count anywhere in a file's name.
	rulesWords = split(`constitution, standard, conventions, guidelines, principles, styleguide, style-guide, style_guide,
		tech-stack, tech_stack, convenciones, convencoes, padroes, estandares, 规范, 規範, 規約, 규칙, 컨벤션`)
	rulesFolders = split("steering, standards, conventions, guidelines, rules")
)

// IsRules reports whether a document holds standing rules: those that hold for all of a project's work,
// whether or not a task cites them.
func IsRules(document *graph.Document) bool {
	if !isLiveProse(document) {
		return false
	}
	folder, file := path.Split(document.Path)
	stem := strings.ToLower(strings.TrimSuffix(file, path.Ext(file)))
	return slices.Contains(rulesFiles, stem) || slices.Contains(rulesFolders, path.Base(folder)) ||
		slices.ContainsFunc(rulesWords, func(word string) bool { return strings.Contains(stem, word) })
}

// GuideBlock names the marked block in which init tells agents when to call which tool.
const GuideBlock = "docugraph:guide"

// IsGuide reports whether some text of a node is all inside that block, which is among a project's rules
// but says nothing of the project.
func IsGuide(node *graph.Node, span graph.Span) bool {
	const opening, closing = "<!-- " + GuideBlock + ":begin -->\n", "<!-- " + GuideBlock + ":end -->"
	// The node is the guide's section, or the whole of a file that starts with the guide.
	before, text := node.Document.Text[:node.Span.Start], node.Document.Text[node.Span.Start:span.End]
	if !strings.HasSuffix(before, opening) && !strings.HasPrefix(text, opening) {
		return false
	}
	// What follows a marker that nothing closes is the project's own.
	block, _, isClosed := strings.Cut(strings.TrimPrefix(node.Document.Text[node.Span.Start:], opening), closing)
	if !isClosed || strings.Contains(block, opening) {
		return false
	}
	_, after, _ := strings.Cut(text, closing)
	return strings.TrimSpace(after) == ""
}

// IsFolderRules reports whether a document holds the rules for agents of one folder deep in the tree.
func IsFolderRules(document *graph.Document) bool {
	stem := strings.ToLower(name.Stem(document.Path))
	return strings.Count(document.Path, "/") > 1 && slices.Contains(agentFiles, stem)
}

// IsChangelog reports whether a document lists what past releases changed, and so specifies nothing.
func IsChangelog(document *graph.Document) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(document.Path)), ".")
	return slices.Contains([]string{"changelog", "changes", "news", "release-notes", "release_notes"}, stem)
}

// IsOverview reports whether a document lies so near the root that it is likely about the whole project.
func IsOverview(document *graph.Document) bool {
	return strings.Count(document.Path, "/") <= 2 && !document.Archived && !document.Root().Kind.IsWork()
}

// IsBaseSpec reports whether a document specifies the whole product, as prd.md and architecture.md do. One in
// the folder of a feature's tasks specifies that feature, if others have one too.
func IsBaseSpec(g *graph.Graph, document *graph.Document) bool {
	if !IsOverview(document) || !isLiveProse(document) {
		return false
	}
	if !ReadFileName(document.Path).IsGeneral() {
		return isShard(document)
	}
	namesakes := len(g.DocumentsEnding(path.Base(document.Path)))
	return namesakes == 1 || strings.Count(document.Path, "/") < 2 ||
		namesakes == 2 && !slices.ContainsFunc(g.DocumentsUnder(path.Dir(document.Path)), (*graph.Document).HasWork)
}

func isLiveProse(document *graph.Document) bool {
	return document.IsMarkdown() && !document.Archived && !document.Root().Kind.IsWork()
}

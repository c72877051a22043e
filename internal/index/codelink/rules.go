package codelink

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/layout"
)

// A Rule is a file that tells agents how to work on some paths. Each client loads only its own kind.
type Rule struct {
	Document *graph.Document // the graph's, or else one that has only its root
	Body     graph.Span      // after any front matter
	Covers   []string        // those of the paths that were asked about
}

// maxRuleFiles bounds those of one folder.
const maxRuleFiles = 200

// Rules returns the rule files that cover any of some paths, by the first path that each covers. The paths need not exist.
func (p Project) Rules(paths []string) (rules []Rule) {
	for _, folder := range layout.RuleFolders {
		for _, file := range lists.First(p.Files.OtherFiles(folder.Path), maxRuleFiles) {
			if globKey(file) == "" {
				continue
			}
			document := p.ruleDocument(file)
			globs, body := readGlobs(document.Text, folder.Key)
			covers := lists.Filter(paths, func(file string) bool { return matchesAny(globs, file) })
			if len(covers) > 0 && strings.TrimSpace(document.Slice(body)) != "" {
				rules = append(rules, Rule{document, body, covers})
			}
		}
	}
	rules = append(rules, p.nestedGuides(paths)...)
	rules = slices.DeleteFunc(rules, func(r Rule) bool { return r.Body.Start == r.Body.End })
	slices.SortStableFunc(rules, func(a, b Rule) int { return slices.Index(paths, a.Covers[0]) - slices.Index(paths, b.Covers[0]) })
	return rules
}

// globKey returns the key under which a rule file has its globs, or "" for any other path.
func globKey(file string) string {
	for _, folder := range layout.RuleFolders {
		hasEnding := slices.ContainsFunc(folder.Endings, func(ending string) bool { return strings.HasSuffix(file, ending) })
		if hasEnding && strings.HasPrefix(file, folder.Path+"/") {
			return folder.Key
		}
	}
	return ""
}

// IsRuleFile reports whether a path is where some client keeps rules for paths.
func IsRuleFile(file string) bool { return globKey(file) != "" }

// RuleFile returns the rule file at a path, or nil. Most are not in the graph. A project without source files has none.
func (p Project) RuleFile(file string) *graph.Document {
	if len(p.Files.Files) == 0 || !IsRuleFile(file) || !slices.Contains(p.Files.OtherFiles(path.Dir(file)), file) {
		return nil
	}
	return p.ruleDocument(file)
}

// CoveredBy returns the source files that a document is the rules for.
func (p Project) CoveredBy(document *graph.Document) []*code.File {
	if folder := path.Dir(document.Path); folder != "." && slices.Contains(layout.GuideNames, path.Base(document.Path)) {
		return p.Files.Under(folder)
	}
	if !IsRuleFile(document.Path) {
		return nil
	}
	globs, _ := readGlobs(document.Text, globKey(document.Path))
	return lists.Filter(p.Files.Files, func(f *code.File) bool { return matchesAny(globs, f.Path) })
}

// nestedGuides returns the AGENTS.md, or its like, of each folder that holds some paths, the innermost first.
// The root's is left out: it is a standing rule, and every client reads it.
func (p Project) nestedGuides(paths []string) (rules []Rule) {
	seen := map[string]bool{".": true}
	for _, file := range paths {
		for folder := path.Dir(file); !seen[folder] && fs.ValidPath(folder); folder = path.Dir(folder) {
			seen[folder] = true
			for _, name := range layout.GuideNames {
				if document := p.Graph.Document(path.Join(folder, name)); document != nil {
					covers := lists.Filter(paths, func(file string) bool { return strings.HasPrefix(file, folder+"/") })
					rules = append(rules, Rule{document, document.Root().Span, covers})
					break // the others mostly repeat it
				}
			}
		}
	}
	return rules
}

func (p Project) ruleDocument(file string) *graph.Document {
	if document := p.Graph.Document(file); document != nil {
		return document
	}
	document := &graph.Document{Path: file, Syntax: "markdown", Text: p.Files.Read(file)}
	document.Nodes = []*graph.Node{{Kind: graph.KindDocument, Title: path.Base(file), Span: graph.Span{End: len(document.Text)},
		Document: document}}
	return document
}

// readGlobs returns the globs under a key of the front matter, and the text after that. It reads lines and not
// YAML, since clients write "globs: *.ts,*.tsx", which is none.
func readGlobs(text, key string) (globs []string, body graph.Span) {
	head, _, isClosed := strings.Cut(text, "\n---")
	if !strings.HasPrefix(text, "---") || !isClosed || strings.Contains(head, layout.ManualRule) {
		return nil, graph.Span{}
	}
	isInKey := false
	for line := range strings.Lines(head) {
		value, isKey := strings.CutPrefix(line, key+":")
		if isInKey = isKey || isInKey && strings.ContainsAny(line[:1], " \t-]\n"); isInKey {
			value, _, _ = strings.Cut(value, " #")
			globs = append(globs, splitGlobs(strings.TrimPrefix(strings.TrimSpace(value), "- "))...)
		}
	}
	return globs, graph.Span{Start: source.LineEnd(text, len(head)+1), End: len(text)}
}

// splitGlobs parts a list at the commas outside braces, and drops its brackets and quotes.
func splitGlobs(list string) []string {
	if strings.HasPrefix(list, "[") {
		list = strings.TrimSuffix(list[1:], "]")
	}
	depth := 0
	parts := strings.FieldsFunc(list, func(r rune) bool {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		return r == ',' && depth == 0
	})
	return lists.NonBlank(lists.Map(parts, func(part string) string { return strings.Trim(part, ` "'`) }))
}

// matchesAny takes a glob without a slash for a name in any folder, a folder for all in it, and "!" for an exception.
func matchesAny(globs []string, file string) (matches bool) {
	for _, glob := range globs {
		glob, isException := strings.CutPrefix(glob, "!")
		if glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/"); !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		if matched, _ := doublestar.Match(glob+"{,/**}", file); matched { // a malformed glob matches nothing
			matches = !isException
		}
	}
	return matches
}

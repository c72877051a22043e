package codelink

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// SignsOfWork returns what suggests that an item has been built, in part or whole, each as a clause: a commit
// that names it and changed code, a test that cites it, or the files and symbols that it asks for being there.
func (p Project) SignsOfWork(item *graph.Node, history *code.History) (signs []string) {
	const mostNamed = 3
	commits := lists.Filter(lists.Map(CommitsNaming(history, item), func(i int) git.Commit { return history.Commits[i] }),
		func(c git.Commit) bool {
			return slices.ContainsFunc(c.Paths, code.IsSource) && !p.adds(history, c, item)
		})
	if len(commits) > 0 {
		signs = append(signs, fmt.Sprintf("commit %s (%q) names it", commits[0].Short(), display.Clip(commits[0].Subject, 80)))
	}
	if tests := lists.Filter(p.Citing(item), func(l Link) bool { return l.Citation.InTestName || l.Citation.Label != "" }); len(tests) > 0 {
		signs = append(signs, display.CodeSpan(fmt.Sprintf("%s:%d", tests[0].File.Path, tests[0].Citation.Line))+" cites it")
	}
	if found, asked := p.findAsked(item); len(found) > 0 && 3*len(found) >= 2*asked {
		signs = append(signs, fmt.Sprintf("%d of the %s that it asks for can be found (%s)",
			len(found), display.Count(asked, "new name"), strings.Join(lists.Map(lists.First(found, mostNamed), display.CodeSpan), ", ")))
	}
	return signs
}

// adds reports whether a commit is the one that wrote an item's file. It then names the item as a follow-up.
func (p Project) adds(history *code.History, commit git.Commit, item *graph.Node) bool {
	touching := history.Touching(item.Document.Path)
	return item.Parent == nil && len(touching) > 0 && history.Commits[touching[len(touching)-1]].ID == commit.ID
}

// findAsked returns those of the files and symbols that an item asks to be made which exist, and how many it asks for.
func (p Project) findAsked(item *graph.Node) (found []string, asked int) {
	var files, symbols []string
	for node := range item.All() {
		if role := node.Role; role == graph.RoleRecord || role == graph.RoleExcluded || role == graph.RoleInputs || role == graph.RoleRelated {
			continue
		}
		for line := range strings.Lines(node.OwnText()) {
			if symbol := askedSymbol(line); symbol != "" {
				symbols = append(symbols, symbol)
			} else if file := askedFile(line); file != "" {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	slices.Sort(symbols)
	files, symbols = slices.Compact(files), slices.Compact(symbols)
	for _, file := range files {
		if existing := p.Files.Resolve(file, path.Dir(item.Document.Path)); len(existing) == 1 {
			found = append(found, existing[0].Path)
		}
	}
	if len(symbols) > 0 {
		definitions := p.Files.Definitions(symbols...)
		found = append(found, lists.Filter(symbols, func(symbol string) bool { return len(definitions[symbol]) > 0 })...)
	}
	return found, len(files) + len(symbols)
}

// askedFile returns the file that a line asks for: "Create `a/b.go`", or "`a/b.go` (new)". In "Create a
// handler in a/b.go" the file may well be there before.
func askedFile(line string) string {
	files, _ := code.PathsIn(line)
	if len(files) == 0 {
		return ""
	}
	const marker = 12 // bytes after the path in which "(new)" may stand
	before, after := line[:files[0].Span.Start], line[files[0].Span.End:]
	isMarked := strings.Contains(after[:min(len(after), marker)], "(") && vocab.AsksToCreate(after[:min(len(after), marker)])
	if isMarked || vocab.AsksToCreate(lastWords(before)) && !endsInPreposition(before) {
		return files[0].Name
	}
	return ""
}

// askedSymbol returns the identifier that a line asks for, as in "Add a `lockAccount` method".
func askedSymbol(line string) string {
	symbols := code.SymbolsIn(line)
	if len(symbols) == 0 || !code.WholeTerm(symbols[0].Name).IsIdentifier() {
		return ""
	}
	before, after := line[:symbols[0].Span.Start], strings.TrimLeft(line[symbols[0].Span.End:], "`() ")
	isQualifier := strings.HasPrefix(after, ".") && len(after) > 2 || strings.HasPrefix(after, "test") // of what is asked for
	if isQualifier || !vocab.AsksToAdd(lastWords(before)) || endsInPreposition(before) {
		return ""
	}
	return symbols[0].Name
}

// lastWords returns as much of a text as can lie between a verb and its object.
func lastWords(text string) string {
	const most = 3
	return strings.Join(lists.Last(strings.Fields(strings.TrimRight(text, "`*\"' ")), most), " ")
}

func endsInPreposition(text string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(lastWords(text))), func(word string) bool {
		return slices.Contains([]string{"in", "into", "to", "for", "from", "with", "on", "of", "using", "via", "en", "em", "dans", "para"}, word)
	})
}

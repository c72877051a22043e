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
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// SignsOfWork returns what suggests that an item has been built, in part or whole, each as a clause: a commit that
// looks like its work, a test that cites it, or the files and symbols that it asks for being there.
func (p Project) SignsOfWork(item *graph.Node, history *code.History) (signs []string) {
	const mostNamed = 3
	if commit, why := p.commitFor(item, history); why != "" {
		signs = append(signs, fmt.Sprintf("commit %s (%q) %s", commit.Short(), display.Clip(commit.Subject, 80), why))
	}
	isDeliberate := func(l Link) bool { return !l.Citation.IsPlan && (l.Citation.InTestName || l.Citation.Label != "") }
	if tests := lists.Filter(p.Citing(item), isDeliberate); len(tests) > 0 {
		signs = append(signs, display.CodeSpan(fmt.Sprintf("%s:%d", tests[0].File.Path, tests[0].Citation.Line))+" cites it")
	}
	if found, asked := p.findAsked(item); isMost(len(found), asked) {
		signs = append(signs, fmt.Sprintf("of %s that it asks for, the code has %d (%s)",
			display.Count(asked, "new name"), len(found), strings.Join(lists.Map(lists.First(found, mostNamed), display.CodeSpan), ", ")))
	}
	return signs
}

func isMost(part, whole int) bool { return part > 0 && 3*part >= 2*whole }

// commitFor returns the newest commit that changed code and looks like an item's work, and in what way.
// Those from before its document was written do not count.
func (p Project) commitFor(item *graph.Node, history *code.History) (_ git.Commit, why string) {
	const fewWords = 3 // of a title, which other work has too
	written, naming := history.Adding(item.Document.Path), CommitsNaming(history, item)
	named, title := p.NamedBy(item), slices.Compact(slices.Sorted(slices.Values(search.Words(item.Title))))
	for i, commit := range history.Commits {
		if written >= 0 && i > written {
			break
		}
		if !slices.ContainsFunc(commit.Paths, code.IsSource) {
			continue
		}
		changed := lists.Filter(named, func(l Link) bool { return slices.Contains(commit.Paths, l.File.Path) })
		created := lists.Filter(changed, func(l Link) bool {
			return slices.Contains(commit.Added, l.File.Path) && p.isFirstToName(item, l.File)
		})
		shared := lists.Filter(title, func(term search.Term) bool { return slices.Contains(history.Subjects()[i], term) })
		switch {
		case strings.HasPrefix(commit.Subject, "Revert "):
			if slices.Contains(naming, i) {
				return git.Commit{}, "" // what came before it is undone
			}
		case slices.Contains(naming, i) && i != written: // the commit that wrote it names it as a follow-up
			return commit, "names it"
		case item.Parent == nil && slices.Contains(commit.Paths, item.Document.Path) && len(changed) > 1 &&
			3*len(changed) >= len(named):
			return commit, fmt.Sprintf("changed it along with %d of the %d files that it names", len(changed), len(named))
		case written < 0:
		case len(created) > 0 && (i != written || len(changed) == len(named)):
			return commit, "added " + display.CodeSpan(created[0].File.Path)
		case len(shared) > fewWords && 5*len(shared) >= 4*len(title) && i != written:
			return commit, "has its title"
		}
	}
	return git.Commit{}, ""
}

// isFirstToName reports whether no work before an item, in its list or its folder, names a file too. That work would
// have made it.
func (p Project) isFirstToName(item *graph.Node, file *code.File) bool {
	base := path.Base(file.Path)
	return !slices.ContainsFunc(p.Graph.DocumentsUnder(path.Dir(item.Document.Path)), func(document *graph.Document) bool {
		return slices.ContainsFunc(document.Nodes, func(other *graph.Node) bool {
			isBefore := document.Path < item.Document.Path || document == item.Document && other.Span.End <= item.Span.Start
			return isBefore && other.Kind.IsWork() && strings.Contains(other.Text(), base)
		})
	})
}

// findAsked returns those of the files and symbols that an item asks to be made which exist, and how many it asks for.
func (p Project) findAsked(item *graph.Node) (found []string, asked int) {
	var files, symbols []string
	for node := range item.All() {
		if slices.Contains([]graph.Role{graph.RoleRecord, graph.RoleExcluded, graph.RoleInputs, graph.RoleRelated}, node.Role) {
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
	if isMarked || vocab.AsksToCreate(lastWords(before)) {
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
	if isQualifier || !vocab.AsksToAdd(lastWords(before)) {
		return ""
	}
	return symbols[0].Name
}

// lastWords returns as much of a text as can lie between a verb and its object.
func lastWords(text string) string {
	const most = 3
	return strings.Join(lists.Last(strings.Fields(strings.TrimRight(text, "`*\"' ")), most), " ")
}

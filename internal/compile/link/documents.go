package link

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
)

func isFile(node *graph.Node) bool { return node.Parent == nil }

// folderOf returns the path of a document's folder with its final slash, or "" at the root.
func folderOf(document *graph.Document) string {
	return document.Path[:strings.LastIndexByte(document.Path, '/')+1]
}

func roots(documents []*graph.Document) []*graph.Node {
	return lists.Map(documents, (*graph.Document).Root)
}

// documentsIn returns the documents whose path has a prefix, such as a folder with its final slash.
func (l *linker) documentsIn(folder string) []*graph.Document {
	all := l.graph.Documents()
	all = all[sort.Search(len(all), func(i int) bool { return all[i].Path >= folder }):]
	return all[:sort.Search(len(all), func(i int) bool { return !strings.HasPrefix(all[i].Path, folder) })]
}

// The rest of this file finds a document that prose names in words: "the PRD", "Amendment 3".

// nameWords returns the terms of a name, with its numbers apart and padded alike.
func nameWords(text string) []search.Term {
	var spaced strings.Builder
	for at := 0; at < len(text); {
		end := name.DigitsEnd(text, at)
		if end == at {
			spaced.WriteByte(text[at])
			at++
			continue
		}
		spaced.WriteString(" 0" + strings.TrimLeft(text[at:end], "0") + " ")
		at = end
	}
	return search.Words(spaced.String())
}

// documentsByWord indexes the Markdown files that are not work, by the words of their names.
func (l *linker) documentsByWord() map[search.Term][]*graph.Node {
	l.byWordOnce.Do(func() {
		l.byWord = map[search.Term][]*graph.Node{}
		for _, document := range l.graph.Documents() {
			if root := document.Root(); document.IsMarkdown() && !root.Kind.IsWork() {
				words := nameWords(name.Stem(document.Path))
				for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
					l.byWord[word] = append(l.byWord[word], root)
				}
			}
		}
	})
	return l.byWord
}

// maxNameMatches is the most files that a word may match. A commoner word names none of them.
const maxNameMatches = 50

// filesNamed returns the files whose name has the last word of a text, and whose path or title has all its words.
func (l *linker) filesNamed(text string) []*graph.Node {
	words := nameWords(text)
	if len(words) == 0 {
		return nil
	}
	candidates := l.documentsByWord()[words[len(words)-1]]
	if len(candidates) > maxNameMatches {
		candidates = l.nearest(candidates)
	}
	if len(candidates) > maxNameMatches {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(file *graph.Node) bool {
		known := file.Document.Path + " " + file.Title
		return file.Document == l.document || search.Shared(words, nameWords(known)) < len(words) || !fitsNumber(text, file)
	})
}

// fitsNumber checks a name that is only a number. It must be zero-padded and start the file's name, as in 07-style.md, or
// follow the folder's initial: A3 for amendments/0003-limits.md.
func fitsNumber(text string, file *graph.Node) bool {
	switch letters := strings.Trim(text, "0123456789 -_*`"); len(letters) {
	case 0:
		return text[0] == '0' && strings.HasPrefix(path.Base(file.Document.Path), text)
	case 1:
		return strings.EqualFold(letters, path.Base(path.Dir(file.Document.Path))[:1])
	}
	return true
}

// resolveTitled finds the work item in the same folder whose file name is a number and then the reference's words. Other
// words may be a remark, as in "a running database", so they are a fault only where they are close to such a name, or
// where the folder's other items name their dependencies in this way.
func (l *linker) resolveTitled(ref *facts.Ref) []*graph.Node {
	folder := folderOf(l.document)
	named := l.titled.Get(folder, func() *titledFiles { return l.titledFilesIn(folder) })
	found := lists.Filter(named.byWords[ref.Target], func(n *graph.Node) bool { return n.Document != l.document })
	if len(found) == 1 {
		return found
	}
	declared := *ref
	declared.Optional = false
	if len(found) > 1 {
		l.ambiguous(&declared, found)
		return nil
	}
	if l.quiet || !ref.From.Kind.IsWork() || len(named.byWords[ref.Target]) > 0 {
		return nil
	}
	suggestion := "write the words of a file's name in this folder, or move the remark out of the dependencies"
	if near := name.Suggest(ref.Target, named.words); near != "" {
		suggestion = fmt.Sprintf("did you mean %s?", l.graph.Address(named.byWords[near][0]))
	} else if !named.areCited || !strings.Contains(ref.Target, "-") {
		return nil
	}
	l.reportUnresolved(&declared, graph.SeverityWarning, "unknown-reference", l.statement(ref)+", which names no task", suggestion)
	return nil
}

// titledFiles is the work items of one folder, by the words after the number in their files' names.
type titledFiles struct {
	byWords  map[string][]*graph.Node
	words    []string
	areCited bool // some item of the folder names another by those words
}

func (l *linker) titledFilesIn(folder string) *titledFiles {
	named := &titledFiles{byWords: map[string][]*graph.Node{}}
	documents := lists.Filter(l.documentsIn(folder), func(d *graph.Document) bool {
		return folderOf(d) == folder && d.Root().Kind.IsWork()
	})
	for _, document := range documents {
		stem := strings.TrimSuffix(document.Path[len(folder):], ".md")
		for at := range len(stem) {
			if at == 0 || at >= len("1-") && name.IsDigit(stem[at-len("1-")]) && !name.HasDigit(stem[at:]) {
				named.byWords[stem[at:]] = append(named.byWords[stem[at:]], document.Root())
			}
		}
	}
	named.words = slices.Sorted(maps.Keys(named.byWords))
	named.areCited = slices.ContainsFunc(documents, func(d *graph.Document) bool {
		return slices.ContainsFunc(l.files[d].References(), func(ref facts.Ref) bool {
			return ref.Form == facts.Titled && len(named.byWords[ref.Target]) > 0
		})
	})
	return named
}

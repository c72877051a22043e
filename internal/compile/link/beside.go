package link

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// maxBeside is the most specifications that a folder about one piece of work has. A larger folder is a library, and implies
// none.
const maxBeside = 12

// mayBeBackground reports whether a file may be background for any work beside it: it is not a task, a task list, or named
// after one item.
func mayBeBackground(document *graph.Document) bool {
	root := document.Root()
	_, bearsID := facts.FindWord(path.Base(document.Path), root.Local)
	isForOne := bearsID && name.HasDigit(root.Local) && root.Kind != graph.KindSpec
	return root.Kind != graph.KindTask && !isForOne && !layout.Of(document).OnlyTasks
}

// A companion is a document that the work beside it may depend on.
type companion struct {
	vocab.FileName
	file   *graph.Node
	series string
}

// seriesOf is the same for files of one folder that differ only in their numbers: sprint-01.md and sprint-02.md.
func seriesOf(document *graph.Document) string {
	return folderOf(document) + vocab.Normalize(path.Base(document.Path))
}

// companionsIn lists the companions in a folder, with its main specification first.
func (l *linker) companionsIn(folder string) []companion {
	return l.companions.Get(folder, func() []companion {
		var all []companion
		for _, document := range l.documentsIn(folder) {
			if folderOf(document) == folder && document.IsMarkdown() && mayBeBackground(document) {
				all = append(all, companion{vocab.ReadFileName(document.Path), document.Root(), seriesOf(document)})
			}
		}
		isMain := func(c companion) int { return oneIf(c.Requires && c.IsGeneral()) }
		slices.SortStableFunc(all, func(a, b companion) int { return isMain(b) - isMain(a) })
		return all
	})
}

// resolveBeside finds the specifications of the work in a folder.
func (l *linker) resolveBeside(ref *facts.Ref) []*graph.Node {
	folder := strings.TrimPrefix(ref.Target+"/", "./")
	subject, series := vocab.ReadFileName(l.document.Path).Subject, seriesOf(l.document)
	var found []*graph.Node
	take := func(folder string, isMeant func(vocab.FileName) bool) {
		for _, c := range l.companionsIn(folder) {
			if c.series != series && isMeant(c.FileName) {
				found = append(found, c.file)
			}
		}
	}
	all := func(vocab.FileName) bool { return true }
	switch ref.Form {
	case facts.InOwnFolder:
		take(folder, all)
	case facts.InFeature:
		take(folder, vocab.FileName.Specifies)
		take(folder+"sub-specs/", all)
	default:
		take(folder, func(f vocab.FileName) bool {
			return f.IsOn(subject) || f.IsGeneral() || f.Specifies() && len(subject) == 0
		})
		if path.Base(folder) == "plans" {
			take(strings.TrimSuffix(folder, "plans/")+"specs/", func(f vocab.FileName) bool { return f.IsOn(subject) })
		}
	}
	if len(found) > maxBeside {
		return nil
	}
	return found
}

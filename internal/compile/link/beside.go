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

// mostBeside is the count of specifications past which a folder is a library, and not about one piece of work.
const mostBeside = 12

// isForAllWork reports a file that is neither a task, nor a list of them, nor named after one item.
func isForAllWork(document *graph.Document) bool {
	root := document.Root()
	_, bearsID := facts.FindWord(path.Base(document.Path), root.Local)
	isForOne := bearsID && name.HasDigit(root.Local) && root.Kind != graph.KindSpec
	return root.Kind != graph.KindTask && !isForOne && !layout.Of(document).OnlyTasks
}

// A companion is a document that the work beside it may rest on.
type companion struct {
	vocab.FileName
	file   *graph.Node
	series string
}

// seriesOf is the same for files of one folder that differ only in their numbers: sprint-01.md and sprint-02.md.
func seriesOf(document *graph.Document) string {
	return folderOf(document) + vocab.Normalize(path.Base(document.Path))
}

// companionsIn lists a folder's own, with its main specification first.
func (l *linker) companionsIn(folder string) []companion {
	return l.companions.of(folder, func() []companion {
		var all []companion
		for _, document := range l.documentsIn(folder) {
			if folderOf(document) == folder && document.IsMarkdown() && isForAllWork(document) {
				all = append(all, companion{vocab.ReadFileName(document.Path), document.Root(), seriesOf(document)})
			}
		}
		isMain := func(c companion) int { return asScore(c.Requires && c.IsGeneral()) }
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
	if len(found) > mostBeside {
		return nil
	}
	return found
}

package check

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
)

const mergeConflict = "merge-conflict"

// conflictsInContracts leaves Markdown to its reader, which can tell an example in a code block
// from the real thing.
func conflictsInContracts(p *Project, report reporter) {
	for _, document := range p.documents {
		if document.IsMarkdown() {
			continue
		}
		if at := git.ConflictAt(document.Text); at >= 0 {
			report(document, graph.Span{Start: at, End: at + len(git.ConflictOpener)}, isError,
				"the file holds merge conflict markers", "finish the merge: keep one side and delete the markers")
		}
	}
}

// dropConflictSyntaxErrors drops the faults of syntax in files with a conflict, whose markers are
// their cause.
func dropConflictSyntaxErrors(all []graph.Diagnostic) []graph.Diagnostic {
	conflicted := map[string]bool{}
	for _, diagnostic := range all {
		if diagnostic.Code == mergeConflict {
			conflicted[diagnostic.Path] = true
		}
	}
	return slices.DeleteFunc(all, func(diagnostic graph.Diagnostic) bool {
		return conflicted[diagnostic.Path] && (diagnostic.Code == "bad-front-matter" || diagnostic.Code == invalidOpenAPI)
	})
}

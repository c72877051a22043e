package check

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

const (
	mergeConflict  = "merge-conflict"
	conflictOpener = "<<<<<<<"
)

// conflictsInContracts leaves Markdown to its reader, which can tell an example in a code block
// from the real thing.
func conflictsInContracts(p *Project, report reporter) {
	for _, document := range p.Graph.Documents() {
		if document.IsMarkdown() {
			continue
		}
		if at := ConflictAt(document.Text); at >= 0 {
			report(document, graph.Span{Start: at, End: at + len(conflictOpener)}, isError,
				"the file holds merge conflict markers", "finish the merge: keep one side and delete the markers")
		}
	}
}

// ConflictAt returns the offset of the first merge conflict in a text, or -1.
func ConflictAt(text string) int {
	at := 0
	if !strings.HasPrefix(text, conflictOpener) {
		at = strings.Index(text, "\n"+conflictOpener) + 1
	}
	if !strings.HasPrefix(text[at:], conflictOpener) || !strings.Contains(text[at:], "\n>>>>>>>") {
		return -1
	}
	return at
}

// withoutSymptomsOfConflicts drops the faults of syntax in files with a conflict, whose markers are
// their cause.
func withoutSymptomsOfConflicts(all []graph.Diagnostic) []graph.Diagnostic {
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

package vocab

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// The words in a file's name that say what sort of document it is.
var (
	requirementsWords = split("spec, specs, specification, requirements, prd, srs, brd, proposal")
	designWords       = split("design, techspec, plan, trd, sdd, architecture, model, database, schema, api, research, context")
	// neutralWords say nothing of a file's subject.
	neutralWords = split(`task, tasks, todo, todos, backlog, list, tasklist, tareas, roadmap, implementation,
		technical, tech, data, product, functional, system, ui, ux, doc, document`)
)

// A FileName is what the words in a file's name say about it.
type FileName struct {
	Requires bool     // it states requirements: prd.md, auth-spec.md
	Designs  bool     // it describes a design: 03-data-model.md
	Subject  []string // its other words, without numbers
}

// Specifies reports whether the document is one that work may depend on.
func (f FileName) Specifies() bool { return f.Requires || f.Designs }

// IsGeneral reports whether the document specifies the whole product, as architecture.md does.
func (f FileName) IsGeneral() bool { return f.Specifies() && len(f.Subject) == 0 }

// IsOn reports whether the file is about a subject. For a specification, the subject's first two or more words are enough.
func (f FileName) IsOn(subject []string) bool {
	if f.Specifies() && len(f.Subject) > 1 && len(f.Subject) < len(subject) {
		subject = subject[:len(f.Subject)]
	}
	return len(subject) > 0 && slices.Equal(f.Subject, subject)
}

// ReadFileName reads the last element of a path.
func ReadFileName(filePath string) FileName {
	var f FileName
	for word := range strings.FieldsSeq(Normalize(name.Stem(filePath))) {
		switch {
		case slices.Contains(requirementsWords, word):
			f.Requires = true
		case slices.Contains(designWords, word):
			f.Designs = true
		case !slices.Contains(neutralWords, word):
			f.Subject = append(f.Subject, word)
		}
	}
	return f
}

// IsCalledSpec reports whether both the name and the title of a file call it a specification, as in posts-spec.md and
// "Feature Specification: Posts". The title of a task to write one has no such label.
func IsCalledSpec(document *graph.Document) bool {
	label, _, isLabelled := strings.Cut(document.Root().Title, ":")
	return isLabelled && ReadFileName(document.Path).Requires && ReadFileName(label+".md").Requires
}

var workFolders = split(kindWords[graph.KindTask] + ", " + kindWords[graph.KindStory] + ", backlog, kanban")

// NamesWorkFolder reports whether a folder's name is like tasks or 04-stories.
func NamesWorkFolder(folder string) bool { return slices.Contains(workFolders, Normalize(folder)) }

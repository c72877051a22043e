package vocab

import (
	"path"
	"slices"
	"strings"
)

// The words in a file's name that say what sort of document it is.
var (
	requirementsWords = split("spec, specs, specification, requirements, prd, srs, brd, proposal")
	designWords       = split("design, plan, trd, sdd, architecture, model, database, schema, api, research, context")
	// neutralWords say nothing of a file's subject.
	neutralWords = split(`task, tasks, todo, todos, backlog, list, tasklist, tareas, roadmap, implementation,
		technical, tech, data, product, functional, system, ui, ux, doc, document`)
)

// A FileName is what the words in a file's name say of it.
type FileName struct {
	Requires bool     // it says what is wanted: prd.md, auth-spec.md
	Designs  bool     // it says how: 03-data-model.md
	Subject  []string // its other words, without numbers
}

// Specifies reports a document that work may rest on.
func (f FileName) Specifies() bool { return f.Requires || f.Designs }

// IsGeneral reports a specification of the whole product: architecture.md.
func (f FileName) IsGeneral() bool { return f.Specifies() && len(f.Subject) == 0 }

// IsOn reports a file on another's subject. A specification may name it in fewer words, of two at least.
func (f FileName) IsOn(subject []string) bool {
	if f.Specifies() && len(f.Subject) > 1 && len(f.Subject) < len(subject) {
		subject = subject[:len(f.Subject)]
	}
	return len(subject) > 0 && slices.Equal(f.Subject, subject)
}

// ReadFileName reads the last element of a path.
func ReadFileName(filePath string) FileName {
	var f FileName
	for word := range strings.FieldsSeq(Normalize(strings.TrimSuffix(path.Base(filePath), path.Ext(filePath)))) {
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

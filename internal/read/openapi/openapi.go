// Package openapi reads API contracts: OpenAPI 3 and Swagger 2, as YAML or JSON, in one file or many.
//
// Operations and components are cut from the source by position, and each $ref is followed on its
// own, so one fault costs one reference. kin-openapi, whose loader stops at the first fault and takes
// seconds on a large contract, validates the whole only when asked: see Validate.
package openapi

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// layout is the Document.Layout of a contract and of each of its parts.
const layout = "openapi"

// Read returns the facts of a contract, or nil for any other file. Where the contract refers to
// other files the result only says so: see IsSplit.
func Read(filePath, text string) *facts.File {
	if !isData(filePath) || !MayBeContract(text) {
		return nil
	}
	split := false
	r := newReader(func(string) (string, bool) { split = true; return "", false })
	f := r.open(filePath, text)
	if !f.isContract() {
		return nil
	}
	r.read()
	if split {
		stub := newFacts(filePath, text)
		stub.Refs = []facts.Ref{{From: stub.Document.Root(), Form: facts.Parts}}
		return stub
	}
	return f.finish()
}

// IsSplit reports whether a result of Read is a placeholder that Join must replace.
func IsSplit(file *facts.File) bool { return len(file.Refs) == 1 && file.Refs[0].Form == facts.Parts }

// Join returns the facts of split contracts and of every file that they reach, ordered by path.
// Nothing in a part says what it is, so its facts depend on the files that refer to it. Text returns
// the content of a path within the root, if that is a file of the project.
func Join(contracts []*facts.File, text func(path string) (string, bool)) []*facts.File {
	r := newReader(text)
	for _, contract := range contracts {
		r.open(contract.Document.Path, contract.Document.Text)
	}
	r.read()
	var joined []*facts.File
	for _, filePath := range slices.Sorted(maps.Keys(r.files)) {
		if f := r.files[filePath]; f != nil {
			joined = append(joined, f.finish())
		}
	}
	return joined
}

func isData(filePath string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(filePath)))
}

// MayBeContract reports whether a text is worth parsing as a contract. It rules out nearly every other file cheaply.
func MayBeContract(text string) bool {
	for _, key := range []string{"openapi", "swagger"} {
		for rest, found := text, true; found; {
			_, rest, found = strings.Cut(rest, key)
			version, isKey := strings.CutPrefix(strings.TrimLeft(rest, `"' `), ":")
			if isKey && isVersion(strings.TrimLeft(version, "\"' \t\n")) {
				return true
			}
		}
	}
	return strings.HasPrefix(text, "paths:") || strings.Contains(text, "\npaths:")
}

func isVersion(text string) bool { return strings.HasPrefix(text, "2") || strings.HasPrefix(text, "3") }

// A file is a contract, or a part of one, while it is read.
type file struct {
	*facts.File
	top       *value
	faults    facts.Faults // which become its diagnostics when it is finished
	parts     map[*value]*part
	byURI     map[string]*value // made on the first lookup
	respelled []splice          // for the validator
	marks     checkpoints       // set when the first of the library's faults is placed
}

func newFacts(filePath, text string) *facts.File {
	syntax := "yaml"
	if isJSON(text) {
		syntax = "json"
	}
	return facts.NewContract(filePath, text, syntax, layout)
}

// version returns the field that says which specification a file follows, or nil.
func version(top *value) *value {
	for _, key := range []string{"openapi", "swagger"} {
		if field := top.get(key); isVersion(field.word()) {
			return field
		}
	}
	return nil
}

// isContract reports whether a file has a version, or is the bare list of paths with which a feature
// shows what it adds to a contract.
func (f *file) isContract() bool {
	if version(f.top) != nil {
		return len(f.faults.Found) > 0 || slices.ContainsFunc([]string{"info", "paths", "components", "definitions", "webhooks"},
			func(key string) bool { return f.top.get(key) != nil })
	}
	return slices.ContainsFunc(f.top.get("paths").entries(), func(item *value) bool {
		return strings.HasPrefix(item.key, "/") && slices.ContainsFunc(item.children, isOperation)
	})
}

// finish adds the file's parts to its document, nested as their text is.
func (f *file) finish() *facts.File {
	var add func(v *value, parent *graph.Node)
	add = func(v *value, parent *graph.Node) {
		for _, child := range v.children {
			holder := parent
			if p := f.parts[child]; p != nil {
				span := child.span(f.Document.Text)
				p.node.Span = graph.Span{Start: max(span.Start, parent.Span.Start), End: min(span.End, parent.Span.End)}
				holder = f.Add(parent, p.node)
			}
			add(child, holder)
		}
	}
	add(f.top, f.Document.Root())
	f.noteIfLarge()
	slices.SortStableFunc(f.Refs, func(a, b facts.Ref) int { return a.Span.Start - b.Span.Start })
	f.Diagnostics = f.faults.Found
	return f.File
}

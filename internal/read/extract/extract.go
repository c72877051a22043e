// Package extract turns one Markdown file's structure into definitions and references.
//
// It holds the mechanisms that all files share: where IDs are defined, labelled fields, heading
// roles and ranges. It knows no tool's convention. Package layout adds those between NewReader and
// Extract, by amending the root node and setting Options.
package extract

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// Options adapt the shared rules to a file.
type Options struct {
	ListsTasks          bool // every outermost checkbox is a task
	CountsEveryBox      bool // so is every nested one, and only an x finishes it
	PlansWork           bool // any part of the file may be given as a task, and so is read as a brief
	DefinesNothing      bool // the file is a report or a template, whose IDs only refer
	ScopesIDs           bool // IDs inside the file belong to its folder
	NumbersRequirements bool // a numbered heading defines a requirement, in any language
	CitesByNumber       bool // a number under any italic label cites a requirement
	ReadsCommentFields  bool // a CommentField is a field of the file

	MarkStatuses map[string]graph.Status // what marks in a checkbox mean, where that is not the usual
}

// A Reader holds the state of reading one file.
type Reader struct {
	*facts.File
	Options
	Root    *graph.Node
	Folders []string // of the path, in lower case
	Stem    string   // the file's name without its extension, in lower case

	markdown *markdown.File
	words    *vocab.Vocabulary
	text     string
	folded   source.Folded // text, as references are looked for in it
	title    int           // the index of the heading that titles the file, or -1
	full     bool          // the file has reached maxReferences

	containers  []*graph.Node                // by block: the innermost node that holds it
	heading     map[*graph.Node]labelContext // the context that each section's heading sets
	afterID     map[int]int                  // by block: where the text goes on after the ID that it defines
	headingIDs  map[string]bool              // the IDs that headings have defined so far
	boxTasks    map[*graph.Node]bool         // the tasks that are such by their checkbox
	hasBoxIDs   func() bool
	dashCancels func() bool
	guesses     map[guessKey]bool
	table       struct { // the table read last
		header  int
		columns []labelContext
	}
}

// NewReader parses a file, and gives its root node an ID, a title and a kind.
func NewReader(filePath, text string, words *vocab.Vocabulary) *Reader {
	file := facts.NewFile(filePath, text, "markdown")
	lower := name.Path(filePath)
	r := &Reader{
		File: file, markdown: markdown.Parse(file.Document), words: words, text: text,
		folded: source.Fold(text), Root: file.Document.Root(),
		Folders: strings.Split(path.Dir(lower), "/"), Stem: name.Stem(lower),
		heading: map[*graph.Node]labelContext{}, afterID: map[int]int{},
		headingIDs: map[string]bool{}, guesses: map[guessKey]bool{}, boxTasks: map[*graph.Node]bool{},
		hasBoxIDs:   sync.OnceValue(func() bool { return strings.Contains(text, "🆔") }),
		dashCancels: sync.OnceValue(func() bool { return DashCancels(text) }),
	}
	file.Diagnostics = r.markdown.Diagnostics
	file.Document.Archived = file.Document.Archived || r.isCopyOfList()
	r.identify()
	return r
}

var refLists lists.Pool[facts.Ref]

// Extract returns the facts of the file, and ends the use of the reader. It calls connect, unless
// that is nil, once all nodes and written references exist.
func (r *Reader) Extract(connect func(*Reader)) *facts.File {
	r.Refs = append(refLists.Start(), r.Refs...)
	r.nestFlatLists()
	r.outline()
	r.readFields()
	r.defineNames()
	r.defineTables()
	r.readReferences()
	if connect != nil {
		connect(r)
	}
	r.connectSameID()
	r.connectSubtasks()
	r.connectFolder()
	r.connectOwnFile()
	r.mergeOverviewRows()
	r.demoteRestatements()
	r.yieldToTaskList()
	r.readSetAside()
	r.reportStrayBoxes()
	r.anchorRepeatedTasks()
	r.disambiguateAnchors()
	if r.isTemplate() {
		for i := range r.Refs {
			r.Refs[i].Optional = true // a placeholder, or a path relative to the future copy
		}
	}
	for _, anchor := range r.Anchors {
		anchor.Node.Keys = append(anchor.Node.Keys, name.Anchor(r.Document.Path, anchor.Name))
	}
	for _, image := range r.markdown.Images {
		r.Refs = append(r.Refs, facts.Ref{
			From: r.Root, Form: facts.Image, Target: image.Destination, Span: image.Written, Optional: true,
		})
	}
	r.Refs = refLists.Finish(r.Refs)
	return r.File
}

// Words returns the vocabulary that the file is read with.
func (r *Reader) Words() *vocab.Vocabulary { return r.words }

// InFolder reports whether the file lies at any depth in a folder with one of these lower-case names.
func (r *Reader) InFolder(names ...string) bool {
	return slices.ContainsFunc(r.Folders, func(folder string) bool { return slices.Contains(names, folder) })
}

// Folder returns the name of the folder that is up levels above the file's own.
func (r *Reader) Folder(up int) string {
	if up >= len(r.Folders) {
		return ""
	}
	return r.Folders[len(r.Folders)-1-up]
}

// HasKey reports whether the front matter has one of these lower-case keys at its top level.
func (r *Reader) HasKey(keys ...string) bool {
	return slices.ContainsFunc(r.markdown.FrontMatter.Entries, func(entry markdown.Entry) bool {
		return entry.Outer == "" && slices.Contains(keys, strings.ToLower(entry.Key))
	})
}

// Imply adds a reference that no text states, from the whole file. It is no error if it names nothing.
func (r *Reader) Imply(form facts.Form, relation graph.Relation, target, fragment string) {
	r.Refs = append(r.Refs, facts.Ref{
		From: r.Root, Form: form, Relation: relation, Target: target, Fragment: fragment, Optional: true,
	})
}

// InFrontMatter reports whether a span lies in the front matter.
func (r *Reader) InFrontMatter(at graph.Span) bool { return r.markdown.FrontMatter.Span.Contains(at) }

// ReplaceRefs puts references in place of those that the shared rules found in a span of the text.
func (r *Reader) ReplaceRefs(within graph.Span, refs ...facts.Ref) {
	r.Refs = slices.DeleteFunc(r.Refs, func(ref facts.Ref) bool { return ref.Span.End > 0 && within.Contains(ref.Span) })
	r.Refs = append(r.Refs, refs...)
}

// connectSameID links a work item's file to the section of its epic or plan that has the same ID.
func (r *Reader) connectSameID() {
	if r.Root.Kind.IsWork() && len(r.Root.Keys) > 0 {
		r.Imply(facts.SameID, graph.Cites, r.Root.Local, "")
	}
}

// Package layout turns a Markdown file's structure into definitions and references.
//
// Nearly everything is done by mechanisms that all files share: where IDs are defined, labelled
// fields, heading roles, ranges. A layout adds only what its convention implies and does not write
// down, and is chosen per file, so repositories that mix conventions work.
package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A Layout is one convention. Its hooks are optional.
type Layout struct {
	name    string
	matches func(*reader) bool
	// restartsNumbers says that every feature has its own T001 and FR-001, so that an ID is not
	// looked for in other features.
	restartsNumbers bool
	// identify amends the root node, after the shared rules have named it.
	identify func(*reader)
	// connect adds the references that the convention implies, once all nodes exist.
	connect func(*reader)

	status    func(item *graph.Node, find Finder) graph.Status
	isDraft   func(*graph.Document) bool
	parentKey func(item *graph.Node) string
}

// layouts are tried in order; the last matches every file.
var layouts = []Layout{kiro, openSpec, specKit, backlog, gsd, workOrders, bmad, decisionRecords, taskList, filePerID, plain}

var (
	filePerID = Layout{name: "file-per-id", matches: func(r *reader) bool { return r.root.Local != "" }}
	plain     = Layout{name: "plain", matches: func(*reader) bool { return true }}
)

// RestartsNumbers reports whether the layout of this name numbers each feature's items afresh.
func RestartsNumbers(layoutName string) bool {
	return slices.ContainsFunc(layouts, func(l Layout) bool { return l.restartsNumbers && l.name == layoutName })
}

// reader holds the state of reading one file.
type reader struct {
	*facts.File
	markdown *markdown.File
	words    *vocab.Vocabulary
	text     string
	root     *graph.Node

	folders []string // of the path, in lower case
	stem    string   // the file's name without its extension, in lower case
	title   int      // the index of the heading that titles the file, or -1

	listsTasks bool // every outermost checkbox is a task
	plansWork  bool // any part of it may be given as a task, and so is read as a brief
	full       bool // it has reached mostReferences
	restates   bool // a report or a template, which defines nothing
	scopesIDs  bool // IDs inside the file belong to its folder

	numbersRequirements bool // a number under any word defines a requirement
	citesByNumber       bool // a number under any label cites one

	holders []*graph.Node          // by block: the innermost node that holds it
	heading map[*graph.Node]stance // what each section's heading says of the references under it
	leads   map[int]int            // by block: where the text goes on after the ID that it defines
	headed  map[string]bool        // the IDs that headings have defined so far
	guesses map[guessed]bool
	table   struct { // the table read last
		header  int
		columns []stance
	}
}

// Read returns the facts of a Markdown file.
func Read(filePath, text string, words *vocab.Vocabulary) *facts.File {
	file := facts.NewFile(filePath, text, "markdown")
	lower := name.Path(filePath)
	r := &reader{
		File: file, markdown: markdown.Parse(file.Document), words: words, text: text, root: file.Document.Root(),
		folders: strings.Split(path.Dir(lower), "/"), stem: strings.TrimSuffix(path.Base(lower), path.Ext(lower)),
		heading: map[*graph.Node]stance{}, leads: map[int]int{},
		headed: map[string]bool{}, guesses: map[guessed]bool{},
	}
	defer r.markdown.Release()
	file.Diagnostics = r.markdown.Diagnostics

	r.identify()
	chosen := layouts[slices.IndexFunc(layouts, func(l Layout) bool { return l.matches(r) })]
	file.Document.Layout = chosen.name
	if chosen.identify != nil {
		chosen.identify(r)
	}
	r.plansWork = chosen.name == plain.name && r.isNamedAsPlan() && !r.isFeatureFolder(0)
	r.outline()
	r.readFields()
	r.defineNames()
	r.defineTables()
	r.readReferences()
	if chosen.connect != nil {
		chosen.connect(r)
	}
	r.connectTwin()
	r.connectSubtasks()
	r.connectFolder()
	r.connectOwnFile()
	r.joinRestatedTasks()
	r.anchorRepeatedTasks()
	r.partTiedAnchors()
	if r.isTemplate() {
		for i := range r.Refs {
			r.Refs[i].Optional = true // a placeholder, or a path from where the copy will lie
		}
	}
	for _, anchor := range r.Anchors {
		anchor.Node.Keys = append(anchor.Node.Keys, name.Anchor(filePath, anchor.Name))
	}
	for _, image := range r.markdown.Images {
		r.Refs = append(r.Refs, facts.Ref{From: r.root, Form: facts.Image, Target: image.Destination, Span: image.Written, Optional: true})
	}
	file.Refs = slices.Clone(file.Refs) // drops the spare capacity, which would be kept as long as the file
	return file
}

func (r *reader) inFolder(names ...string) bool {
	return slices.ContainsFunc(r.folders, func(folder string) bool { return slices.Contains(names, folder) })
}

// folder returns the name of the folder that is up levels above the file's own.
func (r *reader) folder(up int) string {
	if up >= len(r.folders) {
		return ""
	}
	return r.folders[len(r.folders)-1-up]
}

func (r *reader) hasKey(keys ...string) bool {
	return slices.ContainsFunc(r.markdown.FrontMatter.Entries, func(entry markdown.Entry) bool {
		return entry.Outer == "" && slices.Contains(keys, strings.ToLower(entry.Key))
	})
}

// imply adds a reference that the layout makes for the whole file.
func (r *reader) imply(form facts.Form, relation graph.Relation, target, fragment string) {
	r.Refs = append(r.Refs, facts.Ref{
		From: r.root, Form: form, Relation: relation, Target: target, Fragment: fragment, Optional: true,
	})
}

// connectTwin ties a work item's file to the place where its epic or plan describes it.
func (r *reader) connectTwin() {
	if r.root.Kind.IsWork() && len(r.root.Keys) > 0 {
		r.imply(facts.Twin, graph.Cites, r.root.Local, "")
	}
}

// Of returns the layout that a document was read in.
func Of(document *graph.Document) *Layout {
	for i := range layouts {
		if layouts[i].name == document.Layout {
			return &layouts[i]
		}
	}
	return &plain
}

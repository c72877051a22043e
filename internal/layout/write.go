package layout

import (
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
)

// Markers are the two comment lines that enclose a part of a file.
type Markers struct{ Open, Close string }

// A Section is a part of a file that a tool finds by its heading and its markers.
type Section struct {
	Title string
	Markers
}

// StatusWord returns the layout's own word for a status that no item has yet, or "". Sample is
// another status as the project spells it.
func StatusWord(document *graph.Document, status graph.Status, sample string) string {
	if l := Of(document); l.statusWord != nil {
		return l.statusWord(status, sample)
	}
	return ""
}

// ProgressMark returns the checkbox mark for work in progress where no list shows one yet, or "".
func ProgressMark(document *graph.Document) string {
	if l := Of(document); l.progressMark != nil {
		return l.progressMark(document)
	}
	return ""
}

// A Series is the files that a new item joins.
type Series struct {
	Style  *Style // nil if the layout cannot place the item beside this sibling
	Folder string
	ID     string // any ID of the series; its stem and zero padding carry over
	Scope  string // as in graph.Document.Scope
	Ending string // follows the Style's text
	// StatusWord returns the word that the tool needs for a new item's status, or "". It may be nil.
	StatusWord func(graph.Status) string
}

// A Style says how a layout numbers, names and starts a new file.
type Style struct {
	// PerFolder says that the numbers start again in each folder.
	PerFolder bool
	// NumberInName says that a number is taken if a file's name has it, whatever the IDs are.
	NumberInName bool
	// SkipsYears says that dated files may lie among the numbered ones, and take no number.
	SkipsYears bool
	// FileName may be nil, to name the file as its sibling is named.
	FileName func(NewFile) string
	Text     func(NewFile) string
	// ImpliesParent reports whether the new file says what it belongs to without a field. It may be nil.
	ImpliesParent func(created, parent *graph.Node) bool
}

// A NewFile is what a Style makes a file from.
type NewFile struct {
	ID         string // "task-03"
	Number     string // "03"
	Slug       string // of the title, in lower case
	Words      string // the slug with the title's capitals
	Title      string // a placeholder that needs no quoting, and is replaced afterwards
	RealTitle  string // for the file's name alone
	Status     string // as the project spells it
	YAMLStatus string // the same, quoted if YAML needs that
	Date       time.Time
	Sibling    *graph.Node // nil for the first
}

// NextSeries returns the series of a new item that follows a sibling's file. Parent may be nil.
// It reports false if the layout has no rule of its own for that.
func NextSeries(sibling, parent *graph.Node, find Finder) (Series, bool) {
	l := Of(sibling.Document)
	if sibling.Kind == graph.KindDecision && l.nextSeries == nil {
		l = &decisionRecords // which may lie in another layout's folder
	}
	if l.nextSeries == nil || sibling.Parent != nil {
		return Series{}, false
	}
	return l.nextSeries(sibling, parent, find)
}

// FirstSeries returns the series of a new item that has no sibling, if a tool's auxiliary file says where
// it goes. Of several such files, the one nearest the root counts.
func FirstSeries(kind graph.Kind, parent *graph.Node, find Finder) (first Series, found bool) {
	for _, file := range find.Auxiliary() {
		l := Of(file)
		if l.firstSeries == nil {
			continue
		}
		series, ok := l.firstSeries(file, kind, parent)
		if ok && (!found || strings.Count(series.Folder, "/") < strings.Count(first.Folder, "/")) {
			first, found = series, true
		}
	}
	return first, found
}

// A Creation is a new item that has a file of its own.
type Creation struct {
	Item, Parent *graph.Node // Parent may be nil
	Now          time.Time
	Find         Finder
}

// Created returns the steps that make a new item known to its tool.
func Created(c Creation) Steps {
	if l := Of(c.Item.Document); l.created != nil {
		return l.created(c)
	}
	return Steps{}
}

func numberedFileName(f NewFile) string { return f.ID + "-" + f.Slug + ".md" }

func lines(lines ...string) string { return strings.Join(lines, "\n") + "\n" }

// A Renaming is the move of a document, with or without a change of ID.
type Renaming struct {
	Document     *graph.Document
	To           string
	OldID, NewID string // empty if only the path changes
	Find         Finder
}

// Rename returns the steps that a document's layout adds to its renaming.
func Rename(r Renaming) Steps {
	if l := Of(r.Document); l.rename != nil {
		return l.rename(r)
	}
	return Steps{}
}

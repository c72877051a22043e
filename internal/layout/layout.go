// Package layout holds one record for each convention in which repositories keep their work: how
// its files are recognised, read and written. No other package names a layout.
//
// Package extract does nearly all of the reading, and package edit all of the writing. A record adds
// only what its convention implies and does not write down. It is chosen per file, so repositories
// that mix conventions work.
package layout

import (
	"iter"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// layouts are tried in order; the last matches every file.
var layouts = []*Layout{
	&kiro,
	&openSpec,
	&specKit,
	&backlog,
	&gsd,
	&notion,
	&adrTools,
	&workOrders,
	&bmad,
	&decisionRecords,
	&taskList,
	&filePerID,
	&plain,
}

var (
	filePerID = Layout{Name: "file-per-id", matches: func(r *extract.Reader) bool { return r.Root.Local != "" }}
	plain     = Layout{
		Name:     "plain",
		matches:  func(*extract.Reader) bool { return true },
		identify: func(r *extract.Reader) { r.PlansWork = r.IsNamedAsPlan() && !r.IsFeatureFolder(0) },
	}
)

// A Layout is one convention. Only Name and matches are required. Other packages read the exported
// fields, and call the function that is named after a hook, which gives its contract and its default.
type Layout struct {
	Name string // as in graph.Document.Layout

	// Reading one file.
	matches      func(*extract.Reader) bool
	identify     func(*extract.Reader) // amends the root node and the reader's options
	connect      func(*extract.Reader) // adds the references that the convention implies
	isToolFolder func(name string) bool
	scope        func(*extract.Reader) string // as in graph.Document.Scope; it is asked about files of every layout

	// Reading the tool's own YAML files.
	isAuxiliary   func(path string) bool
	readAuxiliary func(*facts.File, []markdown.Entry, *vocab.Vocabulary) bool // false if the file is not the tool's after all

	// Linking, and the state of work.
	RestartsNumbers bool   // every feature has its own T001, so IDs are not looked for in other features
	OnlyTasks       bool   // its files specify nothing, so they are not background for the work beside them
	mainFile        string // the file that a link to one of its folders means
	status          func(item *graph.Node, find Finder) graph.Status
	statusFile      func(item *graph.Node, find Finder) string
	statuses        func(item *graph.Node, find Finder) []graph.Status
	priorities      func(item *graph.Node, find Finder) []string
	tracks          func(item *graph.Node, find Finder) bool // it keeps the status of an item in a file of any layout
	isNamedByNumber func(*graph.Document) bool
	isDraft         func(*graph.Document) bool
	parentKey       func(item *graph.Node) string
	stages          func(*graph.Document, Finder) []Stage
	check           func(*graph.Document, Finder, Reporter)

	// Writing.
	OwnsFolder     bool                    // docugraph's own files do not go beside its folders
	Keys           map[string]string       // its front matter keys, by docugraph's name for the field
	Marks          map[graph.Status]string // what a checkbox may hold besides " " and "x"
	KeptKeys       []string                // if set, other fields are written as comments: its tool erases them
	NoFrontMatter  bool                    // a new field is a line under the title
	InputsKey      string                  // if set, the key for dependencies that are not its tool's tasks
	Description    Section                 // where its tool looks for it, as for the next two
	Criteria       Section
	Comments       Section
	FirstCriterion string // what starts the first criterion, in place of docugraph's "**AC-1**"
	BareCriteria   bool   // a new criterion gets no checkbox
	statusWord     func(status graph.Status, sample string) string
	progressMark   func(*graph.Document) string
	nextSeries     func(sibling, parent *graph.Node, find Finder) (Series, bool)
	firstSeries    func(auxiliary *graph.Document, kind graph.Kind, parent *graph.Node) (Series, bool)
	created        func(Creation) Steps
	move           func(Move) MoveSteps
	rename         func(Renaming) Steps
}

// Read returns the facts of a Markdown file.
func Read(filePath, text string, words *vocab.Vocabulary) *facts.File {
	r := extract.NewReader(filePath, text, words)
	l := layouts[slices.IndexFunc(layouts, func(l *Layout) bool { return l.matches(r) })]
	r.Document.Layout, r.ReadsCommentFields = l.Name, l.KeptKeys != nil
	for _, other := range layouts {
		if other.scope != nil && r.Document.Scope == "" {
			r.Document.Scope = other.scope(r)
		}
	}
	if l.identify != nil {
		l.identify(r)
	}
	return r.Extract(l.connect)
}

// All yields every layout, in the order in which they are tried.
func All() iter.Seq[*Layout] { return slices.Values(layouts) }

// Of returns the layout that a document was read in. A contract or a schema gets the plain one.
func Of(document *graph.Document) *Layout {
	for _, l := range layouts {
		if l.Name == document.Layout {
			return l
		}
	}
	return &plain
}

// IsToolFolder reports whether a folder with this name holds a tool's own files, which are not read.
func IsToolFolder(name string) bool {
	return slices.ContainsFunc(layouts, func(l *Layout) bool { return l.isToolFolder != nil && l.isToolFolder(name) })
}

// MainFiles returns the names of the files that a link to their folder may mean, the likeliest first.
func MainFiles() []string {
	names := []string{"README.md", "index.md", "spec.md"}
	for _, l := range layouts {
		if l.mainFile != "" {
			names = append(names, l.mainFile)
		}
	}
	return append(names, "epic.md", "story.md")
}

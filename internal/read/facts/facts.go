// Package facts is what the readers hand to the linker: for one file, what it defines and what it
// refers to. Facts depend only on the file's path and bytes and on the configuration, which is what
// lets them be reused while the file is unchanged.
package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// File is the facts of one file.
type File struct {
	Document    *graph.Document
	Refs        []Ref    // as a reader adds them; the linker asks References
	Anchors     []Anchor // link targets other than headings
	Diagnostics []graph.Diagnostic
	// Deferred takes the place of Refs in a Markdown file from the cache, since most commands link few files. It is
	// never set where a reference may reverse or includes a file: the linker needs all of those at once.
	Deferred func() []Ref
}

// References returns the file's references.
func (f *File) References() []Ref {
	if f.Deferred != nil {
		return f.Deferred()
	}
	return f.Refs
}

// An Anchor is a link target that is not a heading, such as an HTML id, and the node that it leads to.
type Anchor struct {
	Name string
	Node *graph.Node
}

// The ranks of definitions, the most authoritative first.
const (
	RankFile    = 0 // a file's front matter or name; a contract
	RankTitle   = 1 // a file's first heading alone
	RankHeading = 2
	RankItem    = 3
	RankRow     = 4
	RankListed  = 5 // a section that merely lists the name
)

// Form says how a reference is written, and so how it is looked up.
type Form uint8

// The forms of reference.
const (
	ID       Form = iota // an identifier in running text
	Numbered             // a word and a number, "Story 2.1"; Target has the word's prefix
	Value                // a field's value: an ID, a number or a file's name
	Restated             // the ID that leads a list item or row, which may be defined better elsewhere
	Link                 // a Markdown link, which must work for a reader too
	Path                 // a path in text, backticks or a field
	Wiki                 // [[name]]
	Key                  // Target is a lookup key: an operation, a table, a type
	Route                // Target is "METHOD /path"
	Prose                // words that may name sections of the documents that the item declares
	Issue                // Target is the key of a number in a tracker
	Titled               // Target is the title part of a work item's file name, in the same folder
	Sections             // Fragment lists section numbers, or is "§" and a heading; Target names their document in words
	All                  // every ID with the prefix Target in the file's folder

	Companion   // the file or folder Target, where it exists
	Beside      // the specifications in the folder Target that are on the subject of From's file
	InFeature   // all the specifications in the folder Target
	InOwnFolder // every document in the folder Target, which is one item's
	SameID      // another definition of From's own ID, such as its section in the epic
	SameTitle   // the requirement titled Fragment in the file Target

	Exact // Target is a key that the reader gave to one node alone
	Parts // the contract continues in other files, and is read again when they change

	Include // Target is a file whose text stands here, and Fragment names a part of it
	Snippet // an Include whose path starts from a folder that the site configures

	Image // Target is an image's file, which has no node, but a move must update
)

// IsID reports whether the form is an ID in running text.
func (f Form) IsID() bool { return f == ID || f == Numbered }

// Includes reports whether the form puts another file's text in its place.
func (f Form) Includes() bool { return f == Include || f == Snippet }

// IsFile reports whether the form names a file.
func (f Form) IsFile() bool { return f == Link || f == Path || f == Wiki }

// Binding says how firmly a reference is tied to its label.
type Binding uint8

// The bindings, loosest first.
const (
	Loose       Binding = iota // somewhere under a heading
	Leading                    // at the start of an entry under a heading, or after a verb
	Labelled                   // in the value of a label in the body
	FrontMatter                // in a front matter field
)

// A Ref is an unresolved reference.
type Ref struct {
	From     *graph.Node
	Form     Form
	Sense    vocab.Sense // of its label or heading
	Binding  Binding
	Brief    bool // it is in a work item's brief: what the item says that it needs, not its results
	Optional bool // a guess, or the inside of a range: it is not reported if it names nothing
	// Relation is set where the reader knows it, whatever the target turns out to be.
	Relation graph.Relation
	Role     graph.Role
	Label    string // normalized

	Target   string
	Fragment string
	Fallback string     // an ID to try if Target does not resolve
	Span     graph.Span // as written
	Hint     graph.Span // the text around it, which may name sections or tell duplicates apart
}

// IsLabelled reports whether the reference is the value of a label, in the body or the front matter.
func (r *Ref) IsLabelled() bool { return r.Binding >= Labelled }

// MayReverse is a cheap filter that holds for every reference whose edge the linker reverses.
func (r *Ref) MayReverse() bool {
	switch r.Sense {
	case vocab.Downstream, vocab.Affects, vocab.Supersedes:
		return true
	case vocab.Validates, vocab.Implements:
		return r.IsDesign()
	case vocab.Family:
		return r.From.Kind == graph.KindEpic || r.From.Kind == graph.KindStory
	default:
		return r.Relation == graph.AmendedBy
	}
}

// IsDesign reports whether a reference is from a part of a design to a requirement that it serves. Whoever builds the
// requirement needs that part, so the edge runs from the requirement.
func (r *Ref) IsDesign() bool {
	from := r.From
	if from.Kind.IsWork() || from.Parent == nil || !r.IsLabelled() {
		return false
	}
	isWork := func(n *graph.Node) bool { return n.Kind.IsWork() }
	return r.Sense == vocab.Validates || from.Document.Root().Kind == graph.KindPlan && !Any(from, isWork)
}

// IsItemPlan reports whether a node is a plan with an ID. Such a plan is for one story, and depends on it; any other plan
// heads a feature.
func IsItemPlan(node *graph.Node) bool { return node.Kind == graph.KindPlan && node.Local != "" }

// NewFile starts the facts of a file with its root node.
func NewFile(path, text, syntax string) *File {
	document := &graph.Document{Path: path, Text: text, Syntax: syntax, Archived: isArchived(path)}
	document.Nodes = []*graph.Node{{Kind: graph.KindDocument, Span: graph.Span{End: len(text)}, Document: document}}
	return &File{Document: document}
}

// NewContract is NewFile for a contract or a schema, whose title is its file's name.
func NewContract(filePath, text, syntax, layout string) *File {
	file := NewFile(filePath, text, syntax)
	file.Document.Layout, file.Document.Root().Title = layout, path.Base(filePath)
	return file
}

var archiveFolders = []string{"archive", "archived", "archives", "_archive", ".archive", "deprecated", "old"}

func isArchived(filePath string) bool {
	parts := strings.Split(strings.ToLower(strings.TrimSuffix(filePath, path.Ext(filePath))), "/")
	folders, stem := parts[:len(parts)-1], parts[len(parts)-1]
	return stem == "archive" || strings.HasPrefix(stem, "_archive") ||
		slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(archiveFolders, folder) })
}

// Add appends a node under a parent. Nodes must be added in source order.
func (f *File) Add(parent, node *graph.Node) *graph.Node {
	node.Document, node.Parent = f.Document, parent
	parent.Children = append(parent.Children, node)
	f.Document.Nodes = append(f.Document.Nodes, node)
	return node
}

// IsMarkdown reports whether a path ends as a Markdown file's does, in any letter case.
func IsMarkdown(filePath string) bool { return hasExtension(filePath, ".md", ".markdown", ".mdx") }

// IsReadable reports whether a file with this path may hold a document, a contract or a schema.
func IsReadable(filePath string) bool {
	return IsMarkdown(filePath) || hasExtension(filePath, ".yaml", ".yml", ".json", ".sql", ".prisma", ".dbml")
}

func hasExtension(filePath string, extensions ...string) bool {
	own := path.Ext(filePath)
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.EqualFold(own, extension) })
}

// AddKeys makes a node findable by lookup keys that it may already have.
func AddKeys(node *graph.Node, keys ...string) {
	for _, key := range keys {
		if !slices.Contains(node.Keys, key) {
			node.Keys = append(node.Keys, key)
		}
	}
}

// WarnLimit records that part of the file is not read, since it exceeds a limit.
func (f *File) WarnLimit(at graph.Span, message string) {
	f.Diagnostics = append(f.Diagnostics, f.Document.Diagnose(at, graph.SeverityWarning, "limit-exceeded",
		message, "split the file, or exclude it in .docugraph.yaml"))
}

// The labels of edges that the linker infers, where an author wrote none.
const (
	// LabelName marks a route, type or table that text uses without citing it.
	LabelName = "name"
	// LabelSameID leads from an item's file to the place where its epic or plan describes it.
	LabelSameID = "same id"
)

// The fields that the reader infers, where an author wrote none.
const (
	// FieldSetAside holds the remark, heading or "~~" that cancels or defers an item, whatever its box says.
	FieldSetAside = "(set aside)"
	// FieldOwnFile holds the path of the file that a row or checkbox stands for, and restates if that is work.
	FieldOwnFile = "(own file)"
)

// IsGuess reports whether an edge comes only from a name that happens to match a section of prose.
func IsGuess(edge graph.Edge) bool { return edge.Label == LabelName && !edge.To.Kind.IsContract() }

// Any reports whether a node, or any node inside it, passes a test.
func Any(node *graph.Node, test func(*graph.Node) bool) bool {
	return test(node) || slices.ContainsFunc(node.Children, func(child *graph.Node) bool { return Any(child, test) })
}

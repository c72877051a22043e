package editor

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

const (
	maxCompletions = 50
	// maxLookBehind is how much of a line before the cursor says what is being typed.
	maxLookBehind = 500
)

// Completions are the texts that could take the place of what is being typed, the nearest first.
type Completions struct {
	Location // what has been typed
	Items    []Completion
}

// A Completion is one text to type.
type Completion struct {
	Text   string
	Title  string
	Detail string     // the kind and file of what it names
	Kind   graph.Kind // empty for a status
}

// A completer finds the completions at one place in a Markdown document.
type completer struct {
	*work.Model
	document *graph.Document
	offset   int
	unasked  bool
	from     *graph.Node // the item that is being written, or else the file
}

// contexts say what is being typed, by the line up to the cursor. The first that matches decides. Its last group is
// the text to replace, and the group before that says more about what is wanted.
var contexts = []struct {
	pattern  *regexp.Regexp
	complete func(c completer, lead, typed string) []Completion
}{
	{regexp.MustCompile(`(?i)^[\s>*_|-]*(status)[*_\s]*[:|][*_]*\s+["']?([\pL _-]*)$`), completer.statuses},
	{regexp.MustCompile(`\[\[([^\[\]|#]*)#([^\[\]|#]*)$`), completer.wikiAnchors},
	{regexp.MustCompile(`(\[\[)([^\[\]|#]*)$`), completer.wikiNames},
	{regexp.MustCompile(linkOpening + `([^\s()<>"#]*)#([^\s()<>"#]*)$`), completer.anchors},
	{regexp.MustCompile(`(` + linkOpening + `)([^\s()<>"#]*)$`), completer.linkPaths},
	{regexp.MustCompile(`(?i)\b(operationId|table|tool|schema)[*_]*:[*_]* ?[\x60"']?([\pL\pN_.-]*)$`), completer.contracts},
	{regexp.MustCompile(`\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +(/[^\s\x60]*)$`), completer.routes},
	{regexp.MustCompile(`([\pL\pN_./-]+\.mdx?)#([\pL\pN_.-]*)$`), completer.anchors},
	{regexp.MustCompile(`()([\pL\pN_.-]*/[\pL\pN_./-]*)$`), completer.paths},
	{regexp.MustCompile(`^(.*?)((?:[A-Za-z0-9][A-Za-z0-9_.-]*)?)$`), completer.ids},
}

// linkOpening matches what stands before a destination: in an inline link, a definition or HTML.
const linkOpening = `(?:\]\(<?|^ *\[[^^\]][^\]]*\]: +|href=")`

// Complete returns what could be typed at a cursor: an ID, a path, an anchor, a name in a contract or a status. Unasked
// is set when punctuation made the editor ask, and not the author; prose then gets no list of every ID.
func (e Editor) Complete(ctx context.Context, at Cursor, unasked bool) (Completions, error) {
	m, err := e.session.Read(ctx)
	if err != nil {
		return Completions{}, err
	}
	document := m.Graph.Document(at.Path)
	if document == nil || !document.IsMarkdown() {
		return Completions{}, nil
	}
	c := completer{Model: m, document: document, offset: at.Offset, unasked: unasked, from: document.Root()}
	for _, node := range document.Nodes {
		if node.Kind.IsWork() && touches(node.Span, at.Offset) {
			c.from = node
		}
	}
	line := document.Text[max(source.LineStart(document.Text, at.Offset), at.Offset-maxLookBehind):at.Offset]
	for _, context := range contexts {
		if match := context.pattern.FindStringSubmatch(line); match != nil {
			typed := graph.Span{Start: at.Offset - len(match[2]), End: at.Offset}
			return Completions{locate(document, typed), context.complete(c, match[1], match[2])}, nil
		}
	}
	return Completions{}, nil
}

// offer returns the completions of the first nodes. Spell returns the text that names one.
func offer(nodes []*graph.Node, spell func(*graph.Node) string) []Completion {
	return lists.Map(lists.First(nodes, maxCompletions), func(node *graph.Node) Completion {
		place := string(node.Kind) + " in " + node.Document.Path
		return Completion{Text: spell(node), Title: node.Title, Detail: place, Kind: node.Kind}
	})
}

// statuses offers each status in the project's own spelling.
func (c completer) statuses(_, typed string) (found []Completion) {
	words := c.Config.Vocabulary()
	others := c.nearestFirst(lists.Filter(c.Items(), func(item *graph.Node) bool { return item != c.from }))
	// What is half typed says nothing of the project's style, so a neighbour stands in.
	like := c.from
	if i := slices.IndexFunc(others, func(item *graph.Node) bool {
		return item.Status.Known() && item.Document.Layout == c.document.Layout && edit.Field(item, "status") != ""
	}); i >= 0 {
		like = others[i]
	}
	for _, status := range work.Statuses {
		if word := edit.Spelling(status, like, others, words, c.Config.Statuses[string(status)]); holds(word, typed) {
			found = append(found, Completion{Text: word, Title: string(status)})
		}
	}
	return found
}

// holds reports whether a text holds what was typed, in any letter case.
func holds(text, typed string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(typed))
}

func startsWith(text, typed string) bool {
	return len(text) >= len(typed) && strings.EqualFold(text[:len(typed)], typed)
}

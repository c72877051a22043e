package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A Draft is what every new item starts with; the rest is added by editing it.
type Draft struct {
	Number int
	Title  string
	Status string // as it is to be spelled
	Date   time.Time
}

// InList reports whether the item joins a list in its model's file, and gets none of its own.
func (p *Placement) InList() bool { return p.style == checklist }

// ImpliesParent reports whether the new item's position, number or tag already names its parent.
func (p *Placement) ImpliesParent(created *graph.Node) bool {
	if p.style == checklist {
		isNestedInParent := p.parent.Contains(p.Model) && p.parent != p.Model
		return isNestedInParent || p.tag() != ""
	}
	return p.style.ImpliesParent != nil && p.style.ImpliesParent(created, p.parent)
}

// tag returns the tag of the story that a task belongs to, such as "[US1] ", or "".
func (p *Placement) tag() string {
	if p.parent == nil || p.parent.Global || path.Dir(p.parent.Document.Path) != path.Dir(p.home) {
		return ""
	}
	return layout.TitleTags("[" + p.parent.Local + "] ")
}

// StatusWord returns the word that the layout's tool needs for the new item's status, or "".
func (p *Placement) StatusWord(status graph.Status) string {
	if p.rule.StatusWord == nil {
		return ""
	}
	return p.rule.StatusWord(status)
}

// KeepsHistory reports whether the new file is in docugraph's own layout, which has a History section.
func (p *Placement) KeepsHistory() bool { return p.style == ownStyle }

// placeholderTitle is the title in a new file's first text. An edit then sets the real one, with the quoting that it needs.
const placeholderTitle = "Untitled"

// Create returns the new item. Unless it is InList, its Text is the whole of a new file.
func (p *Placement) Create(draft Draft, words *vocab.Vocabulary) (*Item, error) {
	if p.style == checklist {
		return p.addEntry(draft, words)
	}
	id := p.id(draft.Number)
	inName := cmp.Or(slug(draft.Title), "untitled")
	file := layout.NewFile{
		ID: id, Number: id[len(p.stem):], Slug: strings.ToLower(inName), Words: inName, Title: placeholderTitle, RealTitle: draft.Title,
		Status: draft.Status, YAMLStatus: frontMatter{}.scalar(draft.Status, unquoted), Date: draft.Date, Sibling: p.Model,
	}
	base := p.fileName(id, draft.Title)
	if p.style.FileName != nil {
		base = p.style.FileName(file)
	}
	it := &Item{words: words}
	it.parsed = it.parse(path.Join(p.home, base), p.skeleton(file, words))
	if it.Node().Kind != p.kind && p.kind != blockerKind {
		it.parsed = it.preview(attempt{it.frontMatter().add("type", string(p.kind))})
	}
	return it, it.SetTitle(draft.Title)
}

// skeleton returns the first text of a new file.
func (p *Placement) skeleton(f layout.NewFile, words *vocab.Vocabulary) string {
	heading := "# " + f.ID + ": " + f.Title + "\n"
	switch p.style {
	case ownStyle:
		return "---\nid: " + f.ID + "\ntitle: " + f.Title + "\n" + p.typeLine(f.ID, words) +
			"status: " + f.YAMLStatus + "\n---\n" + heading
	case headerLines:
		return heading + "\n" + p.statusPrefix() + f.Status + "\n"
	}
	return p.style.Text(f) + p.rule.Ending
}

// typeLine states the kind of a new item, unless the prefix of its ID does.
func (p *Placement) typeLine(id string, words *vocab.Vocabulary) string {
	switch p.kind {
	case blockerKind:
		return "type: blocker\n"
	case words.PrefixKind(name.Prefix(id)):
		return ""
	default:
		return "type: " + string(p.kind) + "\n"
	}
}

// statusPrefix returns the text before the status in the model's header: "> **Status:** ".
func (p *Placement) statusPrefix() string {
	lead := fieldPrefix(p.Model, "status")
	if strings.Count(lead, ":") != 1 || strings.ContainsAny(lead, "|`") || strings.Count(lead, "**")%2 != 0 {
		lead = "**Status:**"
	}
	return lead + " "
}

// addEntry adds a checkbox after the model and whatever follows it in the same list.
func (p *Placement) addEntry(draft Draft, words *vocab.Vocabulary) (*Item, error) {
	document := p.Model.Document
	if err := Unconflicted(document.Path, document.Text); err != nil {
		return nil, err
	}
	last := p.Model
	for _, sibling := range p.Model.Parent.Children {
		if sibling.Kind == p.kind && formOf(sibling) == listEntry && sibling.Span.Start > last.Span.Start {
			last = sibling
		}
	}
	it := &Item{words: words, index: slices.Index(document.Nodes, last) + len(slices.Collect(last.All()))}
	for _, title := range []string{draft.Title, escapeInline(draft.Title)} {
		splice := addLines(document.Text, contentEnd(document.Text, last.Span), p.entryPrefix(last, draft.Number)+title+"\n")
		it.parsed = it.parse(document.Path, splice.apply(document.Text))
		node := it.parsed.node
		addsOneNode := node != nil && len(node.Document.Nodes) == len(document.Nodes)+1
		if addsOneNode && node.Kind == p.kind && Title(node) == draft.Title {
			it.splices = []Splice{splice}
			return it, nil
		}
	}
	return nil, fmt.Errorf("a checkbox in %s cannot hold the title %q; give a short one that starts with a word, or %w",
		document.Path, draft.Title, errByHand)
}

// entryPrefix returns the text before the title of the checkbox that follows last: "- [ ] T003 [US1] ".
func (p *Placement) entryPrefix(last *graph.Node, number int) string {
	lead := nextMarker(firstLine(last)) + "[ ] "
	line, id := firstLine(p.Model), p.Model.Local
	switch {
	case id == "":
		return lead + p.tag()
	case p.stem == "" || strings.Contains(line, id+". "):
		return lead + p.id(number) + ". " + p.tag()
	case strings.Contains(line, id+": "):
		return lead + p.id(number) + ": " + p.tag()
	}
	return lead + p.id(number) + " " + p.tag()
}

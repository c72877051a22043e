package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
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

// ImpliesParent reports whether the new item's place, number or tag already says what it belongs to.
func (p *Placement) ImpliesParent(created *graph.Node) bool {
	switch p.style {
	case bmadStory:
		return true
	case workOrder:
		return path.Join(p.folder, Field(created, "plan")) == p.parent.Document.Path
	case checklist:
		return p.parent.Contains(p.Model) && p.parent != p.Model || p.tag() != ""
	default:
		return false
	}
}

// tag returns spec-kit's mark of the story that a task belongs to, or "".
func (p *Placement) tag() string {
	if p.parent == nil || p.parent.Global || path.Dir(p.parent.Document.Path) != path.Dir(p.folder) {
		return ""
	}
	return tags().FindString("[" + p.parent.Local + "] ")
}

// KeepsHistory reports whether the new file is in docugraph's own layout, which has a place for one.
func (p *Placement) KeepsHistory() bool { return p.style == ownStyle }

// Create returns the new item. Unless it is InList, its Text is the whole of a new file.
func (p *Placement) Create(draft Draft, words *vocab.Vocabulary) (*Item, error) {
	if p.style == checklist {
		return p.addEntry(draft, words)
	}
	// The title goes in by an edit, which finds the spelling that reads back.
	const standIn = "Untitled"
	file, text := p.skeleton(draft, standIn, words)
	it := &Item{words: words}
	it.parsed = it.parse(path.Join(p.folder, file), text)
	if p.kind != graph.KindDocument && it.Node().Kind != p.kind {
		it.parsed = it.preview(attempt{it.frontMatter().add(text, "type", string(p.kind))})
	}
	return it, it.SetTitle(draft.Title)
}

func (p *Placement) skeleton(draft Draft, title string, words *vocab.Vocabulary) (file, text string) {
	id, lower := p.id(draft.Number), cmp.Or(strings.ToLower(slug(draft.Title)), "untitled")
	status, date := frontMatter{}.scalar(draft.Status, 0), draft.Date.Format(time.DateOnly)
	switch p.style {
	case headerLines:
		return p.fileName(id, draft.Title), fmt.Sprintf("# %s: %s\n\n%s%s\n", id, title, p.statusLead(), draft.Status)
	case backlogStyle:
		return p.fileName(id, draft.Title), fmt.Sprintf(
			"---\nid: %s\ntitle: %s\nstatus: %s\nassignee: []\ncreated_date: '%s'\nlabels: []\ndependencies: []\n---\n\n## Description\n\n%s\n%s\n",
			id, title, status, draft.Date.Format("2006-01-02 15:04"), markers[1][0], markers[1][1])
	case workOrder:
		number := id[len(p.stem):]
		text = fmt.Sprintf("---\nid: %q\ntitle: %q\nstatus: %s\n", number+"-"+lower, title, status)
		text += "depends_on: []\n"
		for _, key := range []string{"plan", "spec"} {
			if value := Field(p.Model, key); value != "" {
				text += fmt.Sprintf("%s: %q\n", key, value)
			}
		}
		return id + "-" + lower + ".md", text + fmt.Sprintf("---\n\n# Task %s: %s\n", number, title)
	case bmadStory:
		if file = id + ".story.md"; !strings.HasSuffix(p.Model.Document.Path, ".story.md") {
			file = strings.ReplaceAll(id, ".", "-") + "-" + lower + ".md"
		}
		return file, fmt.Sprintf("# Story %s: %s\n\n## Status\n\n%s\n\n## Story\n", id, title, draft.Status)
	case numberedRecord, datedRecord:
		if p.style == datedRecord {
			id = date
		}
		return id + "-" + lower + ".md", fmt.Sprintf("---\nstatus: %s\n---\n# %s\n", status, title)
	default:
	}
	kind := ""
	if p.kind == graph.KindDocument {
		kind = "type: blocker\n"
	} else if words.PrefixKind(name.Prefix(id)) != p.kind {
		kind = "type: " + string(p.kind) + "\n"
	}
	return p.fileName(id, draft.Title), fmt.Sprintf("---\nid: %s\ntitle: %s\n%sstatus: %s\n---\n# %s: %s\n", id, title, kind, status, id, title)
}

// statusLead returns what stands before the status in the model's header: "> **Status:** ".
func (p *Placement) statusLead() string {
	lead := leadOf(p.Model, "status")
	if strings.Count(lead, ":") != 1 || strings.ContainsAny(lead, "|`") || strings.Count(lead, "**")%2 != 0 {
		lead = "**Status:**"
	}
	return lead + " "
}

// addEntry adds a checkbox after the model and whatever follows it in the same list.
func (p *Placement) addEntry(draft Draft, words *vocab.Vocabulary) (*Item, error) {
	model, text := p.Model, p.Model.Document.Text
	if _, err := Open(model, text, words); err != nil {
		return nil, err
	}
	last := model
	for _, sibling := range model.Parent.Children {
		if sibling.Kind == model.Kind && formOf(sibling) == listed && sibling.Span.Start > last.Span.Start {
			last = sibling
		}
	}
	line := firstLine(model)
	lead := line[:len(line)-len(strings.TrimLeft(line, " \t"))] + "- [ ] "
	if model.Local != "" {
		if lead += p.id(draft.Number); strings.Contains(line, model.Local+". ") || p.stem == "" {
			lead += "."
		} else if strings.Contains(line, model.Local+": ") {
			lead += ":"
		}
		lead += " "
	}
	lead += p.tag()
	nodes := model.Document.Nodes
	it := &Item{words: words, index: slices.Index(nodes, last) + len(slices.Collect(last.All()))}
	for _, title := range []string{draft.Title, escapeInline(draft.Title)} {
		splice := addLines(text, contentEnd(text, last.Span), lead+title+"\n")
		after := it.parse(model.Document.Path, splice.apply(text))
		if node := after.node; node != nil && len(node.Document.Nodes) == len(nodes)+1 && node.Kind == p.kind && Title(node) == draft.Title {
			it.parsed, it.splices = after, []Splice{splice}
			return it, nil
		}
	}
	return nil, fmt.Errorf("a checkbox in %s cannot hold the title %q; give a short one that starts with a word, or %w", p.folder, draft.Title, ErrCannotHold)
}

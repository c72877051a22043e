package check

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

func isID(id string) bool {
	return id != "" && strings.Trim(id, "-._") == id && !strings.ContainsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-._", r)
	})
}

func (r *Renaming) isSpelling(written, id string) bool {
	return name.ID(written) == name.ID(id) || slices.Contains(r.Words.Keys(written), name.ID(id))
}

// rivals returns the other definitions of an ID in the scope of the node.
func (r *Renaming) rivals(id string) []*graph.Node {
	found := slices.Concat(r.Graph.Named(name.ID(id)), r.node.Document.Root().Find(id))
	return slices.DeleteFunc(found, func(other *graph.Node) bool {
		beside := other.Document == r.node.Document || len(r.node.Keys) > 0 && path.Dir(other.Document.Path) == path.Dir(r.node.Document.Path)
		return other == r.node || other.Local == "" || !beside && (!other.Global || !r.node.Global)
	})
}

// changeID plans the edits of the ID itself: where it is defined, restated and cited.
func (r *Renaming) changeID() error {
	if taken := r.rivals(r.newID); len(taken) > 0 {
		return fmt.Errorf("%s is already the ID of %s; choose another", r.newID, taken[0].Location())
	}
	r.changeDefinition(r.node)
	rivals := r.rivals(r.node.Local)
	// Where two items share the ID, it alone does not say which one a reference means.
	shared := slices.ContainsFunc(rivals, func(other *graph.Node) bool {
		return other.Rank <= r.node.Rank && other.Document.Archived == r.node.Document.Archived
	})
	meant := []*graph.Node{r.node}
	for _, other := range rivals {
		if !shared && other.Parent != nil && r.Graph.Shadowed(other) {
			r.changeDefinition(other)
			meant = append(meant, other)
		}
	}
	for _, p := range r.pages {
		for i, ref := range p.refs {
			ends := p.ends[ref.Span]
			inside := slices.ContainsFunc(ends, func(end *graph.Node) bool {
				return slices.ContainsFunc(meant, func(node *graph.Node) bool { return node.Contains(end) })
			})
			switch {
			case !inside:
			case ref.Form == facts.Link:
				r.changeLabel(p.Document, ref.Span, r.node.Local, r.newID)
			case ref.Form > facts.Restated || shared && p.Document != r.node.Document:
			case isInRange(p, i):
				line, _ := p.Position(ref.Span.Start)
				r.leave("%s:%d names %s in a range", r.moved(p.Path), line, r.node.Local)
			default:
				r.changeWithin(p.Document, ref.Span, slices.ContainsFunc(ends, func(end *graph.Node) bool { return slices.Contains(meant, end) }))
			}
		}
	}
	return nil
}

func (r *Renaming) changeDefinition(node *graph.Node) {
	document := node.Document
	for _, field := range node.Fields {
		if field.Name == "id" {
			r.changeWithin(document, field.Span, true)
		} else if field.Name == "title" && findWord(field.Value, node.Local).End > 0 {
			r.changeWithin(document, field.Span, false)
		}
	}
	line := graph.Span{Start: node.Span.Start, End: source.LineEnd(document.Text, node.Span.Start)}
	if node.Parent == nil {
		line = titleLine(document)
	}
	r.changeWithin(document, line, false)
}

// titleLine returns the line of the heading that titles a file; it is empty if there is none.
func titleLine(document *graph.Document) graph.Span {
	at := 0
	for line := range strings.Lines(document.Text) {
		if anchor := document.Root().Anchor; anchor != "" && name.Slug(strings.Trim(line, "# \t\n")) == anchor || strings.HasPrefix(line, "# ") && findWord(line, document.Root().Local).End > 0 {
			return graph.Span{Start: at, End: at + len(line)}
		}
		at += len(line)
	}
	return graph.Span{}
}

// changeWithin replaces the ID in a span. If the span is known to be nothing but some spelling of
// it, and the new ID cannot be spelled likewise, all of it is replaced.
func (r *Renaming) changeWithin(document *graph.Document, span graph.Span, whole bool) {
	if at, spelled := r.findID(document.Slice(span)); at.End > 0 {
		r.plan.replace(document, graph.Span{Start: span.Start + at.Start, End: span.Start + at.End}, spelled)
	} else if whole && name.HasDigit(document.Slice(span)) && !r.isStem(document.Slice(span)) {
		r.plan.replace(document, span, r.newID)
	}
}

// findID finds the old ID in a text, or else its number alone, as in "Story 4" or "0004-title.md".
// It returns what belongs there instead.
func (r *Renaming) findID(text string) (graph.Span, string) {
	old := r.node.Local
	if at := findWord(text, old); at.End > 0 {
		if written := text[at.Start:at.End]; written != old && written == strings.ToLower(old) {
			return at, strings.ToLower(r.newID)
		}
		return at, r.newID
	}
	oldPrefix, oldNumber := cutNumber(old)
	newPrefix, newNumber := cutNumber(r.newID)
	start := strings.IndexAny(text, "0123456789")
	if start < 0 || oldNumber == "" || newNumber == "" {
		return graph.Span{}, ""
	}
	end := name.DigitsEnd(text, start)
	for range strings.Count(oldNumber, ".") {
		if end+1 < len(text) && name.IsDigit(text[end+1]) {
			newNumber, end = strings.Replace(newNumber, ".", text[end:end+1], 1), name.DigitsEnd(text, end+1)
		}
	}
	lead := strings.TrimRight(text[:start], " -_")
	word := lead[len(strings.TrimRightFunc(lead, unicode.IsLetter)):]
	named := word != "" && (strings.EqualFold(word, name.Prefix(old)) || r.Words.Numbered(strings.ToLower(word)) != "")
	switch {
	case name.ID(text[start:end]) != name.ID(oldNumber) || !named && strings.ContainsFunc(lead, unicode.IsLetter):
		return graph.Span{}, ""
	case name.ID(oldPrefix) == name.ID(newPrefix):
		if text[start] != '0' && oldNumber[0] == '0' {
			newNumber = newNumber[min(len(newNumber)-len(strings.TrimLeft(newNumber, "0")), len(newNumber)-1):]
		}
		return graph.Span{Start: start, End: end}, newNumber
	case named:
		start = len(lead) - len(word)
	}
	return graph.Span{Start: start, End: end}, r.newID
}

// cutNumber splits "ADR-0031" before the number that ends it.
func cutNumber(id string) (prefix, number string) {
	prefix = strings.TrimRight(id, "0123456789.")
	return prefix, id[len(prefix):]
}

// findWord returns where a name first stands in a text, in any letter case and not as part of a
// longer one; the span is empty if it does not.
func findWord(text, word string) graph.Span {
	isAlnum := func(i int) bool { return i >= 0 && i < len(text) && (name.IsLetter(text[i]) || name.IsDigit(text[i])) }
	dotsOn := func(dot, digit int) bool {
		return min(dot, digit) >= 0 && max(dot, digit) < len(text) && text[dot] == '.' && name.IsDigit(text[digit])
	}
	for start := 0; word != "" && start+len(word) <= len(text); start++ {
		end := start + len(word)
		if strings.EqualFold(text[start:end], word) && !isAlnum(start-1) && !isAlnum(end) && !dotsOn(end, end+1) && !dotsOn(start-1, start-2) {
			return graph.Span{Start: start, End: end}
		}
	}
	return graph.Span{}
}

// isInRange reports a reference that is an end of a range, or lies between the two. Changing it
// would change what else the range covers.
func isInRange(p page, index int) bool {
	own := p.refs[index].Span
	for _, other := range p.refs {
		first, second := own, other.Span
		if second.Start < first.Start {
			first, second = second, first
		}
		switch {
		case other.Form > facts.Value || second.Start-first.End > len(" through "):
		case first.End > second.Start:
			if other.Target != p.refs[index].Target && (other.Optional || p.refs[index].Optional) && p.refs[index].Form != facts.Restated {
				return true
			}
		case slices.Contains([]string{"-", "–", "—", "...", "..", "…", "~", "〜", " – ", " to ", " through ", " .. "}, p.Text[first.End:second.Start]):
			if name.Prefix(other.Target) == name.Prefix(p.refs[index].Target) {
				return true
			}
		}
	}
	return false
}

// changeLabel replaces a name in the text of the link whose destination is at a span.
func (r *Renaming) changeLabel(document *graph.Document, destination graph.Span, old, spelled string) {
	before, isInline := strings.CutSuffix(strings.TrimSuffix(document.Text[:destination.Start], "<"), "](")
	start := strings.LastIndexByte(before, '[') + 1
	if at := findWord(before[start:], old); isInline && at.End > 0 {
		r.plan.replace(document, graph.Span{Start: start + at.Start, End: start + at.End}, spelled)
	}
}

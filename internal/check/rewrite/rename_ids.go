package rewrite

import (
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
)

func isID(id string) bool {
	return id != "" && strings.Trim(id, "-._") == id && !strings.ContainsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-._", r)
	})
}

func (r *renaming) isSpelling(written, id string) bool {
	return name.ID(written) == name.ID(id) || slices.Contains(r.Words.Keys(written), name.ID(id))
}

// sameIDs returns the other definitions of an ID in the scope of the node.
func (r *renaming) sameIDs(id string) []*graph.Node {
	home := r.node.Document
	found := slices.Concat(r.Graph.Named(name.ID(id)), home.Root().Find(id))
	return slices.DeleteFunc(found, func(other *graph.Node) bool {
		inFolder := len(r.node.Keys) > 0 && path.Dir(other.Document.Path) == path.Dir(home.Path)
		inScope := other.Document == home || inFolder || other.Global && r.node.Global
		return other == r.node || other.Local == "" || !inScope
	})
}

// changeID plans the edits of the ID itself: where it is defined, restated and cited.
func (r *renaming) changeID() error {
	if taken := r.sameIDs(r.newID); len(taken) > 0 {
		return fmt.Errorf("%s is already the ID of %s; choose another", r.newID, taken[0].Location())
	}
	sameIDs := r.sameIDs(r.node.Local)
	// Where two items share the ID, it alone does not say which one a reference means.
	shared := slices.ContainsFunc(sameIDs, func(other *graph.Node) bool {
		return other.Rank <= r.node.Rank && other.Document.Archived == r.node.Document.Archived
	})
	definitions := []*graph.Node{r.node}
	for _, other := range sameIDs {
		if !shared && other.Parent != nil && r.Graph.Shadowed(other) {
			definitions = append(definitions, other)
		}
	}
	for _, definition := range definitions {
		r.changeDefinition(definition)
	}
	for _, p := range r.files {
		r.changeLinkTexts(p, definitions)
		if !shared || p.Document == r.node.Document {
			r.changeCitations(p, definitions)
		}
	}
	return nil
}

func (r *renaming) changeDefinition(node *graph.Node) {
	for _, field := range node.Fields {
		if _, holdsID := facts.FindWord(field.Value, node.Local); field.Name == "title" && holdsID {
			r.changeWithin(node.Document, field.Span)
		} else if field.Name == "id" {
			r.changeSpelling(node.Document, field.Span)
		}
	}
	if line, ok := facts.Headline(node); ok {
		r.changeWithin(node.Document, line)
	}
}

// leadsInto reports whether a reference names one of the nodes, or a part of one.
func leadsInto(ref graph.Reference, nodes []*graph.Node) bool {
	return slices.ContainsFunc(ref.To, func(end *graph.Node) bool {
		return slices.ContainsFunc(nodes, func(node *graph.Node) bool { return node.Contains(end) })
	})
}

func (r *renaming) changeLinkTexts(p markdownFile, definitions []*graph.Node) {
	for _, ref := range p.refs {
		if ref.Form == graph.FormLink && leadsInto(ref, definitions) {
			r.changeLinkText(p.Document, ref.Span, r.node.Local, r.newID)
		}
	}
}

// changeLinkText replaces a name in the text of the link whose destination is at a span.
func (r *renaming) changeLinkText(document *graph.Document, destination graph.Span, old, spelled string) {
	before, isInline := strings.CutSuffix(strings.TrimSuffix(document.Text[:destination.Start], "<"), "](")
	if !isInline {
		return
	}
	start := strings.LastIndexByte(before, '[') + 1
	if at, found := facts.FindWord(before[start:], old); found {
		r.plan.replace(document, graph.Span{Start: start + at.Start, End: start + at.End}, spelled)
	}
}

func (r *renaming) changeCitations(p markdownFile, definitions []*graph.Node) {
	for _, ref := range p.refs {
		if !isCitation(ref) && ref.Form != graph.FormRestated || !leadsInto(ref, definitions) || p.isInRange(ref) {
			continue
		}
		if slices.ContainsFunc(ref.To, func(end *graph.Node) bool { return slices.Contains(definitions, end) }) {
			r.changeSpelling(p.Document, ref.Span)
		} else {
			r.changeWithin(p.Document, ref.Span) // it names a part, as US-01#AC-1 does
		}
	}
}

// isCitation reports whether a reference may be an ID, in running text or in a field.
func isCitation(ref graph.Reference) bool {
	return ref.Form == graph.FormID || ref.Form == graph.FormValue
}

// changeWithin replaces the ID in a span, and reports whether it was there.
func (r *renaming) changeWithin(document *graph.Document, span graph.Span) bool {
	at, spelled := r.findID(document.Slice(span))
	if spelled != "" {
		r.plan.replace(document, graph.Span{Start: span.Start + at.Start, End: span.Start + at.End}, spelled)
	}
	return spelled != ""
}

// changeSpelling replaces a span that is nothing but some spelling of the ID: in the same style
// where that can be done, and else whole.
func (r *renaming) changeSpelling(document *graph.Document, span graph.Span) {
	if written := document.Slice(span); !r.changeWithin(document, span) && name.HasDigit(written) && !r.isStem(written) {
		r.plan.replace(document, span, r.newID)
	}
}

// findID finds the old ID in a text, or else its number alone. It returns what belongs there
// instead, or "" if neither is there.
func (r *renaming) findID(text string) (at graph.Span, spelled string) {
	old := r.node.Local
	at, found := facts.FindWord(text, old)
	if !found {
		return r.findNumber(text)
	}
	if written := source.Fold(text[at.Start:at.End]).Text; written != old && written == strings.ToLower(old) {
		return at, strings.ToLower(r.newID)
	}
	return at, r.newID
}

// findNumber is findID for "Story 4", "0004-title.md" and "1-2-title.md", where the first number
// of a text stands for the ID.
func (r *renaming) findNumber(text string) (at graph.Span, spelled string) {
	oldPrefix, oldNumber := cutNumber(r.node.Local)
	newPrefix, newNumber := cutNumber(r.newID)
	start := name.IndexDigit(text)
	if start < 0 || oldNumber == "" || newNumber == "" {
		return graph.Span{}, ""
	}
	end := name.DigitsEnd(text, start)
	for range strings.Count(oldNumber, ".") {
		if end+1 < len(text) && name.IsDigit(text[end+1]) {
			newNumber = strings.Replace(newNumber, ".", text[end:end+1], 1) // the text's own separator
			end = name.DigitsEnd(text, end+1)
		}
	}
	lead := strings.TrimRight(text[:start], " -_")
	word := lead[len(strings.TrimRightFunc(lead, unicode.IsLetter)):]
	namesKind := word != "" && (strings.EqualFold(word, name.Prefix(r.node.Local)) || r.Words.Numbered(strings.ToLower(word)) != "")
	switch {
	case name.ID(text[start:end]) != name.ID(oldNumber), !namesKind && strings.ContainsFunc(lead, unicode.IsLetter):
		return graph.Span{}, ""
	case name.ID(oldPrefix) == name.ID(newPrefix):
		if text[start] != '0' && oldNumber[0] == '0' {
			newNumber = withoutPadding(newNumber)
		}
		return graph.Span{Start: start, End: end}, newNumber
	case namesKind:
		start = len(lead) - len(word)
	}
	return graph.Span{Start: start, End: end}, r.newID
}

// cutNumber splits "ADR-0031" before the number that ends it.
func cutNumber(id string) (prefix, number string) {
	prefix = strings.TrimRight(id, "0123456789.")
	return prefix, id[len(prefix):]
}

func withoutPadding(number string) string {
	for len(number) > 1 && number[0] == '0' && name.IsDigit(number[1]) {
		number = number[1:]
	}
	return number
}

// isInRange reports whether a reference is an end of a range, or lies between the two. Changing it
// would change what else the range covers.
func (p markdownFile) isInRange(ref graph.Reference) bool {
	const longestRange = 200 // in bytes
	from := func(offset int) int {
		return sort.Search(len(p.refs), func(i int) bool { return p.refs[i].Span.Start >= offset })
	}
	near := p.refs[from(ref.Span.Start-longestRange):from(ref.Span.End+longestRange)]
	return slices.ContainsFunc(near, func(other graph.Reference) bool {
		if !isCitation(other) {
			return false
		}
		first, second := ref.Span, other.Span
		if second.Start < first.Start {
			first, second = second, first
		}
		if first.End > second.Start {
			// What lies inside a range is an optional reference with the span of the whole.
			return other.Target != ref.Target && (other.Optional || ref.Optional) && ref.Form != graph.FormRestated
		}
		return extract.IsRangeSeparator(p.Text[first.End:second.Start]) && name.Prefix(other.Target) == name.Prefix(ref.Target)
	})
}

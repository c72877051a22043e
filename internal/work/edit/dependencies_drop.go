package edit

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// dropDependency takes out the first entry that a change drops.
func (it *Item) dropDependency(change Relink) error {
	text := it.Text()
	toDrop := it.parsed.dependenciesWritten(change.Drop)
	reference := toDrop[0]
	splices, entry := it.removal(reference)
	isShared := slices.ContainsFunc(it.parsed.refs, func(ref facts.Ref) bool {
		return ref.Span.Overlaps(entry) && slices.Contains(change.Keep, text[ref.Span.Start:ref.Span.End])
	})
	link := it.wholeReference(reference)
	want := intent{field: dependsOn}
	want.check = func(after parsed) bool { return len(after.dependenciesWritten(change.Drop)) < len(toDrop) }
	if len(splices) == 0 || isShared || !it.applyIfIntended(want, splices, it.preview(splices)) {
		return &NoEntryError{text[reference.Start:reference.End]}
	}
	if hasWords(text[entry.Start:max(entry.Start, link.Start)] + text[min(link.End, entry.End):entry.End]) {
		it.lost = append(it.lost, strings.TrimSpace(text[entry.Start:entry.End]))
	}
	return nil
}

// removal returns the attempt that removes the entry which a reference starts, and that entry's span. Both are empty for a
// reference in prose.
func (it *Item) removal(reference graph.Span) (attempt, graph.Span) {
	fields := fieldsNamed(it.Node(), dependsOn)
	at := slices.IndexFunc(fields, func(field graph.Field) bool { return field.Span.Overlaps(reference) })
	if item, lead, found := it.listItemOf(reference); found {
		// "- Task: BE-01" is an entry too, unless the label is that of the field itself.
		hasLabel := at < 0 && strings.HasSuffix(strings.TrimRight(lead, " *_`"), ":")
		if !hasWords(lead) || hasLabel {
			return it.listItemRemoval(item)
		}
	}
	if at < 0 {
		return nil, graph.Span{}
	}
	entries := it.entriesOf(fields[at].Span)
	i := slices.IndexFunc(entries, func(entry graph.Span) bool { return entry.Overlaps(reference) })
	if i < 0 || hasWords(it.textBefore(entries[i].Start, reference)) {
		return nil, graph.Span{}
	}
	own := entries[i]
	switch key, inFrontMatter := it.frontMatter().entry(dependsOn); {
	case i+1 < len(entries):
		return attempt{{graph.Span{Start: own.Start, End: entries[i+1].Start}, ""}}, own
	case i > 0:
		return attempt{{graph.Span{Start: entries[i-1].End, End: own.End}, ""}}, own
	case inFrontMatter && key.span.Contains(own):
		return it.valueRemoval(key, own, len(it.Listed(dependsOn)))
	}
	return attempt{{own, "None"}}, own
}

func (it *Item) listItemRemoval(item markdown.Block) (attempt, graph.Span) {
	text := it.Text()
	lines := graph.Span{Start: item.Span.Start, End: contentEnd(text, item.Span)}
	cut := lines
	if strings.HasSuffix(text[:cut.Start], "\n\n") && strings.HasPrefix(text[cut.End:], "\n") {
		cut.End++ // or two blank lines would meet
	}
	return attempt{{cut, ""}}, lines
}

// valueRemoval takes one value out of a list in the front matter, which has count values.
func (it *Item) valueRemoval(key entry, value graph.Span, count int) (attempt, graph.Span) {
	text := it.Text()
	token, _ := quoted(text, value)
	line := graph.Span{Start: source.LineStart(text, token.Start), End: source.LineEnd(text, token.End)}
	before := text[line.Start:token.Start]
	after := strings.TrimLeft(text[token.End:line.End], " ")
	next := strings.TrimLeft(strings.TrimPrefix(after, ","), " ")
	endsLine := strings.TrimSpace(next) == "" || next[0] == '#'
	switch lead := strings.TrimSpace(before); {
	case lead == "-" && count == 1:
		keyEnd := key.span.Start + len(key.key)
		return attempt{insert(keyEnd+strings.IndexByte(text[keyEnd:], ':')+1, " []"), {line, ""}}, line
	case lead == "-" || lead == "" && endsLine:
		return attempt{{line, ""}}, line
	case strings.HasPrefix(after, ","):
		return attempt{{graph.Span{Start: token.Start, End: line.End - len(next)}, ""}}, token
	case strings.HasSuffix(lead, ","):
		return attempt{{graph.Span{Start: line.Start + strings.LastIndexByte(before, ','), End: token.End}, ""}}, token
	case !strings.Contains(text[key.span.Start:token.Start], "["):
		return attempt{{token, "[]"}}, token
	}
	return attempt{{token, ""}}, token
}

// entriesOf splits a value at the commas and semicolons outside brackets, and at an "and" before a reference.
func (it *Item) entriesOf(value graph.Span) []graph.Span {
	const and = " and "
	text := it.Text()
	var entries []graph.Span
	start, depth := value.Start, 0
	endEntry := func(at int, separator string) {
		if trimmed := strings.TrimSpace(text[start:max(start, at)]); trimmed != "" {
			first := start + strings.Index(text[start:at], trimmed)
			entries = append(entries, graph.Span{Start: first, End: first + len(trimmed)})
		}
		start = at + len(separator)
	}
	for at := value.Start; at < value.End; at++ {
		switch c := text[at]; {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth = max(depth-1, 0)
		case depth == 0 && (c == ',' || c == ';'):
			endEntry(at, ",")
		case depth == 0 && strings.HasPrefix(text[at:value.End], and) && it.opensWithDependency(at+len(and), value.End):
			endEntry(at, and)
		}
	}
	endEntry(value.End, "")
	return entries
}

func (it *Item) opensWithDependency(start, end int) bool {
	return slices.ContainsFunc(it.parsed.dependencies(), func(reference graph.Span) bool {
		return reference.Start >= start && reference.End <= end && !hasWords(it.textBefore(start, reference))
	})
}

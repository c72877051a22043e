package edit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/extract"
)

// Field returns the first value of an item's field, or "". Under a list entry, where the graph keeps
// only the labels that it knows, a bullet "- Category: simple" counts too.
func Field(node *graph.Node, name string) string {
	if fields := fieldsNamed(node, name); len(fields) > 0 {
		return fields[0].Value
	}
	return ""
}

// FieldAt returns the name of the field that overlaps a span, or "".
func FieldAt(fields []graph.Field, span graph.Span) string {
	for _, field := range fields {
		if field.Span.Overlaps(span) {
			return field.Name
		}
	}
	return ""
}

func fieldsNamed(node *graph.Node, name string) []graph.Field {
	return lists.Filter(fieldsOf(node), func(field graph.Field) bool { return field.Name == name })
}

// bulletFields are the fields that docugraph writes under a list entry, and the graph does not read.
var bulletFields = []string{"category", "external_id", "workspace_mode"}

// fieldsOf returns a node's fields, with its bulletFields.
func fieldsOf(node *graph.Node) []graph.Field {
	if formOf(node) != listEntry || !strings.Contains(node.Text(), ": ") {
		return node.Fields
	}
	fields := slices.Clip(node.Fields)
	bullet := indentOf(node) + "- "
	end := node.Span.Start
	for line := range strings.Lines(node.Text()) {
		end += len(line)
		rest, nested := strings.CutPrefix(line, bullet)
		if !nested {
			continue
		}
		for _, name := range bulletFields {
			if value, ok := strings.CutPrefix(rest, label(name)+": "); ok {
				start := end - len(strings.TrimLeft(value, " \t"))
				value = strings.TrimSpace(value)
				fields = append(fields, graph.Field{Name: name, Value: value, Span: graph.Span{Start: start, End: start + len(value)}})
			}
		}
	}
	return fields
}

// label writes a field's name as a person would: "External ID".
func label(name string) string {
	return strings.Replace(strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], "_", " "), " id", " ID", 1)
}

// Listed returns the values of a list: those of its key in the front matter, or else its first label.
// A file may go on to explain them under the same label.
func (it *Item) Listed(name string) []graph.Field {
	fields := fieldsNamed(it.Node(), name)
	if entry, found := it.frontMatter().entry(name); found {
		return slices.DeleteFunc(fields, func(field graph.Field) bool { return !entry.span.Contains(field.Span) })
	}
	return lists.First(fields, 1)
}

// Set gives a field a value, where the item already has the field or else beside its other fields.
func (it *Item) Set(name, value string) error {
	if Field(it.Node(), name) == value {
		return nil
	}
	want := intent{what: "the " + strings.ToLower(label(name)) + " " + strconv.Quote(value), field: name}
	want.check = func(after parsed) bool { return Field(after.node, name) == value }
	return it.try(want, it.setAttempts(name, value)...)
}

func (it *Item) setAttempts(name, value string) []attempt {
	if it.isErasedKey(name) {
		return []attempt{it.asComment(name, value)}
	}
	front := it.frontMatter()
	fields := fieldsNamed(it.Node(), name)
	if entry, found := front.entry(name); found {
		if len(fields) == 0 || !entry.span.Contains(fields[0].Span) {
			return front.fill(entry, front.scalar(value, unquoted))
		}
		token, quote := quoted(it.Text(), fields[0].Span)
		return []attempt{{{token, front.scalar(value, quote)}}, {front.replace(entry, front.scalar(value, unquoted))}}
	}
	if len(fields) > 0 {
		return []attempt{{{fields[0].Span, value}}, {{fields[0].Span, escapeInline(value)}}}
	}
	return it.additions(name, value, front.scalar(value, unquoted))
}

// isErasedKey reports whether the item's tool would erase a field from the front matter at its next edit.
func (it *Item) isErasedKey(name string) bool {
	l := layout.Of(it.Node().Document)
	return it.Node().Parent == nil && l.KeptKeys != nil && !slices.Contains(l.KeptKeys, cmp.Or(l.Keys[name], name))
}

// asComment writes a field as a comment in the body, and takes it out of the front matter.
func (it *Item) asComment(name, value string) attempt {
	text, front, line := it.Text(), it.frontMatter(), extract.CommentField(name, value)
	added := addBlock(text, front.Span.End, line)
	if entry, found := front.entry(name); found {
		return attempt{{entry.span, ""}, added}
	}
	if fields := fieldsNamed(it.Node(), name); len(fields) > 0 {
		return attempt{{lineAt(text, fields[0].Span.Start), line}}
	}
	return attempt{added}
}

// AddList gives values to a field that has none.
func (it *Item) AddList(name string, values []string) error {
	if len(values) == 0 {
		return nil
	}
	inline := strings.Join(values, ", ")
	want := intent{what: "the list " + name, field: name, check: func(after parsed) bool {
		read := lists.Map((&Item{words: it.words, parsed: after}).Listed(name), func(field graph.Field) string { return field.Value })
		return slices.Equal(read, values) || slices.Equal(read, []string{inline})
	}}
	if len(it.Listed(name)) > 0 {
		return it.cannotHold("a second list " + name)
	}
	front := it.frontMatter()
	if entry, found := front.entry(name); found {
		return it.try(want, front.fill(entry, front.list(values))...)
	}
	return it.try(want, it.additions(name, inline, front.list(values))...)
}

// Clear removes a field, wherever the item states it.
func (it *Item) Clear(name string) error {
	edited := *it
	for Field(edited.Node(), name) != "" {
		stated := len(fieldsNamed(edited.Node(), name))
		want := intent{what: "an empty " + name, field: name, check: func(after parsed) bool {
			return len(fieldsNamed(after.node, name)) < stated || Field(after.node, name) == ""
		}}
		if err := edited.try(want, attempt{{edited.firstStatement(name), ""}}); err != nil {
			return err
		}
	}
	*it = edited
	return nil
}

// firstStatement returns the text that first gives a field: its lines, or its value alone where the
// line says other things too.
func (it *Item) firstStatement(name string) graph.Span {
	value := fieldsNamed(it.Node(), name)[0].Span
	if entry, found := it.frontMatter().entry(name); found && entry.span.Contains(value) {
		return entry.span
	}
	text := it.Text()
	lines := graph.Span{Start: source.LineStart(text, value.Start), End: source.LineEnd(text, value.End)}
	if !it.isErasedKey(name) && strings.ContainsAny(text[lines.Start:lines.End], "|·•") || lines.Start == it.Node().Span.Start {
		return value
	}
	return lines
}

// additions returns the ways to add a field: first like its neighbours, then as the item's form requires. The value is given
// twice: inline for Markdown, and scalar for front matter.
func (it *Item) additions(name, inline, scalar string) []attempt {
	node, text, front := it.Node(), it.Text(), it.frontMatter()
	var attempts []attempt
	if status, ok := node.Field("status"); ok && status.Span.Start >= front.Span.End {
		lead := text[source.LineStart(text, status.Span.Start):status.Span.Start]
		if at := statusLabel.FindStringIndex(lead); at != nil && !strings.Contains(lead, "|") {
			line := lead[:at[0]] + label(name) + lead[at[1]:] + inline + "\n"
			attempts = append(attempts, attempt{addLines(text, source.LineEnd(text, status.Span.End), line)})
		}
	}
	var own Splice
	switch formOf(node) {
	case wholeFile:
		if layout.Of(node.Document).NoFrontMatter && len(node.Children) > 0 {
			return []attempt{{addBlock(text, node.Children[0].Span.Start, label(name)+": "+inline+"\n")}}
		}
		own = front.add(cmp.Or(layout.Of(node.Document).Keys[name], name), scalar)
	case headedSection:
		own = addBlock(text, source.LineEnd(text, node.Span.Start), "**"+label(name)+":** "+inline+"\n")
	case listEntry:
		own = addLines(text, contentEnd(text, node.Span), indentOf(node)+"- "+label(name)+": "+inline+"\n")
	case tableRow:
		return attempts
	}
	return append(attempts, attempt{own})
}

var statusLabel = regexp.MustCompile(`(?i)status`)

package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// Field returns the first value of an item's field, or "". Under a list entry, where the graph keeps
// only the labels that it knows, a bullet "- Category: simple" counts too.
func Field(node *graph.Node, name string) string {
	if fields := fieldsNamed(node, name); len(fields) > 0 {
		return fields[0].Value
	}
	return ""
}

func fieldsNamed(node *graph.Node, name string) []graph.Field {
	return slices.DeleteFunc(slices.Clone(fieldsOf(node)), func(field graph.Field) bool { return field.Name != name })
}

// bulletFields are the fields that docugraph writes under a list entry, and the graph does not read.
var bulletFields = []string{"category", "external_id", "workspace_mode"}

func fieldsOf(node *graph.Node) []graph.Field {
	if node.Parent == nil || !strings.Contains(node.Text(), ": ") || formOf(node) != listed {
		return node.Fields
	}
	fields, offset, bullet := slices.Clip(node.Fields), node.Span.Start, indentOf(node)+"- "
	for line := range strings.Lines(node.Text()) {
		offset += len(line)
		rest, nested := strings.CutPrefix(line, bullet)
		for _, name := range bulletFields {
			if value, ok := strings.CutPrefix(rest, label(name)+": "); ok && nested {
				start, value := offset-len(value), strings.TrimSpace(value)
				fields = append(fields, graph.Field{Name: name, Value: value, Span: graph.Span{Start: start, End: start + len(value)}})
			}
		}
	}
	return fields
}

func label(name string) string {
	return strings.Replace(strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], "_", " "), " id", " ID", 1)
}

// Listed returns the values of a list that SetList replaces: those of its key in the front matter, or
// else its first label. A file may go on to explain them under the same label.
func (it *Item) Listed(name string) []graph.Field {
	fields := fieldsNamed(it.Node(), name)
	if entry, found := it.frontMatter().entry(it, name); found {
		return slices.DeleteFunc(fields, func(field graph.Field) bool { return !entry.span.Contains(field.Span) })
	}
	return fields[:min(len(fields), 1)]
}

func valuesOf(fields []graph.Field) []string {
	var values []string
	for _, field := range fields {
		values = append(values, field.Value)
	}
	return values
}

// Set gives a field a value, where the item already has the field or else beside its other fields.
func (it *Item) Set(name, value string) error {
	if Field(it.Node(), name) == value {
		return nil
	}
	meant := intent{what: "the " + strings.ToLower(label(name)) + " " + strconv.Quote(value), field: name,
		holds: func(after *graph.Node) bool { return Field(after, name) == value }}
	return it.try(meant, it.setAttempts(name, value)...)
}

func (it *Item) setAttempts(name, value string) []attempt {
	matter := it.frontMatter()
	fields := fieldsNamed(it.Node(), name)
	if entry, found := matter.entry(it, name); found {
		whole := attempt{{entry.span, matter.line(entry.key, matter.scalar(value, 0))}}
		if len(fields) == 0 || !entry.span.Contains(fields[0].Span) {
			return []attempt{whole}
		}
		token, quote := quoted(it.Text(), fields[0].Span)
		return []attempt{{{token, matter.scalar(value, quote)}}, whole}
	}
	if len(fields) > 0 {
		return []attempt{{{fields[0].Span, value}}, {{fields[0].Span, escapeInline(value)}}}
	}
	return it.additions(name, value, matter.scalar(value, 0))
}

// SetList replaces the values of a field. An empty list keeps its key, as the layouts do.
func (it *Item) SetList(name string, values []string) error {
	fields := it.Listed(name)
	if slices.Equal(valuesOf(fields), values) {
		return nil
	}
	matter, inline := it.frontMatter(), cmp.Or(strings.Join(values, ", "), "None")
	meant := intent{what: "the list " + name, field: name, holds: func(after *graph.Node) bool {
		read := valuesOf((&Item{words: it.words, parsed: parsed{node: after}}).Listed(name))
		return slices.Equal(read, values) || slices.Equal(read, []string{inline})
	}}
	if entry, found := matter.entry(it, name); found {
		return it.try(meant, attempt{matter.replaceList(it.Text(), entry, values)})
	}
	if len(fields) > 0 {
		return it.try(meant, attempt{{fields[0].Span, inline}})
	}
	return it.try(meant, it.additions(name, inline, matter.flow(values, 0))...)
}

// Clear removes a field.
func (it *Item) Clear(name string) error {
	fields := fieldsNamed(it.Node(), name)
	if len(fields) == 0 {
		return nil
	}
	meant := intent{what: "an empty " + name, field: name, holds: func(after *graph.Node) bool { return Field(after, name) == "" }}
	if entry, found := it.frontMatter().entry(it, name); found {
		return it.try(meant, attempt{{entry.span, ""}})
	}
	span, text := fields[0].Span, it.Text()
	line := graph.Span{Start: source.LineStart(text, span.Start), End: source.LineEnd(text, span.End)}
	if strings.ContainsAny(text[line.Start:line.End], "|·•") || line.Start == it.Node().Span.Start {
		line = span // the line says other things too
	}
	return it.try(meant, attempt{{line, ""}})
}

// additions returns the ways to add a field: as its neighbours are written, and else in front matter.
func (it *Item) additions(name, inline, scalar string) []attempt {
	node, text, matter := it.Node(), it.Text(), it.frontMatter()
	var attempts []attempt
	if status, ok := node.Field("status"); ok && status.Span.Start >= matter.Span.End {
		lead := text[source.LineStart(text, status.Span.Start):status.Span.Start]
		if at := strings.Index(strings.ToLower(lead), "status"); at >= 0 && !strings.Contains(lead, "|") {
			line := lead[:at] + label(name) + lead[at+len("status"):] + inline + "\n"
			attempts = append(attempts, attempt{addLines(text, source.LineEnd(text, status.Span.End), line)})
		}
	}
	switch formOf(node) {
	case wholeFile:
		attempts = append(attempts, attempt{matter.add(text, it.keyFor(name), scalar)})
	case headed:
		attempts = append(attempts, attempt{addBlock(text, source.LineEnd(text, node.Span.Start), "**"+label(name)+":** "+inline+"\n")})
	case listed:
		attempts = append(attempts, attempt{addLines(text, contentEnd(text, node.Span), indentOf(node)+"- "+label(name)+": "+inline+"\n")})
	case tabled:
	}
	return attempts
}

func (it *Item) keyFor(name string) string {
	if it.Node().Document.Layout == "backlog" {
		return cmp.Or(map[string]string{"parent": "parent_task_id", "depends_on": "dependencies"}[name], name)
	}
	return name
}

// frontMatter is a file's block of fields, which may be absent.
type frontMatter struct{ markdown.FrontMatter }

func (it *Item) frontMatter() frontMatter {
	if it.Node().Parent != nil {
		return frontMatter{}
	}
	return frontMatter{structure(it.Node()).FrontMatter}
}

// An entry is a key of the front matter, with the whole lines of its value.
type entry struct {
	key  string
	span graph.Span
}

var senseOfField = map[string]vocab.Sense{
	"title": vocab.Title, "type": vocab.Type, "status": vocab.Status, "priority": vocab.Priority,
	"depends_on": vocab.DependsOn, "parent": vocab.Parent,
}

// entry finds a field under whatever key the file spells it with, even one that has no value.
func (m frontMatter) entry(it *Item, name string) (entry, bool) {
	text := it.Text()
	for _, candidate := range m.Entries {
		key := vocab.Normalize(candidate.Key)
		sense, known := senseOfField[name]
		if candidate.Outer != "" || strings.ReplaceAll(key, " ", "_") != name && (!known || it.words.ExactSense(key) != sense) {
			continue
		}
		span := graph.Span{Start: source.LineStart(text, candidate.At.Start), End: source.LineEnd(text, candidate.At.End)}
		for at := span.End; at < m.Span.End; at = source.LineEnd(text, at) {
			line := text[at:source.LineEnd(text, at)]
			if content := strings.TrimSpace(line); content == "" || content[0] == '#' {
				continue
			}
			if !strings.Contains(" \t]", line[:1]) && !strings.HasPrefix(line, "- ") {
				break
			}
			span.End = at + len(line)
		}
		written, _ := quoted(text, candidate.At)
		return entry{key: text[span.Start:written.End], span: span}, true
	}
	return entry{}, false
}

func (m frontMatter) line(key, value string) string {
	if m.TOML {
		return strings.TrimRight(key, " ") + " = " + value + "\n"
	}
	return key + ": " + value + "\n"
}

func (m frontMatter) add(text, key, value string) Splice {
	if m.Span.End == 0 {
		return insert(0, "---\n"+m.line(key, value)+"---\n")
	}
	last := source.LineStart(text, m.Span.End-1)
	if !slices.Contains([]string{"---", "+++", "..."}, strings.TrimSpace(text[last:m.Span.End])) {
		return addLines(text, m.Span.End, m.line(key, value)) // it was never closed
	}
	return insert(last, m.line(key, value))
}

// replaceList keeps a list's style: on one line or several, and its quotes.
func (m frontMatter) replaceList(text string, e entry, values []string) Splice {
	written := text[e.span.Start+len(e.key) : e.span.End]
	first, rest, _ := strings.Cut(written, "\n")
	quote := byte(0)
	if at := strings.IndexAny(written, `"'`); at >= 0 && !strings.Contains(written[:at], "#") {
		quote = written[at]
	}
	if dash := strings.Index(rest, "- "); dash >= 0 && strings.TrimSpace(rest[:dash]) == "" && len(values) > 0 {
		lines := e.key + first + "\n"
		for _, value := range values {
			lines += rest[:dash+2] + m.scalar(value, quote) + "\n"
		}
		return Splice{e.span, lines}
	}
	if open, closed := strings.IndexByte(first, '['), strings.IndexByte(first, ']'); open >= 0 && closed > open {
		start := e.span.Start + len(e.key)
		return Splice{graph.Span{Start: start + open, End: start + closed + 1}, m.flow(values, quote)}
	}
	return Splice{e.span, m.line(e.key, m.flow(values, quote))}
}

func (m frontMatter) flow(values []string, quote byte) string {
	written := make([]string, len(values))
	for i, value := range values {
		if written[i] = m.scalar(value, quote); written[i] == value && strings.Contains(value, ",") {
			written[i] = m.scalar(value, '"')
		}
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// scalar writes a value so that any YAML reader takes it for this text, in the given quotes if it can.
func (m frontMatter) scalar(value string, quote byte) string {
	switch {
	case m.TOML:
	case quote == 0 && isPlain(value):
		return value
	case (quote == '\'' || strings.ContainsAny(value, `"\`)) && strings.IndexFunc(value, func(r rune) bool { return !strconv.IsPrint(r) }) < 0:
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return strconv.Quote(value) // Go's escapes are a subset of YAML's
}

func isPlain(value string) bool {
	for i, r := range value {
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r) && !strings.ContainsRune(" -_./(),'+#", r)) {
			return false
		}
	}
	return value != "" && !strings.Contains(value, " #") && !strings.HasSuffix(value, " ") &&
		!slices.Contains([]string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}, strings.ToLower(value))
}

// quoted widens a value's span to its quotes, if it has them.
func quoted(text string, span graph.Span) (graph.Span, byte) {
	if span.Start > 0 && span.End < len(text) && text[span.Start-1] == text[span.End] && (text[span.End] == '"' || text[span.End] == '\'') {
		return graph.Span{Start: span.Start - 1, End: span.End + 1}, text[span.End]
	}
	return span, 0
}

// escapeInline keeps Markdown from reading anything into a line of text.
func escapeInline(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\*_`[]<|#{", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return strings.ReplaceAll(escaped.String(), "&", "&amp;")
}

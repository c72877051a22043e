package edit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// frontMatter is a file's block of fields. It is empty for a file that has none, and for a part of a file.
type frontMatter struct {
	markdown.FrontMatter
	text  string // of the whole file
	words *vocab.Vocabulary
}

func (it *Item) frontMatter() frontMatter {
	front := frontMatter{text: it.Text(), words: it.words}
	if it.Node().Parent == nil {
		front.FrontMatter = it.structure().FrontMatter
	}
	return front
}

// An entry is a key of the front matter, with the whole lines of its value.
type entry struct {
	key  string // as it is written
	span graph.Span
}

// entry finds a field under whatever key the file spells it with, even one that has no value.
func (m frontMatter) entry(name string) (entry, bool) {
	for _, candidate := range m.Entries {
		key := vocab.Normalize(candidate.Key)
		matches := strings.ReplaceAll(key, " ", "_") == name || m.words.ExactSense(key).FieldName(key) == name
		if candidate.Outer == "" && matches {
			span := m.linesOf(candidate.At)
			written, _ := quoted(m.text, candidate.At)
			return entry{key: m.text[span.Start:written.End], span: span}, true
		}
	}
	return entry{}, false
}

// linesOf returns the line of a key, and those over which its value goes on.
func (m frontMatter) linesOf(key graph.Span) graph.Span {
	span := lineAt(m.text, key.Start)
	indent := indentation(m.text[span.Start:span.End])
	for at := span.End; at < m.Span.End; at = source.LineEnd(m.text, at) {
		line := m.text[at:source.LineEnd(m.text, at)]
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' {
			continue
		}
		if len(indentation(line)) <= len(indent) && content[0] != ']' && !strings.HasPrefix(content, "- ") {
			break
		}
		span.End = at + len(line)
	}
	return span
}

func (m frontMatter) line(key, value string) string {
	if m.TOML {
		return strings.TrimRight(key, " ") + " = " + value + "\n"
	}
	return key + ": " + value + "\n"
}

// replace rewrites a whole entry.
func (m frontMatter) replace(e entry, value string) Splice {
	return Splice{e.span, m.line(e.key, value)}
}

// noValue matches what follows a key that has no value. Its group is the space and whatever stands for nothing.
var noValue = regexp.MustCompile(`^[ \t]*[:=]((?:[ \t]*(?:\[ *\]|""|''|~|(?i:null)))?)(?:[ \t]+#.*|[ \t]*)(?:\n|$)`)

// fill returns the ways to give a value to an entry that has none. The first keeps its comment.
func (m frontMatter) fill(e entry, value string) []attempt {
	rewritten := attempt{m.replace(e, value)}
	start := e.span.Start + len(e.key)
	at := noValue.FindStringSubmatchIndex(m.text[start:e.span.End])
	if at == nil {
		return []attempt{rewritten}
	}
	nothing := graph.Span{Start: start + at[2], End: start + at[3]}
	return []attempt{{{nothing, cmp.Or(indentation(m.text[nothing.Start:nothing.End]), " ") + value}}, rewritten}
}

// add writes a new entry after the others, and the block itself if there is none.
func (m frontMatter) add(key, value string) Splice {
	if m.Span.End == 0 {
		return insert(0, "---\n"+m.line(key, value)+"---\n")
	}
	if len(m.Entries) > 0 {
		key = indentation(m.text[source.LineStart(m.text, m.Entries[0].At.Start):]) + key
	}
	if table := tomlTable.FindStringIndex(m.text[:m.Span.End]); m.TOML && table != nil {
		return insert(table[0], m.line(key, value)) // below it, the key would be the table's
	}
	last := source.LineStart(m.text, m.Span.End-1)
	if !slices.Contains([]string{"---", "+++", "..."}, strings.TrimSpace(m.text[last:m.Span.End])) {
		return addLines(m.text, m.Span.End, m.line(key, value)) // it was never closed
	}
	return insert(last, m.line(key, value))
}

var tomlTable = regexp.MustCompile(`(?m)^[ \t]*\[+[\w."-]+\]+[ \t]*(?:#.*)?$`)

var comment = regexp.MustCompile(`(?m)(?:^|[ \t])(#.*\pL.*)`)

// commentsLost returns the comments that an attempt takes out of a file's front matter with whole entries.
func commentsLost(item *graph.Node, a attempt) (lost []string) {
	for _, splice := range a {
		removed := item.Document.Slice(splice.Span)
		mayHoldComments := strings.Contains(removed, "#") && strings.HasSuffix(removed, "\n")
		if !mayHoldComments || !structure(item).FrontMatter.Span.Contains(splice.Span) {
			continue
		}
		for _, match := range comment.FindAllStringSubmatch(removed, -1) {
			lost = append(lost, match[1])
		}
	}
	return lost
}

func (m frontMatter) list(values []string) string {
	written := lists.Map(values, func(value string) string { return m.listValue(value, unquoted) })
	return "[" + strings.Join(written, ", ") + "]"
}

// listValue is scalar for a value between brackets, where a comma would end it.
func (m frontMatter) listValue(value string, quote byte) string {
	if quote == unquoted && strings.Contains(value, ",") {
		quote = '"'
	}
	return m.scalar(value, quote)
}

// unquoted is the quote of a value that has none.
const unquoted byte = 0

// scalar writes a value so that any YAML reader takes it for this text, in the given quotes if it can.
func (m frontMatter) scalar(value string, quote byte) string {
	if m.TOML {
		return strconv.Quote(value)
	}
	if quote == unquoted && isPlain(value) {
		return value
	}
	printable := !strings.ContainsFunc(value, func(r rune) bool { return !strconv.IsPrint(r) })
	if printable && (quote == '\'' || strings.ContainsAny(value, `"\`)) {
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return strconv.Quote(value) // Go's escapes are a subset of YAML's
}

// isPlain reports whether YAML reads a value without quotes as that text.
func isPlain(value string) bool {
	for i, r := range value {
		mayFollow := unicode.IsDigit(r) || strings.ContainsRune(" -_./(),'+#", r)
		if !unicode.IsLetter(r) && (i == 0 || !mayFollow) {
			return false
		}
	}
	return value != "" && !strings.Contains(value, " #") && !strings.HasSuffix(value, " ") &&
		!slices.Contains([]string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}, strings.ToLower(value))
}

// quoted widens a value's span to its quotes, if it has them.
func quoted(text string, span graph.Span) (token graph.Span, quote byte) {
	if span.Start == 0 || span.End == len(text) {
		return span, unquoted
	}
	if quote = text[span.End]; quote == text[span.Start-1] && (quote == '"' || quote == '\'') {
		return graph.Span{Start: span.Start - 1, End: span.End + 1}, quote
	}
	return span, unquoted
}

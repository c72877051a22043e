package markdown

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// readEntriesByLine reads "key: value" and "key = value" lines and the lists under them, whatever
// else is wrong with the block. It serves TOML, and YAML that does not parse.
func readEntriesByLine(text string, body graph.Span) []Entry {
	r, offset := lineReader{text: text}, body.Start
	for line := range strings.Lines(text[body.Start:body.End]) {
		content := strings.TrimSpace(line)
		start := offset + strings.Index(line, content)
		r.read(graph.Span{Start: start, End: start + len(content)}, start > offset)
		offset += len(line)
	}
	return r.entries
}

type lineReader struct {
	text    string
	entries []Entry
	outer   string // the last key that was not indented
	table   string // the TOML table that the keys are in

	// What the lines so far have left open.
	inList     bool
	inIndented bool   // a YAML text after | or >
	textQuotes string // of a TOML text over several lines
}

// read takes the content of the next line.
func (r *lineReader) read(span graph.Span, indented bool) {
	content := r.text[span.Start:span.End]
	r.inIndented = r.inIndented && (indented || content == "")
	length := keyLength(content)
	switch {
	case r.textQuotes != "":
		if strings.Contains(content, r.textQuotes) {
			r.textQuotes = ""
		}
	case r.inIndented || content == "" || content[0] == '#': // nothing to read
	case length > 0 && (!r.inList || !indented):
		r.key(span, length, indented)
	case len(r.entries) > 0 && strings.HasPrefix(content, "- "):
		r.values(graph.Span{Start: span.Start + len("- "), End: span.End})
	case r.inList:
		r.values(span)
	case content[0] == '[' && !indented:
		r.table, _, _ = strings.Cut(strings.TrimLeft(content, "["), "]")
	}
}

func (r *lineReader) key(line graph.Span, length int, indented bool) {
	at := graph.Span{Start: line.Start, End: line.Start + length}
	entry := Entry{Key: strings.Trim(r.text[at.Start:at.End], `"' `), At: at}
	switch {
	case r.text[at.End] == '=':
		entry.Outer = r.table
	case indented:
		entry.Outer = r.outer
	default:
		r.outer = entry.Key
	}
	r.entries = append(r.entries, entry)

	rest := graph.Span{Start: at.End + 1, End: line.End}
	written := strings.TrimSpace(r.text[rest.Start:rest.End])
	r.inList = strings.HasPrefix(written, "[")
	r.inIndented = written != "" && strings.Trim(written, "|>+-") == ""
	for _, quotes := range []string{`"""`, "'''"} {
		if strings.HasPrefix(written, quotes) && strings.Count(written, quotes) == 1 {
			r.textQuotes = quotes
		}
	}
	if !r.inIndented && r.textQuotes == "" {
		r.values(rest)
	}
}

// values adds those in a span to the last entry.
func (r *lineReader) values(span graph.Span) {
	entry := &r.entries[len(r.entries)-1]
	start, quote := span.Start, byte(0)
	cut := func(end int) {
		if value := unquoted(r.text, graph.Span{Start: start, End: end}); value.Text != "" {
			entry.Values = append(entry.Values, value)
		}
		start = end + 1
	}
	for i := span.Start; i < span.End; i++ {
		switch c := r.text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && strings.TrimSpace(r.text[start:i]) == "":
			quote = c
		case c == '#' && r.text[i-1] == ' ':
			span.End = i
		case r.inList && (c == ',' || c == '[' || c == ']'):
			cut(i)
		}
	}
	cut(max(start, span.End))
	r.inList = r.inList && !strings.Contains(r.text[span.Start:span.End], "]")
}

// maxKeyWords tells a key from a sentence with a colon in it.
const maxKeyWords = 3

// keyLength returns the offset of the separator after a key that starts the line, or 0.
func keyLength(line string) int {
	i := strings.IndexAny(line, ":=")
	if i <= 0 {
		return 0
	}
	key := strings.Trim(line[:i], `"' `)
	isName := key != "" && (isWordByte(key[0]) || key[0] == '_' || key[0] == '$')
	if !isName || strings.Count(key, " ") >= maxKeyWords || strings.HasPrefix(line[i:], "://") {
		return 0
	}
	return i
}

func unquoted(text string, span graph.Span) Value {
	written := strings.TrimSpace(text[span.Start:span.End])
	start := span.Start + strings.Index(text[span.Start:span.End], written)
	if last := len(written) - 1; last > 0 && written[0] == written[last] && (written[0] == '"' || written[0] == '\'') {
		written, start = written[1:last], start+1
	}
	return Value{Text: written, Span: graph.Span{Start: start, End: start + len(written)}}
}

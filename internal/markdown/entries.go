package markdown

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// readEntriesByLine reads "key: value" and "key = value" lines and the lists under them, whatever
// else is wrong with the block. It serves TOML, and YAML that does not parse.
func readEntriesByLine(text string, body graph.Span) []Entry {
	var entries []Entry
	outer, offset := "", body.Start
	inList, inText := false, false
	for line := range strings.Lines(text[body.Start:body.End]) {
		content := strings.TrimSpace(line)
		span := graph.Span{Start: offset + strings.Index(line, content)}
		span.End = span.Start + len(content)
		indented := span.Start > offset
		offset += len(line)
		if inText = inText && (indented || content == ""); inText || content == "" || content[0] == '#' {
			continue
		}
		if length := keyLength(content); length > 0 && (!inList || !indented) {
			entry := Entry{Key: strings.Trim(content[:length], `"' `), At: graph.Span{Start: span.Start, End: span.Start + length}}
			if indented {
				entry.Outer = outer
			} else {
				outer = entry.Key
			}
			span.Start += length + 1
			rest := strings.TrimSpace(text[span.Start:span.End])
			inList = strings.HasPrefix(rest, "[")
			if inText = strings.Trim(rest, "|>+-") == "" && rest != ""; inText {
				span.Start = span.End
			}
			entries = append(entries, entry)
		} else if len(entries) > 0 && strings.HasPrefix(content, "- ") {
			span.Start += len("- ")
		} else if !inList {
			continue
		}
		entry := &entries[len(entries)-1]
		entry.Values = append(entry.Values, lineValues(text, span, inList)...)
		inList = inList && !strings.Contains(content, "]")
	}
	return entries
}

// keyLength returns the offset of the separator after a key that starts the line, or 0.
func keyLength(line string) int {
	i := strings.IndexAny(line, ":=")
	if i <= 0 {
		return 0
	}
	key := strings.Trim(line[:i], `"' `)
	if key == "" || !isWordByte(key[0]) && key[0] != '_' || strings.Count(key, " ") > 2 || strings.HasPrefix(line[i:], "://") {
		return 0
	}
	return i
}

func lineValues(text string, span graph.Span, list bool) []Value {
	var values []Value
	start, quote := span.Start, byte(0)
	cut := func(end int) {
		if value := unquoted(text, graph.Span{Start: start, End: end}); value.Text != "" {
			values = append(values, value)
		}
		start = end + 1
	}
	for i := span.Start; i < span.End; i++ {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && strings.TrimSpace(text[start:i]) == "":
			quote = c
		case c == '#' && text[i-1] == ' ':
			span.End = i
		case list && (c == ',' || c == '[' || c == ']'):
			cut(i)
		}
	}
	cut(max(start, span.End))
	return values
}

func unquoted(text string, span graph.Span) Value {
	written := strings.TrimSpace(text[span.Start:span.End])
	start := span.Start + strings.Index(text[span.Start:span.End], written)
	if last := len(written) - 1; last > 0 && written[0] == written[last] && (written[0] == '"' || written[0] == '\'') {
		written, start = written[1:last], start+1
	}
	return Value{Text: written, Span: graph.Span{Start: start, End: start + len(written)}}
}

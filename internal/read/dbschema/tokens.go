package dbschema

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
)

// tokens is what remains of a statement or block.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// take drops the given words if they all come next.
func (ts *tokens) take(words ...string) bool {
	for i, text := range words {
		if !ts.at(i).is(text) {
			return false
		}
	}
	*ts = (*ts)[len(words):]
	return true
}

// skip drops any of the words, in any order.
func (ts *tokens) skip(words ...string) {
	for ts.at(0).is(words...) {
		*ts = (*ts)[1:]
	}
}

// seek drops everything up to and including the word, and reports whether it was there.
func (ts *tokens) seek(text string) bool {
	for len(*ts) > 0 {
		found := (*ts)[0].is(text)
		*ts = (*ts)[1:]
		if found {
			return true
		}
	}
	return false
}

// path reads the parts of a dotted name such as public."users" or [dbo].[users].
func (ts *tokens) path() (parts tokens) {
	for more := true; more; more = ts.take(".") {
		part := ts.at(0)
		if !part.isName() && part.kind != literal || part.text == "" || strings.Contains(part.text, "\n") {
			break
		}
		parts = append(parts, part)
		*ts = (*ts)[1:]
	}
	return parts
}

// reference reads a table's name.
func (ts *tokens) reference() Reference { return tableOf(ts.path()) }

// tableOf returns the table that a path names. Its schema is kept unless a dialect assumes it.
func tableOf(parts tokens) Reference {
	if len(parts) == 0 {
		return Reference{}
	}
	names := lists.Map(parts, func(part token) string { return part.text })
	table := strings.Join(names, ".")
	if len(names) == 2 && name.Schema(table) == "" {
		table = names[1]
	}
	return Reference{Table: table, Span: graph.Span{Start: parts[0].span.Start, End: parts[len(parts)-1].span.End}}
}

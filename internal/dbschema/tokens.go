package dbschema

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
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

// path reads a dotted name such as public."users" or [dbo].[users].
func (ts *tokens) path() (parts []string, at graph.Span) {
	for more := true; more; more = ts.take(".") {
		part := ts.at(0)
		if !part.isName() && part.kind != literal || part.text == "" || strings.Contains(part.text, "\n") {
			break
		}
		if len(parts) == 0 {
			at = part.span
		}
		parts, at.End = append(parts, part.text), part.span.End
		*ts = (*ts)[1:]
	}
	return parts, at
}

// reference reads a table's name. Its schema is kept unless that is the default one.
func (ts *tokens) reference() Reference {
	parts, at := ts.path()
	return Reference{Table: qualified(parts), Span: at}
}

// qualified joins the parts of a name, without the schema that a dialect assumes.
func qualified(parts []string) string {
	table := strings.Join(parts, ".")
	if len(parts) == 2 && name.Schema(table) == "" {
		return parts[1]
	}
	return table
}

package dbschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A history is the state of a schema while its statements are replayed in order.
type history struct {
	tables  []*trackedTable          // in the order of their first statement
	live    map[string]*trackedTable // by name, in lower case
	indexes map[string]*trackedTable
	latest  *trackedTable // what the previous statement of this script concerned
}

// A trackedTable is one table during a replay.
type trackedTable struct {
	name    string
	created bool // false if these scripts only alter it
	dropped bool
	steps   []step // the first is the CREATE, if created
	keys    []foreignKey
}

// A step is a run of statements about one table, in one script.
type step struct {
	script int
	span   graph.Span
}

// A foreignKey points to its table, not to the table's name, which may change later.
type foreignKey struct {
	Reference
	script int
	to     *trackedTable
}

func newHistory() *history {
	return &history{live: map[string]*trackedTable{}, indexes: map[string]*trackedTable{}}
}

func (h *history) replay(script int, text string, statements []statement) {
	h.latest = nil
	var previous graph.Span
	for _, s := range statements {
		t := h.apply(s)
		if t == nil || s.action == drops {
			h.latest = nil
			continue
		}
		if s.index != "" {
			h.indexes[name.Table(s.index)] = t
		}
		for _, reference := range s.references {
			t.keys = append(t.keys, foreignKey{reference, script, h.live[strings.ToLower(reference.Table)]})
		}
		if s.action == renames && s.newName != "" {
			h.rename(t, s.newName)
		}
		s.span.Start = min(max(s.span.Start, previous.End), s.span.End)
		last := len(t.steps) - 1
		followsOwn := t == h.latest && last >= 0 && t.steps[last].span.End == previous.End
		switch {
		case s.span.Start == s.span.End: // one statement about several tables goes with the first
		case followsOwn && strings.TrimSpace(text[previous.End:s.span.Start]) == "":
			t.steps[last].span.End = s.span.End
		default:
			t.steps = append(t.steps, step{script, s.span})
		}
		h.latest, previous = t, s.span
	}
}

// apply creates or drops a statement's table as needed, and returns it.
func (h *history) apply(s statement) *trackedTable {
	if s.table == "" {
		return h.indexes[name.Table(s.index)]
	}
	folded := strings.ToLower(s.table)
	t := h.live[folded]
	switch {
	case s.action == drops && t != nil:
		t.dropped = true
		delete(h.live, folded)
	case s.action != drops && (t == nil || s.action == creates && !t.created):
		t = &trackedTable{name: s.table, created: s.action == creates}
		h.tables = append(h.tables, t)
		h.live[folded] = t
	}
	return t
}

func (h *history) rename(t *trackedTable, to string) {
	delete(h.live, strings.ToLower(t.name))
	if !strings.Contains(to, ".") {
		to = t.name[:strings.LastIndexByte(t.name, '.')+1] + to
	}
	if replaced := h.live[strings.ToLower(to)]; replaced != nil {
		replaced.dropped = true // by hand, or by a statement that was not understood
	}
	t.name = to
	h.live[strings.ToLower(to)] = t
}

// remaining returns the tables that were not dropped.
func (h *history) remaining() []*trackedTable {
	return slices.DeleteFunc(h.tables, func(t *trackedTable) bool { return t.dropped || len(t.steps) == 0 })
}

// table returns the definition, without its amendments.
func (t *trackedTable) table() Table {
	table := Table{Name: t.name, Span: t.steps[0].span}
	for _, k := range t.keys {
		if k.to != nil && !k.to.dropped {
			k.Table = k.to.name
		}
		if k.script != t.steps[0].script {
			k.Span = graph.Span{}
		}
		table.References = append(table.References, k.Reference)
	}
	return table
}

func tablesIn(text string) []Table {
	if !strings.Contains(text, "TABLE") && !strings.Contains(text, "able") {
		return nil // as for most code blocks, which are no SQL at all
	}
	h := newHistory()
	h.replay(0, text, scanSQL(text))
	var tables []Table
	for _, t := range h.remaining() {
		if t.created {
			table := t.table()
			for _, later := range t.steps[1:] {
				table.Amendments = append(table.Amendments, later.span)
			}
			tables = append(tables, table)
		}
	}
	return tables
}

// define adds the tables and their amendments to the files of the scripts.
func (h *history) define(files []*facts.File, rank int) {
	for _, t := range h.remaining() {
		var definition *graph.Node
		for i, s := range t.steps {
			if file := files[s.script]; i == 0 && t.created {
				definition = Add(file, file.Document.Root(), t.table(), rank)
			} else {
				amend(file, file.Document.Root(), s.span, t.name, definition).Rank = i
			}
		}
	}
	for _, file := range files {
		SortNodes(file.Document)
	}
}

func readSQL(filePath, text string) *facts.File {
	if isDown(filePath, text) {
		return nil
	}
	text = withoutRows(text)
	statements := scanSQL(text)
	if len(statements) == 0 {
		return nil
	}
	file := facts.NewContract(filePath, text, "sql", "sql")
	if len(statements) > maxStatements {
		file.WarnLimit(graph.Span{}, fmt.Sprintf("only the first %d statements about tables are read", maxStatements))
	}
	h := newHistory()
	h.replay(0, text, statements)
	h.define([]*facts.File{file}, RankScript)
	return file
}

package layout

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/vocab"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

// named reads a route or the name of a type, which count only in a brief.
func (s *scanner) named(at int, token string, letters int) int {
	if name.IsMethod(token[:letters]) {
		methods, route, length := routeAt(s.text[at:s.entry.End])
		for _, method := range methods {
			s.add(facts.Route, method+" "+route, graph.Span{Start: at, End: at + length}).Optional = true
		}
		return at + length
	}
	if symbol := token[:letters]; isSymbol(symbol) && endsWord(token, letters) {
		s.guess(name.Symbol(symbol), graph.Span{Start: at, End: at + letters})
	}
	return at
}

// guess adds a name that may or may not be defined, once for each item.
func (s *scanner) guess(key string, at graph.Span) {
	from := s.subject(s.holder, s.stance)
	if once := (guessed{from, key}); !s.guesses[once] {
		ref := s.add(facts.Key, key, at)
		ref.Optional, s.guesses[once] = true, ref.Brief
	}
}

type guessed struct {
	from *graph.Node
	key  string
}

// contractLabels are the labels whose values name contracts.
var contractLabels = map[string]func(string) string{
	"operation": name.Operation, "operations": name.Operation, "operation id": name.Operation, "operation ids": name.Operation,
	"table": name.Table, "tables": name.Table, "db table": name.Table, "db tables": name.Table,
}

// contractNames adds each name in a value that is nothing but a list of names.
func (s *scanner) contractNames(key func(string) string, value graph.Span, optional bool) {
	written := s.Document.Slice(value)
	for part := range strings.SplitSeq(written, ",") {
		if part = strings.Trim(part, " `*"); part != "" && slugLength(part) == len(part) {
			start := value.Start + strings.Index(written, part)
			s.add(facts.Key, key(part), graph.Span{Start: start, End: start + len(part)}).Optional = optional
		}
	}
}

// contractCells reads a name or a route that is spread over two cells: "Table | users", "POST | /login".
func (s *scanner) contractCells(row *markdown.Block) {
	if !s.isBrief(s.subject(s.holder, stance{}), s.role) {
		return
	}
	for i := 0; i+1 < len(row.Cells) && i < 2; i++ {
		first, next := strings.Trim(s.Document.Slice(row.Cells[i]), "`*"), row.Cells[i+1]
		if len(first) > longestPrefix+len(" IDs") {
			continue
		}
		if key := contractLabels[vocab.Normalize(first)]; key != nil {
			s.contractNames(key, next, true)
		}
		methods, route, _ := routeAt(first + " " + s.Document.Slice(next))
		for _, method := range methods {
			s.add(facts.Route, method+" "+route, next).Optional = true
		}
	}
}

// contractWord reads "operationId: loginUser", "table: users" and "the users table".
func (s *scanner) contractWord(word string, at, end int) int {
	key := name.Table
	switch word {
	case "operation":
		if end += len(" id"); end > s.entry.End || !strings.EqualFold(s.text[end-len(" id"):end], " id") {
			return at
		}
		key = name.Operation
	case "operationid", "operationids":
		key = name.Operation
	case "table", "tables", "tabla":
	default:
		return at
	}
	rest := strings.TrimLeft(s.text[end:s.entry.End], "*`")
	if !strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, " `") {
		if word[0] == 't' && s.brief {
			s.tableBefore(at)
		}
		return at
	}
	next := at
	for rest = rest[1:]; ; rest = rest[listSeparator(rest):] {
		quoted := strings.TrimLeft(rest, "* ")
		rest = strings.TrimLeft(quoted, "`\"'")
		length := slugLength(rest)
		if length == 0 || next > at && len(rest) == len(quoted) && !s.leadsLine(at) || strings.HasPrefix(rest[length:], ":") {
			return next
		}
		start := s.entry.End - len(rest)
		inCode := s.text[max(at-1, 0)] == '`'
		ref := s.add(facts.Key, key(rest[:length]), graph.Span{Start: start, End: start + length})
		// "this table: the first column" is prose, so an unquoted table is a guess.
		ref.Optional = s.text[end] == ' ' || word[0] == 't' && !inCode && !s.inFrontMatter && (len(rest) == len(quoted) || !s.leadsLine(at))
		if !ref.Optional && ref.Role == graph.RoleRecord && hasBrief(ref.From) && s.headingStance(s.holder).label != "" {
			ref.Brief = strings.HasSuffix(s.headingStance(s.holder).label, "notes")
		}
		rest = strings.TrimLeft(rest[length:], "`\"'")
		if next = s.entry.End - len(rest); inCode || listSeparator(rest) == 0 {
			return next
		}
	}
}

// isAboutTables reports an entry that is headed or led by a word for the database, so that a name
// in backticks may be a table's.
func (s *scanner) isAboutTables() bool {
	label, _, labelled := strings.Cut(s.text[s.entry.Start:min(s.entry.End, s.entry.Start+longestLabel)], ":")
	if !labelled && s.holder.Anchor != "" && s.holder.Parent != nil {
		label, labelled = s.holder.Title, true
	}
	return labelled && slices.ContainsFunc(strings.Fields(vocab.Normalize(label)), func(word string) bool {
		return word == "tables" || word == "database" || word == "db"
	})
}

// leadsLine reports whether only marks stand before a position on its line.
func (s *scanner) leadsLine(at int) bool {
	return strings.Trim(s.text[source.LineStart(s.text, at):at], " \t>*_-|") == ""
}

func (s *scanner) tableBefore(at int) {
	before := strings.TrimRight(s.text[s.entry.Start:at], " \n`*\"'")
	start := len(before)
	for start > 0 && (isAlnum(before[start-1]) || before[start-1] == '_') {
		start--
	}
	if len(before)-start > 2 {
		table, at := before[start:], graph.Span{Start: s.entry.Start + start, End: s.entry.Start + len(before)}
		if s.guess(name.Table(table), at); strings.Contains(table, "_") {
			// A design may know alert_states as the entity AlertState.
			s.guess(name.Symbol(strings.TrimSuffix(strings.ReplaceAll(table, "_", ""), "s")), at)
		}
	}
}

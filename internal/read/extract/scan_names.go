package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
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
	s.bareSections(graph.Span{Start: at, End: at + letters})
	if symbol := token[:letters]; isSymbol(symbol) && endsWord(token, letters) {
		s.guess(name.Symbol(symbol), graph.Span{Start: at, End: at + letters})
	}
	return at
}

// guess adds a name that may or may not be defined, once for each item.
func (s *scanner) guess(key string, at graph.Span) {
	from := s.sourceNode(s.container, s.current)
	if once := (guessKey{from, key}); !s.guesses[once] {
		ref := s.add(facts.Key, key, at)
		ref.Optional = true
		s.guesses[once] = ref.Brief
	}
}

type guessKey struct {
	from *graph.Node
	key  string
}

// Shorter names are too often ordinary words.
const (
	minOperationNameLen = 5
	minTableNameLen     = 3
)

// guessContract reads a name in backticks as an operation's if it is in camel case, as a tool's if it is in snake case or
// called one, and as a table's if it is in snake case or the entry is about tables.
func (s *scanner) guessContract(slug string, at graph.Span) {
	if len(slug) < minTableNameLen || strings.Contains(slug, ".") {
		return
	}
	if len(slug) >= minOperationNameLen && !name.IsUpper(slug[0]) && strings.ToLower(slug) != slug {
		s.guess(name.Operation(slug), at)
	}
	if isSnakeCase(slug) || strings.HasPrefix(s.text[at.End:s.entry.End], "` tool") {
		s.guess(name.Tool(slug), at)
	}
	after := s.text[at.End:s.entry.End]
	if !strings.Contains(slug, "-") && (isSnakeCase(slug) || s.isAboutTables() || vocab.StartsWithTableWord(after)) {
		s.guess(name.Table(slug), at)
	}
}

func isSnakeCase(slug string) bool {
	return strings.Contains(slug, "_") && strings.ToLower(slug) == slug
}

// contractKeys make the lookup key of each kind of contract.
var contractKeys = map[graph.Kind]func(string) string{
	graph.KindOperation: name.Operation, graph.KindTable: name.Table, graph.KindTool: name.Tool,
}

// contractLabels are the labels whose values name contracts.
var contractLabels = map[string]func(string) string{
	"operation": name.Operation, "operations": name.Operation, "operation id": name.Operation, "operation ids": name.Operation,
	"table": name.Table, "tables": name.Table, "db table": name.Table, "db tables": name.Table,
	"mcp tool": name.Tool, "mcp tools": name.Tool,
}

// contractNames adds each name in a value that is nothing but a list of names, and returns their references.
func (s *scanner) contractNames(key func(string) string, value graph.Span) []facts.Ref {
	before := len(s.Refs)
	written := s.slice(value)
	for part := range strings.SplitSeq(written, ",") {
		if part = strings.Trim(part, " `*"); part != "" && isSlug(part) {
			start := value.Start + strings.Index(written, part)
			s.add(facts.Key, key(part), graph.Span{Start: start, End: start + len(part)})
		}
	}
	return s.Refs[before:]
}

// maxCellLabelLen is enough bytes for any of the contractLabels, or a few methods.
const maxCellLabelLen = 16

// contractCells reads a name or a route that is spread over two cells: "Table | users", "POST | /login".
func (s *scanner) contractCells(row *markdown.Block) {
	if !s.isBrief(s.sourceNode(s.container, labelContext{}), s.role) {
		return
	}
	for i := 0; i+1 < len(row.Cells) && i < 2; i++ {
		first, next := strings.Trim(s.slice(s.foldedSpan(row.Cells[i])), "`*"), s.foldedSpan(row.Cells[i+1])
		if len(first) > maxCellLabelLen {
			continue
		}
		if key := contractLabels[vocab.Normalize(first)]; key != nil {
			guesses := s.contractNames(key, next)
			for i := range guesses {
				guesses[i].Optional = true
			}
		}
		methods, route, _ := routeAt(first + " " + s.slice(next))
		for _, method := range methods {
			s.add(facts.Route, method+" "+route, next).Optional = true
		}
	}
}

// contractWord reads "operationId: loginUser", "table: users" and "the users table". Word is the one
// at the position, in lower case.
func (s *scanner) contractWord(at int, word string) int {
	kind, length := s.words.ContractLabel(word, s.text[at:s.entry.End])
	if kind == "" {
		return at
	}
	rest := strings.TrimLeft(s.text[at+length:s.entry.End], "*`")
	if strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, " `") {
		return s.contractList(kind, graph.Span{Start: at, End: at + length}, rest[1:])
	}
	if kind == graph.KindTable && s.brief {
		s.tableBefore(at)
	}
	return at
}

// contractList adds the names in the rest of an entry, after a label for their kind. It returns the
// end of the last, or the label's start if there is none.
func (s *scanner) contractList(kind graph.Kind, label graph.Span, rest string) int {
	key := contractKeys[kind]
	inCode := s.text[max(label.Start-1, 0)] == '`'
	hasColon := s.text[label.End] != ' '
	end := label.Start
	for {
		unmarked := strings.TrimLeft(rest, "* ")
		rest = strings.TrimLeft(unmarked, "`\"'")
		quoted := len(rest) < len(unmarked)
		length := slugLength(rest)
		// Within a sentence, an unquoted word after a comma is the sentence going on.
		isProse := end > label.Start && !quoted && !s.startsLine(label.Start)
		isNextLabel := strings.HasPrefix(rest[length:], ":")
		if length == 0 || isProse || isNextLabel {
			return end
		}
		start := s.entry.End - len(rest)
		ref := s.add(facts.Key, key(rest[:length]), graph.Span{Start: start, End: start + length})
		// "this table: the first column" is prose, so a table must be set off to be more than a guess. "Tools: `make`"
		// lists programs, so a tool must be written whole in backticks.
		isSure := kind == graph.KindOperation || inCode || s.inFrontMatter ||
			kind == graph.KindTable && quoted && s.startsLine(label.Start)
		if hasColon && isSure {
			s.countInNotes(ref)
		} else {
			ref.Optional = true
		}
		rest = strings.TrimLeft(rest[length:], "`\"'")
		end = s.entry.End - len(rest)
		if inCode || listSeparator(rest) == 0 {
			return end
		}
		rest = rest[listSeparator(rest):]
	}
}

// countInNotes adds a contract that an item's notes cite to its brief, though the rest of the notes are only a record.
func (s *scanner) countInNotes(ref *facts.Ref) {
	if ref.Role == graph.RoleRecord && hasBrief(ref.From) {
		ref.Brief = strings.HasSuffix(s.headingContext(s.container).label, "notes")
	}
}

// isAboutTables reports whether the entry's label or heading mentions the database, so that a name in backticks may be a
// table's.
func (s *scanner) isAboutTables() bool {
	label, _, hasLabel := strings.Cut(s.text[s.entry.Start:min(s.entry.End, s.entry.Start+maxLabelLen)], ":")
	if !hasLabel && s.container.Anchor != "" && s.container.Parent != nil {
		label, hasLabel = s.container.Title, true
	}
	return hasLabel && slices.ContainsFunc(strings.Fields(vocab.Normalize(label)), func(word string) bool {
		return word == "tables" || word == "database" || word == "db" || word == "migration"
	})
}

// startsLine reports whether only punctuation comes before a position on its line.
func (s *scanner) startsLine(at int) bool {
	return strings.Trim(s.text[source.LineStart(s.text, at):at], " \t>*_-|") == ""
}

// tableBefore guesses that the word before a position is a table's name, as in "the users table".
func (s *scanner) tableBefore(at int) {
	before := strings.TrimRight(s.text[s.entry.Start:at], " \n`*\"'")
	start := len(before)
	for start > 0 && (isAlnum(before[start-1]) || before[start-1] == '_') {
		start--
	}
	table := before[start:]
	if len(table) < minTableNameLen {
		return
	}
	span := graph.Span{Start: s.entry.Start + start, End: s.entry.Start + len(before)}
	s.guess(name.Table(table), span)
	if strings.Contains(table, "_") {
		// A design may know alert_states as the entity AlertState.
		s.guess(name.Symbol(strings.TrimSuffix(strings.ReplaceAll(table, "_", ""), "s")), span)
	}
}

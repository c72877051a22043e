package layout

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// tokenEnds marks the bytes that end a word, a path or a URL in running text.
var tokenEnds = func() (ends [256]bool) {
	for _, c := range []byte(" \t\n`*\"'()[]<>|,;") {
		ends[c] = true
	}
	return ends
}()

func tokenLength(text string) int {
	for i := range len(text) {
		// E2 and E3 lead dashes, quotes, arrows and CJK punctuation; EF leads the full-width forms.
		if c := text[i]; tokenEnds[c] || i > 0 && (c == 0xE2 || c == 0xEF || c == 0xE3 && i+1 < len(text) && text[i+1] == 0x80) {
			return i
		}
	}
	return len(text)
}

func startsPath(text string) bool { return isDocumentPath(text[:tokenLength(text)]) }

// pathLength measures the path of a document at the start of text, without any fragment or lines.
func pathLength(text string) int {
	for at := 1; ; at++ {
		dot := strings.IndexByte(text[min(at, len(text)):], '.')
		if dot < 0 {
			return 0
		}
		at += dot
		end := at + 1
		for end < len(text) && name.IsLetter(text[end]) {
			end++
		}
		ends := end == len(text) || strings.IndexByte("#:, ", text[end]) >= 0 || text[end] == '.' && endsWord(text, end+1)
		if ends && end-at <= len(".markdown") && facts.IsReadable(text[at:end]) {
			return end
		}
	}
}

func isDocumentPath(text string) bool { return pathLength(text) > 0 && !strings.Contains(text, "://") }

// word reads the word at a position as whatever it is, and returns where the next thing starts. A
// word that has a meaning of its own here must be among the vocabulary's openingWords.
func (s *scanner) word(at, limit int) int {
	token, letters := s.text[at:limit], 0
	for letters < len(token) && name.IsLetter(token[letters]) {
		letters++
	}
	if letters < len(token) && tokenEnds[token[letters]] {
		token = token[:letters]
	} else {
		token = token[:tokenLength(token)]
	}
	if letters < len(token) {
		switch {
		case strings.Contains(token, "://"):
			return at + len(token)
		case isDocumentPath(token):
			return s.path(graph.Span{Start: at, End: at + len(token)}, s.fragmentLimit(at+len(token), limit))
		}
	}
	rest := s.text[at:s.entry.End]
	if s.brief && letters == len(token) && strings.HasPrefix(rest[letters:], " §") {
		// "PRD §6" names its file by a word.
		s.add(facts.Path, token+".md", graph.Span{Start: at, End: at + letters}).Optional = true
	}
	if s.brief && letters >= len("GET") && name.IsUpper(token[0]) {
		if next := s.named(at, token, letters); next > at {
			return next
		}
	}
	opens := letters > 0 && s.words.MayOpen(token[:letters])
	if opens {
		if next := s.contractWord(strings.ToLower(token[:letters]), at, at+letters); next > at {
			return next
		}
	}
	if mayBeID(rest, letters) {
		if id, ok := s.identifierAt(rest); ok {
			return s.identifiers(id, at)
		}
		if id, ok := slugIDAt(rest); ok && strings.Count(id.text, "-") > 1 {
			s.add(facts.ID, id.text, graph.Span{Start: at, End: at + id.length}).Optional = true
			return at + id.length
		}
	}
	if opens {
		if length := s.phrase(at, letters); length > 0 {
			return at + length
		}
	}
	if letters == len(token) {
		return at + max(1, letters)
	}
	if slash := strings.IndexByte(token, '/'); slash > 0 && idLength(token[slash+1:]) > 0 && strings.Count(token, "/") == 1 {
		return at + slash + 1
	}
	return at + max(1, len(strings.TrimRight(token, ".:")))
}

// mayBeID is the cheap test that spares most words a closer look.
func mayBeID(text string, letters int) bool {
	if letters == 0 {
		return text[0] >= 0x80
	}
	rest := text[letters:]
	return len(rest) > 0 && (name.IsDigit(rest[0]) || rest[0] >= 0x80) ||
		len(rest) > 1 && (name.IsDigit(rest[1]) || rest[1] == '#' || rest[0] == '-' && name.IsUpper(text[0])) ||
		isWord(text[:letters], "user") || isWord(text[:letters], "historia")
}

func isWord(written, lower string) bool {
	return len(written) == len(lower) && written[0]|0x20 == lower[0] && strings.EqualFold(written, lower)
}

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
		if ref := s.add(facts.Key, key, at); ref.Brief {
			ref.Optional, s.guesses[once] = true, true
		}
	}
}

type guessed struct {
	from *graph.Node
	key  string
}

// contractWord reads "operationId: loginUser", "table: users" and "the users table".
func (s *scanner) contractWord(word string, at, end int) int {
	key := name.Table
	switch word {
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
		if length == 0 || next > at && len(rest) == len(quoted) || strings.HasPrefix(rest[length:], ":") {
			return next
		}
		start := s.entry.End - len(rest)
		inCode := s.text[max(at-1, 0)] == '`'
		ref := s.add(facts.Key, key(rest[:length]), graph.Span{Start: start, End: start + length})
		// "this table: the first column" is prose, so an unquoted table is a guess.
		ref.Optional = s.text[end] == ' ' || word[0] == 't' && !inCode && (len(rest) == len(quoted) || !s.leadsLine(at))
		if !ref.Optional && ref.Role == graph.RoleRecord && hasBrief(ref.From) && s.headingStance(s.holder).label != "" {
			ref.Brief = strings.HasSuffix(s.headingStance(s.holder).label, "notes")
		}
		rest = strings.TrimLeft(rest[length:], "`\"'")
		if next = s.entry.End - len(rest); inCode || listSeparator(rest) == 0 {
			return next
		}
	}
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

// identifiers adds an ID and the rest of any list or range that it starts: "FR-001–FR-004",
// "Stories 2.1, 2.3 and 2.4".
func (s *scanner) identifiers(id identifier, at int) int {
	form, stem := facts.ID, strings.TrimRight(id.text, "0123456789.")
	if id.number != "" {
		form = facts.Numbered
	}
	end := at + id.length
	first := s.add(form, id.text, graph.Span{Start: at, End: end})
	first.Optional = !name.HasDigit(id.text) && first.Binding < facts.Labelled
	tagged := s.inHeading || at > 0 && s.text[at-1] == '['
	if s.listsTasks && tagged && s.words.PrefixKind(id.prefix) == graph.KindStory {
		first.Sense, first.Label, first.Binding = vocab.Family, "story", facts.Leading
	}
	if whole := slugLength(s.text[at:s.entry.End]); whole > id.length && rangeEnd(s.text[end:s.entry.End], stem, form) == "" {
		// BE-01_auth-login and REQ-1-2 may be IDs as a whole, or start with one.
		first.Target, first.Fallback = s.text[at:at+whole], id.text
		return at + whole
	}
	if s.text[end:min(end+1, s.entry.End)] == "#" {
		first.Fragment = s.text[end+1 : end+1+slugLength(s.text[end+1:s.entry.End])]
		return end + 1 + len(first.Fragment)
	}
	return s.continuation(form, stem, id.text, at, end)
}

// rangeEnd returns the last ID of a range as written, given the text after the first.
func rangeEnd(text, stem string, form facts.Form) string {
	separator := rangeSeparator(text)
	if separator == 0 {
		return ""
	}
	rest := text[separator:]
	if length := idLength(rest); length > 0 && name.ID(strings.TrimRight(rest[:length], "0123456789.")) == name.ID(stem) {
		return rest[:length]
	}
	if form == facts.ID && (text[0] == '-' || text[0] == ' ') {
		return "" // REQ-1-2 is one ID, and "BE-01 to 30 seconds" no range
	}
	return rest[:numberLength(rest)]
}

// continuation reads the ranges and bare numbers that follow an ID, which share its stem.
func (s *scanner) continuation(form facts.Form, stem, last string, start, end int) int {
	for {
		rest := s.text[end:s.entry.End]
		separator, written := rangeSeparator(rest), rangeEnd(rest, stem, form)
		isRange := written != ""
		if !isRange {
			if separator = listSeparator(rest); separator == 0 || form == facts.ID && rest[0] != '/' {
				return end
			}
			rest = strings.TrimLeft(rest[separator:], " \n")
			if separator, written = s.entry.End-end-len(rest), rest[:numberLength(rest)]; written == "" || form != facts.Value && strings.Contains(last, ".") != strings.Contains(written, ".") {
				return end
			}
		}
		id := written
		if name.IsDigit(written[0]) {
			id = stem + written
		}
		at := graph.Span{Start: end + separator, End: end + separator + len(written)}
		if isRange {
			whole := graph.Span{Start: start, End: at.End}
			for _, inner := range s.between(last, id, whole) {
				s.add(form, inner, whole).Optional = true
			}
		}
		s.add(form, id, at)
		last, start, end = id, at.Start, at.End
	}
}

// value reads what only a label makes a reference: bare numbers, slugs, "all" and "none".
func (s *scanner) value(at int) int {
	rest := s.text[at:s.entry.End]
	if s.stance.sense.Declares() && vocab.IsNothing(rest) {
		if s.stance = (stance{sense: vocab.OutOfScope}); s.around.sense.Declares() && at == s.entry.Start {
			s.around = s.stance
		}
		return at
	}
	if s.stance.binding < facts.Labelled {
		return at
	}
	prefix := s.words.Numbered(s.stance.label)
	if s.stance.sense == vocab.Implements && prefix != "" && strings.HasPrefix(vocab.Normalize(rest[:min(len(rest), 8)])+" ", "all ") {
		s.add(facts.All, prefix, graph.Span{Start: at, End: at + len("all")}).Optional = true
		return at
	}
	for at < s.entry.End {
		rest = strings.TrimLeft(s.text[at:s.entry.End], "`#\"' ")
		start := s.entry.End - len(rest)
		number, length := numberLength(rest), slugLength(rest)
		after := strings.TrimLeft(rest[length:], "`\"'")
		if unmarked := strings.TrimLeft(after, " ✓✔✅⧖"); unmarked != strings.TrimLeft(after, " ") {
			after = unmarked // "1 ✓, 2"
		}
		alone := strings.Trim(after, "_*.) ") == "" || listSeparator(after) > 0 || after[0] == '\n' || strings.HasPrefix(after, " (")
		_, isID := s.identifierAt(rest)
		switch {
		case number > 0 && (number == length && (alone || prefix != "" && strings.Contains(rest[:number], ".")) || rangeEnd(rest[number:], "", facts.Value) != "" && !isDated(rest)):
			if s.stance.sense == vocab.Family && !s.inFrontMatter && strings.HasSuffix(s.stance.label, "s") && !strings.Contains(rest[:number], ".") {
				return at // "Stories: 4" is a count
			}
			s.add(facts.Value, rest[:number], graph.Span{Start: start, End: start + number})
			if end := s.continuation(facts.Value, "", rest[:number], start, start+number); end > start+length {
				after = s.text[end:s.entry.End]
			}
		case length > 0 && alone && !isID && !isDocumentPath(rest[:length]) && (s.inFrontMatter || name.HasDigit(rest[:length]) || s.stance.sense.Declares() && strings.Contains(rest[:length], "-")):
			s.add(facts.Value, rest[:length], graph.Span{Start: start, End: start + length})
		case isID && alone && s.inFrontMatter && idLength(rest) == 0 && length > 0 && !strings.Contains(rest[:length], " "):
			s.add(facts.Value, rest[:length], graph.Span{Start: start, End: start + length})
		case isID && alone && (idLength(rest) == length || !name.HasDigit(rest[:length])):
			s.add(facts.ID, rest[:length], graph.Span{Start: start, End: start + length})
		default:
			return at
		}
		if at = s.entry.End - len(after); listSeparator(after) == 0 {
			return at
		}
		at += listSeparator(after)
	}
	return at
}

// fragmentLimit returns how far a fragment in plain text may run, since a heading may have spaces.
func (s *scanner) fragmentLimit(end, limit int) int {
	if stop := strings.IndexAny(s.text[end:limit], "]),;|\n"); stop >= 0 {
		return end + stop
	}
	return limit
}

// path adds the path that starts a token, with any "#fragment" or ":40-72". A fragment may run on to limit.
func (s *scanner) path(token graph.Span, limit int) int {
	text := s.Document.Slice(token)
	length := pathLength(text)
	at, fragment := graph.Span{Start: token.Start, End: token.Start + length}, ""
	switch rest := text[length:]; {
	case strings.HasPrefix(rest, "#"):
		fragment, at.End = strings.TrimRight(s.text[at.End+1:limit], " .:"), token.Start+len(strings.TrimRight(text, ".:"))
	case strings.HasPrefix(rest, ":") && numberLength(rest[1:]) > 0:
		lines := rest[1 : 1+slugLength(rest[1:])]
		fragment, at.End = "L"+lines, at.End+1+len(lines)
	}
	isPattern := strings.ContainsAny(text[:length], "*{}<>$") || text[0] == '/' && strings.ContainsAny(s.text[max(token.Start-1, 0):token.Start], "*}>]")
	if !isPattern {
		ref := s.add(facts.Path, text[:length], at)
		ref.Fragment, ref.Fallback = fragment, s.idOfFile(text[:length])
	}
	return at.End
}

func (s *scanner) idOfFile(filePath string) string {
	base := path.Base(strings.ReplaceAll(filePath, `\`, "/"))
	return base[:idLength(base)]
}

// code reads a code span, which may be one path with spaces, a slug, or any other reference.
func (s *scanner) code(span graph.Span) {
	text := s.Document.Slice(span)
	if len(text) > 2 && text[0] == '[' && text[1] != '[' && text[len(text)-1] == ']' {
		text, span = text[1:len(text)-1], graph.Span{Start: span.Start + 1, End: span.End - 1}
	}
	length := pathLength(text)
	if first, _, spaced := strings.Cut(text[:length], " "); length > 0 && isDocumentPath(text) && pathLength(text[length:]) == 0 &&
		(!spaced || strings.Contains(first, "/")) {
		s.path(span, span.End)
		return
	}
	if (s.stance.sense.Declares() || s.stance.sense == vocab.Inputs) && slugLength(text) == len(text) && strings.Contains(text, "-") {
		if _, isID := s.identifierAt(text); !isID {
			s.add(facts.Value, text, span).Optional = true
			return
		}
	}
	if s.brief && len(text) > 4 && slugLength(text) == len(text) && !name.IsUpper(text[0]) && strings.ToLower(text) != text && !strings.Contains(text, ".") {
		s.guess(name.Operation(text), span)
	}
	for at := span.Start; at < span.End; {
		if c := s.text[at]; isAlnum(c) || (c == '.' || c == '/' || c == '_') && startsPath(s.text[at:span.End]) {
			at = s.word(at, span.End)
		} else {
			at++
		}
	}
}

func (s *scanner) link(link markdown.Inline) {
	target, fragment, _ := strings.Cut(link.Destination, "#")
	label := s.Document.Slice(link.Text)
	id, named := s.identifierAt(strings.TrimLeft(label, "*`"))
	if scheme, _, has := strings.Cut(target, ":"); has && slugLength(scheme) == len(scheme) || strings.HasPrefix(target, "//") {
		if named && id.number == "" {
			s.add(facts.ID, id.text, link.Text).Optional = true // linked to a tracker, and perhaps defined here too
		}
		return
	}
	if link.Destination == "" {
		return
	}
	ref := s.add(facts.Link, target, link.Span)
	ref.Fragment, ref.Hint, ref.Fallback = fragment, link.Span, s.idOfFile(target)
	if named && ref.Fallback == "" {
		ref.Fallback = id.text
	}
	// A reference link is checked once, where its destination is written.
	if ref.Optional = link.Written == (graph.Span{}); !ref.Optional {
		ref.Span = link.Written
	}
}

func (s *scanner) wikilink(at int) int {
	inner, _, closed := strings.Cut(s.text[at+2:s.entry.End], "]]")
	if !closed || strings.ContainsAny(inner, "[\n") {
		return at + 2
	}
	target, _, _ := strings.Cut(inner, "|")
	target = strings.TrimRight(target, `\ `)
	if target != "" && target[0] != ' ' {
		ref := s.add(facts.Wiki, target, graph.Span{Start: at + 2, End: at + 2 + len(target)})
		ref.Target, ref.Fragment, _ = strings.Cut(target, "#")
	}
	return at + len(inner) + len("[[]]")
}

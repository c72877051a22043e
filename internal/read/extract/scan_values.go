package extract

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// value reads what is a reference only after a label: bare numbers, slugs, "all" and "none". It returns where it stopped.
func (s *scanner) value(at int) int {
	rest := s.text[at:s.entry.End]
	if s.current.sense.Declares() && vocab.IsNothing(rest) {
		// What follows "None" is a remark: "None (BE-02 comes later)".
		s.current = labelContext{sense: vocab.OutOfScope}
		if s.inherited.sense.Declares() && at == s.entry.Start {
			s.inherited = s.current
		}
		return at
	}
	for _, word := range []string{"Issue ", "Ticket "} {
		if s.brief && s.current.sense.Declares() && strings.HasPrefix(rest, word) && numberLength(rest[len(word):]) > 0 {
			return s.issue(at, len(word))
		}
	}
	if s.current.sense == vocab.DependsOn && at == s.entry.Start && s.isNumberedLikeFile(s.memberAt(at)) {
		s.current.binding = max(s.current.binding, facts.Labelled) // under a heading, a number is otherwise only a number
	}
	if s.current.binding < facts.Labelled {
		if m := s.memberAt(at); s.isWordID(m) {
			s.addWordID(m)
		}
		return at
	}
	if prefix := s.words.Numbered(s.current.label); s.current.sense == vocab.Implements && prefix != "" && startsWithAll(rest) {
		s.add(facts.All, prefix, graph.Span{Start: at, End: at + len("all")}).Optional = true
		return at
	}
	if s.current.sense == vocab.DependsOn && s.brief && !s.inFrontMatter {
		s.titles(at)
	}
	for at < s.entry.End {
		end, ok := s.listMember(s.memberAt(at))
		if !ok {
			return at
		}
		separator := listSeparator(s.text[end:s.entry.End])
		if separator == 0 {
			return end
		}
		at = end + separator
	}
	return at
}

// titles adds the dependencies in a value that has only words: "wallet ledger; payout rules".
func (s *scanner) titles(at int) {
	line := s.text[at:min(source.LineEnd(s.text, at), s.entry.End)]
	if strings.ContainsAny(line, "0123456789[`(") {
		return
	}
	for part := range strings.SplitSeq(strings.ReplaceAll(line, ";", ","), ",") {
		if words := strings.Trim(part, " .*_\n"); words != "" && (strings.Contains(words, " ") || !strings.ContainsAny(words, "-./_")) {
			start := at + strings.Index(part, words)
			s.add(facts.Titled, name.Slug(words), graph.Span{Start: start, End: start + len(words)}).Optional = true
		}
		at += len(part) + len(",")
	}
}

func startsWithAll(value string) bool {
	head := value[:min(len(value), len("**all** "))]
	return strings.HasPrefix(vocab.Normalize(head)+" ", "all ")
}

// A member is the next word of a label's value.
type member struct {
	word  string
	span  graph.Span // of word
	rest  string     // the entry from the word on
	end   int        // after any closing quote or tick
	alone bool       // the list's separator or its end follows, so it does not start a sentence
}

func (s *scanner) memberAt(at int) member {
	rest := strings.TrimLeft(s.text[at:s.entry.End], "`#\"' ")
	word := rest[:slugLength(rest)]
	start := s.entry.End - len(rest)
	after := strings.TrimLeft(rest[len(word):], "`\"'")
	if unmarked := strings.TrimLeft(after, " ✓✔✅⧖"); unmarked != strings.TrimLeft(after, " ") {
		after = unmarked // "1 ✓, 2"
	}
	return member{
		word: word, span: graph.Span{Start: start, End: start + len(word)}, rest: rest, end: s.entry.End - len(after),
		alone: strings.Trim(after, "_*.) ") == "" || listSeparator(after) > 0 || after[0] == '\n' || strings.HasPrefix(after, " ("),
	}
}

// listMember adds a member that is a number, a name or an ID, and returns its end. It leaves anything else to the scanner.
func (s *scanner) listMember(m member) (end int, ok bool) {
	_, isID := s.identifierAt(m.rest)
	if !isID && strings.HasPrefix(m.rest[len(m.word):], "/") && startsPath(m.rest) {
		return 0, false // the folders of a path are no list of names
	}
	if number := leadingNumber(m.rest); s.isListedNumber(m, number) {
		return s.listedNumbers(m, number)
	}
	switch {
	case !m.alone:
		return 0, false
	case !isID && s.brief && !s.inFrontMatter && strings.Contains(m.word, ".") && numberedSlugLength(m.word) > 0:
		return s.numberedSlugs(m.span), true
	case s.isListedName(m, isID):
		s.add(facts.Value, m.word, m.span)
	case isID && (idLength(m.rest) == len(m.word) || !name.HasDigit(m.word)):
		s.add(facts.ID, m.word, m.span)
	case s.isWordID(m):
		s.addWordID(m)
		if s.brief {
			s.guessContract(m.word, m.span)
		}
	default:
		return 0, false
	}
	return m.end, true
}

// isWordID reports whether a member may be an ID that is only a word, such as AGENTS: it stands alone in a list of references.
func (s *scanner) isWordID(m member) bool {
	isWord := len(m.word) > 1 && !strings.ContainsAny(m.word, "0123456789.-")
	if !isWord || strings.HasPrefix(m.rest[len(m.word):], "/") || !s.current.sense.Declares() && s.current.sense != vocab.Inputs {
		return false
	}
	if inCode := m.span.Start > 0 && s.text[m.span.Start-1] == '`'; inCode {
		return m.alone || strings.IndexAny(strings.TrimLeft(s.text[m.end:s.entry.End], " "), ":-–—") == 0
	}
	// In a table, "PRD" may only label the cell beside it.
	return m.alone && strings.ToUpper(m.word) == m.word && (!s.inRow || s.current.binding >= facts.Labelled)
}

// addWordID adds a word that counts only if a file has it as its ID or, in capitals, as its name.
func (s *scanner) addWordID(m member) {
	form := facts.ID
	if strings.ToUpper(m.word) == m.word {
		form = facts.Value
	}
	s.add(form, m.word, m.span).Optional = true
}

// isListedNumber reports whether a member is a number that is alone or starts a range. Under a label that names a kind, one
// such as 2.1 may also have words after it.
func (s *scanner) isListedNumber(m member, number string) bool {
	switch {
	case number == "", s.isNamedLikeFile(m.word):
		return false
	case number == m.word && (m.alone || s.current.sense == vocab.DependsOn && s.isNumberedLikeFile(m)):
		return true
	case s.words.Numbered(s.current.label) == "":
		// The rest needs a label that names a kind.
	case number == m.word && strings.Contains(number, "."), startsTitle(m.rest[len(number):]):
		return true
	}
	return rangeEnd(m.rest[len(number):], "", facts.Value) != "" && !IsDated(m.rest) && strings.Count(m.word, "-") < 2
}

// startsTitle reports whether the text after a number is like that of "6.Offline mode" or "6.検索".
func startsTitle(text string) bool {
	title, dotted := strings.CutPrefix(text, ".")
	return dotted && title != "" && (name.IsUpper(title[0]) || name.StartsUnspaced(title))
}

// nextNumbers goes on with a list after a remark, as in "1.2 (sign-in), 3.4". At is where its separator starts.
func (s *scanner) nextNumbers(at int) int {
	at += listSeparator(s.text[at:s.entry.End])
	m := s.memberAt(at)
	if number := leadingNumber(m.rest); s.current.binding >= facts.Labelled && s.isListedNumber(m, number) {
		return s.value(at)
	}
	return at
}

// isNumberedLikeFile reports whether a member is like the "02" of 02-login.md, in a work item's file whose name starts that way.
// Before other words, only a leading zero tells it from a count.
func (s *scanner) isNumberedLikeFile(m member) bool {
	width := len(m.word)
	isAlike := width > 1 && name.DigitsEnd(m.word, 0) == width && name.DigitsEnd(s.Stem, 0) == width && !IsDated(s.Stem)
	return isAlike && s.Root.Kind.IsWork() && (m.alone || m.word[0] == '0') && strings.Trim(m.word, "0") != ""
}

// isNamedLikeFile reports whether a word is like "02-01" in a file whose own name starts that way. There it is an ID, not a
// range.
func (s *scanner) isNamedLikeFile(word string) bool {
	return word != "" && NumberPair(word) == word && NumberPair(s.Stem) != ""
}

func (s *scanner) listedNumbers(m member, number string) (end int, ok bool) {
	underPlural := s.current.sense == vocab.Family && strings.HasSuffix(s.current.label, "s")
	if underPlural && !s.inFrontMatter && !strings.Contains(number, ".") {
		return 0, false // "Stories: 4" is a count
	}
	span := graph.Span{Start: m.span.Start, End: m.span.Start + len(number)}
	if isScore := s.text[span.End:min(span.End+1, s.entry.End)] == "/"; isScore && s.inFrontMatter && !hasBrief(s.Root) {
		return 0, false // "33/38 met"
	}
	if s.isOwnNumber(number) {
		return m.end, true
	}
	s.add(facts.Value, number, span)
	s.inNumbers = true
	if end = s.continuation(series{form: facts.Value}, number, span); end > m.span.End {
		return end, true
	}
	return m.end, true
}

// isOwnNumber reports whether a field is like "Story: 2" in story 3.2, which gives the item's place in its epic.
func (s *scanner) isOwnNumber(number string) bool {
	item := s.owner(s.container)
	return s.current.sense == vocab.Family && s.words.Kind(s.current.label) == item.Kind && strings.HasSuffix(item.Local, "."+number)
}

// isListedName reports whether a member may be a file's name. In front matter any word may; in the body it needs a digit or
// a hyphen.
func (s *scanner) isListedName(m member, isID bool) bool {
	switch {
	case m.word == "":
		return false
	case isID:
		return s.inFrontMatter && idLength(m.rest) == 0
	case isDocumentPath(m.word):
		return false
	}
	return s.inFrontMatter || name.HasDigit(m.word) || s.current.sense.Declares() && strings.Contains(m.word, "-")
}

package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reads the labels and phrases within an entry, which set the scanner's current context.

// lineStart reads the label that leads a line, if one does.
func (s *scanner) lineStart(at int) int {
	if s.inFrontMatter || s.inHeading || at >= s.entry.End {
		return at
	}
	if at != s.entry.Start && s.text[at-1] != '\n' {
		return at
	}
	end := min(source.LineEnd(s.text, at), s.entry.End)
	if !mayHoldLabel(s.text[at:end]) {
		return at
	}
	at = end - len(strings.TrimLeft(s.text[at:end], " \t>"))
	field, ok := s.labelAt(graph.Span{Start: at, End: at + len(strings.TrimRight(s.text[at:end], " \t\n"))})
	if !ok {
		return at
	}
	if at > s.entry.Start && (field.sense != vocab.None || s.text[at] == '*') {
		s.startSentence(at) // a known or bold label ends the field on the line above
	}
	if !field.sense.Governs() {
		return at
	}
	return s.label(field.label, field.sense, field.value.Start)
}

// colon reads a label in the middle of a line: "(Requirements: 1.2)", "[Source: docs/a.md]".
func (s *scanner) colon(at int) int {
	next := at + 1
	if s.inHeading || next == s.entry.End || !strings.Contains(" *_`\n", s.text[next:next+1]) {
		return next
	}
	written, startsField, ok := s.labelBefore(at)
	if !ok || s.inBraces(at) {
		return next
	}
	label := vocab.Normalize(written)
	if sense := s.words.ExactSense(label); sense.Governs() {
		return s.label(label, sense, s.entry.End-len(afterMarks(s.text[next:s.entry.End])))
	}
	if startsField && s.current.binding == facts.Labelled {
		s.current = s.inherited
	}
	return next
}

// inBraces reports whether a position lies in data such as {epic: 18, story: 120}, whose keys are no labels.
func (s *scanner) inBraces(at int) bool {
	before := s.text[min(at, max(s.entry.Start, at-hintReach)):at]
	return strings.LastIndexByte(before, '{') > strings.LastIndexAny(before, "}`\n")
}

// labelBefore returns the words between a colon and the mark, or the start of the sentence, before it. They start
// the line's next field if they are bold, or follow a bar or a middle dot.
func (s *scanner) labelBefore(colon int) (written string, startsField, ok bool) {
	from := max(s.sentence, colon-maxLabelLen)
	before := strings.TrimRight(s.text[min(from, colon):colon], "*_")
	mark := strings.LastIndexAny(before, "([*_|;,·—–\n")
	written = before[mark+1:]
	startsField = mark >= 0 && (before[mark] == '*' || before[mark] == '|' || strings.HasPrefix(before[mark:], "·"))
	tooLong := mark < 0 && from != s.sentence
	return written, startsField, !tooLong && !strings.ContainsAny(written, "0123456789]`")
}

// label makes a label the current context, unless the inherited one overrules it, and reads its value.
func (s *scanner) label(label string, sense vocab.Sense, value int) int {
	if s.inherited.overrules(sense) {
		sense = s.inherited.sense
	}
	s.current = valueContext(sense, label)
	s.inNumbers = false
	s.scope = s.depth
	return s.value(value)
}

// phrase reads words such as "depends on" in running text, and returns their length or 0. First is
// the word at the position, in lower case.
func (s *scanner) phrase(at int, first string) int {
	rest := s.text[at:s.entry.End]
	if s.hasInheritedRelation() && vocab.Inverts(rest) {
		s.excludeSentence()
		return 0
	}
	sense, length := s.words.Phrase(first, rest)
	if sense == vocab.None {
		return 0
	}
	phrase := labelContext{sense: sense, label: strings.ToLower(rest[:length]), binding: facts.Leading}
	if sense == vocab.Inputs {
		s.cite(phrase.label, at+length)
		return 0
	}
	object := strings.TrimLeft(rest[length:], " *_")
	if !s.phraseApplies(phrase, at, object) {
		return 0
	}
	if sense == vocab.Downstream && strings.Trim(s.text[min(s.sentence, at):at], " \n*_") != "" {
		phrase.sense = vocab.OutOfScope // in "T-1 (prerequisite for T-2)" it is not this item that T-2 waits for
	}
	s.current = phrase
	s.scope = s.depth
	return len(rest) - len(object)
}

// A citation is words such as "see" or "as described in", after which a file is one to read, not one to change.
type citation struct {
	words string
	end   int // of the words, or of the latest file that they cite
}

func (s *scanner) cite(words string, end int) {
	if s.brief {
		s.citing = citation{words: words, end: end}
	}
}

// isCited reports whether a file directly follows a citation's words, or goes on with a list that does.
func (s *scanner) isCited(form facts.Form, at graph.Span) bool {
	if !form.IsFile() || s.citing.words == "" || s.citing.end > at.Start || at.Start-s.citing.end > maxLabelLen {
		return false
	}
	between := strings.Trim(s.text[s.citing.end:at.Start], " \n:*`\"[],、")
	// What is read may be described first: "read the findings in notes.md".
	last := between[strings.LastIndexByte(between, ' ')+1:]
	isDescribed := strings.HasPrefix(between, "the ") && slices.Contains([]string{"in", "at", "from"}, last) &&
		!strings.ContainsAny(between, ",;()") && !strings.Contains(between, ". ") && !strings.Contains(between, " and ")
	if !isDescribed && !slices.Contains([]string{"", "the", "and", "in"}, between) {
		return false
	}
	s.citing.end = at.End
	return true
}

// hasInheritedRelation reports whether the sentence has references that take their relation from a heading, not from a label
// of their own.
func (s *scanner) hasInheritedRelation() bool {
	return s.current.sense.Declares() && s.current.binding < facts.Labelled && len(s.Refs) > s.firstRef
}

// excludeSentence drops the relation of the sentence's references so far, as for "BE-5 depends on this" under
// "Dependencies".
func (s *scanner) excludeSentence() {
	for i := s.firstRef; i < len(s.Refs); i++ {
		ref := &s.Refs[i]
		ref.Sense = vocab.OutOfScope
		ref.Role = graph.RoleExcluded
		ref.Brief = false
	}
}

// phraseApplies reports whether a phrase such as "depends on" is about this item, and not about something else in the
// sentence.
func (s *scanner) phraseApplies(phrase labelContext, at int, object string) bool {
	switch phrase.sense {
	case vocab.OutOfScope, vocab.Related:
		_, named := s.identifierAt(strings.TrimLeft(object, "[`"))
		return named || s.current.sense.Declares()
	case vocab.Downstream:
		_, named := s.identifierAt(strings.TrimLeft(object, "[`"))
		return named && s.current.sense == vocab.DependsOn
	case vocab.SupersededBy:
		isValue := strings.HasSuffix(strings.TrimRight(s.text[min(s.sentence, at):at], " *_"), ":") // "Status: superseded by"
		return isValue || s.isOwnSubject(at)
	default:
		return s.mayDeclare(phrase) && s.isOwnSubject(at)
	}
}

func (s *scanner) mayDeclare(phrase labelContext) bool {
	current := s.current.sense
	switch {
	case current.Governs() && current != vocab.DependsOn && current != vocab.Inputs:
		return false
	case phrase.label == "after" && (s.depth == 0 || s.inHeading):
		return false // it gives an order only as a remark: "(after T003)"
	}
	return s.brief || phrase.sense == vocab.Supersedes
}

// maxSubjectWords allows for "this task also".
const maxSubjectWords = 3

// isOwnSubject reports whether the item is a phrase's subject: the phrase starts a line or clause, or follows "it" or "this
// …".
func (s *scanner) isOwnSubject(at int) bool {
	before := s.text[min(s.sentence, at):at]
	before = before[strings.LastIndexAny(before, "([;")+1:]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	if strings.Trim(line, " >*_") == "" && name.IsUpper(s.text[at]) {
		return true
	}
	if name.HasDigit(before) {
		return false
	}
	subject := vocab.Normalize(before)
	return subject == "" || subject == "it" || strings.HasPrefix(subject, "this") && strings.Count(subject, " ") < maxSubjectWords
}

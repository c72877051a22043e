package layout

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// A scanner reads the references in one entry: a paragraph, list item, heading, cell or field.
// It follows the labels and sentences of the entry, which say what each reference means.
type scanner struct {
	*reader
	holder        *graph.Node
	role          graph.Role
	inlines       []markdown.Inline
	inHeading     bool
	inFrontMatter bool

	entry    graph.Span
	around   stance // what holds where the entry says nothing itself
	stance   stance // what holds here
	brief    bool   // the entry is a work item's own word, so it is searched for more
	sentence int    // where the current sentence starts
	firstRef int    // the index of the sentence's first reference
	depth    int    // of open brackets
	scope    int    // the depth at which the current label was given
}

func (s *scanner) scan(entry graph.Span, around stance) {
	if entry.Start >= entry.End || s.full {
		return
	}
	s.entry, s.around, s.stance = entry, around, around
	s.sentence, s.firstRef, s.depth, s.scope = entry.Start, len(s.Refs), 0, 0
	s.brief = s.isBrief(s.subject(s.holder, around), s.role)
	before := len(s.Refs)
	at := entry.Start
	if around.sense.Governs() {
		at = s.value(at)
	}
	for at = s.lineStart(at); at < entry.End; {
		for len(s.inlines) > 0 && s.inlines[0].Span.Start < at {
			s.inlines = s.inlines[1:]
		}
		limit := entry.End
		if len(s.inlines) > 0 && s.inlines[0].Span.Start < limit {
			limit = s.inlines[0].Span.Start
		}
		if at == limit {
			at = s.inline(s.inlines[0])
		}
		for at < limit {
			at = s.step(s.pastPlainWords(at, limit), limit)
		}
	}
	s.setHints(s.Refs[before:])
	s.addProse(before)
}

func (s *scanner) isBrief(from *graph.Node, role graph.Role) bool {
	return role != graph.RoleRecord && role != graph.RoleExcluded && (hasBrief(from) || s.listsTasks && from != s.root)
}

func (s *scanner) inline(inline markdown.Inline) int {
	switch inline.Kind {
	case markdown.Link:
		if s.text[max(inline.Span.Start-1, 0)] != '[' || !strings.HasPrefix(s.text[inline.Span.End:], "]") {
			s.link(inline)
		}
	case markdown.CodeSpan:
		s.code(inline.Text)
	case markdown.Hidden:
	}
	return max(inline.Span.End, inline.Span.Start+1)
}

// pastPlainWords skips the bulk of any text: lower-case words that start nothing, with another word
// after them. It stops short of limit.
func (s *scanner) pastPlainWords(at, limit int) int {
	text := s.text[:limit]
	for end := at; end+1 < len(text); end++ {
		if text[end]-'a' <= 'z'-'a' {
			continue
		}
		if text[end] != ' ' || end > at && (!name.IsLetter(text[end+1]) || s.words.MayOpen(text[at:end])) {
			break
		}
		at = end + 1
	}
	return at
}

// step reads one word or mark, and returns where the next starts.
func (s *scanner) step(at, limit int) int {
	switch c := s.text[at]; {
	case c == ' ':
	case c == '\n':
		return s.lineStart(at + 1)
	case isAlnum(c) || c >= 0xC3 && c != 0xE2 || (c == '.' || c == '/' || c == '_') && startsPath(s.text[at:limit]):
		return s.word(at, limit)
	case c == '[' && strings.HasPrefix(s.text[at:], "[["):
		return s.wikilink(at)
	case c == '(' || c == '[':
		s.depth++
	case c == ')' || c == ']':
		if s.depth--; s.depth < s.scope {
			s.stance, s.scope = s.around, 0
		}
	case c == ':':
		return s.colon(at)
	case c == '.' && (at+1 == s.entry.End || s.text[at+1] <= ' ') && s.depth <= s.scope:
		s.endSentence(at + 1)
	}
	return at + 1
}

// endSentence ends the reach of a label. Under a heading that declares, an entry's first sentence
// is the declaration, and the rest is comment.
func (s *scanner) endSentence(next int) {
	if s.around.sense.Declares() && len(s.Refs) > s.firstRef {
		s.around = stance{}
	}
	s.stance, s.scope, s.sentence, s.firstRef = s.around, 0, next, len(s.Refs)
}

// lineStart reads the label that leads a line, if one does.
func (s *scanner) lineStart(at int) int {
	if s.inFrontMatter || s.inHeading || at >= s.entry.End || at != s.entry.Start && s.text[at-1] != '\n' {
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
		s.stance, s.scope, s.sentence, s.firstRef = s.around, 0, at, len(s.Refs)
	}
	if !field.sense.Governs() {
		return at
	}
	return s.label(field.label, field.sense, field.value.Start)
}

// colon reads a label in the middle of a line: "(Requirements: 1.2)", "[Source: docs/a.md]".
func (s *scanner) colon(at int) int {
	if s.inHeading {
		return at + 1
	}
	from := max(s.sentence, at-longestLabel)
	before := strings.TrimRight(s.text[min(from, at):at], "*_")
	opener := strings.LastIndexAny(before, "([*_|;,·—–\n")
	if opener < 0 && from != s.sentence || at+1 == s.entry.End || !strings.Contains(" *_`\n", s.text[at+1:at+2]) || strings.ContainsAny(before[opener+1:], "0123456789]`") {
		return at + 1
	}
	label := vocab.Normalize(before[opener+1:])
	sense := s.words.ExactSense(label)
	if !sense.Governs() {
		if opener >= 0 && before[opener] == '*' && s.stance.binding == facts.Labelled {
			s.stance = s.around // the next bold field of the line
		}
		return at + 1
	}
	return s.label(label, sense, s.entry.End-len(afterMarks(s.text[at+1:s.entry.End])))
}

// label makes a label govern what follows, unless the surroundings overrule it: under "Out of
// scope" nothing is upstream, and under "Dependencies" the label "Story" only says which kind.
func (s *scanner) label(label string, sense vocab.Sense, value int) int {
	overruled := s.around.role() == graph.RoleExcluded && sense != vocab.DependsOn && sense != vocab.Parent ||
		s.around.sense.Governs() && s.around.sense != vocab.Inputs && s.around.sense != vocab.Implements && sense == vocab.Family
	if s.stance = (stance{sense: sense, label: label, binding: facts.Labelled}); overruled {
		s.stance.sense = s.around.sense
	}
	s.scope = s.depth
	return s.value(value)
}

// phrase reads words such as "depends on" in running text. One that declares must have the item
// itself as its subject.
func (s *scanner) phrase(at, letters int) int {
	rest := s.text[at:s.entry.End]
	if s.stance.sense.Declares() && len(s.Refs) > s.firstRef && s.stance.binding < facts.Labelled && vocab.Inverts(rest) {
		for i := s.firstRef; i < len(s.Refs); i++ {
			s.Refs[i].Sense, s.Refs[i].Role, s.Refs[i].Brief = vocab.OutOfScope, graph.RoleExcluded, false
		}
		return 0
	}
	sense, length := s.words.Phrase(rest, letters)
	if sense == vocab.None {
		return 0
	}
	label := strings.ToLower(rest[:length])
	next := strings.TrimLeft(rest[length:], " *_")
	switch {
	case sense == vocab.OutOfScope || sense == vocab.Related:
		if _, named := s.identifierAt(strings.TrimLeft(next, "[`")); !s.stance.sense.Declares() && !named {
			return 0
		}
	case sense == vocab.SupersededBy:
		if !s.isOwnSubject(at) && !strings.HasSuffix(strings.TrimRight(s.text[s.sentence:at], " *_"), ":") {
			return 0
		}
	case !s.isOwnSubject(at) || !s.brief && sense != vocab.Supersedes || s.stance.sense.Governs() && s.stance.sense != vocab.DependsOn && s.stance.sense != vocab.Inputs:
		return 0
	case label == "after" && (s.depth == 0 || s.inHeading):
		return 0
	}
	s.stance, s.scope = stance{sense: sense, label: label, binding: facts.Leading}, s.depth
	return len(rest) - len(next)
}

func (s *scanner) isOwnSubject(at int) bool {
	before := s.text[min(s.sentence, at):at]
	before = before[strings.LastIndexAny(before, "([;")+1:]
	subject := vocab.Normalize(before)
	if line := before[strings.LastIndexByte(before, '\n')+1:]; strings.Trim(line, " >*_") == "" && name.IsUpper(s.text[at]) {
		return true
	}
	return !name.HasDigit(before) && (subject == "" || subject == "it" || strings.HasPrefix(subject, "this") && strings.Count(subject, " ") < 3)
}

// add records a reference under the current stance, and returns it for the caller to complete.
func (s *scanner) add(form facts.Form, target string, at graph.Span) *facts.Ref {
	if s.isFull(at) {
		return &facts.Ref{}
	}
	around := s.stance
	role := s.role
	if own := around.role(); own != "" && role != graph.RoleRecord {
		role = own
	}
	if !around.sense.Governs() || role == graph.RoleRecord {
		around = stance{}
	}
	if around.binding == facts.Loose && strings.Trim(s.text[min(s.entry.Start, at.Start):at.Start], "*_`[ ") == "" {
		around.binding = facts.Leading
	}
	from := s.subject(s.holder, around)
	s.Refs = append(s.Refs, facts.Ref{
		From: from, Form: form, Target: target, Span: at, Sense: around.sense, Label: around.label, Binding: around.binding,
		Role: role, Brief: s.isBrief(from, role),
	})
	return &s.Refs[len(s.Refs)-1]
}

// setHints gives each reference the text between its neighbours that are files.
func (s *scanner) setHints(refs []facts.Ref) {
	start, open := s.entry.Start, 0
	for i := range refs {
		if form := refs[i].Form; form != facts.Link && form != facts.Path && form != facts.Wiki {
			refs[i].Hint = graph.Span{Start: max(s.entry.Start, refs[i].Span.Start-longestTitle), End: min(s.entry.End, refs[i].Span.End+longestTitle)}
			continue
		}
		written := refs[i].Hint // a link's text lies before its destination
		if written == (graph.Span{}) {
			written = refs[i].Span
		}
		if open > 0 {
			previous := &refs[open-1].Hint
			previous.End, start = max(previous.Start, min(previous.End, written.Start)), written.Start
		}
		refs[i].Hint, open = graph.Span{Start: max(start, written.Start-longestTitle), End: min(s.entry.End, written.End+2*longestTitle)}, i+1
	}
}

// addProse keeps an entry under "Inputs" that cites no file, since it may name sections in words.
func (s *scanner) addProse(firstRef int) {
	if !s.brief || s.inHeading || s.inFrontMatter {
		return
	}
	labelled := s.stance.binding == facts.Labelled && (s.stance.sense == vocab.Family || s.stance.sense == vocab.Inputs)
	if s.around.sense != vocab.Inputs && !labelled && !strings.Contains(s.Document.Slice(s.entry), "§") {
		return
	}
	for _, ref := range s.Refs[firstRef:] {
		if ref.Form == facts.Link || ref.Form == facts.Path && !ref.Optional {
			return
		}
	}
	s.stance = stance{sense: vocab.Inputs, label: s.around.label}
	s.add(facts.Prose, "", s.entry).Optional = true
}

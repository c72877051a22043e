package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A scanner reads the references in one entry: a paragraph, list item, heading, cell or field.
// It follows the labels and sentences of the entry, which say what each reference means.
type scanner struct {
	*Reader
	container     *graph.Node
	role          graph.Role
	inlines       []markdown.Inline
	inHeading     bool
	inRow         bool
	inFrontMatter bool

	entry     graph.Span
	inherited labelContext // from the heading, list or column
	current   labelContext // at the position being read
	brief     bool         // the entry is part of a work item's brief, so names and routes count too
	sentence  int          // where the current sentence starts
	firstRef  int          // the index of the sentence's first reference
	depth     int          // of open brackets
	scope     int          // the depth at which the current label was given
	example   graph.Span   // the latest reference that is only an example
	inNumbers bool         // the current label lists numbers, which may have remarks between them
	citing    citation     // the latest words such as "see"
	noPathTo  int          // the end of the latest token that is known to hold no path
}

func (s *scanner) scan(entry graph.Span, inherited labelContext) {
	if entry.Start >= entry.End || s.full {
		return
	}
	s.inFoldedText(entry, func(entry graph.Span) { s.scanFolded(entry, inherited) })
}

func (s *scanner) scanFolded(entry graph.Span, inherited labelContext) {
	s.entry = entry
	s.inherited = inherited
	s.depth, s.noPathTo, s.example, s.citing = 0, 0, graph.Span{}, citation{}
	s.startSentence(entry.Start)
	s.brief = s.isBrief(s.sourceNode(s.container, inherited), s.role)
	before := len(s.Refs)
	at := entry.Start
	if inherited.sense.Governs() {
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
			at = s.step(s.skipPlainWords(at, limit), limit)
		}
	}
	s.setHints(s.Refs[before:])
	s.addSections(before)
	s.addProse(before)
}

// isBrief reports whether text of this role is part of an item's brief: what it says that it needs, not its results or
// exclusions.
func (s *scanner) isBrief(from *graph.Node, role graph.Role) bool {
	if role == graph.RoleRecord || role == graph.RoleExcluded {
		return false
	}
	return hasBrief(from) || s.PlansWork || s.ListsTasks && from != s.Root
}

func (s *scanner) inline(inline markdown.Inline) int {
	switch inline.Kind {
	case markdown.Link:
		inWikilink := s.text[max(inline.Span.Start-1, 0)] == '[' && strings.HasPrefix(s.text[inline.Span.End:], "]")
		if !inWikilink {
			s.link(inline)
		}
	case markdown.CodeSpan:
		s.code(inline.Text)
	case markdown.Hidden: // a comment refers to nothing
	}
	return max(inline.Span.End, inline.Span.Start+1)
}

// skipPlainWords skips lower-case words that cannot start a reference, which are most of any text. It stops before the last
// word, and before limit.
func (s *scanner) skipPlainWords(at, limit int) int {
	text := s.text[:limit]
	for end := at; end+1 < len(text); end++ {
		if isLower(text[end]) {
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
		return at + 1
	case s.inNumbers && s.depth == s.scope && (c == ',' || strings.HasPrefix(s.text[at:limit], "、")):
		return s.nextNumbers(at)
	case c == '\n':
		return s.lineStart(at + 1)
	case strings.HasPrefix(s.text[at:limit], cjkPunctuationPrefix):
		return at + len("、")
	case isAlnum(c), mayStartLetter(c), mayStartPath(c) && startsPath(s.text[at:limit]):
		return s.word(at, limit)
	case c == '#' && s.brief && s.current.sense.Declares():
		return s.issue(at, len("#"))
	case c == '@' && s.startsLine(at) && startsPath(s.text[at+1:limit]):
		return s.inclusion(graph.Span{Start: at + 1, End: at + 1 + tokenLength(s.text[at+1:limit])})
	case c == '[' && strings.HasPrefix(s.text[at:], "[["):
		return s.wikilink(at)
	case c == '(' || c == '[':
		s.depth++
	case c == ')' || c == ']':
		s.depth--
		if s.depth < s.scope {
			s.endLabel()
		}
	case c == ':':
		return s.colon(at)
	case c == '.' && s.isFullStop(at):
		s.endSentence(at + 1)
	}
	return at + 1
}

// isFullStop reports whether a dot ends the sentence: white space follows, it does not end "e.g.", and no bracket is open
// since the label.
func (s *scanner) isFullStop(at int) bool {
	isAbbreviation := at >= len(" e.g") && s.text[at-2] == '.' && isLower(s.text[at-1]) && !isAlnum(s.text[at-len(" e.g")])
	return (at+1 == s.entry.End || s.text[at+1] <= ' ') && s.depth <= s.scope && !isAbbreviation
}

func (s *scanner) endLabel() {
	s.current = s.inherited
	s.scope = 0
	s.inNumbers = false
}

func (s *scanner) startSentence(at int) {
	s.endLabel()
	s.sentence = at
	s.firstRef = len(s.Refs)
}

// endSentence ends the current label. Under a heading such as "Dependencies" only an entry's first sentence declares; the
// rest is commentary.
func (s *scanner) endSentence(next int) {
	if s.inherited.sense.Declares() && len(s.Refs) > s.firstRef {
		s.inherited = labelContext{}
	}
	s.startSentence(next)
}

// add records a reference in the current context, and returns it for the caller to complete.
func (s *scanner) add(form facts.Form, target string, at graph.Span) *facts.Ref {
	if s.isFull(at) {
		return &facts.Ref{}
	}
	context := s.current
	if !context.sense.Declares() && s.isExample(at) {
		context = labelContext{sense: vocab.OutOfScope, label: "example"}
	} else if !context.sense.Governs() && s.isCited(form, at) {
		context = labelContext{sense: vocab.Inputs, label: s.citing.words}
	}
	role := s.role
	if own := context.role(); own != "" && role != graph.RoleRecord {
		role = own
	}
	if !context.sense.Governs() || role == graph.RoleRecord {
		context = labelContext{}
	}
	if context.binding == facts.Loose && strings.Trim(s.text[min(s.entry.Start, at.Start):at.Start], "*_`[ ") == "" {
		context.binding = facts.Leading
	}
	from := s.sourceNode(s.container, context)
	s.Refs = append(s.Refs, facts.Ref{
		From: from, Form: form, Target: target, Span: at, Sense: context.sense, Label: context.label, Binding: context.binding,
		Role: role, Brief: s.isBrief(from, role),
	})
	return &s.Refs[len(s.Refs)-1]
}

// exampleReach is enough bytes for "for example, the `operationId: ".
const exampleReach = 40

// isExample reports whether a reference directly follows words such as "e.g.", or goes on with a list that does.
func (s *scanner) isExample(at graph.Span) bool {
	from := max(s.entry.Start, s.example.End, at.Start-exampleReach)
	if from > at.Start {
		return at.Start < s.example.End // another reading of the same words
	}
	const marks = " \n:*`\"["
	lead := strings.TrimRight(s.text[from:at.Start], marks)
	if word := lead[len(strings.TrimRightFunc(lead, unicode.IsLetter)):]; word != "" {
		if kind, _ := s.words.ContractLabel(strings.ToLower(word), word); kind != "" {
			lead = strings.TrimRight(lead[:len(lead)-len(word)], marks)
		}
	}
	lead = strings.TrimSuffix(lead, " the")
	goesOn := s.example.End > 0 && from == s.example.End &&
		slices.Contains([]string{"", "and", "or"}, strings.Trim(lead, marks+",/"))
	if !goesOn && !vocab.IntroducesExample(lead) {
		return false
	}
	s.example = at
	return true
}

// A hint reaches this many bytes to each side of a reference, and further after a file, whose sections may be listed.
const (
	hintReach          = 160
	hintReachAfterFile = 320
)

// setHints gives each reference the text around it. That of a file ends where the next file is named.
func (s *scanner) setHints(refs []facts.Ref) {
	var previous *graph.Span // the hint of the latest file
	for i := range refs {
		ref := &refs[i]
		if !ref.Form.IsFile() {
			ref.Hint = s.clipped(ref.Span.Start-hintReach, ref.Span.End+hintReach)
			continue
		}
		written := ref.Hint // a link's text lies before its destination
		if written == (graph.Span{}) {
			written = ref.Span
		}
		ref.Hint = s.clipped(written.Start-hintReach, written.End+hintReachAfterFile)
		if previous != nil {
			previous.End = max(previous.Start, min(previous.End, written.Start))
			ref.Hint.Start = written.Start
		}
		previous = &ref.Hint
	}
}

func (s *scanner) clipped(start, end int) graph.Span {
	return graph.Span{Start: max(s.entry.Start, start), End: min(s.entry.End, end)}
}

// addProse keeps an entry under "Inputs" that cites no file, since it may name sections in words.
func (s *scanner) addProse(firstRef int) {
	if !s.brief || s.inHeading || s.inFrontMatter {
		return
	}
	hasLabel := s.current.binding == facts.Labelled && (s.current.sense == vocab.Family || s.current.sense == vocab.Inputs)
	if s.inherited.sense != vocab.Inputs && !hasLabel && !strings.Contains(s.slice(s.entry), "§") {
		return
	}
	for _, ref := range s.Refs[firstRef:] {
		if ref.Form == facts.Link || ref.Form == facts.Path {
			return
		}
	}
	s.current = labelContext{sense: vocab.Inputs, label: s.inherited.label}
	s.add(facts.Prose, "", s.entry).Optional = true
}

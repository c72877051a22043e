package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// id reads the ID at a position, and returns the end of all that it starts, or at if there is none.
func (s *scanner) id(at int) int {
	rest := s.text[at:s.entry.End]
	if id, ok := s.identifierAt(rest); ok {
		return s.identifiers(id, at)
	}
	// With an unknown prefix, GOAL-browser-ui counts only if something defines it.
	if id, ok := slugIDAt(rest); ok && strings.Count(id.text, "-") > 1 {
		s.add(facts.ID, id.text, graph.Span{Start: at, End: at + id.length}).Optional = true
		return at + id.length
	}
	return at
}

// identifiers adds an ID and the rest of any list or range that it starts: "FR-001–FR-004", "Stories 2.1, 2.3 and 2.4".
func (s *scanner) identifiers(id identifier, at int) int {
	members := series{form: facts.ID, stem: stemOf(id.text)}
	if id.isWordAndNumber() {
		members.form = facts.Numbered
	}
	span := graph.Span{Start: at, End: at + id.length}
	first := s.add(members.form, id.text, span)
	first.Optional = !name.HasDigit(id.text) && !first.IsLabelled()
	if dot := strings.LastIndexByte(id.text, '.'); dot > 0 && !id.isWordAndNumber() && dottedPartLength(id.text[dot:]) > 0 {
		first.Fallback = id.text[:dot]
	}
	if s.isStoryTag(id, at) {
		first.Sense, first.Label, first.Binding = vocab.Family, "story", facts.Leading
	}
	rest := s.text[span.End:s.entry.End]
	if whole := slugLength(s.text[at:s.entry.End]); whole > id.length && rangeEnd(rest, members.stem, members.form) == "" {
		// BE-01_auth-login and REQ-1-2 may be IDs as a whole, or start with one.
		first.Target, first.Fallback = s.text[at:at+whole], id.text
		return at + whole
	}
	if isWildcard(rest) {
		first.Optional = true
	}
	if fragment, ok := strings.CutPrefix(rest, "#"); ok {
		first.Fragment = fragment[:slugLength(fragment)]
		return span.End + len("#") + len(first.Fragment)
	}
	return s.continuation(members, id.text, span)
}

// numberedSlugs adds a name such as sync.4, with any range that it starts. They count only if a heading starts with them.
func (s *scanner) numberedSlugs(at graph.Span) int {
	before, first := len(s.Refs), s.slice(at)
	s.add(facts.ID, first, at)
	end := s.continuation(series{form: facts.ID, stem: name.WithoutNumber(first)}, first, at)
	for i := before; i < len(s.Refs); i++ {
		s.Refs[i].Optional = true
	}
	return end
}

// issue reads the "#121" of "depends on #121", or "Issue 121". It is optional, since the issue may be in a tracker.
func (s *scanner) issue(at, markLength int) int {
	start := at + markLength
	number := leadingNumber(s.text[start:s.entry.End])
	span := graph.Span{Start: start, End: start + len(number)}
	if number != "" && (at == 0 || !isAlnum(s.text[at-1])) && !isForeignNumber(s.text[max(min(s.sentence, at), at-maxLabelLen):at]) {
		s.add(facts.Issue, name.Issue(number), span).Optional = true
	}
	return span.End
}

// isForeignNumber reports whether the words before a number make it a pull request's, or another repository's.
func isForeignNumber(before string) bool {
	words := strings.Fields(before[strings.LastIndexAny(before, ":,;(")+1:])
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.Contains(word, "/") || slices.Contains([]string{"pr", "prs", "mr", "pull", "upstream"}, strings.ToLower(word))
	})
}

// isWildcard reports whether the text after a number makes it a wildcard, as in "Story 5.x".
func isWildcard(afterNumber string) bool {
	return (strings.HasPrefix(afterNumber, ".x") || strings.HasPrefix(afterNumber, ".X")) && endsWord(afterNumber, len(".x"))
}

// isStoryTag reports whether an ID names the story of a group of tasks, in a heading, or of one task, as "[US1]".
func (s *scanner) isStoryTag(id identifier, at int) bool {
	isTag := s.inHeading || at > 0 && s.text[at-1] == '['
	return s.ListsTasks && isTag && s.words.PrefixKind(id.prefix) == graph.KindStory
}

// A series is what the members of a list or range share.
type series struct {
	form facts.Form
	stem string // the prefix to give a bare number
}

// continuation reads the ranges and bare numbers that follow an ID, and returns where they end.
func (s *scanner) continuation(members series, last string, at graph.Span) int {
	for {
		rest := s.text[at.End:s.entry.End]
		separator, written := rangeSeparator(rest), rangeEnd(rest, members.stem, members.form)
		isRange := written != ""
		if !isRange {
			if separator, written = members.nextListed(rest, last); written == "" {
				return at.End
			}
		}
		id := written
		if name.IsDigit(written[0]) {
			id = members.stem + written
		}
		next := graph.Span{Start: at.End + separator, End: at.End + separator + len(written)}
		if isRange {
			whole := graph.Span{Start: at.Start, End: next.End}
			for _, inner := range s.between(last, id, whole) {
				s.add(members.form, inner, whole).Optional = true
			}
		}
		s.add(members.form, id, next)
		last, at = id, next
	}
}

// nextListed returns the bare number that goes on with a list, or "", and the length of the text before it.
func (m series) nextListed(text, last string) (separator int, number string) {
	separator = listSeparator(text)
	if separator == 0 || m.form == facts.ID && text[0] != '/' {
		return 0, "" // "FR-001/002" is a list, and "FR-001, 3 times" is not
	}
	rest := strings.TrimLeft(text[separator:], " \n")
	number = leadingNumber(rest)
	if m.form != facts.Value && strings.Contains(last, ".") != strings.Contains(number, ".") {
		return 0, "" // "Story 2.1, 3 days"
	}
	return len(text) - len(rest), number
}

package layout

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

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
		case startsPath(rest) && strings.HasPrefix(rest[length:], "/") && !isID:
			return at // the folders of a path are no list of names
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

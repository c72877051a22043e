package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// maxNameWords allows for "Architecture Amendment 3".
const maxNameWords = 3

// addSections adds references such as "PRD §6", "Guide §Colours" or "Section 8 of the design", which name a document
// in words. Sections beside a path or an ID are left to that reference.
func (s *scanner) addSections(firstRef int) {
	if !s.brief || s.inFrontMatter {
		return
	}
	text := s.slice(s.entry)
	ahead := s.Refs[firstRef:]
	read, inComment := 0, false
	called := "" // holds for the later lists of the entry too: "PRD §4 (limits) and §6"
	for _, list := range vocab.SectionLists(text) {
		at := graph.Span{Start: s.entry.Start + list.Start, End: s.entry.Start + list.End}
		before := text[read:list.Start]
		read = list.End
		inComment = endsInComment(before, inComment)
		for len(ahead) > 0 && (!ahead[0].Form.IsFile() || ahead[0].Hint.End < at.End) {
			ahead = ahead[1:]
		}
		if inComment || len(ahead) > 0 && ahead[0].Hint.Contains(at) {
			continue
		}
		called = cmp.Or(nameAfter(text[list.End:]), nameBefore(before), called)
		if called != "" {
			s.current = s.inherited
			ref := s.add(facts.Sections, called, at)
			ref.Fragment = cmp.Or(strings.Join(list.Numbers, " "), text[list.Start:list.End])
			ref.Optional = true
		}
	}
}

// bareSections adds "SDD 4.2" or "Design 3.1, 3.4", where a word for a specification stands in for the section sign.
func (s *scanner) bareSections(word graph.Span) {
	rest, spaced := strings.CutPrefix(s.text[word.End:min(s.entry.End, word.End+maxLabelLen)], " ")
	number := leadingNumber(rest)
	isVersion := !strings.Contains(number, ".") || strings.HasSuffix(number, ".0")
	called := s.slice(word)
	if !spaced || isVersion || s.words.Numbered(strings.ToLower(called)) != "" || !vocab.ReadFileName(called).Specifies() {
		return
	}
	if lists := vocab.SectionLists("§" + rest); len(lists) > 0 {
		start := word.End + len(" ")
		ref := s.add(facts.Sections, s.slice(word), graph.Span{Start: start, End: start + lists[0].End - len("§")})
		ref.Fragment = strings.Join(lists[0].Numbers, " ")
		ref.Optional = true
	}
}

func endsInComment(text string, startsInOne bool) bool {
	opened, closed := strings.LastIndex(text, "<!--"), strings.LastIndex(text, "-->")
	return opened > closed || startsInOne && closed < 0
}

func isInName(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(" -_*`", c)
}

// joiningWords come between two citations of one document.
var joiningWords = []string{"and", "or", "in", "to", "with", "also", "then", "plus"}

// nameBefore returns the last words of a text, as far back as a mark.
func nameBefore(text string) string {
	text = strings.TrimRight(text, " (,:*`")
	words := strings.Fields(text[len(strings.TrimRightFunc(text, isInName)):])
	if last := len(words) - 1; last > 0 && (words[last] == "doc" || words[last] == "document") {
		words = words[:last]
	}
	if len(words) == 0 || slices.Contains(joiningWords, words[len(words)-1]) {
		return ""
	}
	return strings.ReplaceAll(strings.Join(words[max(0, len(words)-maxNameWords):], " "), "`", "")
}

// nameAfter reads the word that follows " of the".
func nameAfter(text string) string {
	for _, joint := range []string{" of the ", " in the ", " of ", " da ", " do ", " del ", " de ", " du ", " der ", " im "} {
		if rest, ok := strings.CutPrefix(text, joint); ok {
			return rest[:slugLength(rest)]
		}
	}
	return ""
}

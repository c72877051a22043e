package code

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// A Citation is what may be a reference to a document, in a comment or a test's name. A file is read
// apart from the documents, so UTF-8 is one too: only the graph can say which are the project's.
type Citation struct {
	// Target is an ID ("BE-01", "Story 2.1"), a Markdown file's path with any anchor, or a wiki link's name.
	Target string
	Form   graph.Form // FormID, FormPath or FormWiki
	Line   int
	Span   graph.Span // as written, in the text that source.Decode gives
	// Label is the annotation that leads it on its line: "implements", "verifies", "relation" or "".
	Label      string
	InTestName bool
	// IsPlan marks one on a line that says the work is still to do, or in a test that never runs.
	IsPlan bool
}

// Document returns the Markdown file that a path or a wiki link names, and the part of it. Both are empty for an ID.
func (c Citation) Document() (file, fragment string) {
	if c.Form == graph.FormID {
		return "", ""
	}
	target, _, _ := strings.Cut(c.Target, "|")
	file, fragment, _ = strings.Cut(target, "#")
	return strings.TrimSuffix(file, ".md") + ".md", fragment[strings.LastIndexByte(fragment, '#')+1:]
}

// labels are what each word of an annotation means.
var labels = map[string]string{
	"implements": "implements", "satisfies": "implements", "relation": "relation",
	"verifies": "verifies", "validates": "verifies", "covers": "verifies",
}

// numbered are the words that make an ID of the numbers after them, as in "Requirements: 1.2, 3.4".
var numbered = map[string]string{
	"story": "Story", "stories": "Story", "epic": "Epic", "task": "Task", "tasks": "Task", "adr": "ADR",
	"requirement": "Requirement", "requirements": "Requirement", "req": "Requirement",
}

// citationsIn yields the citations of a comment or of a test's title, which starts at offset.
func citationsIn(text string, offset int, yield func(Citation)) {
	if !name.HasDigit(text) && !strings.Contains(text, ".md") && !strings.Contains(text, "[[") {
		return // as from most comments
	}
	label, series := "", ""
	for i := 0; i < len(text); {
		c := Citation{Form: graph.FormID, Label: label}
		end := tokenEnd(text, i)
		word := text[i:end]
		switch {
		case strings.HasPrefix(text[i:], "[["):
			if link, _, closed := strings.Cut(text[i+2:min(len(text), i+longestTarget)], "]]"); closed && isWikiName(link) {
				i, end = i+2, i+2+len(link)
				c.Target, c.Form = link, graph.FormWiki
			}
		case word == "":
			if text[i] == '\n' {
				label = ""
			}
			if !strings.ContainsRune(" :,*_", rune(text[i])) {
				series = ""
			}
		case len(word) > longestTarget || strings.HasPrefix(word, "//"): // the rest of a URL
			series = ""
		case strings.HasSuffix(word, ".md") || strings.Contains(word, ".md#"):
			c.Target, c.Form = word, graph.FormPath
		case series != "" && name.IsDigit(word[0]) && strings.Trim(word, "0123456789.-") == "":
			c.Target = numberedID(series, word)
		case name.HasDigit(word):
			if first, _, isList := strings.Cut(word, "/"); isList && isID(first) {
				word, end = first, i+len(first) // FR-1/FR-2
			}
			if series = ""; isID(word) {
				c.Target = word
			}
		case word != "and":
			lower := strings.ToLower(word)
			series, label = numbered[lower], cmp.Or(labels[lower], label)
		}
		if c.Target != "" {
			c.Span = graph.Span{Start: offset + i, End: offset + end}
			yield(c)
		}
		i = max(end, i+1)
	}
}

func numberedID(series, number string) string {
	if series == "Story" { // a file's name has 2-1 for 2.1, and people copy that
		number = strings.ReplaceAll(number, "-", ".")
	}
	return series + " " + number
}

// IDsIn returns what may be IDs in a text, such as a commit's subject.
func IDsIn(text string) (ids []string) {
	citationsIn(text, 0, func(c Citation) {
		if c.Form == graph.FormID {
			ids = append(ids, c.Target)
		}
	})
	return ids
}

const longestTarget = 300

// tokenEnd returns the end of the word, ID or path at start, without the punctuation that follows it.
func tokenEnd(text string, start int) int {
	isAlphanumeric := func(c byte) bool { return name.IsLetter(c) || name.IsDigit(c) }
	isURL := start > 0 && text[start-1] == ':' && strings.HasPrefix(text[start:], "//")
	if !isAlphanumeric(text[start]) && text[start] != '.' && !isURL {
		return start
	}
	end := start
	for i := start; i < len(text) && (isAlphanumeric(text[i]) || strings.IndexByte("-_./#", text[i]) >= 0); i++ {
		if isAlphanumeric(text[i]) {
			end = i + 1
		}
	}
	return end
}

func isWikiName(link string) bool {
	return link != "" && name.IsLetter(link[0]) && !strings.ContainsAny(link, "\n[,\"'$")
}

var (
	idPattern = regexp.MustCompile(
		`^(?:[A-Z]{2,}\d+|[A-Z]\d{2,}|[A-Z][A-Z0-9]*(?:[-_][A-Z0-9]+)*[-_][A-Za-z]{0,3}\d+|[A-Za-z]{2,}-\d+)` +
			`(?:[.-]\d+)*(?:[a-z]|-[A-Z])?$`)
	// In an identifier an ID has no dash: TestBE01Login, test_fr_003_locks, test_story_2_1.
	idInNamePattern = regexp.MustCompile(`([A-Z]+(?:_[A-Z]+)*_?\d+(?:_\d+)*)|_([a-z]+_?\d+(?:_\d+)*)`)
)

func isID(word string) bool { return name.IsLetter(word[0]) && idPattern.MatchString(word) }

// citationsInName yields the IDs in the name of a test function, which starts at offset.
func citationsInName(function string, offset int, yield func(Citation)) {
	if !name.HasDigit(function) {
		return
	}
	for _, match := range idInNamePattern.FindAllStringSubmatchIndex(function, -1) {
		start, end := max(match[2], match[4]), match[1]
		target := strings.ReplaceAll(function[start:end], "_", "-")
		yield(Citation{Target: target, Form: graph.FormID, Span: graph.Span{Start: offset + start, End: offset + end}})
	}
}

// titlers are the functions and annotations whose first argument is a test's title.
var titlers = []string{
	"it", "test", "describe", "context", "specify", "scenario", "group", "suite", "testWidgets", "Run", "It", "Describe",
	"DisplayName", "TEST_CASE", "Test", "only", "skip", "todo", "requirement",
}

// precedesTitle reports whether some code ends where a test's title would start.
func precedesTitle(code string) bool {
	code = strings.TrimRight(code, " \t\n(=")
	start := len(code)
	for start > 0 && isWordByte(code[start-1]) {
		start--
	}
	return slices.Contains(titlers, code[start:])
}

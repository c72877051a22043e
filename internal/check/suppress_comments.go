package check

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

const directive = "docugraph-ignore"

// The marks around a comment in Markdown, MDX, YAML, SQL and the schema languages. Where one ends
// as another does, the longer comes first.
var (
	commentOpeners = []string{"<!--", "{/*", "/*", "//", "--", "#"}
	commentClosers = []string{"-->", "*/}", "*/"}
)

// A comment is a directive as it stands on its line. Its spans count from the start of that line.
type comment struct {
	directive graph.Span
	codes     []graph.Span
	alone     bool // the line holds nothing else
	wholeFile bool
}

// readSuppressions reads a file's comments. One that shares its line with other text is about that
// line, and one that stands alone is about the next. Examples in Markdown code are not comments.
func readSuppressions(document *graph.Document) []*suppression {
	var found, waiting []*suppression
	var code markdown.CodeLines
	number, offset := 0, 0
	for line := range strings.Lines(document.Text) {
		number++
		written, isComment := readComment(line)
		if document.IsMarkdown() && code.Next(line) {
			isComment = false
		}
		if isComment {
			own := written.suppressions(document, offset)
			found = append(found, own...)
			if !written.wholeFile {
				waiting = append(waiting, own...)
			}
		}
		if !isBlank(line) && (!isComment || !written.alone) {
			setLine(waiting, number)
			waiting = nil
		}
		offset += len(line)
	}
	setLine(waiting, number+1)
	return found
}

func setLine(suppressions []*suppression, line int) {
	for _, s := range suppressions {
		s.line = line
	}
}

// isBlank reports whether a line is empty, apart from the marks of a block quote.
func isBlank(text string) bool { return strings.Trim(text, " \t\n>") == "" }

func (c comment) suppressions(document *graph.Document, lineStart int) []*suppression {
	inFile := func(at graph.Span) graph.Span {
		return graph.Span{Start: lineStart + at.Start, End: lineStart + at.End}
	}
	if len(c.codes) == 0 {
		return []*suppression{{document: document, at: inFile(c.directive)}}
	}
	var all []*suppression
	for _, code := range c.codes {
		at := inFile(code)
		all = append(all, &suppression{document: document, at: at, code: strings.ToLower(document.Slice(at))})
	}
	return all
}

func readComment(line string) (c comment, found bool) {
	before, rest, found := strings.Cut(line, directive)
	inBackticks := strings.Count(before, "`")%2 == 1
	if !found || inBackticks {
		return c, false
	}
	c.directive = graph.Span{Start: len(before), End: len(before) + len(directive)}
	before = strings.TrimRight(before, " \t")
	opener := slices.IndexFunc(commentOpeners, func(opener string) bool { return strings.HasSuffix(before, opener) })
	rest, c.wholeFile = strings.CutPrefix(rest, "-file")
	endsWord := rest == "" || strings.ContainsAny(rest[:1], " \t\n:*") || strings.HasPrefix(rest, "-->")
	if opener < 0 || !endsWord {
		return c, false
	}
	inside, after := rest, ""
	for _, closer := range commentClosers {
		if end := strings.Index(inside, closer); end >= 0 {
			inside, after = rest[:end], rest[end+len(closer):]
		}
	}
	c.codes = codeSpans(inside, len(line)-len(rest))
	c.alone = isBlank(strings.TrimSuffix(before, commentOpeners[opener])) && isBlank(after)
	return c, true
}

// codeSpans finds the codes in what follows the directive, which starts at an offset. A colon or
// two dashes start the reason, but for a colon that is followed at once by a word with a hyphen, as
// every code has.
func codeSpans(text string, offset int) []graph.Span {
	if list, ok := strings.CutPrefix(text, ":"); ok {
		if firstWord, _, _ := strings.Cut(strings.TrimSpace(list), " "); strings.Contains(firstWord, "-") {
			text, offset = list, offset+len(":")
		}
	}
	text, _, _ = strings.Cut(text, ":")
	text, _, _ = strings.Cut(text, " -- ")
	var spans []graph.Span
	end := 0
	for code := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r <= ' ' }) {
		end += strings.Index(text[end:], code) + len(code)
		spans = append(spans, graph.Span{Start: offset + end - len(code), End: offset + end})
	}
	return spans
}

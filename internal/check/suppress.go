package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/parallel"
)

const (
	directive      = "docugraph-ignore"
	badSuppression = "bad-suppression"
)

// A suppression is one code of a comment such as <!-- docugraph-ignore broken-link: it is generated -->.
type suppression struct {
	code string // empty for every code
	line int    // the line that it is about; zero for the whole file
	at   graph.Span
	used bool
}

// suppress drops the diagnostics that a comment excuses, and adds one for each comment that is at fault.
func (p *Project) suppress(all []graph.Diagnostic, inScope func(string) bool) (kept []graph.Diagnostic, dropped int) {
	byPath := map[string][]*suppression{}
	documents := p.Graph.Documents()
	comments := make([][]*suppression, len(documents))
	parallel.For(len(documents), func(i int) {
		if document := documents[i]; inScope(document.Path) && strings.Contains(document.Text, directive) {
			comments[i] = suppressions(document.Text, document.Syntax == "markdown")
		}
	})
	type place struct {
		path string
		line int
	}
	byLine := map[place][]*suppression{}
	for i, written := range comments {
		for _, s := range written {
			at := place{documents[i].Path, s.line}
			byLine[at] = append(byLine[at], s)
		}
		if written != nil {
			byPath[documents[i].Path] = written
		}
	}
	for _, diagnostic := range all {
		excused := false
		for _, s := range slices.Concat(byLine[place{diagnostic.Path, 0}], byLine[place{diagnostic.Path, diagnostic.Line}]) {
			if s.code == "" || s.code == diagnostic.Code {
				s.used, excused = true, true
			}
		}
		if excused {
			dropped++
		} else if inScope(diagnostic.Path) {
			kept = append(kept, diagnostic)
		}
	}
	var faults facts.Faults
	for path, written := range byPath {
		for _, s := range written {
			switch document := p.Graph.Document(path); {
			case s.code != "" && ruleIndex(s.code) < 0:
				if faults.Admit(document, s.at, isWarning, badSuppression) {
					faults.Found = append(faults.Found, document.Diagnose(s.at, isWarning, badSuppression, "there is no rule "+s.code, Advice(s.code)))
				}
			case !s.used && p.Severities[s.code] != Off:
				faults.Add(document, s.at, isNote, badSuppression, "this comment suppresses nothing", "remove it")
			}
		}
	}
	return append(kept, faults.Found...), dropped
}

// Advice says what to write in place of an unknown code.
func Advice(code string) string {
	if near := name.Suggest(code, Codes()); near != "" {
		return fmt.Sprintf("did you mean %s?", near)
	}
	return "`docugraph validate --rules` lists the codes"
}

// suppressions reads a file's comments. One that shares its line with other text is about that
// line, and one that stands alone is about the next. Examples in Markdown code are not comments.
func suppressions(text string, isMarkdown bool) []*suppression {
	var found, waiting []*suppression
	number, offset, fence := 0, 0, ""
	for line := range strings.Lines(text) {
		number++
		content := strings.TrimLeft(line, " \t\n>")
		own, alone, wholeFile := readComment(line, offset)
		offset += len(line)
		if marks := fenceOf(content); isMarkdown && (fence != "" || marks != "") {
			if own = nil; fence == "" {
				fence = marks
			} else if strings.HasPrefix(marks, fence) {
				fence = ""
			}
		}
		found = append(found, own...)
		if own != nil && wholeFile {
			own = nil
		} else if own != nil && alone {
			waiting = append(waiting, own...)
		}
		if content != "" && !alone {
			for _, s := range slices.Concat(waiting, own) {
				s.line = number
			}
			waiting = nil
		}
	}
	for _, s := range waiting {
		s.line = number + 1
	}
	return found
}

func fenceOf(content string) string {
	if !strings.HasPrefix(content, "```") && !strings.HasPrefix(content, "~~~") {
		return ""
	}
	return content[:len(content)-len(strings.TrimLeft(content, content[:1]))]
}

func readComment(line string, offset int) (found []*suppression, alone, wholeFile bool) {
	before, rest, has := strings.Cut(line, directive)
	if !has || strings.Count(before, "`")%2 == 1 {
		return nil, false, false
	}
	lead, opened := strings.TrimRight(before, " \t"), false
	for _, opener := range []string{"<!--", "{/*", "/*", "//", "--", "#"} {
		if lead, opened = strings.CutSuffix(lead, opener); opened {
			break
		}
	}
	rest, wholeFile = strings.CutPrefix(rest, "-file")
	if !opened || rest != "" && !strings.ContainsAny(rest[:1], " \t\n:*") && !strings.HasPrefix(rest, "-->") {
		return nil, false, false
	}
	start, codes, after := offset+len(line)-len(rest), rest, ""
	for _, closer := range []string{"-->", "*/}", "*/"} {
		if inside, beyond, closed := strings.Cut(codes, closer); closed {
			codes, after = inside, beyond
		}
	}
	if rest, isList := strings.CutPrefix(codes, ":"); isList && strings.Contains(strings.Fields(rest + " x")[0], "-") {
		codes, start = rest, start+1
	}
	codes, _, _ = strings.Cut(codes, ":")
	codes, _, _ = strings.Cut(codes, " -- ")
	at := 0
	for code := range strings.FieldsFuncSeq(codes, func(r rune) bool { return r == ',' || r <= ' ' }) {
		at += strings.Index(codes[at:], code) + len(code)
		found = append(found, &suppression{code: strings.ToLower(code), at: graph.Span{Start: start + at - len(code), End: start + at}})
	}
	if found == nil {
		found = []*suppression{{at: graph.Span{Start: offset + len(before), End: offset + len(before) + len(directive)}}}
	}
	return found, strings.Trim(lead+after, " \t\n>") == "", wholeFile
}

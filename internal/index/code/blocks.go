package code

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// A block is a line of code with all that is indented under it, and the comments and annotations right above it.
// Indentation serves every language, and a bracket in a regular expression cannot upset it.
type block struct {
	graph.Span
	indent      int
	annotations string
	line        string // its first, after the annotations; empty while only those have been read
	lineStart   int
	lastLine    string // of those at its own depth, such as "});"
	parts       []*block
	bodyStart   int // the first of parts that is in its body, and not among its parameters
}

// commentMark stands for a comment in bare code.
const commentMark = "\x01"

// bareCode returns a text in which each comment is a commentMark and each string a quote, with spaces for the rest of
// it. Offsets stay as they are.
func (l *language) bareCode(text string) string {
	bare := []byte(text)
	l.split(text, func(kind partKind, start, end int) bool {
		if kind == codePart {
			return true
		}
		if bare[start] = '"'; kind == commentPart {
			bare[start] = commentMark[0]
		}
		for i := start + 1; i < end; i++ {
			if i < end-1 || bare[i] != '\n' {
				bare[i] = ' '
			}
		}
		return true
	})
	return string(bare)
}

// blocksOf returns the whole of some bare code as one block.
func blocksOf(bare string) *block {
	file := &block{indent: -1}
	open, end := []*block{file}, 0
	comments, commentsIndent := -1, 0 // where those right above this line start
	for whole := range strings.Lines(bare) {
		start, indent := end, len(whole)-len(withoutIndent(whole))
		end += len(whole)
		line := strings.TrimSpace(strings.ReplaceAll(whole, commentMark, " "))
		switch {
		case line != "":
			for open[len(open)-1].indent > indent {
				open = open[:len(open)-1]
			}
			if s := open[len(open)-1]; s.indent < indent || s.line != "" && !continues(line) {
				if s.indent == indent {
					open = open[:len(open)-1]
				}
				parent, next := open[len(open)-1], &block{Span: graph.Span{Start: start}, indent: indent}
				if comments >= 0 && commentsIndent <= indent {
					next.Start = comments
				}
				parent.parts, open = append(parent.parts, next), append(open, next)
			}
			open[len(open)-1].add(line, start+indent)
			comments = -1
		case !strings.Contains(whole, commentMark):
			comments = -1
			continue
		case comments < 0 || indent != commentsIndent:
			comments, commentsIndent = start, indent
		}
		for _, s := range open {
			if line != "" || s.indent < indent {
				s.End = end
			}
		}
	}
	return file
}

// add takes in a line at the block's own depth.
func (s *block) add(line string, start int) {
	switch s.lastLine = line; {
	case s.line == "" && (isAnnotation(line) || continues(line) && s.annotations != ""):
		s.annotations += line + "\n"
	case s.line == "":
		s.line, s.lineStart, s.bodyStart = line, start, len(s.parts)
	case strings.HasSuffix(line, "{") || strings.HasSuffix(line, ":"):
		s.bodyStart = len(s.parts)
	}
}

func continues(line string) bool {
	return strings.IndexByte(")]}", line[0]) >= 0 || line == "{" || line == "end"
}

// isAnnotation reports whether a line is only about the next one, as @Test, #[test] and [Fact] are.
func isAnnotation(line string) bool {
	switch {
	case strings.HasPrefix(line, "#[") || len(line) > 1 && line[0] == '[' && 'A' <= line[1] && line[1] <= 'Z':
	case line[0] == '@':
		if word, rest := cutWord(line[1:]); strings.HasPrefix(rest, "=") || word == "moduletag" || word == "describetag" {
			return false // Ruby's variable, and Elixir's tags for a whole suite
		}
	default:
		return false
	}
	return strings.IndexByte("{};", line[len(line)-1]) < 0 || strings.Count(line, "(") > strings.Count(line, ")")
}

package code

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// A Mention is a place where prose seems to name a source file, a folder or a symbol.
type Mention struct {
	Name   string     // a path has forward slashes, and a folder none at its end
	Span   graph.Span // within the text
	Quoted bool       // it follows a backtick
	// Spaced is the longer path that it ends, if backticks or angle brackets hold one with spaces. That may as well be a command.
	Spaced string
}

// PathsIn returns what a text writes as the paths of source files and of folders, in order. A folder has two
// parts or a final slash. URLs and globs are left out. Whether any exists is for Index.Resolve and Under to say.
func PathsIn(text string) (files, folders []Mention) {
	for start := 0; start < len(text); {
		end := pathEnd(text, start)
		written := strings.TrimRight(text[start:end], ".")
		isPartial := start > 0 && strings.IndexByte("*}>", text[start-1]) >= 0 && strings.IndexAny(written, "./-_") == 0
		isURL := start > 0 && text[start-1] == ':' && strings.HasPrefix(written, "//")
		if strings.ContainsAny(written, `./\`) && !isPartial && !isURL && len(written) <= longestTarget {
			slashed := strings.ReplaceAll(name.Unescaped(written), `\`, "/")
			m := Mention{Name: path.Clean(slashed), Span: graph.Span{Start: start, End: start + len(written)},
				Quoted: isQuoted(text, start)}
			if IsSource(slashed) && name.Stem(slashed) != "" {
				m.Spaced = spacedPath(text, m.Span)
				files = append(files, m)
			} else if strings.Contains(slashed, "/") && path.Ext(slashed) == "" {
				folders = append(folders, m)
			}
		}
		start = max(end, start+1)
	}
	return files, folders
}

func spacedPath(text string, last graph.Span) string {
	if last.Start == 0 || text[last.Start-1] != ' ' || last.End == len(text) || text[last.End] != '`' && text[last.End] != '>' {
		return ""
	}
	before := text[max(0, last.Start-longestTarget):last.End]
	return path.Clean(before[strings.LastIndexAny(before, "`<\n")+1:])
}

func isQuoted(text string, start int) bool { return start > 0 && text[start-1] == '`' }

// pathEnd returns the end of the path at start. Brackets are part of it only after a slash, as in
// app/(shop)/[id]/page.tsx, so that those of a link or a sentence are not.
func pathEnd(text string, start int) int {
	const firstSymbolBlock = 0x2000 // later scripts have no spaces to part a path from the words around it
	depth := 0
	for i, r := range text[start:] {
		switch {
		case r == '(' || r == '[':
			if i == 0 || text[start+i-1] != '/' && text[start+i-1] != '[' {
				return start + i
			}
			depth++
		case r == ')' || r == ']':
			if depth--; depth < 0 {
				return start + i
			}
		case r < utf8.RuneSelf:
			if !isWordByte(byte(r)) && !strings.ContainsRune(`./\-@+~%`, r) {
				return start + i
			}
		case r >= firstSymbolBlock || !unicode.IsLetter(r) && !unicode.IsMark(r):
			return start + i
		}
	}
	return len(text)
}

// SymbolsIn returns the words of a text that look like identifiers, in order: those of several parts, such
// as readAll and read_all, those that are called, and those alone in backticks. A file's name is none.
func SymbolsIn(text string) (symbols []Mention) {
	const shortest = 3
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && text[end] < utf8.RuneSelf && isWordByte(text[end]) {
			end++
		}
		word, quoted := text[start:end], isQuoted(text, start)
		if len(word) >= shortest && !name.IsDigit(word[0]) {
			after := text[end:]
			isMarked := strings.HasPrefix(after, "(") || quoted && strings.HasPrefix(after, "`")
			if (isMarked || hasSeveralParts(word)) && !isInPath(text, start, end) {
				symbols = append(symbols, Mention{Name: word, Span: graph.Span{Start: start, End: end}, Quoted: quoted})
			}
		}
		start = end + 1
	}
	return symbols
}

func hasSeveralParts(word string) bool {
	for i := 1; i < len(word)-1; i++ {
		if word[i] == '_' || name.IsUpper(word[i]) && (unicode.IsLower(rune(word[i-1])) || unicode.IsLower(rune(word[i+1]))) {
			return true
		}
	}
	return false
}

func isInPath(text string, start, end int) bool {
	return IsSource(strings.TrimRight(text[start:pathEnd(text[:min(len(text), end+longestTarget)], end)], "."))
}

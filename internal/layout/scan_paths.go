package layout

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
)

func startsPath(text string) bool { return isDocumentPath(text[:tokenLength(text)]) }

// pathLength measures the path of a document at the start of text, without any fragment or lines.
func pathLength(text string) int {
	for at := 1; ; at++ {
		dot := strings.IndexByte(text[min(at, len(text)):], '.')
		if dot < 0 {
			return 0
		}
		at += dot
		end := at + 1
		for end < len(text) && name.IsLetter(text[end]) {
			end++
		}
		ends := end == len(text) || strings.IndexByte("#:, ", text[end]) >= 0 || text[end] == '.' && endsWord(text, end+1)
		if ends && end-at <= len(".markdown") && facts.IsReadable(text[at:end]) {
			return end
		}
	}
}

func isDocumentPath(text string) bool { return pathLength(text) > 0 && !strings.Contains(text, "://") }

// fragmentLimit returns how far a fragment in plain text may run, since a heading may have spaces.
func (s *scanner) fragmentLimit(end, limit int) int {
	if stop := strings.IndexAny(s.text[end:limit], "]),;|\n"); stop >= 0 {
		return end + stop
	}
	return limit
}

// path adds the path that starts a token, with any "#fragment" or ":40-72". A fragment may run on to limit.
func (s *scanner) path(token graph.Span, limit int) int {
	text := s.Document.Slice(token)
	length := pathLength(text)
	at, fragment := graph.Span{Start: token.Start, End: token.Start + length}, ""
	switch rest := text[length:]; {
	case strings.HasPrefix(rest, "#"):
		fragment, at.End = strings.TrimRight(s.text[at.End+1:limit], " .:"), token.Start+len(strings.TrimRight(text, ".:"))
	case strings.HasPrefix(rest, ":") && numberLength(rest[1:]) > 0:
		lines := rest[1 : 1+slugLength(rest[1:])]
		fragment, at.End = "L"+lines, at.End+1+len(lines)
	}
	isPattern := strings.ContainsAny(text[:length], "*{}<>$") || text[0] == '/' && strings.ContainsAny(s.text[max(token.Start-1, 0):token.Start], "*}>]")
	if !isPattern {
		ref := s.add(facts.Path, text[:length], at)
		ref.Fragment, ref.Fallback = fragment, s.idOfFile(text[:length])
	}
	return at.End
}

func (s *scanner) idOfFile(filePath string) string {
	base := path.Base(strings.ReplaceAll(filePath, `\`, "/"))
	return base[:idLength(base)]
}

func (s *scanner) link(link markdown.Inline) {
	target, fragment, _ := strings.Cut(link.Destination, "#")
	label := s.Document.Slice(link.Text)
	id, named := s.identifierAt(strings.TrimLeft(label, "*`"))
	if scheme, _, has := strings.Cut(target, ":"); has && slugLength(scheme) == len(scheme) || strings.HasPrefix(target, "//") {
		if named && id.number == "" {
			s.add(facts.ID, id.text, link.Text).Optional = true // linked to a tracker, and perhaps defined here too
		}
		return
	}
	if link.Destination == "" {
		return
	}
	if methods, route, _ := routeAt(strings.TrimLeft(label, "*`")); s.brief && len(methods) > 0 {
		s.add(facts.Route, methods[0]+" "+route, link.Text).Optional = true
	}
	ref := s.add(facts.Link, target, link.Span)
	ref.Fragment, ref.Hint, ref.Fallback = fragment, link.Span, s.idOfFile(target)
	if named && ref.Fallback == "" {
		ref.Fallback = id.text
	}
	// A reference link is checked once, where its destination is written.
	if ref.Optional = link.Written == (graph.Span{}); !ref.Optional {
		ref.Span = link.Written
	}
}

func (s *scanner) wikilink(at int) int {
	inner, _, closed := strings.Cut(s.text[at+2:s.entry.End], "]]")
	if !closed || strings.ContainsAny(inner, "[\n") {
		return at + 2
	}
	target, _, _ := strings.Cut(inner, "|")
	target = strings.TrimRight(target, `\ `)
	if target != "" && target[0] != ' ' {
		ref := s.add(facts.Wiki, target, graph.Span{Start: at + 2, End: at + 2 + len(target)})
		ref.Target, ref.Fragment, _ = strings.Cut(target, "#")
	}
	return at + len(inner) + len("[[]]")
}

package extract

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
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
		ends := end == len(text) || strings.IndexByte("#:, ", text[end]) >= 0 || text[end] == '.' && endsWord(text, end+1) ||
			name.StartsUnspaced(text[end:])
		if ends && end-at <= len(".markdown") && facts.IsReadable(text[at:end]) {
			return end
		}
	}
}

func isDocumentPath(text string) bool { return pathLength(text) > 0 && !strings.Contains(text, "://") }

// fragmentLimit returns where a fragment in plain text must end. It may hold spaces, as a heading does.
func (s *scanner) fragmentLimit(end, limit int) int {
	if stop := strings.IndexAny(s.text[end:limit], "]),;|\n"); stop >= 0 {
		return end + stop
	}
	return limit
}

// path adds the path that starts a token, with any "#fragment" or ":40-72". A fragment may run on to limit.
func (s *scanner) path(token graph.Span, limit int) int {
	text := s.slice(token)
	file := text[:pathLength(text)]
	at := graph.Span{Start: token.Start, End: token.Start + len(file)}
	fragment := ""
	switch rest := text[len(file):]; {
	case strings.HasPrefix(rest, "#"):
		fragment = strings.TrimRight(s.text[at.End+len("#"):limit], " .:")
		at.End = token.Start + len(strings.TrimRight(text, ".:"))
	case strings.HasPrefix(rest, ":") && numberLength(rest[1:]) > 0:
		lines := rest[1 : 1+slugLength(rest[1:])]
		fragment = "L" + lines
		at.End += len(":") + len(lines)
	}
	if !s.isPattern(file, token.Start) {
		ref := s.add(facts.Path, file, at)
		ref.Fragment = fragment
		ref.Fallback = idOfFile(file)
		ref.Optional = s.PlansWork && ref.Sense == vocab.None && !strings.Contains(file, "/") // "each gets a spec.md"
	}
	return at.End
}

// inclusion adds the path of a line such as "@docs/spec.md", by which a prompt has an agent read a file.
func (s *scanner) inclusion(token graph.Span) int {
	file := s.slice(token)
	if strings.Contains("/~$", file[:1]) || strings.Contains(file, "/workflows/") || strings.Contains(file, "/templates/") {
		return token.End // a path on its author's machine, or instructions for the agent
	}
	inherited := s.current
	s.current = valueContext(vocab.Inputs, "@")
	end := s.path(token, token.End)
	s.current = inherited
	return end
}

// numberPlaceholders stand for a number in a file's name, as in ADR-NNN.md.
var numberPlaceholders = []string{"###", "NNN", "XXX", "YYYY"}

// isPattern reports whether a path has a wildcard or a placeholder, in it or just before it: "<feature>/spec.md".
func (s *scanner) isPattern(file string, at int) bool {
	has := func(placeholder string) bool { return strings.Contains(file, placeholder) }
	if strings.ContainsAny(file, "*{}<>$") || slices.ContainsFunc(numberPlaceholders, has) {
		return true
	}
	return s.text[at] == '/' && strings.ContainsAny(s.text[max(at-1, 0):at], "*}>]")
}

func idOfFile(filePath string) string {
	base := path.Base(strings.ReplaceAll(filePath, `\`, "/"))
	return base[:idLength(base)]
}

func (s *scanner) link(link markdown.Inline) {
	if link.Destination == "" {
		return
	}
	target, fragment, _ := strings.Cut(link.Destination, "#")
	label := strings.TrimLeft(s.slice(link.Text), "*`")
	id, named := s.identifierAt(label)
	if isURL(target) {
		if named && !id.isWordAndNumber() {
			s.add(facts.ID, id.text, link.Text).Optional = true // linked to a tracker, and perhaps defined here too
		}
		return
	}
	if methods, route, _ := routeAt(label); s.brief && len(methods) > 0 {
		s.add(facts.Route, methods[0]+" "+route, link.Text).Optional = true
	}
	ref := s.add(facts.Link, target, link.Span)
	ref.Fragment = fragment
	ref.Hint = link.Span
	ref.Fallback = idOfFile(target)
	if named && ref.Fallback == "" {
		ref.Fallback = id.text
	}
	if link.Written == (graph.Span{}) {
		ref.Optional = true // a reference link is checked once, where its destination is written
	} else {
		ref.Span = link.Written
	}
}

func isURL(target string) bool {
	scheme, _, hasColon := strings.Cut(target, ":")
	return hasColon && isSlug(scheme) || strings.HasPrefix(target, "//")
}

func (s *scanner) wikilink(at int) int {
	start := at + len("[[")
	inner, _, closed := strings.Cut(s.text[start:s.entry.End], "]]")
	if !closed || strings.ContainsAny(inner, "[\n") {
		return start
	}
	target, _, _ := strings.Cut(inner, "|")
	target = strings.TrimRight(target, `\ `)
	if target != "" && target[0] != ' ' {
		ref := s.add(facts.Wiki, target, graph.Span{Start: start, End: start + len(target)})
		ref.Target, ref.Fragment, _ = strings.Cut(target, "#")
		if idLength(ref.Target) == len(ref.Target) {
			ref.Fallback = ref.Target
		}
	}
	return start + len(inner) + len("]]")
}

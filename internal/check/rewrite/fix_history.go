package rewrite

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/compile/link"
)

// A historyCheck asks git about stale references. The documents alone seldom prove that a file has
// moved or a heading was renumbered; their history can prove the move, or show that another of that name was deleted.
type historyCheck struct {
	*Project
	plan     *Plan
	files    map[Move]PathHistory // the answers so far
	sections map[*graph.Node]bool // whether each once shared its title with another
}

// replacement returns what a stale reference certainly meant, or "".
func (h historyCheck) replacement(fault graph.Diagnostic) string {
	refs := h.Graph.References(h.Graph.Document(fault.Path))
	i, found := slices.BinarySearchFunc(refs, fault.Span.Start, func(ref graph.Reference, at int) int { return ref.Span.Start - at })
	if !found || len(refs[i].To) == 0 {
		return fault.Replacement
	}
	ref, end := refs[i], refs[i].To[0]
	given, gone := literalPath(fault.Path, ref)
	if !link.IsURL(ref) && strings.Contains(given, "/") && !strings.HasPrefix(given, ".") {
		gone = path.Clean("/" + given)[1:] // such a path is written from the root
	}
	answer := Unknown
	if given != "" && gone != end.Document.Path {
		answer = h.compare(gone, end.Document)
	}
	var doubt string
	switch {
	case fault.Replacement == "" &&
		(answer == Moved || answer == NeverExisted && h.startsElsewhere(fault.Path, given, end.Document)):
		return link.Respell(h.Graph, ref, fault.Path, end.Document.Path) + link.AfterPath(ref)
	case fault.Replacement == "":
		return ""
	case answer == Coexisted:
		doubt = fmt.Sprintf("%s was deleted, and %s is another file", gone, end.Document.Path)
	case ref.Fragment != "" && !strings.EqualFold(name.Unescaped(ref.Fragment), end.Anchor) && h.hadDuplicateTitle(end):
		doubt = fmt.Sprintf("%s once had another section named like %q", end.Document.Path, end.Title)
	default:
		return fault.Replacement
	}
	h.plan.ToCheck = append(h.plan.ToCheck, fmt.Sprintf("%s:%d: %s", fault.Path, fault.Line, doubt))
	return ""
}

func (h historyCheck) compare(gone string, document *graph.Document) PathHistory {
	pair := Move{From: gone, To: document.Path}
	if _, asked := h.files[pair]; !asked {
		h.files[pair] = h.CompareHistory(gone, document)
	}
	return h.files[pair]
}

// startsElsewhere reports whether a path in a file is right but for where it starts: it climbs by the
// wrong number of folders, or it led to the document before the file was moved.
func (h historyCheck) startsElsewhere(file, given string, document *graph.Document) bool {
	tail := path.Clean("/" + given)[1:]
	start, endsSo := strings.CutSuffix("/"+document.Path, "/"+tail)
	if !endsSo {
		return false
	}
	if strings.HasPrefix(given, "../") {
		return strings.HasPrefix("/"+file, start+"/") && len(h.Graph.DocumentsEnding(tail)) == 1
	}
	return h.compare(path.Join("/", start, path.Base(file))[1:], h.Graph.Document(file)) == Moved
}

func (h historyCheck) hadDuplicateTitle(section *graph.Node) bool {
	if _, asked := h.sections[section]; !asked {
		h.sections[section] = slices.ContainsFunc(h.Versions(section.Document.Path), func(text string) bool {
			return link.CountNamesakes(text, section.Title) > 1
		})
	}
	return h.sections[section]
}

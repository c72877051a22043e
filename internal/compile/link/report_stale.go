package link

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// This file reports references that resolve only by an inexact match. A match may be a guess, since a
// bundle shows what it used. But --fix applies a replacement unseen, so one is given only when certain.

// An inexactMatch is what a reference was taken to mean.
type inexactMatch struct {
	meant   string // what should have been written
	how     string // what is wrong with the reference
	certain bool
}

func (l *linker) reportStale(ref *facts.Ref, match inexactMatch) {
	written := l.document.Slice(ref.Span)
	f := problem{severity: graph.SeverityWarning, suggestion: fmt.Sprintf("did you mean %s?", match.meant)}
	switch {
	case ref.Form == facts.Link:
		f.code, f.message = "stale-link", fmt.Sprintf("the link to %s is broken for a reader: %s", written, match.how)
	case isDeclared(ref):
		f.code, f.message = "stale-reference", fmt.Sprintf("%s is read as %s: %s", written, match.meant, match.how)
	default:
		return
	}
	if match.certain {
		f.suggestion, f.replacement = "write "+match.meant, match.meant
	}
	l.report(ref, f)
}

func (l *linker) movedFile(ref *facts.Ref, p filePath, document *graph.Document, how string) {
	match := inexactMatch{
		meant:   Respell(l.graph, asReference(ref), l.document.Path, document.Path) + AfterPath(asReference(ref)),
		how:     cmp.Or(how, "it does not lead there from this file's folder"),
		certain: l.isCertainFile(p, document),
	}
	if !match.certain {
		match.how = "there is no such file, though another has its ID"
		if name.Path(path.Base(p.written)) == name.Path(path.Base(document.Path)) {
			match.how = "there is no such file, though another has its name"
		}
	}
	l.reportStale(ref, match)
}

// isSameName reports whether most words of two files' names agree. An ID alone proves little,
// since numbers get reused.
func isSameName(a, b string) bool {
	words := func(file string) []search.Term {
		stem := strings.TrimSuffix(file, path.Ext(file))
		if digit := strings.IndexAny(stem, "0123456789"); digit >= 0 {
			stem = stem[name.DigitsEnd(stem, digit):]
		}
		return search.Words(strings.NewReplacer("-", " ", "_", " ").Replace(stem))
	}
	ofA, ofB := words(a), words(b)
	return len(ofA) == 0 || len(ofB) == 0 || 2*search.Shared(ofA, ofB) > min(len(ofA), len(ofB))
}

func (l *linker) movedSection(ref *facts.Ref, section *graph.Node) {
	file, _, _ := strings.Cut(l.document.Slice(ref.Span), "#")
	certain := l.isCertainSection(name.Unescaped(ref.Fragment), section) && !l.mayBeGenerated(section.Document.Path)
	for section.Anchor == "" && section.Parent != nil {
		// A link can only reach the heading above, which covers more than was meant.
		section = section.Parent
		certain = false
	}
	if last := len(l.links.Diagnostics) - 1; last >= 0 && l.links.Diagnostics[last].Span == ref.Span && !ref.Optional {
		// The path was wrong too, and one cause gives one message.
		certain = certain && l.links.Diagnostics[last].Replacement != ""
		file = Respell(l.graph, asReference(ref), l.document.Path, section.Document.Path)
		l.links.Diagnostics = l.links.Diagnostics[:last]
	}
	meant := file + "#" + l.anchorFor(section)
	if file != "" {
		meant = strings.TrimSuffix(meant, "#")
	}
	l.reportStale(ref, inexactMatch{meant: meant, how: fmt.Sprintf("it is read as the section %q", section.Title), certain: certain})
}

package link

import (
	"fmt"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/search"
)

// This file reports references that resolve only by tolerance. Tolerance may guess, since a bundle
// says what it read; a replacement is written to the file unread, so it is given only when sure.

func (l *linker) reportStale(ref *facts.Ref, meant, how string, sure bool) {
	written := l.document.Slice(ref.Span)
	code, message := "stale-reference", fmt.Sprintf("%s is read as %s: %s", written, meant, how)
	if ref.Form == facts.Link {
		code, message = "stale-link", fmt.Sprintf("the link to %s is broken for a reader: %s", written, how)
	} else if !isDeclared(ref) {
		return
	}
	if sure {
		l.report(ref, graph.SeverityWarning, code, message, "write "+meant, meant)
	} else {
		l.report(ref, graph.SeverityWarning, code, message, fmt.Sprintf("did you mean %s?", meant), "")
	}
}

func (l *linker) stale(ref *facts.Ref, replacement, how string) {
	l.reportStale(ref, replacement, how, true)
}

func (l *linker) movedFile(ref *facts.Ref, document *graph.Document, how string) {
	if how == "" {
		how = "it does not lead there from this file's folder"
	}
	sure := isSameName(path.Base(strings.ReplaceAll(unescaped(ref.Target), `\`, "/")), path.Base(document.Path))
	if !sure {
		how = "there is no such file, though another has its ID"
	}
	l.reportStale(ref, Respell(ref, l.document.Path, document.Path)+AfterPath(ref), how, sure)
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
	return len(ofA) == 0 || len(ofB) == 0 || 2*sharedWords(ofA, ofB) > min(len(ofA), len(ofB))
}

func (l *linker) movedSection(ref *facts.Ref, section *graph.Node) {
	file, _, _ := strings.Cut(l.document.Slice(ref.Span), "#")
	sure := isSameHeading(unescaped(ref.Fragment), section)
	for section.Anchor == "" && section.Parent != nil {
		section = section.Parent
	}
	if last := len(l.links.Diagnostics) - 1; last >= 0 && l.links.Diagnostics[last].Span == ref.Span && !ref.Optional {
		// The path was wrong too, and one cause gives one message.
		sure = sure && l.links.Diagnostics[last].Replacement != ""
		file, l.links.Diagnostics = Respell(ref, l.document.Path, section.Document.Path), l.links.Diagnostics[:last]
	}
	meant := file + "#" + section.Anchor
	if file != "" {
		meant = strings.TrimSuffix(meant, "#")
	}
	l.reportStale(ref, meant, fmt.Sprintf("it is read as the section %q", section.Title), sure)
}

// isSameHeading reports a fragment that differs from a heading only in its number, its punctuation
// or a remark in brackets, or that is the node's ID.
func isSameHeading(fragment string, section *graph.Node) bool {
	_, written := cutNumber(fragment)
	_, anchor := cutNumber(section.Anchor)
	_, title := cutNumber(section.Title)
	title, _, _ = strings.Cut(title, " (")
	squeezed := func(text string) string { return strings.ReplaceAll(name.ID(text), ".", "") }
	for _, known := range []string{anchor, title, section.Local} {
		if known != "" && squeezed(known) == squeezed(written) {
			return true
		}
	}
	return false
}

var linkEscaper = strings.NewReplacer("%", "%25", " ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F", ":", "%3A", `"`, "%22", "<", "%3C", ">", "%3E", "|", "%7C", "'", "%27")

// Respell returns the path by which a reference in the file from names the file to, in the
// reference's own style.
func Respell(ref *facts.Ref, from, to string) string {
	spelled := relative(from, to)
	switch climbs := strings.HasPrefix(spelled, "../"); {
	case strings.HasPrefix(ref.Target, "/"):
		spelled = "/" + to
	case strings.HasPrefix(ref.Target, "./") && !climbs:
		spelled = "./" + spelled
	case ref.Form != facts.Link && !strings.HasPrefix(ref.Target, "..") && (climbs || strings.HasPrefix(ref.Target, topFolder(from))):
		spelled = to // written from the root, and so it stays
	}
	if ref.Form == facts.Link {
		return linkEscaper.Replace(spelled)
	}
	return spelled
}

// AfterPath returns what a reference writes after its path: a query, a fragment or lines.
func AfterPath(ref *facts.Ref) string {
	written := ref.From.Document.Slice(ref.Span)
	if ref.Form != facts.Link {
		return written[min(len(written), len(ref.Target)):]
	}
	if i := strings.IndexAny(written, "?#"); i >= 0 {
		return written[i:]
	}
	return ""
}

func topFolder(file string) string {
	top, _, _ := strings.Cut(file, "/")
	return top + "/"
}

// relative returns the way from one file's folder to another file, both given from the root.
func relative(from, to string) string {
	up := ""
	for folder := path.Dir(from); folder != "."; folder, up = path.Dir(folder), up+"../" {
		if rest, inside := strings.CutPrefix(to, folder+"/"); inside {
			return up + rest
		}
	}
	return up + to
}

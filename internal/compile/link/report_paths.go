package link

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reports paths and fragments that lead nowhere.

func (l *linker) missingFile(ref *facts.Ref, written string) {
	// A bare path in a sentence may be an example, or a file that is yet to be written.
	listedAsInput := ref.Sense == vocab.Inputs && ref.Brief && ref.IsLabelled()
	if l.quiet || ref.Optional || ref.Form == facts.Path && !isDeclared(ref) && !listedAsInput {
		return
	}
	suggestion := "correct the path, or create the file"
	if near := l.nearestFile(written); near != "" {
		suggestion = fmt.Sprintf("did you mean %s?", near)
	}
	switch text := l.document.Slice(ref.Span); {
	case ref.Form == facts.Link:
		severity := l.deadLinkSeverity(l.locate(written).literal)
		l.reportUnresolved(ref, severity, "broken-link", fmt.Sprintf("the link to %s leads to no file", text), suggestion)
	case ref.Form == facts.Wiki && !isDeclared(ref):
		// A wiki links to notes that are yet to be written.
		message := fmt.Sprintf("the link to [[%s]] leads to no file", text)
		l.reportUnresolved(ref, graph.SeverityWarning, "broken-link", message, suggestion)
	default:
		l.reportUnresolved(ref, severityOf(ref), "unknown-reference", l.statement(ref)+", which does not exist", suggestion)
	}
}

// nearestFile returns the path with its base name corrected to a similar one in the same folder, or "".
func (l *linker) nearestFile(written string) string {
	var beside []string
	folder := path.Join(path.Dir(l.document.Path), path.Dir(written))
	for _, document := range l.documentsIn(strings.TrimPrefix(folder+"/", "./")) {
		if path.Dir(document.Path) == folder && document != l.document {
			beside = append(beside, path.Base(document.Path))
		}
	}
	if near := name.Suggest(path.Base(written), beside); near != "" {
		return path.Join(path.Dir(written), near)
	}
	return ""
}

const checkOutAdvice = "check it out, with git sparse-checkout add or git submodule update --init"

// unreadFile reports a declared path into a place that is not read. The file may well exist, so it
// is no error, but no bundle can carry it.
func (l *linker) unreadFile(ref *facts.Ref, written, literal string) {
	if l.quiet || ref.Optional {
		return
	}
	where, suggestion := "outside the project's root", "move the file inside the root, or link to it without declaring it"
	for _, file := range []string{path.Clean(written), literal} {
		for ; file != "." && file != "/"; file = path.Dir(file) {
			if slices.Contains(l.listing.NotCheckedOut, file) {
				where, suggestion = "not checked out", checkOutAdvice
			} else if l.listing.Unread[file] {
				where = "in a place that is ignored or excluded"
				suggestion = fmt.Sprintf(`to have it read, write include: ["**", %q] in %s, and keep it out of exclude`,
					file, config.FileName)
			}
		}
	}
	message := fmt.Sprintf("%s, which is not read: it is %s", l.statement(ref), where)
	l.reportUnresolved(ref, graph.SeverityWarning, "unknown-reference", message, suggestion)
}

func (l *linker) missingSection(ref *facts.Ref, whole *graph.Node) {
	if needed := ref.Form == facts.Link || ref.Form == facts.Wiki || ref.Brief || isDeclared(ref); l.quiet || !needed {
		return
	}
	last := len(l.links.Diagnostics) - 1
	if last >= 0 && l.links.Diagnostics[last].Span == ref.Span && l.links.Diagnostics[last].Replacement == "" {
		l.recordUnresolved(ref, nil)
		return // the file itself is only a guess, which is reported
	}
	anchors := lists.Map(l.headingsOf(whole.Document), func(h *heading) string { return l.anchorFor(h.node) })
	suggestion := "name one of its headings, or the file alone"
	if near := name.Suggest(ref.Fragment, anchors); near != "" {
		suggestion = fmt.Sprintf("did you mean #%s?", near)
	}
	severity := severityOf(ref)
	if ref.Form == facts.Link {
		severity = l.deadLinkSeverity(whole.Document.Path)
	}
	written := l.document.Slice(ref.Span)
	if strings.Contains(ref.Fragment, " ") && !strings.Contains(written, " ") {
		written = ref.Target + "#" + ref.Fragment // a bare reference's span ends with the first word of a heading
	}
	message := fmt.Sprintf("%s leads nowhere: %s has no such section", written, whole.Document.Path)
	l.reportUnresolved(ref, severity, "broken-anchor", message, suggestion)
}

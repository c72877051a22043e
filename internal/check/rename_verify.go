package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/markdown"
)

// A respelling is a reference, and the file's name or path that the plan writes in its place.
type respelling struct {
	ref  *facts.Ref
	file string
}

// quoteValues puts in quotes each plain value of a page's front matter that its edits would break.
func (r *Renaming) quoteValues(p page) {
	if r.plan.Apply(p.Document) == p.Text {
		return
	}
	var quoted []Edit
	for _, entry := range markdown.Parse(p.Document).FrontMatter.Entries {
		for _, value := range entry.Values {
			if p.Slice(value.Span) != value.Text || strings.ContainsRune(`"'`, rune(p.Text[value.Span.Start-1])) {
				continue
			}
			text, breaks := value.Text, false
			for _, edit := range slices.Backward(r.plan.Edits) {
				if edit.Path == p.Path && value.Span.Contains(edit.Span) {
					text = text[:edit.Span.Start-value.Span.Start] + edit.New + text[edit.Span.End-value.Span.Start:]
					breaks = breaks || strings.ContainsAny(edit.New, ",[]{}") || strings.Contains(edit.New, " #") ||
						edit.Span.Start == value.Span.Start && strings.IndexAny(edit.New, "#&*!|>'\"%@`?- ") == 0
				}
			}
			if breaks {
				quoted = append(quoted, Edit{Span: value.Span, New: strconv.Quote(text)})
			}
		}
	}
	for _, edit := range quoted {
		r.plan.Edits = slices.DeleteFunc(r.plan.Edits, func(inner Edit) bool { return inner.Path == p.Path && edit.Span.Contains(inner.Span) })
		r.plan.replace(p.Document, edit.Span, edit.New)
	}
	r.plan.settle()
}

// verify reads a page as it will be, and refuses a name that one of its references cannot hold.
func (r *Renaming) verify(p page, respelled []respelling) error {
	after := layout.Read(r.moved(p.Path), r.plan.Apply(p.Document), r.Words)
	refuse := func(at graph.Span) error {
		line, _ := p.Position(at.Start)
		return fmt.Errorf("the reference at %s:%d would be lost, since it cannot hold the name %s; choose one without spaces and punctuation, or make that reference a Markdown link", p.Path, line, r.to)
	}
	if faultsInFrontMatter(after.Diagnostics) > faultsInFrontMatter(r.Graph.Links(p.Document).Diagnostics) {
		return refuse(respelled[0].ref.Span)
	}
	read := map[string]int{}
	for _, ref := range slices.Concat(after.Refs, images(after.Document)) {
		target := ref.Target
		if ref.Form == facts.Link {
			target, _, _ = strings.Cut(target, "?")
		}
		read[target]++
	}
	for _, wanted := range respelled {
		// A file's name that starts with its ID may be read as that ID.
		if wanted.ref.Form == facts.Value && read[wanted.file] == 0 && read[r.Successors[r.Graph.Document(r.from).Root()].Local] > 0 {
			continue
		}
		if read[wanted.file]--; read[wanted.file] < 0 {
			return refuse(wanted.ref.Span)
		}
	}
	return nil
}

func faultsInFrontMatter(diagnostics []graph.Diagnostic) (count int) {
	for _, diagnostic := range diagnostics {
		if diagnostic.Code == "bad-front-matter" {
			count++
		}
	}
	return count
}

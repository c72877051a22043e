package layout

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// notion is a Markdown export: a file for each page, whose name ends in the page's ID, with a database
// row's properties as "Label: value" lines under its title.
var notion = Layout{
	Name:    "notion",
	matches: func(r *extract.Reader) bool { return notionPageID(r.Stem) != "" },
	identify: func(r *extract.Reader) {
		facts.AddKeys(r.Root, notionKey(notionPageID(r.Stem)))
		if r.Root.Kind.IsWork() || r.Root.Kind == graph.KindDecision || !r.HasFieldOrSection(vocab.Status) {
			return
		}
		// A database's folder is named by its title: "Tasks", "Bug tracker".
		for word := range strings.FieldsSeq(r.Folder(0)) {
			if kind := r.Words().Kind(word); kind.IsWork() {
				r.Root.Kind, r.DefinesNothing = kind, false
			}
		}
	},
	connect: connectRelations,
}

const notionIDLen = 32

// notionPageID returns the ID that ends a file's name, or "".
func notionPageID(stem string) string {
	id := stem[strings.LastIndexByte(stem, ' ')+1:]
	if len(id) == notionIDLen && id != stem && strings.Trim(id, "0123456789abcdef") == "" {
		return id
	}
	return ""
}

func notionKey(pageID string) string { return "notion:" + pageID }

// notionPage matches one page of a relation: its path or its address, with the title that may come before.
var notionPage = regexp.MustCompile(`[^ ,].*?([0-9a-f]{32})(?:\.md|\?pvs=\d+)?(\)|,|$)`)

// connectRelations finds the pages of each relation by their IDs. The paths alone will not do: they keep
// their brackets unescaped, and a page may be given by its address instead.
func connectRelations(r *extract.Reader) {
	for _, field := range r.Root.Fields {
		label, written := strings.ReplaceAll(field.Name, "_", " "), r.Document.Slice(field.Span)
		sense, pages := r.Words().Sense(label), notionPage.FindAllStringSubmatchIndex(written, -1)
		if !sense.Governs() || len(pages) == 0 || strings.Contains(written, "](") {
			continue
		}
		var refs []facts.Ref
		for _, page := range pages {
			entry := strings.TrimSuffix(written[page[0]:page[1]], ",")
			at := graph.Span{Start: field.Span.Start + page[0], End: field.Span.Start + page[0] + len(entry)}
			refs = append(refs, pageRef(r, at, written[page[2]:page[3]], facts.Ref{
				From: r.Root, Sense: sense, Binding: facts.Labelled, Label: label, Brief: r.Root.Kind.IsWork(), Span: at, Hint: at,
			}))
		}
		r.ReplaceRefs(field.Span, refs...)
	}
}

// pageRef completes the reference to a page. It keeps a path that was read whole, which a renaming can rewrite.
func pageRef(r *extract.Reader, entry graph.Span, pageID string, ref facts.Ref) facts.Ref {
	i := slices.IndexFunc(r.Refs, func(found facts.Ref) bool {
		isWhole := entry.Start == found.Span.Start || strings.HasSuffix(r.Document.Text[:found.Span.Start], " (")
		return found.Form == facts.Path && entry.Contains(found.Span) && isWhole && strings.Contains(path.Base(found.Target), pageID)
	})
	if i >= 0 {
		ref.Form, ref.Target, ref.Span, ref.Hint = facts.Path, r.Refs[i].Target, r.Refs[i].Span, r.Refs[i].Span
		return ref
	}
	ref.Form, ref.Target = facts.Exact, notionKey(pageID)
	return ref
}

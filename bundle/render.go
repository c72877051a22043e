package bundle

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// render writes the kept pieces. The lists at the end get what room is left, up to listRoom.
func (b *builder) render(listRoom int) *Bundle {
	entries := b.entries()
	bundle := &Bundle{
		Target: b.address(b.target.node), Depth: b.depth, MaxTokens: b.options.MaxTokens,
		Omitted: b.omissions(), Unresolved: b.unresolved(entries),
	}
	byVisit := map[*visit]*entry{}
	for _, e := range entries {
		byVisit[e.visit] = e
	}
	var text strings.Builder
	if !b.isAlone() {
		b.writeManifest(&text, entries, bundle)
	}
	for _, e := range entries {
		b.writeHeader(&text, e, byVisit)
		writeText(&text, e)
		bundle.Nodes = append(bundle.Nodes, b.describe(e, e.visit))
		for _, inner := range e.inner {
			bundle.Nodes = append(bundle.Nodes, b.describe(e, inner))
		}
	}
	ending := ""
	if b.capped {
		ending = "\n> " + freeNotice + "\n"
	}
	room := min(listRoom, b.budget-text.Len()-len(ending))
	unresolved := list("Unresolved references", bundle.Unresolved, room/2)
	text.WriteString(unresolved + list("Left out", bundle.Omitted, room-len(unresolved)) + ending)
	bundle.Text = strings.TrimPrefix(text.String(), "\n")
	bundle.Tokens = (len(bundle.Text) + bytesPerToken - 1) / bytesPerToken
	return bundle
}

func (b *builder) writeManifest(text *strings.Builder, entries []*entry, bundle *Bundle) {
	fmt.Fprintf(text, "# Context for %s\n\n%s to depth %d, within %d tokens. Each stands before what it rests on.",
		bundle.Target, display.Count(len(entries), "node"), b.depth, b.options.MaxTokens)
	if len(bundle.Omitted) > 0 {
		text.WriteString(" What is left out is listed last; get_node or `docugraph show` takes any address.")
	}
	text.WriteString("\n")
	for _, notice := range b.options.Notices {
		text.WriteString("\n> " + strings.ReplaceAll(strings.TrimSpace(notice), "\n", "\n> ") + "\n")
	}
}

func (b *builder) describe(e *entry, v *visit) Entry {
	node := v.node
	described := Entry{
		Node: node, ID: b.address(node), Kind: node.Kind, Title: node.Title, Path: node.Document.Path,
		Depth: v.depth, Reason: b.reason(v, nil),
	}
	described.StartLine, described.EndLine = node.Document.Lines(node.Span)
	described.Bytes, described.Trimmed = e.held(node)
	if v != e.visit {
		described.Within = b.address(e.node)
	}
	return described
}

// writeText writes an entry's source, and marks each stretch that is missing from it.
func writeText(text *strings.Builder, e *entry) {
	document := e.node.Document
	for i, span := range e.spans {
		if i > 0 {
			writeGap(text, document, graph.Span{Start: e.spans[i-1].End, End: span.Start})
		}
		source := document.Slice(span)
		if !strings.HasSuffix(source, "\n") {
			source += "\n"
		}
		if !document.IsMarkdown() {
			fence := "```"
			for strings.Contains(source, fence) {
				fence += "`"
			}
			source = fence + document.Syntax + "\n" + source + fence + "\n"
		} else {
			source = withWholeFences(document.Text[:span.Start], source)
		}
		text.WriteString("\n" + source)
	}
}

func writeGap(text *strings.Builder, document *graph.Document, gap graph.Span) {
	if first, last := document.Lines(gap); first < last {
		fmt.Fprintf(text, "\n[… lines %d-%d]\n", first, last)
	} else {
		fmt.Fprintf(text, "\n[… line %d]\n", first)
	}
}

// withWholeFences opens a code block that the source starts inside, and closes one that it leaves
// open, which would make code of the rest of the bundle.
func withWholeFences(before, source string) string {
	if open := markdown.OpenFence(before); open != "" {
		source = open + "\n" + source
	}
	if open := markdown.OpenFence(source); open != "" {
		source += open + "\n"
	}
	return source
}

// mostLessRelevant caps the omissions that are named although nothing forced them.
const mostLessRelevant = 15

// list writes as many omissions as fit in room, and always their count.
func list(title string, omissions []Omission, room int) string {
	if len(omissions) == 0 {
		return ""
	}
	text := fmt.Sprintf("\n## %s (%d)\n", title, len(omissions))
	lesser := 0
	for i, omission := range omissions {
		line := fmt.Sprintf("- `%s`: %s\n", omission.Address, omission.Reason)
		more := fmt.Sprintf("- and %d more\n", len(omissions)-i)
		if omission.Reason == lessRelevant {
			lesser++
		}
		if len(text)+len(line)+len(more) > room || lesser > mostLessRelevant {
			if i > 0 {
				text += more
			}
			break
		}
		text += line
	}
	return text
}

package edit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// Title returns an item's title without its layout's marks.
func Title(node *graph.Node) string {
	if node.Parent == nil || !strings.HasPrefix(node.Title, "[") {
		return node.Title
	}
	return node.Title[len(layout.TitleTags(node.Title)):]
}

// SetTitle changes the title wherever the item states it. The file keeps its name.
func (it *Item) SetTitle(title string) error {
	node := it.Node()
	if Title(node) == title {
		return nil
	}
	if node.Parent != nil && node.Local == "" {
		return fmt.Errorf("%s has no ID, so its history and the references to it go by its title; to change that, %w",
			node.ID(), errByHand)
	}
	want := intent{what: "the title " + strconv.Quote(title), field: "title", changesTitle: true}
	want.check = func(after parsed) bool { return Title(after.node) == title }
	var inField []attempt
	if node.Parent == nil {
		inField = it.setAttempts("title", title)
	}
	written, found := it.writtenTitle()
	if !found {
		return it.try(want, inField...)
	}
	if at := FieldAt(node.Fields, written); formOf(node) == tableRow && at != "" {
		want.field = at // the title's cell is a field too, under its column's name
	}
	var attempts []attempt
	for _, spelling := range []string{title, escapeInline(title)} {
		inHeading := Splice{written, spelling}
		attempts = append(attempts, attempt{inHeading})
		for _, field := range inField {
			if field[0].End <= inHeading.Start {
				attempts = append(attempts, attempt{field[0], inHeading})
			}
		}
	}
	err := it.try(want, append(attempts, inField...)...)
	// The graph shortens long titles, so tell the user the whole of the one that was replaced.
	if err == nil && node.Parent != nil && strings.HasSuffix(node.Title, "…") {
		it.lost = append(it.lost, node.Document.Slice(written))
	}
	return err
}

// writtenTitle finds the title in an item's heading, first line or row.
func (it *Item) writtenTitle() (graph.Span, bool) {
	node := it.Node()
	for _, block := range it.structure().Blocks {
		isOwnHeading := block.Kind == markdown.Heading && block.Anchor == node.Anchor
		if block.Span.Start >= node.Span.Start && (node.Parent != nil || isOwnHeading) {
			return titleIn(block, node)
		}
	}
	return graph.Span{}, false
}

func titleIn(block markdown.Block, node *graph.Node) (graph.Span, bool) {
	line, _, _ := strings.Cut(node.Document.Slice(block.Text), "\n")
	start := block.Text.Start
	for _, old := range []string{Title(node), escapeInline(Title(node))} {
		if at := strings.LastIndex(line, old); at >= 0 && old != "" {
			return graph.Span{Start: start + at, End: start + at + len(old)}, true
		}
	}
	// The title holds markup, so it is all that follows the ID.
	_, stated := node.Field("title")
	_, rest, hasID := strings.Cut(line, node.Local)
	if stated || !hasID || block.Kind == markdown.Row {
		return graph.Span{}, false
	}
	rest = strings.TrimLeft(rest, " *_]:.)-–—")
	rest = rest[len(layout.TitleTags(rest)):]
	return graph.Span{Start: start + len(line) - len(rest), End: start + len(line)}, true
}

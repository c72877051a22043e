package edit

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
)

// tags are spec-kit's marks before a task's title: [P] for parallel, and the story.
var tags = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\[(?:P|US\d+)\] +)+`) })

// Title returns an item's title without its layout's marks.
func Title(node *graph.Node) string {
	if node.Parent == nil || !strings.HasPrefix(node.Title, "[") {
		return node.Title
	}
	return node.Title[len(tags().FindString(node.Title)):]
}

// SetTitle changes the title wherever the item states it. The file keeps its name.
func (it *Item) SetTitle(title string) error {
	node := it.Node()
	if Title(node) == title {
		return nil
	}
	meant := intent{what: "the title " + strconv.Quote(title), field: "title", retitles: true,
		holds: func(after *graph.Node) bool { return Title(after) == title }}
	written, found := writtenTitle(node)
	var fields []attempt
	if node.Parent == nil {
		fields = it.setAttempts("title", title)
	}
	var attempts []attempt
	for _, spelling := range []string{title, escapeInline(title)} {
		if !found {
			break
		}
		heading := Splice{written, spelling}
		attempts = append(attempts, attempt{heading})
		for _, field := range fields {
			if field[0].End <= heading.Start {
				attempts = append(attempts, attempt{field[0], heading})
			}
		}
	}
	return it.try(meant, append(attempts, fields...)...)
}

// writtenTitle finds the title in an item's heading, first line or row.
func writtenTitle(node *graph.Node) (graph.Span, bool) {
	for _, block := range structure(node).Blocks {
		if node.Parent == nil && (block.Kind != markdown.Heading || block.Anchor != node.Anchor) || block.Span.Start < node.Span.Start {
			continue
		}
		line, _, _ := strings.Cut(node.Document.Slice(block.Text), "\n")
		for _, old := range []string{Title(node), escapeInline(Title(node))} {
			if at := strings.LastIndex(line, old); at >= 0 && old != "" {
				return graph.Span{Start: block.Text.Start + at, End: block.Text.Start + at + len(old)}, true
			}
		}
		// The title holds markup, so it is all that follows the ID.
		_, stated := node.Field("title")
		at := strings.Index(line, node.Local)
		if stated || at < 0 || block.Kind == markdown.Row {
			break
		}
		rest := strings.TrimLeft(line[at+len(node.Local):], " *_]:.)-–—")
		rest = rest[len(tags().FindString(rest)):]
		return graph.Span{Start: block.Text.Start + len(line) - len(rest), End: block.Text.Start + len(line)}, true
	}
	return graph.Span{}, false
}

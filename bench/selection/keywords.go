package main

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// byKeywords is the floor that bundles are shown beside: a task, and the pieces that match its words
// best by BM25, until the text has the given size.
func byKeywords(g *graph.Graph, task *graph.Node, size int) string {
	const maxTerms = 120
	index, query := search.Of(g), search.Query{}
	index.Add(query, task.Text(), 1)
	var text strings.Builder
	text.WriteString(task.Text())
	for _, number := range search.Best(index.Scores(index.Strongest(query, maxTerms)), index.Len()) {
		if text.Len() >= size {
			break
		}
		if piece := index.Piece(number); !task.Contains(piece.Node) {
			text.WriteString(piece.Text())
		}
	}
	return text.String()
}

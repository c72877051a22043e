package search

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// The sizes of pieces, in bytes.
const (
	// pieceSize is where a section's text is cut, at the next paragraph, item or row.
	pieceSize = 400
	// longPiece is a block that is cut between its lines, unless it is code.
	longPiece = 2500
	// longContract is an operation or table that is no longer one piece.
	longContract = 4000
)

// Cut divides a node into pieces, in order. A piece is some of one node's own text, so it never
// mixes two sections, requirements, work items or contracts. Criteria stay in the text around them.
func Cut(node *graph.Node, yield func(*graph.Node, graph.Span)) {
	at := node.Span.Start
	for _, child := range node.Children {
		if child.Kind == graph.KindCriterion && child.Anchor == "" && len(child.Children) == 0 || child.Span.Start < at {
			continue
		}
		cutOwnText(node, graph.Span{Start: at, End: child.Span.Start}, yield)
		Cut(child, yield)
		at = child.Span.End
	}
	cutOwnText(node, graph.Span{Start: at, End: node.Span.End}, yield)
}

func cutOwnText(node *graph.Node, span graph.Span, yield func(*graph.Node, graph.Span)) {
	if span.Start >= span.End {
		return
	}
	document := node.Document
	text := document.Slice(span)
	if IsBlank(text) {
		return
	}
	start := 0
	for _, end := range append(cuts(node, text), len(text)) {
		yield(node, graph.Span{Start: span.Start + start, End: span.Start + end})
		start = end
	}
}

// IsFrame reports whether a node's own text is only the keys and statements between a contract's parts,
// which say nothing alone.
func IsFrame(node *graph.Node) bool {
	return !node.Document.IsMarkdown() && !node.Kind.IsContract() && len(node.Children) > 0
}

// IsBlank reports whether text is only white space and rules.
func IsBlank(text string) bool { return strings.Trim(text, " \t\n-") == "" }

// cuts returns the offsets at which a node's own text is divided.
func cuts(node *graph.Node, text string) []int {
	if len(text) < pieceSize*3/2 || node.Kind.IsContract() && len(text) <= longContract {
		return nil
	}
	var breaks, offsets []int
	if node.Document.IsMarkdown() {
		breaks = markdown.Breaks(text)
	}
	start, block := 0, 0
	for _, end := range append(breaks, len(text)) {
		ends := []int{end}
		if end-block > longPiece {
			ends = append(lineBreaks(text, block, end), end)
		}
		for _, at := range ends {
			// A long block is parted from a short opening too, which could else be lost with it.
			isBeforeLong := at-start > longPiece && block > start
			if isBeforeLong {
				offsets, start = append(offsets, block), block
			}
			if at-start >= pieceSize && len(text)-at >= pieceSize/3 {
				offsets, start = append(offsets, at), at
			}
			block = at
		}
	}
	return offsets
}

// lineBreaks returns the starts of the lines between two offsets that are not inside a code block.
func lineBreaks(text string, start, end int) []int {
	var offsets []int
	at, isInCode := start, false
	var code markdown.CodeLines
	for line := range strings.Lines(text[start:end]) {
		if at > start && !isInCode && strings.Trim(line, "|-: \n") != "" {
			offsets = append(offsets, at)
		}
		code.Next(line)
		probe := code
		isInCode = probe.Next("")
		at += len(line)
	}
	return offsets
}

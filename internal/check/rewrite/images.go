package rewrite

import (
	"regexp"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

var sourceAttribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<[a-z][^<>]*\ssrc=["']([^"']+)`) })

// images returns a link for each image. They are no part of the graph, and break all the same.
func images(document *graph.Document) []facts.Ref {
	if !strings.Contains(document.Text, "![") && !strings.Contains(strings.ToLower(document.Text), "src=") {
		return nil
	}
	var refs []facts.Ref
	add := func(destination string, at graph.Span) {
		if file, _, _ := strings.Cut(destination, "#"); file != "" && !strings.Contains(file, ":") && !strings.HasPrefix(file, "//") {
			refs = append(refs, facts.Ref{From: document.Root(), Form: facts.Link, Target: file, Span: at})
		}
	}
	addFromHTML := func(html graph.Span) {
		for _, match := range sourceAttribute().FindAllStringSubmatchIndex(document.Slice(html), -1) {
			at := graph.Span{Start: html.Start + match[2], End: html.Start + match[3]}
			add(document.Slice(at), at)
		}
	}
	for _, block := range markdown.Parse(document).Blocks {
		if block.Kind == markdown.HTML {
			addFromHTML(block.Span)
		}
		for _, inline := range block.Inlines {
			if inline.Kind == markdown.Hidden && inline.Destination == "" {
				addFromHTML(inline.Span)
			} else if inline.Kind == markdown.Hidden {
				add(inline.Destination, inline.Written)
			}
		}
	}
	return refs
}

package site

import (
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// A Heading is one of a page, or of a file that the page includes.
type Heading struct {
	Text string // as a reader sees it
	ID   string // if its author sets one
}

// Anchors returns the anchors of a page's headings, in their order. There is one list, or several where the
// configuration leaves open how they are made; the first is the likeliest. The zero Site has GitHub's rules.
func (s *Site) Anchors(headings []Heading) [][]string {
	if s.generator == nil || s.generator.anchors == nil {
		return [][]string{numbered(headings, name.Slug)}
	}
	return s.generator.anchors(s, headings)
}

// MayGenerate reports whether the site may give a page an anchor that is no heading's, such as a footnote's.
func (s *Site) MayGenerate(page *graph.Document, anchor string) bool {
	return s.generator != nil && s.generator.generates(s, page, anchor)
}

// numbered returns the headings' anchors with repeats told apart as on GitHub: use, use-1, use-2.
func numbered(headings []Heading, slug func(string) string) []string {
	anchors, uses := make([]string, len(headings)), map[string]int{}
	for i, heading := range headings {
		if anchors[i] = heading.ID; heading.ID != "" {
			continue
		}
		base := slug(heading.Text)
		for anchors[i] = base; uses[anchors[i]] > 0; uses[base]++ {
			anchors[i] = base + "-" + strconv.Itoa(uses[base])
		}
		uses[anchors[i]]++
	}
	return anchors
}

// isFootnote reports whether an anchor is one of some prefixes and then the name of a footnote on the page.
func isFootnote(page *graph.Document, anchor string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if note, ok := strings.CutPrefix(anchor, prefix); ok && strings.Contains(page.Text, "[^"+note+"]") {
			return true
		}
	}
	return false
}

package site

import (
	"regexp"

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

var footnoteDefinition = regexp.MustCompile(`(?m)^ *\[\^([^\]\s]+)\]:`)

// Generated returns a test for the anchors that the site may give a page besides its headings', such as a footnote's.
func (s *Site) Generated(page *graph.Document) func(anchor string) bool {
	if s.generator == nil {
		return func(string) bool { return false }
	}
	footnotes := map[string]bool{}
	for _, note := range footnoteDefinition.FindAllStringSubmatch(page.Text, -1) {
		for _, prefix := range s.generator.footnotes {
			footnotes[prefix+note[1]] = true
		}
	}
	if s.generator.generated == nil {
		return func(anchor string) bool { return footnotes[anchor] }
	}
	isOther := s.generator.generated(s, page)
	return func(anchor string) bool { return footnotes[anchor] || isOther(anchor) }
}

// numbered returns the headings' anchors with repeats told apart as on GitHub: use, use-1, use-2.
func numbered(headings []Heading, slug func(string) string) []string {
	anchors, slugs := make([]string, len(headings)), name.Slugs{}
	for i, heading := range headings {
		if anchors[i] = heading.ID; heading.ID == "" {
			anchors[i] = slugs.Unique(slug(heading.Text))
		}
	}
	return anchors
}

package site

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
)

var mdbook = generator{
	configs:    []string{"book.toml"},
	linksByURL: true,
	read: func(config *graph.Document) settings {
		found := settings{keyPages: quotedValues(config.Text, "src"), keyPrefixes: quotedValues(config.Text, "site-url")}
		for _, table := range preprocessor.FindAllStringSubmatch(config.Text, -1) {
			if !slices.Contains(plainPreprocessors, table[1]) {
				found[keyOwnCode] = append(found[keyOwnCode], table[1])
			}
		}
		found.orDefault(keyPages, "src")
		return found
	},
	anchors: func(_ *Site, headings []Heading) [][]string {
		// Smart punctuation, which is a setting, makes a dash of two or three hyphens.
		dashes := strings.NewReplacer("---", "—", "--", "–")
		smart := func(text string) string { return mdbookSlug(dashes.Replace(text)) }
		return [][]string{numbered(headings, smart), numbered(headings, mdbookSlug)}
	},
	route: func(_ *Site, _ *graph.Document, file string) string {
		folder, stem := cutPage(file)
		return folder + stem + ".html"
	},
	footnotes: []string{"footnote-"},
}

var preprocessor = regexp.MustCompile(`(?m)^\[preprocessor\.([\w-]+)\]`)

// plainPreprocessors are well-known ones that add no anchor.
var plainPreprocessors = []string{"links", "index", "mermaid", "toc", "katex", "alerts", "open-on-gh"}

func mdbookSlug(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Other_Alphabetic):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

package site

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

const (
	keySeparator = "separator"
	keyOwnSlugs  = "own slugs" // the site may replace the function that makes anchors
	keyNamedTabs = "named tabs"
	keyFlatURLs  = "flat URLs"
)

var mkdocs = generator{
	configs: []string{"mkdocs.yml", "mkdocs.yaml"},
	read:    readMkDocs,
	anchors: mkdocsAnchors,
	route: func(s *Site, _ *graph.Document, file string) string {
		folder, stem := cutPage(file)
		if stem == "index" || len(s.setting(keyFlatURLs)) > 0 {
			return folder + stem + ".html"
		}
		return folder + stem + "/"
	},
	footnotes: []string{"fn:", "fnref:"},
	generated: mkdocsGenerated,
}

func readMkDocs(config *graph.Document) settings {
	found := settings{}
	for _, entry := range markdown.ReadYAML(config) {
		var values []string
		for _, value := range entry.Values {
			values = append(values, value.Text)
		}
		if entry.Key == "plugins" || entry.Outer == "plugins" {
			found[keyOwnCode] = append(found[keyOwnCode], lists.Filter(append(values, entry.Key), isCodePlugin)...)
		}
		switch entry.Outer + "." + entry.Key {
		case ".docs_dir":
			found[keyPages] = values
		case ".site_url":
			if address, err := url.Parse(strings.Join(values, "")); err == nil {
				found[keyPrefixes] = []string{address.Path}
			}
		case ".use_directory_urls":
			found[keyFlatURLs] = slices.DeleteFunc(values, func(value string) bool { return !strings.EqualFold(value, "false") })
		case ".hooks":
			found[keyOwnCode] = append(found[keyOwnCode], values...)
		case "pymdownx.tabbed.slugify":
			found[keyNamedTabs] = []string{entry.Key}
		case "toc.separator":
			found[keySeparator] = values
		case "toc.slugify", ".INHERIT":
			found[keyOwnSlugs] = []string{entry.Key}
		case "pymdownx.snippets.base_path", "markdown_include.include.base_path":
			found[keySnippets] = append(found[keySnippets], values...)
		}
	}
	found.orDefault(keyPages, "docs")
	found[keySnippets] = slices.Concat(found[keySnippets], []string{"."}, found[keyPages]) // as each plugin has it by default
	return found
}

func isCodePlugin(plugin string) bool {
	return slices.Contains([]string{"gen-files", "macros", "api-autonav", "mkdocs-simple-hooks"}, plugin)
}

var (
	tabTitle          = regexp.MustCompile(`(?m)^[ \t]*===[+!]* "(.+)"`)
	documentedPackage = regexp.MustCompile(`(?m)^::: +(\w+)`) // by mkdocstrings
)

// maxTabAnchorLen bounds the endings of an anchor that are tried as a tab's title.
const maxTabAnchorLen = 200

// mkdocsGenerated accepts the theme's anchors, those of a documented package, and a tab's, which the heading above may lead.
func mkdocsGenerated(s *Site, page *graph.Document) func(anchor string) bool {
	packages, tabs := map[string]bool{}, map[string]bool{}
	for _, match := range documentedPackage.FindAllStringSubmatch(page.Text, -1) {
		packages[match[1]] = true
	}
	if len(s.setting(keyNamedTabs)) > 0 {
		for _, match := range tabTitle.FindAllStringSubmatch(page.Text, -1) {
			tabs[name.ID(wordsOf(emojiCode.ReplaceAllString(match[1], "")))] = true
		}
	}
	return func(anchor string) bool {
		if first, _, _ := strings.Cut(anchor, "."); packages[first] || strings.HasPrefix(anchor, "__") {
			return true
		}
		for ending := anchor; ending != "" && len(ending) <= maxTabAnchorLen; _, ending, _ = strings.Cut(ending, "-") {
			if tabs[name.ID(ending)] {
				return true
			}
		}
		return false
	}
}

var emojiCode = regexp.MustCompile(`:[a-z][\w+-]*:`)

func mkdocsAnchors(s *Site, headings []Heading) (found [][]string) {
	separator := cmp.Or(strings.Join(s.setting(keySeparator), ""), "-")
	runs := regexp.MustCompile(`(?:` + regexp.QuoteMeta(separator) + `|\s)+`)
	slugs := []func(string) string{
		func(text string) string {
			return runs.ReplaceAllLiteralString(strings.TrimSpace(wordsOf(asASCII(text))), separator)
		},
	}
	if len(s.setting(keyOwnSlugs)) > 0 { // the two that sites use to keep other scripts
		slugs = slices.Insert(slugs, 0,
			func(text string) string { return strings.ReplaceAll(wordsOf(text), " ", separator) },
			func(text string) string {
				return runs.ReplaceAllLiteralString(strings.TrimSpace(wordsOf(text)), separator)
			})
	}
	for _, slug := range slugs {
		withoutEmoji := func(text string) string { return slug(strings.TrimSpace(emojiCode.ReplaceAllString(text, ""))) }
		ways := []func(string) string{slug, withoutEmoji}
		if strings.Contains(s.config.Text, "pymdownx.emoji") {
			slices.Reverse(ways)
		}
		found = append(found, underscored(headings, ways[0]), underscored(headings, ways[1]))
	}
	return found
}

// asASCII takes the accents off letters, and drops all else that is not ASCII.
func asASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
}

// wordsOf keeps letters, numbers, spaces, hyphens and underscores, in lower case.
func wordsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || r == ' ' || r == '-' || r == '_' {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// underscored returns the headings' anchors with repeats, and empty ones, told apart as use, use_1, _1.
func underscored(headings []Heading, slug func(string) string) []string {
	anchors, taken := make([]string, len(headings)), map[string]bool{"": true}
	for _, heading := range headings {
		taken[heading.ID] = true
	}
	latest := map[string]string{} // by slug, so that a thousand repeats do not each count from 1
	for i, heading := range headings {
		if anchors[i] = heading.ID; heading.ID != "" {
			continue
		}
		base := slug(heading.Text)
		anchor := cmp.Or(latest[base], base)
		for taken[anchor] {
			anchor = nextUnderscored(anchor)
		}
		anchors[i], latest[base], taken[anchor] = anchor, anchor, true
	}
	return anchors
}

func nextUnderscored(anchor string) string {
	stem := name.WithoutNumber(anchor)
	if number, err := strconv.Atoi(anchor[len(stem):]); err == nil && strings.HasSuffix(stem, "_") {
		return stem + strconv.Itoa(number+1)
	}
	return anchor + "_1"
}

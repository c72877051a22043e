package site

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// docusaurus makes anchors as GitHub does.
var docusaurus = generator{
	configs: []string{"docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs", "docusaurus.config.cjs"},
	// The configuration is a program, which is never run. Only what it gives as plain strings is known.
	read: func(config *graph.Document) settings {
		folders := slices.DeleteFunc(quotedValues(config.Text, "path"), path.IsAbs)
		prefixes := slices.Concat(quotedValues(config.Text, "baseUrl"), quotedValues(config.Text, "routeBasePath"))
		return settings{
			keyPages:    append(folders, "docs", "blog", "src/pages", "*versioned_docs/*", "i18n/*/*-docs*/*"),
			keyPrefixes: append(prefixes, "docs"),
		}
	},
	searchesFolders: true,
	route:           docusaurusRoute,
	footnotes:       []string{"user-content-fn-", "user-content-fnref-"},
}

// quotedValues returns the strings that a script or a TOML file gives to a key.
func quotedValues(text, key string) []string {
	setting := regexp.MustCompile(`(?m)(?:^|[\s{,])` + key + `\s*[:=]\s*["']([^"'\n]+)["']`)
	return lists.Map(setting.FindAllStringSubmatch(text, -1), func(match []string) string { return match[1] })
}

// orderPrefix matches the number that only sorts a file or folder, as in 02-setup, and not the start of a date or a version.
var orderPrefix = regexp.MustCompile(`(^|/)\d+ *[-_.]+ *([^-_.\s\d])`)

func docusaurusRoute(_ *Site, page *graph.Document, file string) string {
	front, _ := markdown.ReadFrontMatter(page)
	field := func(key string) string {
		for _, entry := range front.Entries {
			if entry.Key == key && entry.Outer == "" && len(entry.Values) == 1 {
				return entry.Values[0].Text
			}
		}
		return ""
	}
	folder, stem := cutPage(orderPrefix.ReplaceAllString(file, "$1$2"))
	switch slug := field("slug"); {
	case strings.HasPrefix(slug, "/"):
		return slug
	case slug != "":
		return folder + slug
	case stem == "index" || strings.EqualFold(stem, path.Base(folder)):
		return folder
	}
	return folder + cmp.Or(field("id"), stem)
}

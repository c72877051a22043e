package site

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
)

func siteOf(t *testing.T, config, text, page string) Site {
	t.Helper()
	s, ok := Of(graph.New([]*graph.Document{Read(config, text).Document}, graph.Linker{}), page)
	if !ok {
		t.Fatalf("%s is no page of %s", page, config)
	}
	return s
}

// The anchors are those that MkDocs 1.6.1 and mdBook 0.5.2 gave these headings.
func TestAnchorsAreThoseOfTheGenerator(t *testing.T) {
	var headings []Heading
	for text := range strings.SplitSeq("Setup & run|Use|Use|Use_1|Café – déjà vu|安装|配置 API|概要|a_b.c() -- x|Straße ﬁn x²|"+
		"🚀 Launch|1.2. What's new?|A  B|-dash-|Named#use_2|Use|Привет Мир|नमस्ते दुनिया", "|") {
		text, id, _ := strings.Cut(text, "#")
		headings = append(headings, Heading{text, id})
	}
	for _, c := range []struct{ config, page, want string }{
		{"mkdocs.yml", "docs/a.md", "setup-run use use_1 use_3 cafe-deja-vu _1 api _2 a_bc-x strae-fin-x2 " +
			"launch 12-whats-new a-b -dash- use_2 use_4 _3 _4"},
		{"book.toml", "src/a.md", "setup--run use use-1 use_1 café--déjà-vu 安装 配置-api 概要 a_bc--x straße-ﬁn-x² " +
			"-launch 12-whats-new a--b -dash- use_2 use-2 привет-мир नमसते-दुनिया"},
	} {
		s := siteOf(t, c.config, "", c.page)
		if got := strings.Join(s.Anchors(headings)[0], " "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.config, got, c.want)
		}
	}
}

func TestMkDocsMakesAnchorsAsItIsConfiguredTo(t *testing.T) {
	for options, want := range map[string]string{
		"permalink: true": "cafe-run",
		"separator: _":    "cafe_run",
		"slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}": "café--run",
	} {
		s := siteOf(t, "mkdocs.yml", "markdown_extensions:\n  - toc:\n      "+options, "docs/a.md")
		if got := s.Anchors([]Heading{{Text: "Café & run"}})[0][0]; got != want {
			t.Errorf("%s gives %s, want %s", options, got, want)
		}
	}
}

func TestWhichFolderOfPagesAFileIsIn(t *testing.T) {
	const config = "export default {presets: [['classic', {docs: {path: '../manual'}}]]}"
	for _, pages := range []string{"manual", "web/versioned_docs/version-1", "web/i18n/fr/docusaurus-plugin-content-docs/current"} {
		if s := siteOf(t, "web/docusaurus.config.js", config, pages+"/a/b.md"); s.Pages != pages {
			t.Errorf("the pages are in %s, want %s", s.Pages, pages)
		}
	}
}

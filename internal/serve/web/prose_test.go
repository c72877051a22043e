package web

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
)

const proseProject = `
-- docs/BE-01.md --
---
depends_on: [US-01]
---
# BE-01: Sign in

Part of US-01 &amp; reads the [design](<my design.md#storage>), the [notes][n] and [code](../main.go).
See [below](#steps), <https://example.invalid/a?b=1&c=2> and ![a chart](https://example.invalid/c.png).

**Owner:** [Kim](notes.md)
**Due:** May

A wrapped line
**runs** on.

## Steps

| Step | Note |
|:-:|--|
| one | a<br>b |

[n]: notes.md
-- docs/US-01.md --
# US-01: Accounts
-- docs/my design.md --
# Design
## Storage
Rows, as [the notes][n] say.
## Caching
None.

[n]: notes.md
-- docs/notes.md --
# Notes

1. first
2. second
   - inner one
   - inner two
3. third

| ID | Need |
|--|--|
| FR-1 | fast |
| FR-2 | safe |
`

func open(t testing.TB, dir string) *service.Service {
	t.Helper()
	s, err := service.New(service.Options{Root: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// check looks for each wanted text, and for the absence of each that starts with "!".
func check(t *testing.T, what, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if text, unwanted := strings.CutPrefix(want, "!"); strings.Contains(got, text) == unwanted {
			t.Errorf("%s: want %q in:\n%.1500s", what, want, got[max(strings.Index(got, "<main"), 0):])
		}
	}
}

func TestProseShowsTheNodeAloneWithItsLinks(t *testing.T) {
	s := open(t, testproject.Write(t, proseProject))
	for target, wanted := range map[string][]string{
		"BE-01": {
			`Part of <a href="/node/US-01">US-01</a> &amp; reads`, `<a href="/node/docs%2Fmy%20design.md%23storage">design</a>`,
			`<a href="/node/docs%2Fnotes.md">notes</a>`, `<span class="unlinked" title="../main.go">code</span>`, `%23steps">below</a>`,
			`href="https://example.invalid/a?b=1&amp;c=2"`, `<span class="picture">a chart</span>`, `<td align="center">one`, "a<br>b",
			"Kim</a><br>\n<strong>Due:", "line\n<strong>runs",
			"!depends_on", "!<h1", "!c.png",
		},
		"docs/my design.md#storage": {`<a href="/node/docs%2Fnotes.md">the notes</a>`, "!Caching", "!Design"},
		"docs/notes.md:6":           {`<ol start="2">`, "inner two", "!inner one", "!first", "!third", "!<table"},
		"docs/notes.md:12":          {"<th>Need</th>", "safe", "!fast", "!third"},
	} {
		reading, err := s.Read(t.Context(), query.ReadRequest{Target: target})
		if err != nil {
			t.Fatal(err)
		}
		got, err := renderProse(reading)
		if err != nil {
			t.Fatal(err)
		}
		check(t, target, string(got), wanted...)
	}
}

func TestProseRendersWhatWikisAndSitesAdd(t *testing.T) {
	v := visit(t, testproject.Write(t, `
-- mkdocs.yml --
site_name: Shop
-- docs/guide.md --
# Guide
## Start {#begin}
See [[Set up]], [[Set up#Keys|the keys]], [[nowhere]] and a note.[^1] Go to [the top](#begin) or [a mark](#mark).
On the site: [install](../install/#steps), [gone](gone.md). A set {a, b} stays.

> [!WARNING]
> Mind the *step*.

!!! tip "Be quick"
    Indented **text**.

:::danger[Hot]
Fenced text.
:::

## End
<a id="mark"></a>Marked.

[^1]: The footnote.
-- docs/Set up.md --
# Set up
## Keys
-- docs/install.md --
# Install
## Steps
`))
	v.see("/excerpt/docs%2Fguide.md",
		`<a href="/node/docs%2FSet%20up.md">Set up</a>`, `%23keys">the keys</a>`, `<span class="unlinked" title="nowhere">nowhere</span>`, "![[",
		`href="#fn:1"`, "The footnote.", `">the top</a>`, `%23end">a mark</a>`, "!{#begin}", "!&lt;a", "!&lt;/a", "{a, b}",
		`<a href="/node/docs%2Finstall.md%23steps">install</a>`, `<span class="unlinked" title="gone.md">`,
		`data-tone="warning"><p class="title">Warning</p>`, "<em>step</em>", "Be quick</p>", "<strong>text</strong>", `"error"><p class="title">Hot</p>`, "!:::",
	)
	v.see("/excerpt/docs%2Fguide.md%23begin", "The footnote.", "!Marked")
	v.see("/excerpt/docs%2Fguide.md%23end", "!The footnote.", "!callout")
}

func TestASentenceKeepsItsCodeAndEmphasis(t *testing.T) {
	for sentence, want := range map[string]string{
		"Calls `a<b>` **once**":  "Calls <code>a&lt;b&gt;</code> <strong>once</strong>",
		"As [the plan](plan.md)": `As <span class="unlinked" title="plan.md">the plan</span>`,
		"# of `rows` < 3":        "# of `rows` &lt; 3",
	} {
		if got, err := renderInline(sentence); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

// FuzzProse holds whatever a document says to a list of harmless elements, attributes and addresses.
func FuzzProse(f *testing.F) {
	for _, seed := range []string{
		"<script>alert(1)</script>", `a <img src=x onerror="alert(1)"> b`, "<br onclick=x>", "<!-- --><svg onload=x>",
		"[a](javascript:alert(1)) [b](JaVaScRiPt:x) [c](java&#115;cript:x) [d](< javascript:x>) <javascript:x> [e](data:text/html,x)",
		"[a](//example.invalid) [b](/\\example.invalid/a.md) [c](<\"onclick=\"x>) ![d\"](e \"f\")\n\n[r]: vbscript:x\n\n[r]",
		"```\"><b>\n</code>\n```\n# h {onclick=x}\n- [x] `<i>`\n\n| a |\n|--:|\n| `b \\| <u>` |", "www.example.invalid/\"<s> a@example.invalid",
		"[[<b>|<i>]] ![[a\"b]] x[^<u>] {#<s>}\n\n[^<u>]: <b>\n\n> [!x] <b>\n\n!!! a \"<b>\"\n\t<i>\n\n:::a[<b>]\n<a id=x onclick=y>",
	} {
		f.Add(seed, 3, 9)
	}
	elements := strings.Fields("p h1 h2 h3 h4 h5 h6 ul ol li blockquote pre code em strong del hr br table thead tbody tr th td input a span div sup")
	attributes := strings.Fields("class title href rel start align type checked disabled data-tone id role")
	f.Fuzz(func(t *testing.T, text string, start, end int) {
		reading := &query.Reading{Source: text, Span: graph.Span{End: len(text)}, Markdown: true}
		if 0 <= start && start < end && end <= len(text) {
			reading.Citations = []query.Citation{{Span: graph.Span{Start: start, End: end}, ID: text}}
		}
		rendered, err := renderProse(reading)
		sentence, sentenceErr := renderInline(text)
		if err != nil || sentenceErr != nil {
			t.Fatal(err, sentenceErr)
		}
		rendered += sentence
		for tokens := html.NewTokenizer(strings.NewReader(string(rendered))); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			if token.Type != html.TextToken && !slices.Contains(elements, token.Data) {
				t.Fatalf("%v in %s", token, rendered)
			}
			for _, attribute := range token.Attr {
				safe := slices.ContainsFunc([]string{"/node/", "#fn", "http:", "https:", "mailto:"}, func(lead string) bool { return strings.HasPrefix(attribute.Val, lead) })
				if !slices.Contains(attributes, attribute.Key) || attribute.Key == "href" && !safe {
					t.Fatalf("%v in %s", attribute, rendered)
				}
			}
		}
	})
}

package reading

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestExamplesDefineAndReferToNothing(t *testing.T) {
	const example = "## REQ-01: Fake\n\nDepends on: US-01, BE-99, [gone](gone.md)\n\n- [ ] **AC-9** T001 Fake\n"
	for name, text := range map[string]string{
		"a fence":               "```md\n" + example + "```\n",
		"a tilde fence":         "~~~\n" + example + "~~~\n",
		"a fence in a fence":    "````\n```\n" + example + "```\n````\n",
		"an unclosed fence":     "```\n" + example,
		"a fence in a quote":    "> ```\n> " + strings.ReplaceAll(example, "\n", "\n> ") + "```\n",
		"indented code":         "    " + strings.ReplaceAll(example, "\n", "\n    ") + "\n",
		"a comment":             "<!--\n" + example + "-->\n",
		"a comment in a line":   "Text <!-- US-01, BE-99 and [gone](gone.md) --> and more.\n",
		"a link in a code span": "Write `[text](gone.md)` for a link.\n",
		"names of standards":    "UTF-8, SHA-256 and ISO-8601.\n",
		"an address":            "https://example.invalid/a.md and [one](https://example.invalid/US-01.md#x).\n",
	} {
		for _, heading := range []string{"Dependencies", "Acceptance Criteria"} {
			t.Run(name+" under "+heading, func(t *testing.T) {
				g := compile(t, files{"BE-01.md": "# BE-01: Real\n\n## " + heading + "\n\n" + text})
				nodes := g.Document("BE-01.md").Nodes
				if len(nodes) != 2 {
					t.Errorf("%d nodes, want the file and its one section", len(nodes))
				}
				for _, node := range nodes {
					expect(t, "edges", ends(g.From(node)), "")
				}
				expect(t, "diagnostics", faults(t, g), "")
			})
		}
	}
}

func TestAddressesAreNeverFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s", r.URL) }))
	defer server.Close()
	g := compile(t, files{"BE-01.md": "---\ndepends_on: [" + server.URL + "/a.md]\n---\n[b](" + server.URL + "/b.md)\n"})
	expect(t, "diagnostics", faults(t, g), "")
}

func TestAnchorsResolveByGitHubsRules(t *testing.T) {
	const design = "# Design\n\n## Estimator (MLE)\n\n## 🚀 Launch plan\n\n## 認証の流れ\n\n## Setup\n\n## Setup\n\n" +
		"## `Retry` & *back-off*\n\n## snake_case\n\n## Named {#own}\n\n## Marked\n\n<a name=\"x\"></a>\nText.\n\n## \u26a0\ufe0f Risks\n"
	for anchor, want := range map[string]string{
		"estimator-mle": "design.md:3-4",
		"-launch-plan":  "design.md:5-6",
		"認証の流れ":         "design.md:7-8",
		"%E8%AA%8D%E8%A8%BC%E3%81%AE%E6%B5%81%E3%82%8C": "design.md:7-8",
		"setup":           "design.md:9-10",
		"setup-1":         "design.md:11-12",
		"retry--back-off": "design.md:13-14",
		"snake_case":      "design.md:15-16",
		"own":             "design.md:17-18",
		"%EF%B8%8F-risks": "design.md:24-24", // GitHub drops the emoji and keeps its variation selector
		"x":               "design.md:19-23",
	} {
		t.Run(anchor, func(t *testing.T) {
			g := compile(t, files{"design.md": design, "BE-01.md": "# BE-01: Task\n\nFollow [this](design.md#" + anchor + ").\n"})
			expect(t, "diagnostics", faults(t, g), "")
			edges := g.From(resolve(t, g, "BE-01"))
			if len(edges) != 1 {
				t.Fatalf("%d edges, want 1", len(edges))
			}
			expect(t, "the section", edges[0].To.Location(), want)
		})
	}
	g := compile(t, files{"design.md": design, "BE-01.md": "[this](design.md#nowhere)\n"})
	if found := faults(t, g); !strings.Contains(found, "broken-anchor") {
		t.Errorf("a missing anchor gives %q", found)
	}
}

func TestLinksFindFilesHoweverTheyAreSpelled(t *testing.T) {
	const stale = "BE-01.md:3 warning stale-link"
	for name, c := range map[string]struct{ file, link, faults string }{
		"an encoded space":     {"my file.md", "my%20file.md", ""},
		"angle brackets":       {"my file.md", "<my file.md>", ""},
		"a title":              {"docs/a.md", `docs/a.md "About"`, ""},
		"from the root":        {"docs/a.md", "/docs/a.md", ""},
		"NFC link, NFD file":   {"cafe\u0301.md", "caf\u00e9.md", ""},
		"NFD link, NFC file":   {"caf\u00e9.md", "cafe\u0301.md", ""},
		"a file's wrong case":  {"US-02.md", "us-02.md", stale},
		"a folder's wrong one": {"docs/a.md", "Docs/a.md", stale},
		"a backslash":          {"docs/a.md", `docs\a.md`, stale},
	} {
		t.Run(name, func(t *testing.T) {
			g := compile(t, files{c.file: "The linked file.\n", "BE-01.md": "# BE-01: Task\n\nFollow [this](" + c.link + ").\n"})
			expect(t, "diagnostics", faults(t, g), c.faults)
			edges := g.From(resolve(t, g, "BE-01"))
			if len(edges) != 1 {
				t.Fatalf("%d edges, want 1", len(edges))
			}
			expect(t, "the file", edges[0].To.Text(), "The linked file.\n")
		})
	}
}

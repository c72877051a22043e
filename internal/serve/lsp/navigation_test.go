package lsp_test

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/testproject"
)

type hover struct{ Contents struct{ Kind, Value string } }

func TestHoverAndDefinition(t *testing.T) {
	a := start(t, testproject.Copy(t, "product"))
	a.replace(login, "Five failures", "😀 Calls `POST /auth/login`. Five failures")
	a.replace("src/auth/sessions.js", "const IDLE", "// 😀 See BE-02.\nconst BE01 = 1;\nconst IDLE")
	for _, c := range []struct{ file, at, defined, shows string }{
		{logout, "[BE-‸01]", login + ":2 BE-01", "**BE-01 Sign-in endpoint**  \ntask, TODO, at `" + login + ":1`\n\n```markdown\nImplements"},
		{login, "[IX-01‸]", flow + ":2 IX-01", "IX-01 Sign-in flow"},
		{login, "#sta‸tes", flow + ":13 ## States", "**States**"},
		{login, "[sign-in ‸flow]", flow + ":13 ## States", "**States**"},
		{login, "login‸User", "docs/openapi.yaml:", "POST /auth/login"},
		{login, "POST /au‸th", "docs/openapi.yaml:", "```yaml"},
		{login, "table: us‸ers", "docs/01_DATABASE_SCHEMA.md:", "table:users"},
		{login, "**AC-‸2", login + ":20 AC-2", "criterion"},
		{"src/auth/sessions.js", "ADR-‸01", "docs/decisions/ADR-01_cookie-sessions.md:", "decision, accepted"},
		{"src/auth/sessions.js", "See B‸E-02", logout + ":2 BE-02", "task, TODO"},
	} {
		at := a.at(c.file, c.at)
		holds(t, strings.Join(a.describe(ask[[]location](a, "textDocument/definition", at)), "\n"), c.defined)
		holds(t, ask[hover](a, "textDocument/hover", at).Contents.Value, c.shows)
	}
	for file, at := range map[string]string{login: "Five fail‸ures", "src/auth/sessions.js": "const BE‸01"} {
		if got := ask[*hover](a, "textDocument/hover", a.at(file, at)); got != nil {
			t.Errorf("%s has the hover %+v", at, got)
		}
	}
}

func TestHoverLeavesOutFrontMatterAndKeepsTextInert(t *testing.T) {
	a := start(t, testproject.Write(t, "-- BE-01.md --\n---\ntitle: <b>One\n---\n```\n![a](a.png)\n```\n"))
	a.open("BE-02.md", "Depends on: BE-01\n")
	holds(t, ask[hover](a, "textDocument/hover", a.at("BE-02.md", "BE‸-01")).Contents.Value, `\<b>One`, "\n````markdown\n```\n![a](a.png)\n```\n````")
}

func TestHoverListsWhatAnAmbiguousIDCouldMean(t *testing.T) {
	a := startWith(t, testproject.Write(t, "-- a/BE-01.md --\n# BE-01: One\n-- b/BE-01.md --\n# BE-01: Two\n"), "utf-16", object{})
	a.open("c/BE-02.md", "---\ndepends_on: [BE-01]\n---\n")
	got := ask[hover](a, "textDocument/hover", a.at("c/BE-02.md", "BE‸-01")).Contents
	holds(t, got.Kind+"\n"+got.Value, "plaintext\nThis could mean:", "BE-01 One\ntask, at a/BE-01.md:1", "BE-01 Two")
}

func TestReferences(t *testing.T) {
	a := start(t, testproject.Write(t, `
-- BE-01.md --
# BE-01: One
## Part
-- BE-02.md --
# BE-02: Two
Depends on: BE-01

See [it](BE-01.md#part).
-- main.go --
package main // BE-01
`))
	a.replace("main.go", "package", "\npackage")
	params := with(a.at("BE-01.md", "# BE‸-01"), "context", object{"includeDeclaration": true})
	equal(t, a.describe(ask[[]location](a, "textDocument/references", params)),
		"BE-01.md:1 BE-01", "BE-02.md:2 BE-01", "BE-02.md:4 BE-01.md#part", "main.go:2 BE-01")
	params = with(a.at("BE-01.md", "Pa‸rt"), "context", object{"includeDeclaration": false})
	equal(t, a.describe(ask[[]location](a, "textDocument/references", params)), "BE-02.md:4 BE-01.md#part")
}

func TestSymbols(t *testing.T) {
	type symbol struct {
		Name, Detail string
		Children     []symbol
		Location     location
	}
	names := func(symbols []symbol) []string { return lists.Map(symbols, func(s symbol) string { return s.Name }) }
	a := start(t, testproject.Copy(t, "product"))
	file := object{"textDocument": object{"uri": a.URI(login)}}
	root := ask[[]symbol](a, "textDocument/documentSymbol", file)[0]
	equal(t, []string{root.Name, root.Detail}, "BE-01 Sign-in endpoint", "task, TODO")
	equal(t, names(root.Children), "Acceptance Criteria")
	holds(t, strings.Join(names(root.Children[0].Children), "\n"), "AC-2 (must): The sixth attempt")

	for _, query := range []string{"be-01", "endpoint SIGN-IN"} {
		equal(t, a.describe([]location{ask[[]symbol](a, "workspace/symbol", object{"query": query})[0].Location}), login+":2 BE-01")
	}
	plain := startWith(t, a.Dir, "utf-16", object{})
	if flat := ask[[]symbol](plain, "textDocument/documentSymbol", file); len(flat) != 5 || flat[4].Location.URI == "" {
		t.Errorf("a client without trees of symbols got %+v", flat)
	}
}

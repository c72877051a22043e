package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

// Clients cache schemas and users write prompts against them, so each change must be seen in review.
func TestSchemasAreAsCommitted(t *testing.T) {
	for _, tool := range tools() {
		encoded, _ := encode(tool.definition())
		var indented bytes.Buffer
		if err := json.Indent(&indented, encoded, "", "  "); err != nil {
			t.Fatal(err)
		}
		testproject.Snapshot(t, "internal/serve/mcpserver/testdata/schemas/"+tool.name+".json", indented.String()+"\n")
	}
	if saved, _ := filepath.Glob("testdata/schemas/*.json"); len(saved) != len(tools()) {
		t.Errorf("there are %d snapshots of %d tools; a tool cannot be withdrawn", len(saved), len(tools()))
	}
}

func TestSchemasAreFlat(t *testing.T) {
	var check func(where string, schema map[string]any)
	check = func(where string, schema map[string]any) {
		for key := range schema {
			if !slices.Contains([]string{"type", "description", "enum", "items", "properties", "required"}, key) {
				t.Errorf("%s has %s", where, key)
			}
		}
		if kind, single := schema["type"].(string); !single || (kind == "array") != (schema["items"] != nil) {
			t.Errorf("%s has the type %v and the items %v", where, schema["type"], schema["items"])
		}
		if items, ok := schema["items"].(map[string]any); ok {
			check(where+"[]", items)
		}
		properties, _ := schema["properties"].(map[string]any)
		for key, property := range properties {
			check(where+"."+key, property.(map[string]any))
		}
	}
	for tool, err := range connect(t, t.TempDir(), Options{}).Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		schema := tool.InputSchema.(map[string]any)
		check(tool.Name, schema)
		if schema["properties"].(map[string]any)["root"] == nil {
			t.Errorf("%s takes no root", tool.Name)
		}
	}
}

func TestTheListOfToolsIsSmall(t *testing.T) {
	for set, most := range map[string]int{"all": 16_000, "context": 4000} {
		s := serverOf(t, t.TempDir(), Options{Toolsets: []string{set}})
		line := converse(t, s, tools(), strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))[0]
		t.Logf("%s: %d bytes", set, len(line))
		if len(line) >= most || !strings.Contains(line, "get_task_context") {
			t.Errorf("want the tools of %s in under %d bytes", set, most)
		}
	}
}

// An argument that the service's request lacks would fail only when someone first sent it.
func TestEveryArgumentReachesTheService(t *testing.T) {
	c := connect(t, filepath.Join(t.TempDir(), "gone"), Options{})
	var sample func(parameters []parameter) map[string]any
	sample = func(parameters []parameter) map[string]any {
		given := map[string]any{}
		for _, p := range parameters {
			switch given[p.name] = "1"; {
			case p.enum != nil:
				given[p.name] = p.enum[len(p.enum)-1]
			case p.shape == records:
				given[p.name] = sample(p.fields)
			}
		}
		delete(given, "root")
		return given
	}
	for _, tool := range tools() {
		arguments, _ := encode(sample(tool.parameters))
		if got := c.refusal(tool.name, string(arguments)); strings.HasPrefix(got, "json:") || strings.HasPrefix(got, tool.name+":") {
			t.Errorf("%s: %s", tool.name, got)
		}
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	page := "# MCP tools\n\n<!-- Generated from internal/serve/mcpserver by: UPDATE_SNAPSHOTS=1 go test ./internal/serve/mcpserver -->\n\n" +
		"[The MCP server](mcp.md) says how arguments are read and what results and errors look like.\n" +
		"Every tool also takes `root`, the git worktree to work in.\n\n| Toolset | Tools |\n|---|---|\n"
	sections := ""
	for _, set := range toolsets {
		var links []string
		sections += fmt.Sprintf("\n## The %s toolset\n", set)
		for _, tool := range tools() {
			if tool.toolset == set {
				links = append(links, fmt.Sprintf("[`%s`](#%[1]s)", tool.name))
				sections += toolSection(tool)
			}
		}
		page += fmt.Sprintf("| %s | %s |\n", set, strings.Join(links, ", "))
	}
	page += sections + "\n## Resources\n\n| URI | Toolset | Type | Content |\n|---|---|---|---|\n"
	for _, r := range resources() {
		page += fmt.Sprintf("| `%s` | %s | `%s` | %s |\n", r.uri, r.toolset, r.mimeType, r.description)
	}
	page += fmt.Sprintf("\n## Prompts\n\nEach takes `%s`. %s\n\n| Prompt | Job |\n|---|---|\n", storyName.name, storyName.description)
	for _, p := range prompts {
		page += fmt.Sprintf("| `%s` | %s |\n", p.name, p.description)
	}
	testproject.Snapshot(t, "docs/tools.md", page)
}

func toolSection(t *tool) string {
	section := fmt.Sprintf("\n### %s\n\n%s", t.name, t.description)
	if t.effect != reads {
		section += " It writes files."
	}
	if t.aliases != nil {
		section += " Also callable as " + codeList(t.aliases) + "."
	}
	if rows := parameterRows("", t.parameters); rows != "" {
		return section + "\n\n| Argument | Type | Required | Notes |\n|---|---|---|---|\n" + rows
	}
	return section + "\n"
}

func parameterRows(prefix string, parameters []parameter) (rows string) {
	for _, p := range parameters {
		if p.name == "root" {
			continue
		}
		s, notes, required := p.schema(), p.description, ""
		if s.Items != nil {
			s.Type = "array of " + s.Items.Type + "s"
		}
		if p.enum != nil {
			notes = strings.TrimSpace("One of " + codeList(p.enum) + ". " + notes)
		}
		if p.required {
			required = "yes"
		}
		rows += fmt.Sprintf("| `%s%s` | %s | %s | %s |\n", prefix, p.name, s.Type, required, notes) + parameterRows(p.name+"[].", p.fields)
	}
	return rows
}

func codeList(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

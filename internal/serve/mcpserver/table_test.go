package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/ordered"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/testproject"
)

// Clients cache schemas and users write prompts against them, so each change must be seen in review.
func TestSchemasAreAsCommitted(t *testing.T) {
	for _, tool := range tools() {
		encoded, _ := ordered.Marshal(tool.definition())
		var indented bytes.Buffer
		if err := json.Indent(&indented, encoded, "", "  "); err != nil {
			t.Fatal(err)
		}
		testproject.Snapshot(t, "internal/serve/mcpserver/testdata/schemas/"+tool.Name+".json", indented.String()+"\n")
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
	for set, most := range map[string]int{"all": 16_000, "context": 5000} {
		s := serverOf(t, t.TempDir(), Options{Toolsets: []string{set}})
		line := converse(t, s, service.Operations, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))[0]
		t.Logf("%s: %d bytes", set, len(line))
		if len(line) >= most || !strings.Contains(line, "get_task_context") {
			t.Errorf("want the tools of %s in under %d bytes", set, most)
		}
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	page := "# MCP tools\n\n<!-- Generated from the table of operations. docs/contributing.md says how to update it. -->\n\n" +
		"[The MCP server](mcp.md) says how arguments are read and what results and errors look like.\n" +
		"Every tool also takes `root`, the git worktree to work in.\n\n| Toolset | Tools |\n|---|---|\n"
	sections := ""
	for _, set := range service.Toolsets {
		var links []string
		sections += fmt.Sprintf("\n## The %s toolset\n", set)
		for _, tool := range tools() {
			if tool.Toolset == set {
				links = append(links, fmt.Sprintf("[`%s`](#%[1]s)", tool.Name))
				sections += toolSection(tool)
			}
		}
		page += fmt.Sprintf("| %s | %s |\n", set, strings.Join(links, ", "))
	}
	page += sections + "\n## Resources\n\n| URI | Toolset | Type | Content |\n|---|---|---|---|\n"
	for _, r := range resources() {
		page += fmt.Sprintf("| `%s` | %s | `%s` | %s |\n", r.uri, r.toolset, r.mimeType, r.description)
	}
	page += fmt.Sprintf("\n## Prompts\n\nEach takes `%s`. %s\n\n| Prompt | Job |\n|---|---|\n", storyName.Name, storyName.Help)
	for _, p := range prompts {
		page += fmt.Sprintf("| `%s` | %s |\n", p.name, p.description)
	}
	testproject.Snapshot(t, "docs/tools.md", page)
}

func toolSection(t *tool) string {
	section := fmt.Sprintf("\n### %s\n\n%s", t.Name, t.Description)
	if t.Effect != service.Reads {
		section += " It writes files."
	}
	if t.Aliases != nil {
		section += " Also callable as " + codeList(t.Aliases) + "."
	}
	if rows := parameterRows("", t.params); rows != "" {
		return section + "\n\n| Argument | Type | Required | Notes |\n|---|---|---|---|\n" + rows
	}
	return section + "\n"
}

func parameterRows(prefix string, parameters arg.Params) (rows string) {
	for _, p := range parameters {
		if p.Name == "root" {
			continue
		}
		kind, notes, required := p.Type(), p.Description(), ""
		if p.Kind == arg.Records {
			kind = "array of objects"
		} else if kind == "array" {
			kind = "array of strings"
		}
		if p.Enum != nil {
			notes = strings.TrimSpace("One of " + codeList(p.Enum) + ". " + notes)
		}
		if p.Required {
			required = "yes"
		}
		rows += fmt.Sprintf("| `%s%s` | %s | %s | %s |\n", prefix, p.Name, kind, required, notes) + parameterRows(p.Name+"[].", p.Fields)
	}
	return rows
}

func codeList(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

//nolint:staticcheck // The newest protocol deprecates roots; the clients in use still send them.
package e2e

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMCPStartsWhereThereIsNoProject(t *testing.T) {
	t.Parallel()
	empty := t.TempDir()
	for _, dir := range []string{empty, filepath.VolumeName(empty) + string(filepath.Separator)} {
		client := startMCP(t, dir)
		for tool, arguments := range map[string]string{"get_task_context": `{"taskId":"BE-01"}`, "search": `{"query":"x"}`, "validate": `{}`} {
			got := client.try(tool, arguments)
			mustHold(t, got.text, "no documents found", "--root", "DOCUGRAPH_ROOT")
			if !got.failed {
				t.Errorf("%s succeeded in %s", tool, dir)
			}
		}
		// An empty folder may be a new project, but the top of the file system is not.
		got := client.try("list_stories", `{}`)
		mustHold(t, got.text, "no documents found", "--root")
		if got.failed != (dir != empty) {
			t.Errorf("list_stories in %s gave %+v", dir, got)
		}
	}
	if created, err := os.ReadDir(empty); len(created) > 0 || err != nil {
		t.Errorf("the folder holds %v, %v", created, err)
	}
}

func TestMCPFindsTheProjectByTheClientsRoot(t *testing.T) {
	t.Parallel()
	projects := t.TempDir()
	testproject.Put(t, projects, "My Repo é/BE-01.md", "# BE-01: In the first\n")
	testproject.Put(t, projects, "other/BE-01.md", "# BE-01: In the second\n")
	first, second := filepath.Join(projects, "My Repo é"), filepath.Join(projects, "other")
	rootAt := func(dir string) *sdk.Root {
		return &sdk.Root{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}).String()}
	}
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		for _, c := range []struct {
			startIn string
			flags   []string
			roots   []*sdk.Root
			want    string
		}{
			{t.TempDir(), nil, []*sdk.Root{rootAt(filepath.Join(projects, "Gone")), rootAt(first)}, "In the first"},
			{second, nil, []*sdk.Root{rootAt(first), rootAt(second)}, "In the second"},
			{t.TempDir(), []string{"--root", second}, []*sdk.Root{rootAt(first)}, "In the second"},
		} {
			editor := newEditor()
			editor.AddRoots(c.roots...)
			client := connectMCP(t, editor, &sdk.CommandTransport{Command: mcpCommand(t, c.startIn, c.flags...)}, version)
			mustHold(t, client.call("get_node", `{"id":"BE-01"}`), c.want)
		}
	}

	editor := newEditor()
	editor.AddRoots(rootAt(first))
	client := connectMCP(t, editor, &sdk.CommandTransport{Command: mcpCommand(t, t.TempDir())}, "2025-06-18")
	mustHold(t, client.call("get_node", `{"id":"BE-01"}`), "In the first")
	editor.RemoveRoots(rootAt(first).URI)
	editor.AddRoots(rootAt(second))
	// The SDK sends its notification of the change a moment later.
	for tries := 0; !strings.Contains(client.try("get_node", `{"id":"BE-01"}`).text, "In the second"); tries++ {
		if tries > 100_000 {
			t.Fatal("the server kept to the old root")
		}
	}
}

// Editors on Windows send a root as file:///c%3A/My%20Repo. Elsewhere a folder named c: stands in for the drive.
func TestMCPDecodesARootWithAnEscapedDrive(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "c:", "My Repo")
	if runtime.GOOS == "windows" {
		dir = filepath.Join(t.TempDir(), "My Repo")
		dir = strings.ToLower(dir[:1]) + dir[1:]
	}
	testproject.Put(t, dir, "BE-01.md", "# BE-01: On a drive\n")
	uri := "file:///" + strings.NewReplacer(":", "%3A", " ", "%20").Replace(strings.TrimPrefix(filepath.ToSlash(dir), "/"))
	editor := newEditor()
	editor.AddRoots(&sdk.Root{URI: uri})
	client := connectMCP(t, editor, &sdk.CommandTransport{Command: mcpCommand(t, t.TempDir())}, "")
	mustHold(t, client.call("get_node", `{"id":"BE-01"}`), "On a drive")
	mustHold(t, client.call("get_node", map[string]any{"id": "BE-01", "root": uri}), "On a drive")
}

func TestMCPAnswersAScriptThenExits(t *testing.T) {
	t.Parallel()
	const calls = 20
	script := `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"script","version":"1"}}}` + "\nnot JSON\n"
	for id := 1; id <= calls; id++ {
		script += fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"get_task_context","arguments":{"taskId":"BE-01"}}}`+"\n", id)
	}
	command := mcpCommand(t, testproject.Copy(t, "product"))
	command.Stdin = strings.NewReader(script)
	output, err := command.Output()
	if got := string(output); err != nil || strings.Count(got, "Context for BE-01") != calls || strings.Count(got, `"code":-32700`) != 1 || strings.Count(got, "\n") != calls+2 {
		t.Errorf("%v:\n%.2000s", err, got)
	}
}

func TestMCPRefusesFaultyFlags(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{"--toolsets=context,admin": `unknown toolset "admin"`, "--tier=gold": `unknown tier "gold"`} {
		if got := testproject.Run(t, t.TempDir(), "mcp", flag); got.Code != 2 || got.Stdout != "" || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s gave %+v", flag, got)
		}
	}
}

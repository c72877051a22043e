package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

// sourceText returns a file from the start of one text up to another; "" is either end of the file.
func sourceText(t *testing.T, dir, file, from, upTo string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(file)))
	if err != nil {
		t.Fatal(err)
	}
	_, text, found := strings.Cut(string(content), from)
	if upTo != "" && found {
		text, _, found = strings.Cut(text, upTo)
	}
	if !found {
		t.Fatalf("%s has nothing from %q to %q", file, from, upTo)
	}
	return strings.TrimRight(from+text, "\n")
}

func TestMCPBundleHoldsTheExactUpstreamText(t *testing.T) {
	t.Parallel()
	dir := testproject.Copy(t, "product")
	got := startMCP(t, dir).call("get_task_context", `{"taskId":"BE-01"}`)
	entries := strings.Split(got, "\n## [")
	for id, source := range map[string]string{
		"US-01":                 sourceText(t, dir, "docs/stories/US-01_sign-in.md", "", ""),
		"IX-01":                 sourceText(t, dir, "docs/interactions/IX-01_sign-in.md", "", ""),
		"operationId:loginUser": sourceText(t, dir, "docs/openapi.yaml", "    post:\n      operationId: loginUser", "  /auth/logout"),
		"table:users":           sourceText(t, dir, "docs/01_DATABASE_SCHEMA.md", "### Table: `users`", "### Table: `projects`"),
	} {
		header := regexp.MustCompile(`^(\d+)\] ` + id + ` \(`)
		found := 0
		for _, entry := range entries {
			if match := header.FindStringSubmatch(entry); match != nil {
				found++
				mustHold(t, entry+"\n", source, "· BE-01 ", `<a id="n`+match[1]+`">`)
				mustHold(t, entries[1], fmt.Sprintf("[%s](#n%[1]s)", match[1]))
			}
		}
		if found != 1 {
			t.Errorf("%s has %d headers in:\n%s", id, found, got)
		}
	}
	mustHold(t, got, "---\nid: US-01\n", "](../00_VISION.md)")
}

func TestMCPBundleHoldsNothingUnrelated(t *testing.T) {
	t.Parallel()
	dir := testproject.Copy(t, "product")
	got := startMCP(t, dir).call("get_task_context", `{"taskId":"BE-01"}`)
	mustHold(t, got, "# Trellis: product vision")
	unrelated := sourceText(t, dir, "docs/01_DATABASE_SCHEMA.md", "### Table: `projects`", "")
	for _, file := range []string{"stories/US-02_graph-canvas", "stories/US-03_paywall", "tasks/FE-03_canvas-dragging", "tasks/BE-06_billing-webhook"} {
		unrelated += "\n" + sourceText(t, dir, "docs/"+file+".md", "", "")
	}
	// Lines such as a table's header stand in related text too, and prove nothing.
	related := sourceText(t, dir, "docs/01_DATABASE_SCHEMA.md", "", "### Table: `projects`")
	for _, file := range []string{"stories/US-01_sign-in", "tasks/BE-01_auth-login", "interactions/IX-01_sign-in", "decisions/ADR-01_cookie-sessions", "00_VISION"} {
		related += sourceText(t, dir, "docs/"+file+".md", "", "")
	}
	checked := 0
	for line := range strings.SplitSeq(unrelated, "\n") {
		if len(line) > 20 && !strings.Contains(related, line) {
			mustLack(t, got, line)
			checked++
		}
	}
	if checked < 30 {
		t.Errorf("only %d lines were checked", checked)
	}
	mustLack(t, got, "logoutUser", "getCanvas", "saveCanvas", "createCheckout", "receiveBillingEvent")
}

func TestMCPFreeTierStopsAtDepthTwo(t *testing.T) {
	t.Parallel()
	const (
		notice               = "Traversal truncated at depth 2. Upgrade to DocuGraph Pro for unlimited context depth."
		depthTwo, depthThree = "Signing in sets an `HttpOnly`", "14 days without use"
	)
	dir := testproject.Copy(t, "product")
	pro := startMCP(t, dir).call("get_task_context", `{"taskId":"BE-01","maxDepth":5}`)
	mustHold(t, pro, depthTwo, depthThree)
	mustLack(t, pro, notice)

	// The tier is the operator's: an argument cannot lift it.
	free := startMCP(t, dir, "--tier", "free").call("get_task_context", `{"taskId":"BE-01","maxDepth":5,"tier":"pro"}`)
	mustHold(t, free, depthTwo)
	mustLack(t, free, depthThree)
	if !strings.HasSuffix(strings.TrimSpace(free), notice) {
		t.Errorf("it does not end with the notice:\n%s", free)
	}
	if cli := testproject.Run(t, dir, "bundle", "BE-01", "--depth", "5", "--tier", "free"); cli.Stdout != free {
		t.Errorf("the command line differs:\n%s", cli.Stdout)
	}
}

func TestMCPUnknownTaskIsInvalidParamsWithTheValidIDs(t *testing.T) {
	t.Parallel()
	dir := testproject.Copy(t, "product")
	client := startMCP(t, dir)
	_, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: "get_task_context", Arguments: map[string]any{"taskId": "BE-99"}})
	var failure *jsonrpc.Error
	if !errors.As(err, &failure) || failure.Code != -32602 {
		t.Fatalf("got %v; want code -32602", err)
	}
	mustHold(t, failure.Message, "BE-01", "BE-02", "BE-03", "BE-05", "BE-06", "FE-01", "FE-02", "FE-03", "FE-04", "IX-01", "IX-02", "IX-03")
	if cli := testproject.Run(t, dir, "bundle", "BE-99"); cli.Code != 2 || cli.Stdout != "" || !strings.Contains(cli.Stderr, failure.Message) {
		t.Errorf("the command line gave %+v", cli)
	}

	for tool, arguments := range map[string]map[string]any{
		"get_node":         {"id": "BE-99"},
		"get_impact":       {"id": "BE-99"},
		"get_task_context": {"taskId": "BE-01", "exclude": []string{"BE-99"}},
	} {
		if result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments}); err != nil || !result.IsError {
			t.Errorf("%s gave %v, %v; want a tool error", tool, result, err)
		}
	}
}

func TestMCPAndTheCommandLineGiveTheSameBytes(t *testing.T) {
	t.Parallel()
	dir := testproject.Copy(t, "product")
	client := startMCP(t, dir)
	for _, c := range []struct{ tool, arguments, command string }{
		{"get_task_context", `{"taskId":"BE-01"}`, "bundle BE-01"},
		{"get_task_context", `{"task_id":"fe-03","max_depth":"1"}`, "bundle FE-03 --depth 1"},
		{"get_task_context", `{"taskId":"BE-01","maxTokens":700,"exclude":"[\"US-01\"]"}`, "bundle BE-01 --max-tokens 700 --exclude US-01"},
		{"get_task_context", `{"taskId":"BE-01","exclude":["US-01","IX-01"]}`, "bundle BE-01 --exclude US-01,IX-01"},
		{"get_node", `{"id":"docs/00_VISION.md#principles"}`, "show docs/00_VISION.md#principles --max-tokens 9000"},
	} {
		if got, want := client.call(c.tool, c.arguments), testproject.Run(t, dir, strings.Fields(c.command)...).Stdout; got != want {
			t.Errorf("%s gave:\n%s\n%s gave:\n%s", c.arguments, got, c.command, want)
		}
	}
}

func TestMCPCallSeesTheFilesAsTheyAreNow(t *testing.T) {
	t.Parallel()
	dir := testproject.Copy(t, "product")
	client := startMCP(t, dir)
	const story = "docs/stories/US-01_sign-in.md"
	mustHold(t, client.call("get_task_context", `{"taskId":"BE-01"}`), "320 pixels")

	testproject.Put(t, dir, story, strings.Replace(sourceText(t, dir, story, "", ""), "320 pixels", "360 pixels", 1)+"\n")
	mustHold(t, client.call("get_task_context", `{"taskId":"BE-01"}`), "360 pixels")

	if err := os.Remove(filepath.Join(dir, story)); err != nil {
		t.Fatal(err)
	}
	mustLack(t, client.call("get_task_context", `{"taskId":"BE-01"}`), "360 pixels")
	mustHold(t, client.call("validate", `{"path":"docs/tasks"}`), "US-01", `"severity":"error"`)
}

package mcpserver

import (
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestResourcesMatchTheTools(t *testing.T) {
	c := connect(t, testproject.Copy(t, "product"), Options{})
	read := func(uri string) string {
		result, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: uri})
		if err != nil || result.Contents[0].URI != uri {
			t.Fatalf("%s: %v, %v", uri, result, err)
		}
		return result.Contents[0].Text
	}
	for uri, want := range map[string]string{
		"docugraph://project/status":                        c.call("get_status", `{}`),
		"docugraph://node/be-01":                            c.call("get_node", `{"id":"BE-01"}`),
		"docugraph://node/table:users":                      c.call("get_node", `{"id":"table:users"}`),
		"docugraph://node/POST%20%2Fauth%2Flogin":           c.call("get_node", `{"id":"operationId:loginUser"}`),
		"docugraph://node/docs%2F00_VISION.md%23principles": c.call("get_node", `{"id":"docs/00_VISION.md#principles"}`),
		"docugraph://node/docs/00_VISION.md#principles":     c.call("get_node", `{"id":"docs/00_VISION.md#principles"}`),
	} {
		if got := read(uri); got != want {
			t.Errorf("%s gave:\n%s\nwant:\n%s", uri, got, want)
		}
	}
	_, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "docugraph://node/BE-99"})
	wantInvalidParams(t, err, "BE-01")
}

// The other JSON answers are REST's too, and are held to its contract.
func TestTheStoryMapKeepsItsFields(t *testing.T) {
	c := connect(t, testproject.Write(t, `
-- EP-01.md --
---
type: epic
status: todo
---
# EP-01: Accounts
-- US-01.md --
---
status: todo
parent: EP-01
---
# US-01: Sign in
-- BE-01.md --
---
status: done
parent: US-01
---
`), Options{})
	result, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "docugraph://project/storymap"})
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, result.Contents[0].Text, `{"epics":[{"id":"EP-01","title":"Accounts","status":"TODO","stories":[{"id":"US-01",`,
		`"tasks":1,"tasks_done":1`, `"metadata":{"count":1,`)
}

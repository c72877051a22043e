package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

// An mcpClient is the SDK's client, connected to docugraph.
type mcpClient struct {
	*sdk.ClientSession
	t *testing.T
}

// mcpCommand returns "docugraph mcp", to be started in dir with no other word of where the project is.
func mcpCommand(t *testing.T, dir string, flags ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(testproject.Binary(t), append([]string{"mcp"}, flags...)...)
	command.Dir, command.Stderr = dir, os.Stderr
	return command
}

func newEditor() *sdk.Client {
	return sdk.NewClient(&sdk.Implementation{Name: "editor", Version: "1"}, nil)
}

// connectMCP connects in a version of the protocol; "" is the newest.
func connectMCP(t *testing.T, client *sdk.Client, transport sdk.Transport, version string) mcpClient {
	t.Helper()
	session, err := client.Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the server did not end cleanly: %v", err)
		}
	})
	return mcpClient{session, t}
}

func startMCP(t *testing.T, dir string, flags ...string) mcpClient {
	t.Helper()
	return connectMCP(t, newEditor(), &sdk.CommandTransport{Command: mcpCommand(t, dir, flags...)}, "")
}

// try calls a tool. A protocol error counts as a failure with its message.
func (c mcpClient) try(tool string, arguments any) reply {
	if written, ok := arguments.(string); ok {
		arguments = json.RawMessage(written)
	}
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return reply{text: err.Error(), failed: true}
	}
	return reply{text: result.Content[0].(*sdk.TextContent).Text, failed: result.IsError}
}

func (c mcpClient) call(tool string, arguments any) string {
	c.t.Helper()
	got := c.try(tool, arguments)
	if got.failed {
		c.t.Fatalf("%s %v: %s", tool, arguments, got.text)
	}
	return got.text
}

// A reply is what a surface answered: a result, or the message of a failure.
type reply struct {
	text   string
	failed bool
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.4000s", part, text)
		}
	}
}

func mustLack(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%.4000s", part, text)
		}
	}
}

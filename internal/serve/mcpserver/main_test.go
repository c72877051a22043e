package mcpserver

import (
	"encoding/json"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

func TestMain(m *testing.M) { testproject.Main(m) }

func tools() []*tool {
	return (&Server{toolsets: service.Toolsets}).offerTo(work.RoleReview, service.Operations).listed
}

func serverOf(t testing.TB, dir string, options Options) *Server {
	t.Helper()
	project, err := service.New(service.Options{Root: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = project.Close() })
	s, err := New(project, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// A client is the SDK's, connected to a server.
type client struct {
	*sdk.ClientSession
	t *testing.T
}

func connectTo(t *testing.T, transport sdk.Transport) client {
	t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "editor", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return client{session, t}
}

func connect(t *testing.T, dir string, options Options) client {
	t.Helper()
	ours, theirs := sdk.NewInMemoryTransports()
	if _, err := serverOf(t, dir, options).protocol(service.Operations, work.RoleReview).Connect(t.Context(), ours, nil); err != nil {
		t.Fatal(err)
	}
	return connectTo(t, theirs)
}

// texts returns the items of a result, which must have failed or not as expected.
func (c client) texts(tool, arguments string, fails bool) []string {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		c.t.Fatalf("%s %s: %v", tool, arguments, err)
	}
	var texts []string
	for _, content := range result.Content {
		texts = append(texts, content.(*sdk.TextContent).Text)
	}
	if result.IsError != fails || result.StructuredContent != nil {
		c.t.Fatalf("%s %.200s: failed is %t: %.500q", tool, arguments, result.IsError, texts)
	}
	return texts
}

func (c client) call(tool, arguments string) string {
	c.t.Helper()
	return c.texts(tool, arguments, false)[0]
}

func (c client) refusal(tool, arguments string) string {
	c.t.Helper()
	return c.texts(tool, arguments, true)[0]
}

func (c client) listed() (names []string) {
	c.t.Helper()
	for tool, err := range c.Tools(c.t.Context(), nil) {
		if err != nil {
			c.t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	return names
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.2000s", part, text)
		}
	}
}

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

const serverToken = "a-token-for-the-tests"

// A served is the binary serving one project, and a client that holds its token.
type served struct {
	t       testing.TB
	command *exec.Cmd
	stop    func()
	url     string
	client  *http.Client
}

type bearer struct{ *http.Transport }

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+serverToken)
	return b.Transport.RoundTrip(r)
}

// serve starts the server on a free port. At the test's end it must stop cleanly, with no token in its log.
func serve(t testing.TB, dir string, flags ...string) served {
	t.Helper()
	tokens := testproject.Write(t, fmt.Sprintf("-- tokens.yaml --\ntokens: [{name: %s, role: review, token: %s}]", scenarioAgent, serverToken))
	command := exec.Command(testproject.Binary(t), append([]string{
		"serve", "--root", dir, "--addr", "127.0.0.1:0", "--format", "json", "--tokens", filepath.Join(tokens, "tokens.yaml"),
	}, flags...)...)
	var log bytes.Buffer
	command.Stderr = &log
	stdout, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	transport := &http.Transport{MaxIdleConnsPerHost: loadClients}
	stop := sync.OnceFunc(func() {
		transport.CloseIdleConnections()
		if runtime.GOOS == "windows" { // which has no signal to send
			_, _ = command.Process.Kill(), command.Wait()
			return
		}
		_ = command.Process.Signal(os.Interrupt)
		if err := command.Wait(); err != nil || strings.Contains(log.String(), serverToken) || strings.Contains(log.String(), `"ERROR"`) {
			t.Errorf("the server ended with %v:\n%.4000s", err, &log)
		}
	})
	t.Cleanup(stop)
	var announced struct{ URL string }
	if err := json.NewDecoder(stdout).Decode(&announced); err != nil {
		t.Fatal(err)
	}
	return served{t, command, stop, announced.URL, &http.Client{Transport: bearer{transport}}}
}

func (s served) request(method, path string, body []byte) (status int, text string) {
	s.t.Helper()
	r, _ := http.NewRequest(method, s.url+path, bytes.NewReader(body))
	response, err := s.client.Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	raw, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, string(raw)
}

func (s served) mcp(t *testing.T, version string) mcpClient {
	return connectMCP(t, newEditor(), &sdk.StreamableClientTransport{Endpoint: s.url + "/mcp", HTTPClient: s.client}, version)
}

func TestABundleIsTheSameBytesOnEverySurface(t *testing.T) {
	t.Parallel()
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/a plan/tasks.md", "\ufeff# Tâches\r\n\r\n- [ ] T001 <b>登录</b> & \"more\"\u2028, depends on BE-01\r\n")
	for _, tier := range []string{"pro", "free"} {
		server, stdio := serve(t, dir, "--tier", tier), startMCP(t, dir, "--tier", tier)
		newest, older := server.mcp(t, ""), server.mcp(t, "2025-03-26")
		for _, asked := range []struct {
			target        string
			depth, budget int
		}{{"BE-01", 5, 9000}, {"fe-04", 1, 9000}, {"docs/a plan/tasks.md#T001", 3, 700}} {
			arguments, _ := json.Marshal(map[string]any{"taskId": asked.target, "maxDepth": asked.depth, "maxTokens": asked.budget})
			_, rest := server.request(http.MethodPost, "/api/v1/mcp/task-context", arguments)
			_, page := server.request(http.MethodGet, fmt.Sprintf("/bundle/%s?depth=%d&budget=%d", url.PathEscape(asked.target), asked.depth, asked.budget), nil)
			_, page, _ = strings.Cut(page, `<pre id="text" tabindex="0">`)
			page, _, _ = strings.Cut(page, "</pre>")
			want := testproject.Run(t, dir, "bundle", asked.target, "--depth", fmt.Sprint(asked.depth), "--max-tokens", fmt.Sprint(asked.budget), "--tier", tier).Stdout
			mustHold(t, want, "# Context for")
			for surface, got := range map[string]string{
				"REST": rest, "the page": html.UnescapeString(page), "MCP on stdio": stdio.call("get_task_context", string(arguments)),
				"MCP on HTTP": newest.call("get_task_context", string(arguments)), "an older MCP on HTTP": older.call("get_task_context", string(arguments)),
			} {
				if got != want {
					t.Errorf("%s, %s: %s gives\n%s\nand the command line\n%s", tier, asked.target, surface, got, want)
				}
			}
		}
	}
}

func TestServeSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, "-- a.md --\n# A\n-- tokens.yaml --\ntokens: []\n")
	taken := strings.TrimPrefix(serve(t, dir).url, "http://")
	for advice, flags := range map[string][]string{
		"--addr": {"--addr", taken}, "lists no tokens": {"--addr", taken, "--tokens", "tokens.yaml"}, "toolset": {"--addr", taken, "--toolsets", "works"},
	} {
		if result := testproject.Run(t, dir, append([]string{"serve"}, flags...)...); result.Code != 2 || result.Stdout != "" || !strings.Contains(result.Stderr, advice) {
			t.Errorf("%q: %+v", flags, result)
		}
	}
}

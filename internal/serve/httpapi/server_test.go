package httpapi

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
)

const testTokens = `tokens:
  - {name: reader, token: secret-of-reader, role: read}
  - {name: worker, token: secret-of-worker, role: work, tier: free}
  - {name: reviewer, token: secret-of-reviewer, role: review}
`

const contextCall = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_task_context","arguments":{"taskId":"BE-01"}}}`

func newServer(t testing.TB, dir string, options Options) *Server {
	t.Helper()
	s, err := service.New(service.Options{Root: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	options.Address = "127.0.0.1:0"
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	server, err := New(s, options)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func guardedServer(t *testing.T, options Options) *Server {
	t.Helper()
	var err error
	if options.Tokens, err = parseTokens([]byte(testTokens)); err != nil {
		t.Fatal(err)
	}
	return newServer(t, testproject.Copy(t, "product"), options)
}

// request makes one from "METHOD /path", a body, and headers written as "Name: value".
func request(route, body string, headers ...string) *http.Request {
	method, path, _ := strings.Cut(route, " ")
	r := httptest.NewRequest(method, "http://127.0.0.1:7878"+path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	if path == "/mcp" {
		r.Header.Set("Accept", "application/json, text/event-stream")
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
		if name == "Host" {
			r.Host = value
		}
	}
	return r
}

func answer(server http.Handler, r *http.Request) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	server.ServeHTTP(response, r)
	return response
}

// expect sends a request, and checks the status and a part of the answer.
func expect(t *testing.T, server http.Handler, r *http.Request, status int, holds string) *httptest.ResponseRecorder {
	t.Helper()
	response := answer(server, r)
	if response.Code != status || !strings.Contains(response.Body.String(), holds) {
		t.Errorf("%s %s with %v: got %d, want %d with %q:\n%.400s", r.Method, r.URL, r.Header, response.Code, status, holds, response.Body)
	}
	return response
}

func as(holder string) string { return "Authorization: Bearer secret-of-" + holder }

const formType = "Content-Type: application/x-www-form-urlencoded"

func TestForeignHostsAndOriginsAreRefusedOnEveryRoute(t *testing.T) {
	server := newServer(t, testproject.Copy(t, "product"), Options{AllowHosts: []string{"Docs.Example"}})
	for headers, status := range map[string]int{
		"Host: localhost:7878": 200, "Host: [::1]:7878": 200, "Host: docs.example:7878": 200, "Host: DOCS.example.": 200,
		"Origin: http://127.0.0.1:7878": 200, "Origin: https://docs.example": 200, "Host: docs.example:81|Origin: http://docs.example:81": 200,

		"Host: other.example": 403, "Host: localhost.other.example": 403, "Host: 127.0.0.1.other.example": 403, "Host: ": 403,
		"Host: other.example|Origin: http://other.example": 403, "Origin: https://other.example": 403, "Origin: null": 403,
		"Origin: http://127.0.0.1:3000": 403, "Origin: https://docs.example:444": 403, "Origin: https://docs.example.other.example": 403,
	} {
		for route, body := range map[string]string{"GET /": "", "GET /healthz": "", "POST /mcp": contextCall, "POST /api/v1/mcp/task-context": `{"taskId":"BE-01"}`} {
			expect(t, server, request(route, body, strings.Split(headers, "|")...), status, "")
		}
	}
}

func TestTheAddressThatAConnectionCameInOnIsAHost(t *testing.T) {
	server := guardedServer(t, Options{})
	arrived := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP("192.0.2.7"), Port: 7878})
	expect(t, server, request("GET /healthz", "", "Host: 192.0.2.7:7878").WithContext(arrived), 200, "ok")
	expect(t, server, request("GET /healthz", "", "Host: 192.0.2.8:7878").WithContext(arrived), 403, "--allow-host")
}

func TestOnlyLoopbackIsServedWithoutAToken(t *testing.T) {
	for address, allowed := range map[string]bool{
		"127.0.0.1:7878": true, "localhost:0": true, "[::1]:80": true,
		"0.0.0.0:7878": false, ":7878": false, "[::]:7878": false, "192.0.2.7:7878": false, "docs.example:80": false,
	} {
		if err := checkAddress(address, nil); (err == nil) != allowed {
			t.Errorf("%s with no token: %v", address, err)
		}
		if err := checkAddress(address, Tokens{{}}); err != nil {
			t.Errorf("%s with a token: %v", address, err)
		}
	}
	for advice, options := range map[string]Options{
		"DOCUGRAPH_TOKEN": {Address: ":7878"}, "a host and a port": {Address: "7878"},
		"takes one name": {Address: "localhost:0", AllowHosts: []string{"https://docs.example/"}},
	} {
		if _, err := New(nil, options); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%+v: got %v, want %q", options, err, advice)
		}
	}
}

func TestEverythingButHealthAndSigningInNeedsAToken(t *testing.T) {
	var log bytes.Buffer
	server := guardedServer(t, Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	closed := []string{"GET /", "GET /node/BE-01", "GET /revision", "GET /assets/page.js", "GET /openapi.yaml", "POST /mcp", "POST /actions/accept", "GET /absent"}
	for _, route := range routes() {
		closed = append(closed, strings.Replace(route.pattern(), "{id}", "BE-01", 1))
	}
	for _, route := range closed {
		for _, header := range []string{"X: none", "Authorization: Bearer ", as("nobody"), as("read"), "Authorization: Basic secret-of-reader", "Cookie: " + server.cookieName() + "=secret-of-reader"} {
			if response := expect(t, server, request(route, "", header), 401, `"unauthorized"`); response.Header().Get("WWW-Authenticate") == "" {
				t.Errorf("%s names no scheme", route)
			}
		}
	}
	expect(t, server, request("GET /?token=secret-of-reader", ""), 401, "")
	expect(t, server, request("GET /healthz", ""), 200, "ok")
	expect(t, server, request("GET /sign-in", ""), 200, `type="password"`)
	expect(t, server, request("GET /openapi.yaml", "", "Authorization: bearer secret-of-reader"), 200, "getTaskContext")
	if text := log.String(); strings.Contains(text, "secret-of") || !strings.Contains(text, "path=/openapi.yaml status=200") || !strings.Contains(text, "actor=reader") {
		t.Errorf("the log must name requests and holders, and no token:\n%s", text)
	}
}

func TestATokenGivesItsRoleNameAndTier(t *testing.T) {
	server := guardedServer(t, Options{})
	const notice = "Traversal truncated at depth 2."
	expect(t, server, request("POST /api/v1/mcp/task-context", `{"taskId":"BE-01"}`, as("worker")), 200, notice)
	expect(t, server, request("POST /mcp", contextCall, as("worker")), 200, notice)
	expect(t, server, request("GET /bundle/BE-01", "", as("worker")), 200, notice)
	if whole := expect(t, server, request("POST /mcp", contextCall, as("reader")), 200, "BE-01"); strings.Contains(whole.Body.String(), notice) {
		t.Error("one token's tier reached another")
	}
	expect(t, server, request("POST /api/v1/tasks/BE-01/start", "", as("reader")), 403, `"forbidden"`)
	expect(t, server, request("POST /api/v1/tasks/BE-01/start", "", as("worker")), 200, `"claimed_by":"worker"`)
	expect(t, server, request("POST /api/v1/tasks/BE-01/blockers", `{"summary":"Stuck","decision_needed":"Which?"}`, as("worker")), 201, "")
	for route, body := range map[string]string{"tasks/FE-02/accept": "", "tasks/FE-02/reject": `{"comment":"No"}`, "tasks/FE-02/cancel": "", "blockers/BE-01/answer": `{"answer":"This"}`} {
		expect(t, server, request("POST /api/v1/"+route, body, as("worker")), 403, "")
	}
	for _, form := range []string{"accept id=FE-02", "confirm id=FE-02&criterion=AC-2&status=pass", "answer id=BE-01&text=This"} {
		action, body, _ := strings.Cut(form, " ")
		expect(t, server, request("POST /actions/"+action, body, as("worker"), formType, "Origin: http://127.0.0.1:7878"), 403, "")
	}
	confirm := `{"results":[{"criterion_id":"AC-2","status":"pass"}]}`
	if response := answer(server, request("POST /api/v1/tasks/FE-02/results", confirm, as("reviewer"))); response.Code < 400 {
		t.Errorf("a program passed what only a person may: %s", response.Body)
	}
	expect(t, server, request("POST /api/v1/tasks/FE-02/accept", "", as("reviewer")), 200, `"actor":"reviewer"`)
}

func TestAReadOnlyServerRefusesEveryHolder(t *testing.T) {
	server := guardedServer(t, Options{ReadOnly: true})
	expect(t, server, request("POST /api/v1/stories", `{"name":"New"}`, as("reviewer")), 403, "read-only")
	expect(t, server, request("GET /api/v1/stories", "", as("reviewer")), 200, "US-01")
}

func TestSigningInTradesATokenForACookie(t *testing.T) {
	server := guardedServer(t, Options{})
	signIn := func(token, next string, headers ...string) *http.Request {
		return request("POST /sign-in", url.Values{"token": {token}, "next": {next}}.Encode(), append(headers, formType)...)
	}
	expect(t, server, request("GET /board?q=a", "", "Accept: text/html"), 401, `name="next" value="/board?q=a"`)
	if refused := expect(t, server, signIn("wrong", "/"), 401, "no such token"); len(refused.Result().Cookies()) > 0 {
		t.Error("a wrong token got a cookie")
	}
	for next, want := range map[string]string{"/board?q=a": "/board?q=a", "//other.example": "/", `/\other.example`: "/", "https://other.example": "/", "/\t/other.example": "/", "": "/"} {
		if got := expect(t, server, signIn("secret-of-reader", next), 303, "").Header().Get("Location"); got != want {
			t.Errorf("next=%q leads to %q, want %q", next, got, want)
		}
	}
	cookie := expect(t, server, signIn(" secret-of-reader\n", "/", "Origin: https://127.0.0.1:7878"), 303, "").Result().Cookies()[0]
	if !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteLaxMode || strings.Contains(cookie.Value, "secret") {
		t.Errorf("cookie: %v", cookie)
	}
	carried := "Cookie: " + cookie.Name + "=" + cookie.Value
	expect(t, server, request("GET /inbox", "", carried), 200, "You have the role read")
	expect(t, server, request("POST /sign-out", "", carried), 303, "")
	expect(t, server, request("GET /inbox", "", carried), 401, "")
}

func TestOneHolderCannotSignAnotherOut(t *testing.T) {
	var open signIns
	now, quiet, busy := time.Now(), &Token{Name: "quiet"}, &Token{Name: "busy"}
	kept := open.add(quiet, now)
	for range 3 * maxSignIns {
		open.add(busy, now)
	}
	if open.find(kept, now) != quiet || len(open.open) != maxSignIns+1 {
		t.Errorf("%d sign-ins are open, and the first is %v", len(open.open), open.find(kept, now))
	}
}

func TestALargeBodyIsRefusedOnEveryRoute(t *testing.T) {
	server := newServer(t, testproject.Copy(t, "product"), Options{})
	largest := contextCall + strings.Repeat(" ", maxBodyBytes-len(contextCall))
	expect(t, server, request("POST /mcp", largest), 200, "Context for BE-01")
	for _, route := range []string{"POST /api/v1/stories", "POST /mcp", "POST /actions/accept", "POST /sign-in"} {
		expect(t, server, request(route, largest+" "), 413, `{"code":"too_large","message":"the body is over the limit of 1 MiB"}`)
		chunked := request(route, largest+" ")
		chunked.ContentLength = -1
		expect(t, server, chunked, 413, `"too_large"`)
	}
}

func TestLargeHeadersAreRefused(t *testing.T) {
	server := newServer(t, t.TempDir(), Options{})
	listener, err := server.Listen()
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(t.Context(), listener) }()
	for size, want := range map[int]int{maxHeaderBytes / 2: http.StatusOK, 2 * maxHeaderBytes: http.StatusRequestHeaderFieldsTooLarge} {
		r, _ := http.NewRequest(http.MethodGet, "http://"+listener.Addr().String()+"/healthz", nil)
		r.Header.Set("Cookie", strings.Repeat("a", size))
		response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%d bytes of headers got %d", size, response.StatusCode)
		}
	}
}

func TestAPanicFailsOneRequest(t *testing.T) {
	server := newServer(t, testproject.Copy(t, "product"), Options{})
	server.protected.HandleFunc("GET /broken", func(http.ResponseWriter, *http.Request) { panic("a bug") })
	expect(t, server, request("GET /broken", ""), 500, `"internal"`)
	expect(t, server, request("GET /api/v1/nodes/BE-01", ""), 200, "Sign-in endpoint")
}

func TestAnEmptyFolderIsExplained(t *testing.T) {
	server := newServer(t, t.TempDir(), Options{})
	expect(t, server, request("GET /healthz", ""), 200, "ok")
	expect(t, server, request("GET /", ""), 503, "no documents found")
	expect(t, server, request("POST /api/v1/mcp/task-context", `{"taskId":"BE-01"}`), 503, `"no_project"`)
}

// closeSignal reports that the server has stopped accepting.
type closeSignal struct {
	net.Listener
	closed chan struct{}
}

func (l closeSignal) Close() error {
	defer close(l.closed)
	return l.Listener.Close()
}

func TestStoppingFinishesAWriteUnderWay(t *testing.T) {
	server := newServer(t, testproject.Copy(t, "product"), Options{})
	listener, err := server.Listen()
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	watched, stopped := closeSignal{listener, make(chan struct{})}, make(chan error)
	go func() { stopped <- server.Serve(ctx, watched) }()

	// The client sends its body only once the handler asks for it, and by then the server is stopping.
	body, writer := io.Pipe()
	go func() {
		_, _ = io.WriteString(writer, `{"name":`)
		stop()
		<-watched.closed
		_, _ = io.WriteString(writer, `"Saved late"}`)
		_ = writer.Close()
	}()
	r, _ := http.NewRequest(http.MethodPost, "http://"+listener.Addr().String()+"/api/v1/stories", body)
	r.ContentLength = int64(len(`{"name":"Saved late"}`))
	r.Header.Set("Expect", "100-continue")
	response, err := (&http.Transport{ExpectContinueTimeout: time.Hour}).RoundTrip(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := <-stopped; err != nil || response.StatusCode != http.StatusCreated {
		t.Fatalf("status %d, and the server ended with %v", response.StatusCode, err)
	}
	expect(t, server, request("GET /api/v1/stories", ""), 200, "Saved late")
}

func TestASlowRequestDelaysOthersOnlySoLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		one, start := make(limiter, 1), time.Now()
		release := one.acquire()
		one.acquire()()
		if waited := time.Since(start); waited != maxQueueWait || len(one) != 1 {
			t.Errorf("waited %v, and %d slots are taken", waited, len(one))
		}
		release()
		one.acquire()()
		if time.Since(start) != maxQueueWait {
			t.Error("a free slot was waited for")
		}
	})
}

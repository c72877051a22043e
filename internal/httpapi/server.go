// Package httpapi is the HTTP server: it decides who may come in, translates REST to the service,
// and hands the rest to the MCP server and the web page.
//
// Every request passes the same steps, whatever its route: Host and Origin, the size of its body,
// its token. A new route is therefore closed unless it is listed as open.
package httpapi

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/docugraph/docugraph/internal/mcpserver"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/web"
)

// largestBody is far above any story, and small enough that many at once do no harm.
const largestBody = 1 << 20

//go:embed openapi.yaml
var contract []byte

// Options are the operator's settings.
type Options struct {
	Address    string // as host:port
	Tokens     Tokens
	AllowHosts []string // further names that the server goes by
	Toolsets   []string // of MCP; empty for all
	ReadOnly   bool     // every caller has the role read
	Log        *slog.Logger
}

// A Server answers HTTP requests about one project.
type Server struct {
	service *service.Service
	options Options
	hosts   []string // the names that Host may have, besides loopback
	signIns signIns
	turns   turns

	open, closed *http.ServeMux // the routes that need no token, and those that do
}

// anyone is the token of every request to a server that has none, and so listens on loopback alone.
var anyone = Token{Role: service.RoleReview}

// New returns the server of a project. It opens no port.
func New(s *service.Service, options Options) (*Server, error) {
	if err := checkAddress(options.Address, options.Tokens); err != nil {
		return nil, err
	}
	server := &Server{service: s, options: options, turns: newTurns(), open: http.NewServeMux(), closed: http.NewServeMux()}
	if host := hostName(options.Address); host != "" && !net.ParseIP(host).IsUnspecified() {
		server.hosts = append(server.hosts, host)
	}
	for _, allowed := range options.AllowHosts {
		if err := checkAllowedHost(allowed); err != nil {
			return nil, err
		}
		server.hosts = append(server.hosts, hostName(allowed))
	}
	tools, err := mcpserver.New(s, mcpserver.Options{
		Toolsets: options.Toolsets, ReadOnly: options.ReadOnly, Log: slog.NewLogLogger(options.Log.Handler(), slog.LevelError).Writer(),
	})
	if err != nil {
		return nil, err
	}
	server.open.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
	})
	server.open.HandleFunc("GET /sign-in", server.signInForm)
	server.open.HandleFunc("POST /sign-in", server.signIn)
	server.closed.HandleFunc("POST /sign-out", server.signOut)
	server.closed.HandleFunc("GET /openapi.yaml", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/yaml")
		_, _ = w.Write(contract)
	})
	server.closed.Handle("/mcp", tools.Handler(server.caller(service.SurfaceMCP)))
	server.closed.Handle("/api/", restHandler(s, server.caller(service.SurfaceREST)))
	server.closed.Handle("/", web.New(s, web.Options{Caller: server.caller(service.SurfaceWeb), SignedIn: len(options.Tokens) > 0}))
	return server, nil
}

type tokenKey struct{}

// caller returns what says who is behind a request that was let in.
func (s *Server) caller(surface service.Surface) func(*http.Request) service.Caller {
	return func(r *http.Request) service.Caller {
		token := r.Context().Value(tokenKey{}).(*Token)
		caller := service.Caller{Name: token.Name, Person: surface == service.SurfaceWeb, Surface: surface, Role: token.Role, Tier: token.Tier}
		if s.options.ReadOnly {
			caller.Role = service.RoleRead
		}
		return caller
	}
}

func isAPI(r *http.Request) bool {
	return r.URL.Path == "/mcp" || strings.HasPrefix(r.URL.Path, "/api/")
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := &recorder{ResponseWriter: w}
	token := s.identify(r)
	defer s.conclude(answer, r, token, time.Now())
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	r.Body = http.MaxBytesReader(w, r.Body, largestBody)

	_, openRoute := s.open.Handler(r)
	switch reason := s.foreign(r); {
	case reason != "":
		writeProblem(answer, http.StatusForbidden, problem{Code: "forbidden", Message: reason})
	case token == nil && openRoute == "":
		challenge(answer, r)
	case r.ContentLength > largestBody:
		writeError(answer, &http.MaxBytesError{Limit: largestBody})
	case openRoute != "":
		s.open.ServeHTTP(answer, r)
	default:
		defer s.turns.take()()
		s.closed.ServeHTTP(answer, r.WithContext(context.WithValue(r.Context(), tokenKey{}, token)))
	}
}

// conclude logs a request, and turns a panic into one failed request. The query is left out of the
// log, as someone may have put a token there.
func (s *Server) conclude(answer *recorder, r *http.Request, token *Token, start time.Time) {
	if fault := recover(); fault != nil {
		s.options.Log.Error("panic", "fault", fmt.Sprint(fault), "stack", string(debug.Stack()))
		if answer.status == 0 {
			writeProblem(answer, http.StatusInternalServerError, problem{Code: "internal", Message: "the request failed inside docugraph; the server's log has the details"})
		}
	}
	level, status := slog.LevelInfo, cmp.Or(answer.status, http.StatusOK)
	switch {
	case r.URL.Path == "/healthz" && status == http.StatusOK, web.Routine(r) && status < http.StatusBadRequest:
		level = slog.LevelDebug
	case status >= http.StatusInternalServerError:
		level = slog.LevelError
	}
	attributes := []any{"method", r.Method, "path", r.URL.Path, "status", status, "ms", time.Since(start).Milliseconds(), "from", r.RemoteAddr}
	if token != nil && token.Name != "" {
		attributes = append(attributes, "actor", token.Name)
	}
	s.options.Log.Log(r.Context(), level, "request", attributes...)
}

// recorder notes the status of a response.
type recorder struct {
	http.ResponseWriter
	status int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }

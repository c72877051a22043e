// Package httpapi is the HTTP server: it decides who may come in, translates REST to the service,
// and hands the rest to the MCP server and the web page.
//
// Every request passes the same steps, whatever its route: Host and Origin, its token, the size of
// its body. A new route is therefore closed unless it is listed as open.
package httpapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/docugraph/docugraph/internal/serve/mcpserver"
	"github.com/docugraph/docugraph/internal/serve/web"
	"github.com/docugraph/docugraph/internal/service"
)

// largestBody is far above any story, and small enough that many at once do no harm.
const largestBody = 1 << 20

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
	hosts, err := knownHosts(options.Address, options.AllowHosts)
	if err != nil {
		return nil, err
	}
	tools, err := mcpserver.New(s, mcpserver.Options{
		Toolsets: options.Toolsets, ReadOnly: options.ReadOnly,
		Log: slog.NewLogLogger(options.Log.Handler(), slog.LevelError).Writer(),
	})
	if err != nil {
		return nil, err
	}
	server := &Server{service: s, options: options, hosts: hosts, turns: newTurns()}

	server.open = http.NewServeMux()
	server.open.HandleFunc("GET /healthz", serveHealth)
	server.open.HandleFunc("GET /sign-in", server.signInForm)
	server.open.HandleFunc("POST /sign-in", server.signIn)

	server.closed = http.NewServeMux()
	server.closed.HandleFunc("POST /sign-out", server.signOut)
	server.closed.HandleFunc("GET /openapi.yaml", serveContract)
	server.closed.Handle("/mcp", tools.Handler(server.caller(service.SurfaceMCP)))
	server.closed.Handle("/api/", restHandler(s, server.caller(service.SurfaceREST)))
	server.closed.Handle("/", web.New(s, web.Options{
		Caller: server.caller(service.SurfaceWeb), SignedIn: len(options.Tokens) > 0, ReadOnly: options.ReadOnly,
	}))
	return server, nil
}

type health struct {
	Status string `json:"status" enum:"ok"`
}

func serveHealth(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, health{"ok"})
}

func serveContract(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/yaml")
	_, _ = w.Write(contract()) // fails only once the client has gone
}

type tokenKey struct{}

// caller returns what says who is behind a request that was let in.
func (s *Server) caller(surface service.Surface) func(*http.Request) service.Caller {
	return func(r *http.Request) service.Caller {
		token := r.Context().Value(tokenKey{}).(*Token)
		caller := service.Caller{Name: token.Name, Role: token.Role, Tier: token.Tier, Surface: surface}
		caller.Person = surface == service.SurfaceWeb
		if s.options.ReadOnly {
			caller.Role = service.RoleRead
		}
		return caller
	}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := &recorder{ResponseWriter: w}
	token := s.identify(r)
	defer s.logRequest(answer, r, token, time.Now())
	defer s.containPanic(answer)
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	r.Body = http.MaxBytesReader(w, r.Body, largestBody)
	s.admit(answer, r, token)
}

// admit hands a request to its route, or refuses it. The token is nil where it has no valid one.
func (s *Server) admit(w http.ResponseWriter, r *http.Request, token *Token) {
	if err := s.checkSite(r); err != nil {
		writeProblem(w, http.StatusForbidden, "forbidden", err.Error())
		return
	}
	isOpen := hasRoute(s.open, r)
	if token == nil && !isOpen {
		challenge(w, r)
		return
	}
	// With the body read here, every route has the same limit, and a slow sender holds no turn.
	body, err := io.ReadAll(r.Body)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		writeProblem(w, http.StatusRequestEntityTooLarge, "too_large",
			fmt.Sprintf("the body is over the limit of %d MiB", largestBody>>20))
		return
	}
	if err != nil {
		writeError(w, invalid("cannot read the body: %w", err))
		return
	}
	r = r.WithContext(context.WithValue(r.Context(), tokenKey{}, token))
	r.Body = io.NopCloser(bytes.NewReader(body))
	if isOpen {
		s.open.ServeHTTP(w, r)
		return
	}
	release := s.turns.take()
	defer release()
	s.closed.ServeHTTP(w, r)
}

// Package httpapi is the HTTP server: it decides who has access, translates REST to the service,
// and hands the rest to the MCP server and the web page.
//
// Every request passes the same steps, whatever its route: Host and Origin, its token, the size of
// its body. A new route is therefore protected unless it is listed as public.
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

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/serve/mcpserver"
	"github.com/docugraph/docugraph/internal/serve/web"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
)

// maxBodyBytes is far above any story, and small enough that many at once do no harm.
const maxBodyBytes = 1 << 20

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
	limiter limiter

	public, protected *http.ServeMux // the routes that need no token, and those that do
}

// anyone is the token of every request to a server that has none, and so listens on loopback alone.
var anyone = Token{Role: work.RoleReview}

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
	server := &Server{service: s, options: options, hosts: hosts, limiter: newLimiter()}

	server.public = http.NewServeMux()
	server.public.HandleFunc("GET /healthz", serveHealth)
	server.public.HandleFunc("GET /sign-in", server.signInForm)
	server.public.HandleFunc("POST /sign-in", server.signIn)

	server.protected = http.NewServeMux()
	server.protected.HandleFunc("POST /sign-out", server.signOut)
	server.protected.HandleFunc("GET /openapi.yaml", serveContract)
	server.protected.Handle("/mcp", tools.Handler(server.caller(work.SurfaceMCP)))
	server.protected.Handle("/api/", restHandler(s, server.caller(work.SurfaceREST)))
	server.protected.Handle("/", web.New(s, web.Options{
		Caller: server.caller(work.SurfaceWeb), SignedIn: len(options.Tokens) > 0, ReadOnly: options.ReadOnly,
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

// caller returns a function that identifies the sender of an authenticated request.
func (s *Server) caller(surface work.Surface) func(*http.Request) work.Caller {
	return func(r *http.Request) work.Caller {
		token := r.Context().Value(tokenKey{}).(*Token)
		caller := work.Caller{Name: token.Name, Role: token.Role, Tier: token.Tier, Surface: surface}
		caller.Person = surface == work.SurfaceWeb
		if s.options.ReadOnly {
			caller.Role = work.RoleRead
		}
		return caller
	}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer := &recorder{ResponseWriter: w}
	token := s.identify(r)
	defer s.logRequest(answer, r, token, time.Now())
	defer s.recoverPanic(answer)
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
	s.admit(answer, r, token)
}

// admit hands a request to its route, or refuses it. The token is nil where it has no valid one.
func (s *Server) admit(w http.ResponseWriter, r *http.Request, token *Token) {
	if err := s.checkSite(r); err != nil {
		writeProblem(w, http.StatusForbidden, "forbidden", err.Error())
		return
	}
	isPublic := hasRoute(s.public, r)
	if token == nil && !isPublic {
		challenge(w, r)
		return
	}
	// With the body read here, every route has the same limit, and a slow sender holds no slot of the limiter.
	body, err := io.ReadAll(r.Body)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		writeProblem(w, http.StatusRequestEntityTooLarge, "too_large",
			fmt.Sprintf("the body is over the limit of %d MiB", maxBodyBytes>>20))
		return
	}
	if err != nil {
		writeError(w, fault.Errorf(fault.Invalid, "cannot read the body: %w", err))
		return
	}
	r = r.WithContext(context.WithValue(r.Context(), tokenKey{}, token))
	r.Body = io.NopCloser(bytes.NewReader(body))
	if isPublic {
		s.public.ServeHTTP(w, r)
		return
	}
	release := s.limiter.acquire()
	defer release()
	s.protected.ServeHTTP(w, r)
}

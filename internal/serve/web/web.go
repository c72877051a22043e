// Package web is the page for people: the graph, what an agent would be given, and what waits on them.
//
// Each view is a URL that the server renders whole, so links are stable and everything works
// without script. The script fetches the same URL again when the project changes. Who may come in is
// for package httpapi to say.
package web

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

// policy lets the page use its own script and style, and reach nothing else.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Options say who is looking at the page.
type Options struct {
	Caller   func(*http.Request) work.Caller
	SignedIn bool // visitors have signed in, and can sign out
	ReadOnly bool // no token would let a visitor write
}

type site struct {
	service *service.Service
	Options
}

// A page is what a view has to show.
type page struct {
	Title, Tab  string
	Template    string
	Status      int            // of the answer; zero for 200
	Target      query.Location // the node that the tabs keep in view
	Query, Kind string         // what the search box holds, and the kind that it is limited to
	Data        any            // the template's own
}

// A frame is a page with what every view shows around it. Templates are given one.
type frame struct {
	page
	Project, Revision, Theme string
	Waiting                  int // things in the inbox
	Visitor                  work.Caller
	SignedIn                 bool
	Barred                   string // why the visitor may not act; empty for one who may
}

// A view reads what one kind of page shows.
type view func(s *service.Service, r *http.Request) (page, error)

// New returns the handler of the page.
func New(s *service.Service, options Options) http.Handler {
	site := &site{s, options}
	mux := http.NewServeMux()
	for route, read := range map[string]view{
		"/{$}": overviewPage, "/search": searchPage, "/folder/{path...}": folderPage, "/node/{id...}": nodePage,
		"/source/{path...}": sourcePage, "/bundle": bundlePicker, "/bundle/{id...}": bundlePage,
		"/board": boardPage, "/inbox": inboxPage, "/findings": findingsPage, "/trace": tracePage, "/": missingPage,
	} {
		mux.HandleFunc("GET "+route, func(w http.ResponseWriter, r *http.Request) { site.show(w, r, read) })
	}
	for name, act := range actions {
		mux.HandleFunc("POST /actions/"+name, func(w http.ResponseWriter, r *http.Request) { site.serveAction(w, r, act) })
	}
	mux.HandleFunc("GET /excerpt/{id...}", func(w http.ResponseWriter, r *http.Request) { serveExcerpt(s.As(site.Caller(r)), w, r) })
	mux.HandleFunc("GET /assets/{name}", serveAsset)
	mux.HandleFunc("GET /revision", func(w http.ResponseWriter, r *http.Request) {
		revision, _ := s.Revision(r.Context(), service.Empty{}) // a fault has a revision too, and the view then shows it
		writeText(w, http.StatusOK, revision)
	})
	return mux
}

// IsBackgroundRequest reports whether the page makes a request by itself, so that a log may pass over it.
func IsBackgroundRequest(r *http.Request) bool {
	return r.URL.Path == "/revision" || strings.HasPrefix(r.URL.Path, "/assets/")
}

func (site *site) show(w http.ResponseWriter, r *http.Request, read view) {
	s := site.service.As(site.Caller(r))
	r = r.WithContext(query.ForOneView(r.Context()))
	// The revision comes first: if the project changes meanwhile, the script fetches once too often
	// rather than once too seldom.
	revision, _ := s.Revision(r.Context(), service.Empty{})
	p, err := read(s, r)
	if err != nil {
		status := StatusOf(err)
		p = page{
			Title: http.StatusText(status), Status: status, Tab: p.Tab, Query: p.Query, Kind: p.Kind,
			Template: "problem", Data: explain(err, p.Tab),
		}
	}
	framed := frame{
		page: p, Project: filepath.Base(s.Root()), Revision: revision,
		Visitor: s.Caller(), SignedIn: site.SignedIn, Barred: site.whyForbidden(s.Caller()),
	}
	if theme, err := r.Cookie("docugraph-theme"); err == nil {
		framed.Theme = theme.Value
	}
	inbox, isShown := p.Data.(*query.Inbox)
	if !isShown {
		inbox, _ = s.Inbox(r.Context(), service.Empty{}) // a project that cannot be read has no count
	}
	if inbox != nil {
		framed.Waiting = inbox.Waiting()
	}
	w.Header().Set("Content-Security-Policy", policy)
	render(w, cmp.Or(p.Status, http.StatusOK), p.Template, framed)
}

func render(w http.ResponseWriter, status int, name string, data any) {
	var out bytes.Buffer
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are ours, so this is a bug
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = out.WriteTo(w) // fails only once the client has gone
}

func writeText(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, text) // fails only once the client has gone
}

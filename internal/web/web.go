// Package web is the page for people: the graph, what an agent would be given, and what waits on them.
//
// Each view is a URL that the server renders whole, so links are stable and everything works
// without script. The script fetches the same URL again when the project changes. Who may come in is
// for package httpapi to say.
package web

import (
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
)

// policy lets the page use its own script and style, and reach nothing else.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Options say who is looking at the page.
type Options struct {
	Caller   func(*http.Request) service.Caller
	SignedIn bool // visitors have signed in, and can sign out
	ReadOnly bool // no token would let a visitor write
}

type site struct {
	service *service.Service
	Options
}

// A page is what the frame around every view needs.
type page struct {
	Title, Tab string
	Template   string
	Target     string // the node that the tabs keep in view
	Data       any

	Project, Revision, Theme, Query string
	Waiting                         int
	Visitor                         service.Caller
	SignedIn                        bool
}

// A view reads what one kind of page shows.
type view func(s *service.Service, r *http.Request) (page, error)

// New returns the handler of the page.
func New(s *service.Service, options Options) http.Handler {
	site, mux := &site{s, options}, http.NewServeMux()
	for route, read := range map[string]view{
		"/{$}": overviewPage, "/search": searchPage, "/folder/{path...}": folderPage, "/node/{id...}": nodePage,
		"/bundle": bundlePicker, "/bundle/{id...}": bundlePage,
		"/board": boardPage, "/inbox": inboxPage, "/findings": findingsPage, "/trace": tracePage, "/": missingPage,
	} {
		mux.HandleFunc("GET "+route, func(w http.ResponseWriter, r *http.Request) { site.show(w, r, read) })
	}
	for name, perform := range actions {
		mux.HandleFunc("POST /actions/"+name, func(w http.ResponseWriter, r *http.Request) { site.act(w, r, perform) })
	}
	mux.HandleFunc("GET /assets/{name}", serveAsset)
	mux.HandleFunc("GET /revision", func(w http.ResponseWriter, _ *http.Request) {
		revision, _ := s.Revision() // a fault has a revision too, and the view then shows it
		writeText(w, http.StatusOK, revision)
	})
	return mux
}

// Routine reports whether the page makes a request by itself, so that a log may pass over it.
func Routine(r *http.Request) bool {
	return r.URL.Path == "/revision" || strings.HasPrefix(r.URL.Path, "/assets/")
}

// StatusOf returns the HTTP status of an error from the service.
func StatusOf(err error) int {
	switch service.KindOf(err) {
	case service.Invalid, service.Ambiguous:
		return http.StatusBadRequest
	case service.Forbidden:
		return http.StatusForbidden
	case service.NotFound:
		return http.StatusNotFound
	case service.Refused:
		return http.StatusConflict
	case service.NoProject:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// LocalURL returns an address if it lies on this server, and else the home page.
func LocalURL(address string) string {
	if parsed, err := url.Parse(address); err != nil || parsed.Host != "" || !strings.HasPrefix(address, "/") ||
		strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return "/"
	}
	return address
}

func (site *site) show(w http.ResponseWriter, r *http.Request, read view) {
	s := site.service.As(site.Caller(r))
	// The revision comes first: if the project changes meanwhile, the script fetches once too often
	// rather than once too seldom.
	revision, _ := s.Revision()
	status := http.StatusOK
	p, err := read(s, r)
	if err != nil {
		status = StatusOf(err)
		p.Title, p.Template, p.Data = http.StatusText(status), "problem", explain(err, p.Tab)
	}
	p.Project, p.Revision, p.Visitor, p.SignedIn = filepath.Base(s.Root()), revision, s.Caller(), site.SignedIn
	if theme, err := r.Cookie("docugraph-theme"); err == nil {
		p.Theme = theme.Value
	}
	if inbox, err := s.Inbox(); err == nil {
		p.Waiting = inbox.Waiting()
	}
	w.Header().Set("Content-Security-Policy", policy)
	render(w, status, p.Template, p)
}

// A problem is an error, with links to what may have been meant.
type problem struct {
	Message string
	Choices []link
}

type link struct {
	Text, URL string
	Current   bool
}

func explain(err error, tab string) problem {
	p, ids := problem{Message: err.Error()}, []string(nil)
	if unknown, ok := errors.AsType[*graph.UnknownError](err); ok && len(unknown.Valid) > 0 {
		p.Message, ids = "Nothing is named "+unknown.Target+". These are the nearest:", unknown.Valid[:min(len(unknown.Valid), 10)]
	} else if ambiguous, ok := errors.AsType[*graph.AmbiguousError](err); ok {
		p.Message, ids = "Several things are named "+ambiguous.Target+":", ambiguous.Candidates
	}
	for _, id := range ids {
		if tab == "bundle" {
			p.Choices = append(p.Choices, link{Text: id, URL: bundleURL(id)})
		} else {
			p.Choices = append(p.Choices, link{Text: id, URL: nodeURL(id)})
		}
	}
	return p
}

func missingPage(_ *service.Service, r *http.Request) (page, error) {
	return page{}, &service.Error{Kind: service.NotFound, Err: errors.New("There is no page at " + r.URL.Path + ".")}
}

func render(w http.ResponseWriter, status int, name string, data any) {
	var out bytes.Buffer
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are ours, so this is a bug
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = out.WriteTo(w)
}

func writeText(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	writeAll(w, text)
}

// number returns a parameter that must be at least 1, or zero if it is absent.
func number(r *http.Request, name string) (int, error) {
	written := r.URL.Query().Get(name)
	value, err := strconv.Atoi(written)
	if written != "" && (err != nil || value < 1) {
		return 0, &service.Error{Kind: service.Invalid, Err: errors.New(name + " must be a whole number of at least 1, not " + strconv.Quote(written))}
	}
	return value, nil
}

// with returns the request's own address with one parameter changed; an empty value removes it.
func with(r *http.Request, name, value string) string {
	query := r.URL.Query()
	query.Del("page")
	if query.Set(name, value); value == "" {
		query.Del(name)
	}
	return strings.TrimSuffix(r.URL.EscapedPath()+"?"+query.Encode(), "?")
}

// choices returns a link for each pair of a parameter's value and its label.
func choices(r *http.Request, name, current string, pairs ...string) []link {
	var links []link
	for i := 0; i < len(pairs); i += 2 {
		links = append(links, link{Text: pairs[i+1], URL: with(r, name, pairs[i]), Current: pairs[i] == current})
	}
	return links
}

// A pager leads to the other parts of a long list.
type pager struct {
	First, Last, Total int
	Previous, Next     string
}

// paginate returns the part of a list that the request's page parameter names, or the nearest part.
func paginate[T any](r *http.Request, all []T, size int) ([]T, pager) {
	asked, _ := number(r, "page")
	current := max(min(asked, (len(all)+size-1)/size), 1)
	p := pager{First: (current-1)*size + 1, Last: min(current*size, len(all)), Total: len(all)}
	if current > 1 {
		p.Previous = with(r, "page", strconv.Itoa(current-1))
	}
	if p.Last < len(all) {
		p.Next = with(r, "page", strconv.Itoa(current+1))
	}
	return all[p.First-1 : p.Last], p
}

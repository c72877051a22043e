package httpapi

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/work"
)

// A route is an operation of the service under one method and path.
type route struct {
	*service.Operation
	method, path string
	id           string     // its operationId
	params       arg.Params // those of the query or the body
	target       string     // the name of the argument that the path's {id} gives, if any
}

// routes derives the REST routes from the table of operations.
func routes() []route {
	var all []route
	for _, operation := range service.Operations {
		method, path, served := strings.Cut(operation.Route, " ")
		if !served {
			continue
		}
		r := route{
			Operation: operation, method: method, path: "/api/v1" + path,
			id: cmp.Or(operation.RouteID, camelCase(operation.Name)), params: operation.Params(work.SurfaceREST),
		}
		if strings.Contains(path, "{id}") {
			r.target = r.params.Target().Name
			r.params = r.params.Without(func(p arg.Param) bool { return p.Target })
		}
		if strings.Contains(path, "{items}") {
			all = append(all, r.forItems("stories", "Story"), r.forItems("tasks", "Task"))
		} else {
			all = append(all, r)
		}
	}
	return all
}

func (r route) forItems(plural, singular string) route {
	r.path, r.id = strings.Replace(r.path, "{items}", plural, 1), strings.Replace(r.id, "{Item}", singular, 1)
	return r
}

func (r route) pattern() string { return r.method + " " + r.path }

func camelCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// call runs the route's operation. An unknown argument is an error, since a program would not notice
// that a misspelt filter was ignored.
func (r route) call(s *service.Service, request *http.Request) (any, error) {
	values, unknown, err := r.decode(request)
	if err != nil {
		return nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	if len(unknown) > 0 {
		return nil, fault.Errorf(fault.Invalid, "%s", strings.Join(unknown, " "))
	}
	if r.target != "" {
		values[r.target] = request.PathValue("id")
	}
	return r.Call(request.Context(), s, values)
}

// decode reads the arguments from the query of a GET, or else from the JSON body.
func (r route) decode(request *http.Request) (values arg.Values, unknown []string, err error) {
	raw, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, nil, err
	}
	body := source.Decode(raw)
	if r.method != http.MethodGet {
		if request.URL.RawQuery != "" {
			return nil, nil, errors.New("this route takes its arguments as a JSON body, not in the query")
		}
		return r.params.DecodeJSON([]byte(body))
	}
	if !slices.Contains([]string{"", "{}", "null"}, strings.TrimSpace(body)) { // some clients always send one
		return nil, nil, errors.New("this route takes its arguments in the query, not as a body")
	}
	query, err := url.ParseQuery(request.URL.RawQuery)
	if err != nil {
		return nil, nil, fmt.Errorf("the query is malformed (%w); percent-encode its values", err)
	}
	sent := map[string]any{}
	for key, texts := range query {
		if sent[key] = texts[0]; len(texts) > 1 {
			sent[key] = lists.Map(texts, func(text string) any { return text })
		}
	}
	return r.params.Decode(sent)
}

func restHandler(s *service.Service, callerOf func(*http.Request) work.Caller) http.Handler {
	mux := http.NewServeMux()
	for _, route := range routes() {
		mux.HandleFunc(route.pattern(), func(w http.ResponseWriter, r *http.Request) {
			if result, err := route.call(s.As(callerOf(r)), r); err != nil {
				writeError(w, err)
			} else {
				writeResult(w, r, route.Effect, result)
			}
		})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hasRoute(mux, r) {
			mux.ServeHTTP(w, r)
		} else {
			writeNoRoute(w, r, mux)
		}
	})
}

func hasRoute(mux *http.ServeMux, r *http.Request) bool {
	_, route := mux.Handler(r)
	return route != ""
}

// writeNoRoute answers as the mux would, but in JSON.
func writeNoRoute(w http.ResponseWriter, r *http.Request, mux *http.ServeMux) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodPut, http.MethodDelete} {
		if hasRoute(mux, &http.Request{Method: method, URL: r.URL}) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		writeProblem(w, http.StatusNotFound, "not_found",
			"no such route; /openapi.yaml lists them. In a path, write an ID's / as %2F and its # as %23")
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeProblem(w, http.StatusMethodNotAllowed, "method_not_allowed", "this route takes "+strings.Join(allowed, " or "))
}

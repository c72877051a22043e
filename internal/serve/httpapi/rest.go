package httpapi

import (
	"context"
	"net/http"
	"strings"

	"github.com/docugraph/docugraph/internal/service"
)

// A call is the service as one request's caller uses it.
type call struct {
	*service.Service
	ctx context.Context
	id  string // from the path
}

// An operation answers a route.
type operation func(c call, r *http.Request) (any, error)

// takes makes an operation of a function whose request is the query or the body.
func takes[Request, Result any](work func(call, Request) (Result, error)) operation {
	return takesWithID("", work)
}

// takesWithID is takes for a request whose field of the given JSON name comes from the path alone.
func takesWithID[Request, Result any](idField string, work func(call, Request) (Result, error)) operation {
	return func(c call, r *http.Request) (any, error) {
		var request Request
		fields := fieldsOf(&request)
		if idField != "" {
			fields[idField].SetString(c.id)
			delete(fields, idField)
		}
		if err := fields.decode(r); err != nil {
			return nil, err
		}
		return work(c, request)
	}
}

func method[Request, Result any](m func(call, context.Context, Request) (Result, error)) func(call, Request) (Result, error) {
	return func(c call, request Request) (Result, error) { return m(c, c.ctx, request) }
}

// created marks a result as something new.
type created struct{ result any }

// creates marks an operation's result, unless an earlier request with its external_id made it.
func creates(answer operation) operation {
	return func(c call, r *http.Request) (any, error) {
		result, err := answer(c, r)
		if err != nil {
			return nil, err
		}
		if item, ok := result.(*service.ItemResult); ok && item.Existing {
			return result, nil
		}
		return created{result}, nil
	}
}

func restHandler(s *service.Service, callerOf func(*http.Request) service.Caller) http.Handler {
	mux := http.NewServeMux()
	for route, answer := range routes() {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			if result, err := answer(call{s.As(callerOf(r)), r.Context(), r.PathValue("id")}, r); err != nil {
				writeError(w, err)
			} else {
				writeResult(w, r, result)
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
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch} {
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

package httpapi

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/docugraph/docugraph/internal/serve/web"
)

// statusClientClosed is logged, as nginx does, for a request that was cancelled because its client left.
const statusClientClosed = 499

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

// recoverPanic, when deferred, turns a panic into one failed request.
func (s *Server) recoverPanic(answer *recorder) {
	fault := recover()
	if fault == nil {
		return
	}
	s.options.Log.Error("panic", "fault", fmt.Sprint(fault), "stack", string(debug.Stack()))
	if answer.status == 0 {
		writeProblem(answer, http.StatusInternalServerError, "internal",
			"the request failed inside docugraph; the server's log has the details")
	}
}

// logRequest leaves out the query, as someone may have put a token there.
func (s *Server) logRequest(answer *recorder, r *http.Request, token *Token, start time.Time) {
	status := cmp.Or(answer.status, http.StatusOK)
	routine := r.URL.Path == "/healthz" || web.IsBackgroundRequest(r)
	level := slog.LevelInfo
	if status >= http.StatusInternalServerError && r.Context().Err() != nil {
		status = statusClientClosed
	}
	if status >= http.StatusInternalServerError {
		level = slog.LevelError
	} else if routine && status < http.StatusBadRequest {
		level = slog.LevelDebug
	}
	attributes := []any{
		"method", r.Method, "path", r.URL.Path, "status", status, "ms", time.Since(start).Milliseconds(), "from", r.RemoteAddr,
	}
	if token != nil && token.Name != "" {
		attributes = append(attributes, "actor", token.Name)
	}
	s.options.Log.Log(r.Context(), level, "request", attributes...)
}

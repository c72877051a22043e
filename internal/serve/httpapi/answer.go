package httpapi

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/ordered"
	"github.com/docugraph/docugraph/internal/serve/web"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func writeResult(w http.ResponseWriter, r *http.Request, effect service.Effect, result any) {
	if built, ok := result.(*bundle.Bundle); ok && !prefersJSON(r.Header.Get("Accept")) {
		w.Header().Set("Content-Type", "text/markdown; charset=utf-8")
		_, _ = io.WriteString(w, built.Text) // fails only once the client has gone
		return
	}
	status := http.StatusOK
	if item, _ := result.(*workflow.ItemResult); effect == service.Creates && (item == nil || !item.Existing) {
		status = http.StatusCreated
	}
	writeJSON(w, status, result)
}

// prefersJSON reports whether an Accept header names JSON, and ranks it above Markdown.
func prefersJSON(accept string) bool {
	quality := map[string]float64{}
	for entry := range strings.SplitSeq(accept, ",") {
		if mediaType, parameters, err := mime.ParseMediaType(entry); err == nil {
			quality[mediaType], _ = strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64) // a malformed one counts as 0
		}
	}
	return quality["application/json"] > quality["text/markdown"]
}

func writeJSON(w http.ResponseWriter, status int, data any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = ordered.Write(w, data, "") // fails only once the client has gone
}

// writeError answers with an error from the service.
func writeError(w http.ResponseWriter, err error) {
	writeJSON(w, web.StatusOf(err), service.FailureOf(err))
}

// writeProblem answers with a failure that is the server's own.
func writeProblem(w http.ResponseWriter, status int, code, message string) {
	writeJSON(w, status, service.Failure{Error: service.Problem{Code: code, Message: message}})
}

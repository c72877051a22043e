package web

import (
	"errors"
	"net/http"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service"
)

// maxChoices is how many of the nearest IDs are offered for an unknown one.
const maxChoices = 10

// StatusOf returns the HTTP status of an error from the service.
func StatusOf(err error) int {
	switch fault.KindOf(err) {
	case fault.Invalid, fault.Ambiguous:
		return http.StatusBadRequest
	case fault.Forbidden:
		return http.StatusForbidden
	case fault.NotFound:
		return http.StatusNotFound
	case fault.Refused:
		return http.StatusConflict
	case fault.NoProject:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// A problem is an error, with links to what may have been meant.
type problem struct {
	Message string
	Choices []link
}

// explain keeps its links in the tab that the visitor is on.
func explain(err error, tab string) problem {
	urlOf := nodeURL
	if tab == "bundle" {
		urlOf = bundleURL
	}
	offer := func(message string, ids []string) problem {
		p := problem{Message: message}
		for _, id := range ids {
			p.Choices = append(p.Choices, link{Text: id, URL: urlOf(id)})
		}
		return p
	}
	if unknown, ok := errors.AsType[*graph.UnknownError](err); ok && len(unknown.Valid) > 0 {
		nearest := lists.First(unknown.Valid, maxChoices)
		return offer("Nothing is named "+unknown.Target+". These are the nearest:", nearest)
	}
	if ambiguous, ok := errors.AsType[*graph.AmbiguousError](err); ok {
		return offer("Several things are named "+ambiguous.Target+":", ambiguous.Candidates)
	}
	return problem{Message: err.Error()}
}

func missingPage(_ *service.Service, r *http.Request) (page, error) {
	return page{}, fault.Errorf(fault.NotFound, "There is no page at %s.", r.URL.Path)
}

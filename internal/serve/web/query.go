package web

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// A link leads to another page, or to this one with other parameters.
type link struct {
	Text, URL string
	Current   bool
}

// numberParameter returns a parameter that must be at least 1, or zero if it is absent.
func numberParameter(r *http.Request, name string) (int, error) {
	written := strings.TrimSpace(r.URL.Query().Get(name))
	if written == "" {
		return 0, nil
	}
	value, err := strconv.Atoi(written)
	if err != nil || value < 1 {
		return 0, fault.Errorf(fault.Invalid, "%s must be a whole number of at least 1, not %q", name, written)
	}
	return value, nil
}

// withParameter returns the request's own address with one parameter changed; an empty value removes it.
// Any change leads back to the first page of a list.
func withParameter(r *http.Request, name, value string) string {
	values := r.URL.Query()
	values.Del("page")
	values.Del(name)
	if value != "" {
		values.Set(name, value)
	}
	return strings.TrimSuffix(r.URL.EscapedPath()+"?"+values.Encode(), "?")
}

// An option is one value of a parameter.
type option struct{ value, label string }

// tabs returns a link for each option of a parameter.
func tabs(r *http.Request, name, current string, options []option) []link {
	return lists.Map(options, func(o option) link {
		return link{Text: o.label, URL: withParameter(r, name, o.value), Current: o.value == current}
	})
}

// A pager leads to the other parts of a long list.
type pager struct {
	First, Last, Total int
	Previous, Next     string
}

// paginate returns the part of a list that the request's page parameter names, or the nearest part.
func paginate[T any](r *http.Request, all []T, size int) ([]T, pager) {
	asked, _ := numberParameter(r, "page")
	current := max(min(asked, (len(all)+size-1)/size), 1)
	p := pager{First: (current-1)*size + 1, Last: min(current*size, len(all)), Total: len(all)}
	if current > 1 {
		p.Previous = withParameter(r, "page", strconv.Itoa(current-1))
	}
	if p.Last < len(all) {
		p.Next = withParameter(r, "page", strconv.Itoa(current+1))
	}
	return all[p.First-1 : p.Last], p
}

package httpapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/web"
)

// A problem is the body of a failed request.
type problem struct {
	Code       string              `json:"code"`
	Message    string              `json:"message"`
	ValidIDs   []string            `json:"valid_ids,omitempty"`
	Candidates []string            `json:"candidates,omitempty"`
	Blocking   []service.Criterion `json:"blocking,omitempty"`
}

var problemCodes = map[service.ErrorKind]string{
	service.Internal: "internal", service.Invalid: "invalid", service.NotFound: "not_found", service.Ambiguous: "ambiguous",
	service.Refused: "refused", service.Forbidden: "forbidden", service.NoProject: "no_project",
}

func writeError(w http.ResponseWriter, err error) {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		writeProblem(w, http.StatusRequestEntityTooLarge, problem{Code: "too_large", Message: fmt.Sprintf("the body is over the limit of %d bytes", large.Limit)})
		return
	}
	p := problem{Code: problemCodes[service.KindOf(err)], Message: err.Error()}
	if unknown, ok := errors.AsType[*graph.UnknownError](err); ok {
		p.ValidIDs = unknown.Valid
	}
	if ambiguous, ok := errors.AsType[*graph.AmbiguousError](err); ok {
		p.Candidates = ambiguous.Candidates
	}
	if gate, ok := errors.AsType[*service.GateError](err); ok {
		p.Blocking = gate.Blocking
	}
	writeProblem(w, web.StatusOf(err), p)
}

func writeProblem(w http.ResponseWriter, status int, p problem) {
	writeJSON(w, status, map[string]problem{"error": p})
}

func writeJSON(w http.ResponseWriter, status int, data any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(data) // fails only once the client has gone
}

func invalid(format string, arguments ...any) error {
	return &service.Error{Kind: service.Invalid, Err: fmt.Errorf(format, arguments...)}
}

// decode fills a request from the query of a GET, or else from the JSON body. What it cannot place
// is an error, since a misspelt filter or field would otherwise be lost in silence.
func decode(r *http.Request, request any) error {
	fields := fieldsOf(reflect.ValueOf(request).Elem())
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		return decodeQuery(r, fields)
	}
	if r.URL.RawQuery != "" {
		return invalid("this route takes its arguments as a JSON body, not in the query")
	}
	raw, err := io.ReadAll(r.Body)
	if err != nil {
		return invalid("cannot read the body: %w", err)
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(source.Decode(raw)), "{}")), &given); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return invalid("the body is not valid JSON, at byte %d: %v", syntax.Offset, syntax)
		}
		return invalid("the body must be a JSON object")
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		field, known := fields[key]
		if !known {
			return unknownName("field", key, fields)
		}
		if !setJSON(field, given[key]) {
			return invalid("%s must be %s", key, describe(field.Type()))
		}
	}
	return nil
}

// setJSON also takes a number or truth value in quotes, and an ID without them, as models send them.
func setJSON(field reflect.Value, raw []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	var text string
	var number json.Number
	return decoder.Decode(field.Addr().Interface()) == nil ||
		json.Unmarshal(raw, &text) == nil && setText(field, text) ||
		json.Unmarshal(raw, &number) == nil && setText(field, number.String())
}

// setText reports whether the text suits the field. Empty text is an omission.
func setText(field reflect.Value, text string) bool {
	switch field.Kind() {
	case reflect.Int:
		number, err := strconv.Atoi(cmp.Or(text, "0"))
		field.SetInt(int64(number))
		return err == nil
	case reflect.Bool:
		truth, err := strconv.ParseBool(cmp.Or(text, "false"))
		field.SetBool(truth)
		return err == nil
	case reflect.String:
		field.SetString(text)
		return true
	default:
		return text == ""
	}
}

func decodeQuery(r *http.Request, fields map[string]reflect.Value) error {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return invalid("the query is malformed (%v); percent-encode its values", err)
	}
	for _, key := range slices.Sorted(maps.Keys(query)) {
		switch field, known := fields[key]; {
		case !known:
			return unknownName("parameter", key, fields)
		case len(query[key]) > 1:
			return invalid("give %s once", key)
		case !setText(field, query.Get(key)):
			return invalid("%s must be %s, not %q", key, describe(field.Type()), query.Get(key))
		}
	}
	return nil
}

// fieldsOf returns a struct's fields by their JSON names. An outer field hides an embedded one.
func fieldsOf(request reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(request.Type()) {
		if key := field.Tag.Get("json"); key != "" && key != "-" {
			fields[key] = request.FieldByIndex(field.Index)
		}
	}
	return fields
}

func unknownName(sort, key string, fields map[string]reflect.Value) error {
	if len(fields) == 0 {
		return invalid("unknown %s %q; this route takes none", sort, key)
	}
	return invalid("unknown %s %q; this route takes, nearest first: %s", sort, key,
		strings.Join(name.Nearest(key, slices.Sorted(maps.Keys(fields))), ", "))
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list, each entry " + describe(t.Elem())
	case reflect.Struct:
		return "an object with the strings " + strings.Join(slices.Sorted(maps.Keys(fieldsOf(reflect.New(t).Elem()))), ", ")
	default:
		return "a string"
	}
}

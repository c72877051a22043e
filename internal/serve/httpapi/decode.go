package httpapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
)

// fields are those of a request, by their JSON names.
type fields map[string]reflect.Value

// fieldsOf takes a pointer to a struct. An outer field hides an embedded one of its Go name.
func fieldsOf(request any) fields {
	value, found := reflect.ValueOf(request).Elem(), fields{}
	for _, field := range reflect.VisibleFields(value.Type()) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			found[key] = value.FieldByIndex(field.Index)
		}
	}
	return found
}

func (f fields) names() []string { return slices.Sorted(maps.Keys(f)) }

// take returns the field that a key names in any case style, and notes in taken that it is given.
// An unknown key is an error, since a misspelt filter or field would otherwise be lost in silence.
func (f fields) take(key string, taken map[string]bool) (reflect.Value, error) {
	for known, field := range f {
		if name.ID(known) != name.ID(key) {
			continue
		}
		if taken[known] {
			return field, invalid("give %s once", known)
		}
		taken[known] = true
		return field, nil
	}
	if len(f) == 0 {
		return reflect.Value{}, invalid("unknown argument %q; this route takes none", key)
	}
	nearest := strings.Join(name.Nearest(key, f.names()), ", ")
	return reflect.Value{}, invalid("unknown argument %q; this route takes, nearest first: %s", key, nearest)
}

// decode fills the fields from the query of a GET, or else from the JSON body.
func (f fields) decode(r *http.Request) error {
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		return f.decodeQuery(r.URL.RawQuery)
	}
	if r.URL.RawQuery != "" {
		return invalid("this route takes its arguments as a JSON body, not in the query")
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	return f.decodeBody(cmp.Or(strings.TrimSpace(source.Decode(body)), "{}"))
}

func (f fields) decodeQuery(raw string) error {
	query, err := url.ParseQuery(raw)
	if err != nil {
		return invalid("the query is malformed (%v); percent-encode its values", err)
	}
	taken := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(query)) {
		for _, value := range query[key] {
			field, err := f.take(key, taken)
			if err != nil {
				return err
			}
			if !setText(field, value) {
				return invalid("%s must be %s, not %q", key, describe(field.Type()), value)
			}
		}
	}
	return nil
}

func (f fields) decodeBody(body string) error {
	var given map[string]json.RawMessage
	if err := json.Unmarshal([]byte(body), &given); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return invalid("the body is not valid JSON, at byte %d: %v", syntax.Offset, syntax)
		}
		return invalid("the body must be a JSON object")
	}
	taken := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		field, err := f.take(key, taken)
		if err != nil {
			return err
		}
		if !setJSON(field, given[key]) {
			return invalid("%s must be %s", key, describe(field.Type()))
		}
	}
	return nil
}

// setJSON reports whether a value suits the field. It also takes what models send: a number or truth
// value in quotes, an ID without them, and 0 or [] for any field that they mean to leave out.
func setJSON(field reflect.Value, raw []byte) bool {
	switch written := string(raw); {
	case field.Kind() == reflect.Pointer: // no value of it means omitted
		return json.Unmarshal(raw, field.Addr().Interface()) == nil && !field.IsNil()
	case written == "0" || written == "[]" || written == "null":
		return true
	case written[0] == '[':
		return field.Kind() == reflect.Slice && setList(field, raw)
	case written[0] == '{':
		return field.Kind() == reflect.Struct && fieldsOf(field.Addr().Interface()).decodeBody(written) == nil
	case written[0] == '"':
		var text string
		return json.Unmarshal(raw, &text) == nil && setText(field, text)
	case written == "true" || written == "false":
		return field.Kind() == reflect.Bool && setText(field, written)
	default: // a number
		return setText(field, written)
	}
}

// setList reads each entry as a field is read, and leaves out the empty ones.
func setList(field reflect.Value, raw []byte) bool {
	var entries []json.RawMessage
	if json.Unmarshal(raw, &entries) != nil {
		return false
	}
	for _, entry := range entries {
		value := reflect.New(field.Type().Elem()).Elem()
		if !setJSON(value, entry) {
			return false
		}
		if !value.IsZero() {
			field.Set(reflect.Append(field, value))
		}
	}
	return true
}

// setText reports whether the text suits the field. Empty text is an omission.
func setText(field reflect.Value, text string) bool {
	switch field.Kind() {
	case reflect.Int:
		// Some languages write every number with a fraction, as 5.0.
		number, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
		field.SetInt(int64(max(min(number, math.MaxInt32), math.MinInt32)))
		return err == nil && number == math.Trunc(number) && !math.IsInf(number, 0)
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

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int:
		return "a whole number"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list, each entry " + describe(t.Elem())
	case reflect.Struct:
		return "an object with the strings " + strings.Join(fieldsOf(reflect.New(t).Interface()).names(), ", ")
	default:
		return "a string"
	}
}

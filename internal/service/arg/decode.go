package arg

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/ordered"
)

// Values holds a call's arguments by name, each of its declared type. An omitted one is absent.
type Values map[string]any

// String returns a string argument, or "" if it was omitted.
func (v Values) String(key string) string {
	value, _ := v[key].(string)
	return value
}

// DecodeJSON is Decode for JSON text, which may be empty.
func (params Params) DecodeJSON(raw []byte) (values Values, unknown []string, err error) {
	var sent any
	if len(bytes.TrimSpace(raw)) > 0 {
		if sent, err = parseJSON(raw); err != nil {
			return nil, nil, fmt.Errorf("the arguments are not valid JSON: %w", err)
		}
	}
	return params.Decode(sent)
}

// parseJSON keeps numbers as written, so that the ID 1.10 does not become 1.1.
func parseJSON(raw []byte) (value any, err error) {
	// A decoder alone would ignore whatever follows the first value.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(raw, new(json.RawMessage))); ok {
		return nil, fmt.Errorf("at byte %d, %w", syntax.Offset, syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// Decode matches the keys of an object to the params in any case style, and coerces its values. Empty
// values count as omitted. Unknown has a sentence for each other key that matches no param.
func (params Params) Decode(sent any) (values Values, unknown []string, err error) {
	given, isObject := unwrap(sent).(map[string]any)
	if !isObject && !isEmpty(sent) {
		return nil, nil, fmt.Errorf("expected a JSON object, not %s; %s", quote(sent), params.listing())
	}
	values = Values{}
	sentAs := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		p := params.find(key)
		if p == nil {
			if !isEmpty(given[key]) {
				unknown = append(unknown, params.explainUnknown(key))
			}
			continue
		}
		value, err := p.coerce(given[key])
		if err != nil {
			return nil, nil, fmt.Errorf("%s %w", p.Name, err)
		}
		if value == nil {
			continue
		}
		if earlier, repeated := values[p.Name]; repeated && !reflect.DeepEqual(earlier, value) {
			return nil, nil, fmt.Errorf("%s and %s both give %s, with different values; send one", sentAs[p.Name], key, p.Name)
		}
		values[p.Name], sentAs[p.Name] = value, key
	}
	for _, p := range params {
		if p.Required && values[p.Name] == nil {
			// One of the unknown keys is probably the missing one, misspelt.
			missing := strings.TrimSpace(p.Name + " is required. " + p.Help)
			return nil, nil, errors.New(strings.Join(append([]string{missing}, unknown...), "\n"))
		}
	}
	return values, unknown, nil
}

// Fill copies values into the request that a pointer leads to. It leaves omitted fields as they are.
func (params Params) Fill(request any, values Values) {
	for _, p := range params {
		switch value := values[p.Name].(type) {
		case nil:
		case []Values:
			field := p.Field(request)
			field.Set(reflect.MakeSlice(field.Type(), len(value), len(value)))
			for i, record := range value {
				p.Fields.Fill(field.Index(i).Addr().Interface(), record)
			}
		default:
			field := p.Field(request)
			field.Set(reflect.ValueOf(value).Convert(field.Type()))
		}
	}
}

// SameName reports whether two names differ at most in case style, as taskId, task_id and Task-ID do.
func SameName(a, b string) bool { return name.ID(a) == name.ID(b) }

// find returns nil for an unknown key. A param's own name wins over another's alias.
func (params Params) find(key string) *Param {
	same := func(other string) bool { return SameName(key, other) }
	i := slices.IndexFunc(params, func(p Param) bool { return same(p.Name) })
	if i < 0 {
		i = slices.IndexFunc(params, func(p Param) bool { return slices.ContainsFunc(p.Aliases, same) })
	}
	if i < 0 {
		return nil
	}
	return &params[i]
}

func (params Params) explainUnknown(key string) string {
	if nearest := name.Suggest(key, params.names()); nearest != "" {
		return fmt.Sprintf("There is no argument %s; did you mean %s?", quote(key), nearest)
	}
	return fmt.Sprintf("There is no argument %s; %s.", quote(key), params.listing())
}

func (params Params) listing() string {
	if len(params) == 0 {
		return "this takes no arguments"
	}
	return "the arguments are " + strings.Join(params.names(), ", ")
}

func (params Params) names() []string {
	return lists.Map(params, func(p Param) string { return p.Name })
}

// quote shows a value that a caller sent, for a message.
func quote(value any) string {
	const longest = 80
	written, _ := ordered.Marshal(value) // it came from JSON
	return display.Shorten(string(written), longest)
}

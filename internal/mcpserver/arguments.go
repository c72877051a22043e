package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/name"
)

// arguments holds a call's values by parameter name, each of its declared type. An omitted one is absent.
type arguments map[string]any

func get[T any](a arguments, key string) T {
	value, _ := a[key].(T)
	return value
}

func (a arguments) text(key string) string   { return get[string](a, key) }
func (a arguments) integer(key string) int   { return get[int](a, key) }
func (a arguments) list(key string) []string { return get[[]string](a, key) }

// parseArguments reads what a client sent. It also returns a remark on each key that matches no parameter.
func parseArguments(parameters []parameter, raw json.RawMessage) (a arguments, strays []string, err error) {
	var sent any
	if len(raw) > 0 {
		if sent, err = decode(string(raw)); err != nil {
			return nil, nil, fmt.Errorf("the arguments are not JSON: %w", err)
		}
	}
	return bind(parameters, sent)
}

// decode keeps numbers as written, so that the ID 1.10 does not become 1.1.
func decode(source string) (value any, err error) {
	if !json.Valid([]byte(source)) {
		return nil, json.Unmarshal([]byte(source), &value)
	}
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// unwrap returns the array or object that a string holds as JSON, and any other value as it is.
func unwrap(value any) any {
	if written, ok := value.(string); ok && strings.IndexAny(strings.TrimSpace(written), "[{") == 0 {
		if inner, err := decode(written); err == nil {
			return inner
		}
	}
	return value
}

func bind(parameters []parameter, sent any) (a arguments, strays []string, err error) {
	given, ok := unwrap(sent).(map[string]any)
	if !ok && !isEmpty(sent) {
		return nil, nil, fmt.Errorf("expected an object with %s, not %s", parameterNames(parameters), quote(sent))
	}
	a, keyOf := arguments{}, map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		p := match(parameters, key)
		if p == nil {
			if !isEmpty(given[key]) {
				strays = append(strays, strayKey(parameters, key))
			}
			continue
		}
		value, err := p.coerce(given[key])
		switch earlier, repeated := a[p.name]; {
		case err != nil:
			return nil, nil, fmt.Errorf("%s %w", p.name, err)
		case value == nil:
		case repeated && fmt.Sprint(earlier) != fmt.Sprint(value):
			return nil, nil, fmt.Errorf("%s and %s both give %s, with different values; send one", keyOf[p.name], key, p.name)
		default:
			a[p.name], keyOf[p.name] = value, key
		}
	}
	for _, p := range parameters {
		if p.required && a[p.name] == nil {
			return nil, nil, errors.New(strings.Join(append([]string{strings.TrimSpace(p.name + " is required. " + p.description)}, strays...), "\n"))
		}
	}
	return a, strays, nil
}

// fold makes taskId, task_id and Task-ID the same.
func fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}

// match finds the parameter of a key. A parameter's own name wins over another's alias.
func match(parameters []parameter, key string) *parameter {
	key = fold(key)
	same := func(other string) bool { return fold(other) == key }
	i := slices.IndexFunc(parameters, func(p parameter) bool { return same(p.name) })
	if i < 0 {
		i = slices.IndexFunc(parameters, func(p parameter) bool { return slices.ContainsFunc(p.also, same) })
	}
	if i < 0 {
		return nil
	}
	return &parameters[i]
}

func strayKey(parameters []parameter, key string) string {
	known := parameterNames(parameters)
	if nearest := name.Suggest(key, strings.Split(known, ", ")); nearest != "" {
		return fmt.Sprintf("There is no argument %s; did you mean %s?", quote(key), nearest)
	}
	return fmt.Sprintf("There is no argument %s; the arguments are %s.", quote(key), known)
}

func parameterNames(parameters []parameter) string {
	known := make([]string, len(parameters))
	for i, p := range parameters {
		known[i] = p.name
	}
	return strings.Join(known, ", ")
}

// isEmpty reports the values that models send for an argument that they mean to leave out.
func isEmpty(value any) bool {
	switch value := value.(type) {
	case string:
		return value == ""
	case json.Number:
		number, err := value.Float64()
		return err == nil && number == 0
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil
}

func quote(value any) string {
	const longest = 80
	written, _ := encode(value) // it came from JSON
	return clip(string(written), longest)
}

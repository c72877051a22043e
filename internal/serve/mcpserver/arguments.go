package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
)

// arguments holds a call's values by parameter name, each of its declared type. An omitted one is absent.
type arguments map[string]any

func valueOf[T any](a arguments, key string) T {
	value, _ := a[key].(T)
	return value
}

func (a arguments) text(key string) string   { return valueOf[string](a, key) }
func (a arguments) integer(key string) int   { return valueOf[int](a, key) }
func (a arguments) list(key string) []string { return valueOf[[]string](a, key) }

// parseArguments reads what a client sent. Unknown has a sentence on each key that matches no parameter.
func parseArguments(parameters []parameter, raw json.RawMessage) (a arguments, unknown []string, err error) {
	var sent any
	if len(raw) > 0 {
		if sent, err = decode(string(raw)); err != nil {
			return nil, nil, fmt.Errorf("the arguments are not JSON: %w", err)
		}
	}
	return bind(parameters, sent)
}

// bind is parseArguments for a value that is decoded already.
func bind(parameters []parameter, sent any) (a arguments, unknown []string, err error) {
	given, isObject := unwrap(sent).(map[string]any)
	if !isObject && !isEmpty(sent) {
		return nil, nil, fmt.Errorf("expected an object with %s, not %s", strings.Join(namesOf(parameters), ", "), quote(sent))
	}
	a = arguments{}
	sentAs := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		p := findParameter(parameters, key)
		if p == nil {
			if !isEmpty(given[key]) {
				unknown = append(unknown, explainUnknown(parameters, key))
			}
			continue
		}
		value, err := p.coerce(given[key])
		if err != nil {
			return nil, nil, fmt.Errorf("%s %w", p.name, err)
		}
		if value == nil {
			continue
		}
		if earlier, repeated := a[p.name]; repeated && !reflect.DeepEqual(earlier, value) {
			return nil, nil, fmt.Errorf("%s and %s both give %s, with different values; send one", sentAs[p.name], key, p.name)
		}
		a[p.name] = value
		sentAs[p.name] = key
	}
	if err := checkRequired(parameters, a, unknown); err != nil {
		return nil, nil, err
	}
	return a, unknown, nil
}

// checkRequired also speaks of the unknown keys, since one of them is likely the missing one, misspelt.
func checkRequired(parameters []parameter, a arguments, unknown []string) error {
	for _, p := range parameters {
		if p.required && a[p.name] == nil {
			missing := strings.TrimSpace(p.name + " is required. " + p.description)
			return errors.New(strings.Join(append([]string{missing}, unknown...), "\n"))
		}
	}
	return nil
}

// spelledLike returns a test for names that differ from one only in case style, as taskId,
// task_id and Task-ID do.
func spelledLike(written string) func(string) bool {
	key := name.ID(written)
	return func(other string) bool { return name.ID(other) == key }
}

// findParameter returns nil for an unknown key. A parameter's own name wins over another's alias.
func findParameter(parameters []parameter, key string) *parameter {
	same := spelledLike(key)
	i := slices.IndexFunc(parameters, func(p parameter) bool { return same(p.name) })
	if i < 0 {
		i = slices.IndexFunc(parameters, func(p parameter) bool { return slices.ContainsFunc(p.aliases, same) })
	}
	if i < 0 {
		return nil
	}
	return &parameters[i]
}

func explainUnknown(parameters []parameter, key string) string {
	known := namesOf(parameters)
	if nearest := name.Suggest(key, known); nearest != "" {
		return fmt.Sprintf("There is no argument %s; did you mean %s?", quote(key), nearest)
	}
	return fmt.Sprintf("There is no argument %s; the arguments are %s.", quote(key), strings.Join(known, ", "))
}

func namesOf(parameters []parameter) []string {
	known := make([]string, len(parameters))
	for i, p := range parameters {
		known[i] = p.name
	}
	return known
}

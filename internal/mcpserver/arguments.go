package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/internal/name"
)

// arguments holds a call's values by parameter name, each of its declared type. An omitted one is absent.
type arguments map[string]any

func get[T any](a arguments, key string) T {
	value, _ := a[key].(T)
	return value
}

func (a arguments) text(key string) string         { return get[string](a, key) }
func (a arguments) integer(key string) int         { return get[int](a, key) }
func (a arguments) boolean(key string) bool        { return get[bool](a, key) }
func (a arguments) list(key string) []string       { return get[[]string](a, key) }
func (a arguments) records(key string) []arguments { return get[[]arguments](a, key) }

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

// coerce returns the value in the parameter's type, or nil for one that counts as omitted.
func (p *parameter) coerce(value any) (any, error) {
	if written, _ := value.(string); p.strict && !slices.Contains(p.enum, written) {
		return nil, fmt.Errorf("must be exactly %s, or left out; %s is neither", strings.Join(p.enum, " or "), quote(value))
	}
	if isEmpty(value) {
		return nil, nil
	}
	if p.shape == names || p.shape == lines || p.shape == records {
		return p.coerceArray(value)
	}
	written, ok := scalar(value)
	word := strings.ToLower(strings.TrimSpace(written))
	switch {
	case p.shape == text && ok:
		return written, nil
	case p.shape == text:
		return nil, fmt.Errorf("must be a string, not %s", quote(value))
	case ok && (word == "" || word == "null"):
		return nil, nil
	case p.shape == boolean && slices.Contains([]string{"true", "yes", "1"}, word):
		return true, nil
	case p.shape == boolean && slices.Contains([]string{"false", "no", "0"}, word):
		return nil, nil
	case p.shape == boolean:
		return nil, fmt.Errorf("must be true or false, not %s", quote(value))
	}
	switch number, err := strconv.ParseFloat(word, 64); {
	case err != nil || number != math.Trunc(number) || number < 0 || math.IsInf(number, 0):
		return nil, fmt.Errorf("must be a positive whole number, such as 5, not %s", quote(value))
	case number == 0:
		return nil, nil
	default:
		return int(min(number, math.MaxInt32)), nil
	}
}

// scalar returns a string, number or boolean as it was written, even if it is alone in an array.
func scalar(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case json.Number, bool:
		return fmt.Sprint(value), true
	case []any:
		if len(value) == 1 {
			return scalar(value[0])
		}
	}
	return "", false
}

func (p *parameter) coerceArray(value any) (any, error) {
	elements, ok := unwrap(value).([]any)
	if written, isString := unwrap(value).(string); isString && p.shape != records {
		elements = p.split(written)
	} else if !ok {
		elements = []any{unwrap(value)}
	}
	var list []string
	var objects []arguments
	for i, element := range elements {
		written, isScalar := scalar(element)
		switch {
		case isEmpty(element) || isScalar && strings.TrimSpace(written) == "":
		case p.shape == records:
			fields, strays, err := bind(p.fields, element)
			if err == nil && len(strays) > 0 {
				err = errors.New(strays[0])
			}
			if err != nil {
				return nil, fmt.Errorf("has a fault in item %d: %w", i+1, err)
			}
			objects = append(objects, fields)
		case isScalar:
			list = append(list, written)
		default:
			return nil, fmt.Errorf("must be an array of strings, and item %d is %s", i+1, quote(element))
		}
	}
	switch {
	case list != nil:
		return list, nil
	case objects != nil:
		return objects, nil
	}
	return nil, nil
}

// split parts a list that came as one string and is not JSON: "BE-01, BE-02", or a bulleted list.
func (p *parameter) split(written string) (elements []any) {
	if written = strings.TrimSpace(written); p.shape == lines {
		for line := range strings.Lines(written) {
			elements = append(elements, strings.TrimPrefix(strings.TrimSpace(line), "- "))
		}
		return elements
	}
	if strings.HasPrefix(written, "[") && strings.HasSuffix(written, "]") {
		written = written[1 : len(written)-1]
	}
	for part := range strings.FieldsFuncSeq(written, func(r rune) bool { return r == ',' || r == '\n' }) {
		elements = append(elements, strings.Trim(part, " \t\r'\""))
	}
	return elements
}

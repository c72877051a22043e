package config

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

// Error is a fault in the configuration file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", FileName, e.Line, e.Message) }

// Parse reads a configuration file. Its error is an *Error, for the first fault in the file.
func Parse(raw []byte) (*Config, error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(asTyped(source.Decode(raw))), &root); err != nil {
		line, reason := 1, err.Error()
		if failure := (*yaml.LoadError)(nil); errors.As(err, &failure) {
			line, reason = max(failure.Mark.Line, 1), failure.Message
		}
		return nil, &Error{line, "not valid YAML: " + reason + "; check the indentation, and put globs that start with * in quotes"}
	}
	config, d := &Config{}, &decoder{lines: map[string]int{}}
	if len(root.Content) > 0 {
		d.decode(root.Content[0], reflect.ValueOf(config).Elem(), "")
	}
	if config.settle(d); d.first != nil {
		return nil, d.first
	}
	return config, nil
}

// asTyped forgives what editors and web pages put in and YAML refuses: tabs, non-breaking spaces,
// and the fence around a pasted example. Every line keeps its number.
func asTyped(text string) string {
	var plain strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, "\u00a0", " ")) {
		if strings.HasPrefix(line, "```") {
			line = "\n"
		}
		content := strings.TrimLeft(line, "\t")
		plain.WriteString(strings.Repeat("  ", len(line)-len(content)) + content)
	}
	return plain.String()
}

// decoder fills a struct from YAML. Unlike the library's own it keeps each key's line, suggests
// the key that was meant, and takes a single value for a list of one.
type decoder struct {
	lines map[string]int // by dotted key
	first *Error
}

func (d *decoder) has(key string) bool { return d.lines[key] > 0 }

func (d *decoder) fail(key, message string) {
	line := max(d.lines[key], 1)
	if d.first == nil || line < d.first.Line {
		d.first = &Error{line, message}
	}
}

// choice returns the allowed value that written spells, in any case style.
func (d *decoder) choice(key, what, written string, allowed []string) string {
	for _, value := range allowed {
		if name.ID(value) == name.ID(written) {
			return value
		}
	}
	advice := "use one of: " + strings.Join(allowed, ", ")
	if near := name.Suggest(written, allowed); near != "" {
		advice = fmt.Sprintf("did you mean %q?", near)
	}
	d.fail(key, fmt.Sprintf("unknown %s %q; %s", what, written, advice))
	return ""
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value, key string) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.ShortTag() == "!!null" {
		delete(d.lines, key)
		return
	}
	switch into.Kind() {
	case reflect.Struct, reflect.Map:
		d.mapping(node, into, key)
	case reflect.Slice:
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			d.decode(item, into.Index(i), key)
		}
	default:
		d.scalar(node, into, key)
	}
}

func (d *decoder) scalar(node *yaml.Node, into reflect.Value, key string) {
	text := strings.TrimSpace(node.Value)
	switch {
	case node.Kind != yaml.ScalarNode:
		d.fail(key, key+" takes plain values, not a nested list or mapping")
	case into.Kind() == reflect.Int:
		number, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
		if into.SetInt(int64(number)); err != nil {
			d.fail(key, fmt.Sprintf("%s must be a whole number, not %q", key, text))
		}
	case into.Kind() == reflect.Bool:
		word := d.choice(key, "value", text, []string{"true", "false", "yes", "no", "on", "off"})
		into.SetBool(word == "true" || word == "yes" || word == "on")
	default:
		into.SetString(text)
	}
}

func (d *decoder) mapping(node *yaml.Node, into reflect.Value, outer string) {
	if node.Kind != yaml.MappingNode {
		d.fail(outer, strings.TrimSpace(outer+` must hold "key: value" lines`))
		return
	}
	fields := map[string]reflect.Value{}
	var known []string
	if into.Kind() == reflect.Map {
		into.Set(reflect.MakeMap(into.Type()))
	} else {
		for _, field := range reflect.VisibleFields(into.Type()) {
			if tag := field.Tag.Get("yaml"); tag != "" {
				fields[tag], known = into.FieldByIndex(field.Index), append(known, tag)
			}
		}
	}
	dotted := func(key string) string { return strings.TrimPrefix(outer+"."+key, ".") }
	seen := map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i].Value
		d.lines[dotted(key)] = node.Content[i].Line
		if known != nil {
			if key = d.choice(dotted(key), "key", key, known); key == "" {
				continue
			}
			d.lines[dotted(key)] = node.Content[i].Line
		}
		if seen[key] {
			d.fail(dotted(key), fmt.Sprintf("the key %q is repeated; keep one", key))
		}
		if seen[key] = true; known != nil {
			d.decode(node.Content[i+1], fields[key], dotted(key))
			continue
		}
		value := reflect.New(into.Type().Elem()).Elem()
		d.decode(node.Content[i+1], value, dotted(key))
		into.SetMapIndex(reflect.ValueOf(key), value)
	}
}

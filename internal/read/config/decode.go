package config

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/base/yamlnode"
)

// Error is a fault in the configuration file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", FileName, e.Line, e.Message) }

// Parse reads a configuration file. Its error is an *Error, for the first fault in the file.
func Parse(raw []byte) (*Config, error) {
	text := cleanPasted(source.Decode(raw))
	if above, _, found := strings.Cut("\n"+text, "\n<<<<<<<"); found {
		line := strings.Count(above, "\n") + 1
		return nil, &Error{line, "the file holds merge conflict markers; keep one side and delete the markers"}
	}
	root, err := readYAML(text)
	if err != nil {
		return nil, err
	}
	config, d := &Config{}, &decoder{lines: map[string]int{}}
	if root != nil {
		d.decode(root, reflect.ValueOf(config).Elem(), "")
	}
	config.normalize(d)
	if d.first != nil {
		return nil, d.first
	}
	return config, nil
}

// readYAML returns the one document in a text that is not empty, or nil.
func readYAML(text string) (root *yaml.Node, _ error) {
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := documents.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			line, reason := 1, err.Error()
			if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
				line, reason = max(failure.Mark.Line, 1), failure.Message
			}
			return nil, &Error{line, "not valid YAML: " + reason + "; check the indentation, and put globs that start with * in quotes"}
		case len(document.Content) == 0 || isNull(document.Content[0]): // only comments
		case root != nil:
			return nil, &Error{document.Content[0].Line, "the keys from here on are in a second YAML document; delete the --- above them"}
		default:
			root = document.Content[0]
		}
	}
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// cleanPasted removes what editors and web pages put in and YAML refuses: tabs, non-breaking spaces,
// and the fence around a pasted example. Every line keeps its number.
func cleanPasted(text string) string {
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

// fail records a fault at a key. Of all faults, the one on the earliest line is kept.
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
	if written == "" {
		d.fail(key, fmt.Sprintf("%s has no %s; use one of: %s", key, what, strings.Join(allowed, ", ")))
	} else {
		d.fail(key, unknown(what, written, allowed, ""))
	}
	return ""
}

// unknown says that a word is none of those allowed. The advice ends with a fallback where no allowed word is similar.
func unknown(what, written string, allowed []string, lastResort string) string {
	if near := name.Suggest(written, allowed); near != "" {
		return fmt.Sprintf("unknown %s %q; did you mean %q?", what, written, near)
	}
	return fmt.Sprintf("unknown %s %q; use one of: %s%s", what, written, strings.Join(allowed, ", "), lastResort)
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value, key string) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if isNull(node) {
		delete(d.lines, key)
		return
	}
	switch into.Kind() {
	case reflect.Struct, reflect.Map:
		d.mapping(node, into, key)
	case reflect.Slice:
		d.list(node, into, key)
	default:
		d.scalar(node, into, key)
	}
}

func (d *decoder) scalar(node *yaml.Node, into reflect.Value, key string) {
	text := strings.TrimSpace(node.Value)
	if node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!") {
		text = strings.TrimSpace(node.Tag + " " + text) // YAML takes the !drafts of an ignore file for a tag
	}
	switch {
	case node.Kind != yaml.ScalarNode:
		d.fail(key, key+" takes plain values, not a nested list or mapping")
	case into.Kind() == reflect.Int:
		number, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
		into.SetInt(int64(number))
		if err != nil {
			d.fail(key, fmt.Sprintf("%s must be a whole number, not %q", key, text))
		}
	case into.Kind() == reflect.Bool:
		word := d.choice(key, "value", text, []string{"true", "false", "yes", "no", "on", "off"})
		into.SetBool(word == "true" || word == "yes" || word == "on")
	default:
		into.SetString(text)
	}
}

// list also takes "a, b" for [a, b], as front matter does. Blank items are dropped.
func (d *decoder) list(node *yaml.Node, into reflect.Value, key string) {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	if isBare := node.Kind == yaml.ScalarNode && node.Style == 0; isBare && !strings.ContainsAny(node.Value, "{[") {
		items = nil
		for text := range strings.SplitSeq(node.Value, ",") {
			items = append(items, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text})
		}
	}
	for _, item := range items {
		if isNull(item) {
			continue
		}
		value := reflect.New(into.Type().Elem()).Elem()
		d.decode(item, value, key)
		if !value.IsZero() {
			into.Set(reflect.Append(into, value))
		}
	}
}

// mapping fills a struct, whose keys are known, or a map, whose keys are the user's.
func (d *decoder) mapping(node *yaml.Node, into reflect.Value, outer string) {
	if node.Kind != yaml.MappingNode {
		d.fail(outer, strings.TrimSpace(outer+` must hold "key: value" lines`))
		return
	}
	if into.Kind() == reflect.Map {
		into.Set(reflect.MakeMap(into.Type()))
	}
	seen := map[string]bool{}
	for written, content := range yamlnode.Pairs(node) {
		key := written.Value
		var value reflect.Value
		d.lines[dotted(outer, key)] = written.Line
		if into.Kind() == reflect.Map {
			value = reflect.New(into.Type().Elem()).Elem()
		} else if key, value = d.field(into, outer, key); key == "" {
			continue
		}
		d.lines[dotted(outer, key)] = written.Line
		if seen[key] {
			d.fail(dotted(outer, key), fmt.Sprintf("the key %q is repeated; keep one", key))
		}
		seen[key] = true
		d.decode(content, value, dotted(outer, key))
		if into.Kind() == reflect.Map {
			d.lines[dotted(outer, key)] = written.Line // the user's key counts even with no value
			into.SetMapIndex(reflect.ValueOf(key), value)
		}
	}
}

// field returns the key that is written, in its own spelling, with its field of a struct; "" for an unknown key.
func (d *decoder) field(of reflect.Value, outer, written string) (string, reflect.Value) {
	var known []string
	for _, field := range reflect.VisibleFields(of.Type()) {
		key := field.Tag.Get("yaml")
		if key == "" {
			continue
		}
		if name.ID(key) == name.ID(written) {
			return key, of.FieldByIndex(field.Index)
		}
		known = append(known, key)
	}
	d.fail(dotted(outer, written), unknown("key", written, known, ", or upgrade docugraph if a later release added it"))
	return "", reflect.Value{}
}

func dotted(outer, key string) string { return strings.TrimPrefix(outer+"."+key, ".") }

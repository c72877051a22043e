package setup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/docugraph/docugraph/internal/base/source"
)

// jsonServer returns the editor that adds the server's entry, made of the members, to one section of
// a JSON file. It only inserts, so comments and layout stay. An entry that is there is the user's to tune.
func jsonServer(section string, members ...string) editor {
	entry := nest(Program, strings.Split(strings.Join(members, ",\n"), "\n"))
	return func(text string) (string, error) {
		if strings.TrimSpace(text) == "" {
			text += "{}\n"
		}
		if err := checkBrackets(text); err != nil {
			return "", err
		}
		// The parser wants a newline after a comment that ends the file.
		top, err := hujson.Parse([]byte(text + "\n"))
		if err != nil {
			return "", fmt.Errorf("it is not valid JSON (%s); fix that first", strings.TrimPrefix(err.Error(), "hujson: "))
		}
		if top.Value.Kind() != '{' {
			return "", errors.New("it must hold a JSON object; fix that first")
		}
		switch servers := member(&top, section); {
		case servers == nil:
			return insertMember(text, &top, indentUnit(text, &top), nest(section, entry)), nil
		case servers.Value.Kind() != '{':
			return "", fmt.Errorf("its %q must be an object that maps names to servers; fix that first", section)
		case member(servers, Program) != nil:
			return text, nil
		default:
			return insertMember(text, servers, indentUnit(text, &top), entry), nil
		}
	}
}

// nest lays out `"key": {inner}`. In these lines a tab stands for one level of indentation.
func nest(key string, inner []string) []string {
	lines := []string{fmt.Sprintf("%q: {", key)}
	for _, line := range inner {
		lines = append(lines, "\t"+line)
	}
	return append(lines, "}")
}

// member returns the value of an object's key: the last of several, as JSON readers take it.
func member(object *hujson.Value, key string) *hujson.Value {
	for _, m := range slices.Backward(object.Value.(*hujson.Object).Members) {
		if m.Name.Value.(hujson.Literal).String() == key {
			return &m.Value
		}
	}
	return nil
}

// indentAt returns the indentation of the line that holds an offset.
func indentAt(text string, offset int) string {
	line := text[source.LineStart(text, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func indentUnit(text string, top *hujson.Value) string {
	unit := ""
	if members := top.Value.(*hujson.Object).Members; len(members) > 0 {
		unit = strings.TrimPrefix(indentAt(text, members[0].Name.StartOffset), indentAt(text, top.StartOffset))
	}
	return cmp.Or(unit, "  ")
}

// insertMember adds the lines as an object's last member, below any comments that end the object.
func insertMember(text string, object *hujson.Value, unit string, lines []string) string {
	closing := object.EndOffset - 1
	outer := indentAt(text, object.StartOffset)
	added := ""
	for _, line := range lines {
		added += "\n" + outer + unit + strings.ReplaceAll(line, "\t", unit)
	}
	at := closing
	if start := source.LineStart(text, closing); strings.TrimSpace(text[start:closing]) == "" {
		at = start - 1
	} else {
		added += "\n" + outer
	}
	members := object.Value.(*hujson.Object).Members
	if len(members) == 0 {
		return text[:at] + added + text[at:]
	}
	last, comma := members[len(members)-1].Value, ","
	if last.AfterExtra != nil { // the parser's sign of a trailing comma
		comma = ""
	}
	return text[:last.EndOffset] + comma + text[last.EndOffset:at] + added + text[at:]
}

package arg

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// coerce returns the value in the param's type, or nil for one that counts as omitted. An error's
// text is meant to follow the param's name.
func (p *Param) coerce(value any) (any, error) {
	if written, _ := value.(string); p.Strict && !slices.Contains(p.Enum, written) {
		return nil, fmt.Errorf("must be exactly %s, or left out; %s is neither", strings.Join(p.Enum, " or "), quote(value))
	}
	if isEmpty(value) {
		return nil, nil
	}
	switch p.Kind {
	case Integer:
		return toInteger(value)
	case Boolean:
		return toBoolean(value)
	case Names:
		return toStrings(elementsOf(value, splitNames), scalar)
	case Criteria:
		return toStrings(elementsOf(value, splitCriteria), criterionLine)
	case Records:
		return toRecords(elementsOf(value, nil), p.Fields)
	default:
		return toText(value)
	}
}

// isEmpty reports whether a value is one that models send for an argument that they mean to leave out.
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

// word returns a scalar trimmed and in lower case, with "null" as "".
func word(value any) (string, bool) {
	written, ok := scalar(value)
	if written = strings.ToLower(strings.TrimSpace(written)); written == "null" {
		return "", true
	}
	return written, ok
}

func toText(value any) (any, error) {
	written, ok := scalar(value)
	if _, isBool := value.(bool); !ok || isBool {
		return nil, fmt.Errorf("must be one string, not %s", quote(value))
	}
	if written == "" {
		return nil, nil
	}
	return written, nil
}

func toBoolean(value any) (any, error) {
	if written, ok := word(value); ok {
		switch written {
		case "true", "yes", "1":
			return true, nil
		case "false", "no", "0", "":
			return nil, nil
		}
	}
	return nil, fmt.Errorf("must be true or false, not %s", quote(value))
}

func toInteger(value any) (any, error) {
	written, ok := word(value)
	number, err := strconv.ParseFloat(cmp.Or(written, "0"), 64)
	whole := number == math.Trunc(number) && !math.IsInf(number, 0)
	if !ok || err != nil || !whole || number < 0 {
		return nil, fmt.Errorf("must be a positive whole number, such as 5, not %s", quote(value))
	}
	if number == 0 {
		return nil, nil
	}
	return int(min(number, math.MaxInt32)), nil
}

// unwrap returns the array or object that a string holds as JSON, and any other value as it is.
func unwrap(value any) any {
	if written, ok := value.(string); ok && strings.IndexAny(strings.TrimSpace(written), "[{") == 0 {
		if inner, err := parseJSON([]byte(written)); err == nil {
			return inner
		}
	}
	return value
}

// elementsOf returns what was meant as an array. Split, if given, splits a string that is not JSON.
func elementsOf(value any, split func(string) []any) []any {
	value = unwrap(value)
	if elements, isArray := value.([]any); isArray {
		return elements
	}
	if written, isString := value.(string); isString && split != nil {
		return split(strings.TrimSpace(written))
	}
	return []any{value}
}

func isBlank(element any) bool {
	written, isScalar := scalar(element)
	return isEmpty(element) || isScalar && strings.TrimSpace(written) == ""
}

func toStrings(elements []any, read func(any) (string, bool)) (any, error) {
	var list []string
	for i, element := range elements {
		if isBlank(element) {
			continue
		}
		written, ok := read(element)
		if !ok {
			return nil, fmt.Errorf("must be an array of strings, and item %d is %s", i+1, quote(element))
		}
		list = append(list, written)
	}
	if list == nil {
		return nil, nil
	}
	return list, nil
}

func toRecords(elements []any, fields Params) (any, error) {
	var list []Values
	for i, element := range elements {
		if isBlank(element) {
			continue
		}
		record, unknown, err := fields.Decode(element)
		if len(unknown) > 0 {
			err = errors.New(unknown[0])
		}
		if err != nil {
			return nil, fmt.Errorf("has an error in item %d: %w", i+1, err)
		}
		list = append(list, record)
	}
	if list == nil {
		return nil, nil
	}
	return list, nil
}

// splitNames splits "BE-01, BE-02", and a list as Python prints one.
func splitNames(written string) (elements []any) {
	if strings.HasPrefix(written, "[") && strings.HasSuffix(written, "]") {
		written = written[1 : len(written)-1]
	}
	for part := range strings.FieldsFuncSeq(written, func(r rune) bool { return r == ',' || r == '\n' }) {
		elements = append(elements, strings.Trim(part, " \t\r'\""))
	}
	return elements
}

// splitCriteria takes each line for a criterion, without its bullet, number or box.
func splitCriteria(written string) (elements []any) {
	for line := range strings.Lines(written) {
		elements = append(elements, listMarker.ReplaceAllString(strings.TrimSpace(line), ""))
	}
	return elements
}

var listMarker = regexp.MustCompile(`^([-*+]|\d+[.)])\s+(\[[ xX]\]\s+)?`)

// criterionFields are those of a criterion in a result, which is how models tend to send one back.
// A new criterion has no ID or status yet, so those two are ignored.
var criterionFields = Params{
	{Name: "text", Required: true, Aliases: []string{"description"}},
	{Name: "level"}, {Name: "method"}, {Name: "command"}, {Name: "id"}, {Name: "status"},
}

// criterionLine returns a criterion as a document writes it, whether it came so or as an object.
func criterionLine(sent any) (string, bool) {
	if written, ok := scalar(sent); ok {
		return written, true
	}
	fields, unknown, err := criterionFields.Decode(sent)
	command := fields.String("command")
	if err != nil || unknown != nil || strings.Contains(command, "`") {
		return "", false
	}
	method := cmp.Or(fields.String("method"), "agent_self_check")
	if command != "" {
		method = cmp.Or(fields.String("method"), "executable") + ": `" + command + "`"
	}
	return fmt.Sprintf("(%s, %s): %s", cmp.Or(fields.String("level"), "must"), method, fields.String("text")), true
}

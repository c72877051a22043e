package mcpserver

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
	"sync"
)

// coerce returns the value in the parameter's type, or nil for one that counts as omitted.
func (p *parameter) coerce(value any) (any, error) {
	if written, _ := value.(string); p.strict && !slices.Contains(p.enum, written) {
		return nil, fmt.Errorf("must be exactly %s, or left out; %s is neither", strings.Join(p.enum, " or "), quote(value))
	}
	if isEmpty(value) {
		return nil, nil
	}
	if p.shape == names || p.shape == criteria || p.shape == records {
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
		if !isScalar && p.shape == criteria {
			written, isScalar = criterionLine(element)
		}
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
	if written = strings.TrimSpace(written); p.shape == criteria {
		for line := range strings.Lines(written) {
			elements = append(elements, listMarker().ReplaceAllString(strings.TrimSpace(line), ""))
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

var listMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([-*+]|\d+[.)])\s+(\[[ xX]\]\s+)?`) })

// criterionFields are those of a criterion in a result, which is how models tend to send one back.
var criterionFields = []parameter{
	{name: "text", required: true, also: []string{"description"}}, {name: "level"}, {name: "method"}, {name: "command"}, {name: "id"}, {name: "status"},
}

// criterionLine writes such an object as a document would. A new criterion has no ID or status yet.
func criterionLine(sent any) (string, bool) {
	fields, strays, err := bind(criterionFields, sent)
	if err != nil || strays != nil || strings.Contains(fields.text("command"), "`") {
		return "", false
	}
	method := cmp.Or(fields.text("method"), "agent_self_check")
	if command := fields.text("command"); command != "" {
		method = cmp.Or(fields.text("method"), "executable") + ": `" + command + "`"
	}
	return fmt.Sprintf("(%s, %s): %s", cmp.Or(fields.text("level"), "must"), method, fields.text("text")), true
}

package ledger

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
)

// unknown is embedded in each stored object. Two releases may share a ledger, so the earlier must
// not drop the members that the later adds. In memory those are gathered into one member, which
// follows its object when that is changed or moved, and ends with it.
type unknown struct {
	Unknown string `json:"$unknown,omitempty"` // a JSON object
}

const unknownKey = "$unknown"

// unmarshal is json.Unmarshal, but gathers unknown members.
func unmarshal[T any](raw []byte) (value T, err error) {
	strict := json.NewDecoder(bytes.NewReader(raw))
	strict.DisallowUnknownFields()
	if strict.Decode(&value) == nil && int(strict.InputOffset()) == len(raw) {
		return value, nil
	}
	var known, gathered T
	if err := json.Unmarshal(raw, &known); err != nil {
		return known, err
	}
	whole := parse(raw)
	gather(whole, parse(format(known)))
	err = json.Unmarshal(format(whole), &gathered)
	return gathered, err
}

// marshal is json.Marshal, with unknown members back in their places.
func marshal(value any) []byte {
	raw := format(value)
	if !bytes.Contains(raw, []byte(unknownKey)) {
		return raw
	}
	whole := parse(raw)
	scatter(whole)
	return format(whole)
}

// gather puts what each object of whole has, and the same object of known lacks, under unknownKey.
func gather(whole, known any) {
	switch whole := whole.(type) {
	case []any:
		known, _ := known.([]any)
		for i := range min(len(whole), len(known)) {
			gather(whole[i], known[i])
		}
	case map[string]any:
		known, _ := known.(map[string]any)
		others := map[string]any{}
		for name, member := range whole {
			if counterpart, ok := memberOf(known, name); ok {
				gather(member, counterpart)
			} else if known != nil {
				others[name] = member
			}
		}
		if len(others) > 0 {
			whole[unknownKey] = string(format(others))
		}
	}
}

// scatter undoes gather.
func scatter(whole any) {
	switch whole := whole.(type) {
	case []any:
		for _, element := range whole {
			scatter(element)
		}
	case map[string]any:
		for _, member := range whole {
			scatter(member)
		}
		text, _ := whole[unknownKey].(string)
		if others, ok := parse([]byte(text)).(map[string]any); ok {
			delete(whole, unknownKey)
			maps.DeleteFunc(others, func(name string, _ any) bool {
				_, isSet := memberOf(whole, name)
				return isSet
			})
			maps.Copy(whole, others)
		}
	}
}

// memberOf matches a name as encoding/json does, in any letter case.
func memberOf(object map[string]any, name string) (member any, ok bool) {
	if member, ok = object[name]; ok {
		return member, true
	}
	for key, member := range object {
		if strings.EqualFold(key, name) {
			return member, true
		}
	}
	return nil, false
}

// parse returns the tree of a JSON text, with its numbers as written, or nil.
func parse(raw []byte) (tree any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&tree)
	return tree
}

func format(value any) []byte {
	raw, _ := json.Marshal(value) // strings, numbers and times alone
	return raw
}

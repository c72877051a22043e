package ledger

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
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
			if hasMember(known, name) {
				gather(member, known[name])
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
			maps.DeleteFunc(others, func(name string, _ any) bool { return hasMember(whole, name) })
			maps.Copy(whole, others)
		}
	}
}

// hasMember matches a name as encoding/json does, in any letter case.
func hasMember(object map[string]any, name string) bool {
	_, exact := object[name]
	inAnyCase := func(key string) bool { return strings.EqualFold(key, name) }
	return exact || slices.ContainsFunc(slices.Collect(maps.Keys(object)), inAnyCase)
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

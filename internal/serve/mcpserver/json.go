package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// encode returns compact JSON that leaves < and & as they are, for a model to read.
func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// decode keeps numbers as written, so that the ID 1.10 does not become 1.1.
func decode(source string) (value any, err error) {
	// A decoder alone would pass over whatever follows the first value.
	if err := json.Unmarshal([]byte(source), new(json.RawMessage)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// quote shows a value that a caller sent, for a message.
func quote(value any) string {
	const longest = 80
	written, _ := encode(value) // it came from JSON
	return clip(string(written), longest)
}

// An object is a JSON object whose members keep their order.
type object []member

type member struct {
	key   string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, m := range o {
		key, _ := encode(m.key) // a string always encodes
		value, err := encode(m.value)
		if err != nil {
			return nil, err
		}
		members = append(members, slices.Concat(key, []byte(":"), value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// decodeOrdered is decode for valid JSON whose objects must keep their order.
func decodeOrdered(encoded []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	return readValue(decoder)
}

func readValue(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	switch token {
	case json.Delim('['):
		return readElements(decoder)
	case json.Delim('{'):
		keysAndValues, err := readElements(decoder)
		members := object{}
		for pair := range slices.Chunk(keysAndValues, 2) {
			members = append(members, member{pair[0].(string), pair[1]})
		}
		return members, err
	}
	return token, err
}

// readElements reads values up to and including the bracket that closes them.
func readElements(decoder *json.Decoder) ([]any, error) {
	elements := []any{}
	for decoder.More() {
		value, err := readValue(decoder)
		if err != nil {
			return nil, err
		}
		elements = append(elements, value)
	}
	_, err := decoder.Token()
	return elements, err
}

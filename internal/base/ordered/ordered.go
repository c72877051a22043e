// Package ordered reads and writes JSON whose objects keep the order of their members, which a Go
// map loses. People and models read this JSON, so the important members come first.
package ordered

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// An Object is a JSON object.
type Object []Member

// A Member is one key of an Object, with its value.
type Member struct {
	Key   string
	Value any
}

// Of returns the Object of alternating keys, which must be strings, and values.
func Of(keysAndValues ...any) Object { return Object{}.With(keysAndValues...) }

// With appends members, given as for Of.
func (o Object) With(keysAndValues ...any) Object {
	for pair := range slices.Chunk(keysAndValues, 2) {
		o = append(o, Member{pair[0].(string), pair[1]})
	}
	return o
}

// MarshalJSON implements json.Marshaler.
func (o Object) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, m := range o {
		key, _ := Marshal(m.Key) // a string always encodes
		value, err := Marshal(m.Value)
		if err != nil {
			return nil, err
		}
		members = append(members, slices.Concat(key, []byte(":"), value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// Marshal is json.Marshal without the escaping of <, > and &.
func Marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	err := Write(&out, value, "")
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// Write writes a value as Marshal does, and a newline. An empty indent keeps it on one line.
func Write(out io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// Unmarshal decodes valid JSON, with each object as an Object and each number as a json.Number.
func Unmarshal(encoded []byte) (any, error) {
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
		return Of(keysAndValues...), err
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

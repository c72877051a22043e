package openapi

import (
	"encoding/json"
	"maps"
	"net/url"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// convert loads Swagger 2 as OpenAPI 3, which alone the library can validate.
func convert(contract *file, loader *openapi3.Loader, location *url.URL) (*openapi3.T, error) {
	fields, _ := contract.top.plain().(map[string]any)
	fields["swagger"] = "2.0" // however it is quoted
	encoded, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	var old openapi2.T
	if err := json.Unmarshal(encoded, &old); err != nil {
		return nil, err
	}
	converted, err := openapi2conv.ToV3WithLoader(&old, loader, location)
	if err == nil && converted.Paths == nil && fields["paths"] != nil {
		converted.Paths = openapi3.NewPaths()
	}
	return converted, err
}

// plain returns the value as encoding/json takes it, with aliases and merge keys expanded.
func (v *value) plain() any {
	switch {
	case v.alias != nil:
		return v.alias.plain()
	case v.shape == list:
		return lists.Map(v.children, (*value).plain)
	case v.shape == mapping:
		fields := map[string]any{}
		for _, from := range v.merged() {
			merged, _ := from.plain().(map[string]any)
			maps.Copy(fields, merged)
		}
		for _, child := range v.children {
			if child.key != mergeKey {
				fields[child.key] = child.plain()
			}
		}
		return fields
	case !v.quoted && json.Valid([]byte(v.text)):
		return json.RawMessage(v.text)
	case !v.quoted && (v.text == "" || v.text == "~"):
		return nil
	}
	return v.text
}

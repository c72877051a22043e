package openapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/read/openapi"
)

const bank = `swagger: 2.0
info: {title: Bank, version: "1"}
x-ok: &ok
  200: {description: Done}
paths:
  /accounts/{id}:
    get:
      parameters: [{name: id, in: path, required: true, type: string}]
      responses:
        <<: *ok
`

const search32 = `openapi: 3.2.0
$self: https://shop.example/api
info: {title: Search, version: "1"}
servers: [{url: /, name: local}]
paths:
  /things:
    query:
      parameters: [{name: q, in: querystring, content: {application/json: {schema: {type: object}}}}]
      responses: {'200': {summary: Found}}
    get:
      parameters: [{name: c, in: cookie, style: cookie, schema: {type: string}}]
      responses:
        '200':
          content:
            application/jsonl: {$ref: '#/components/mediaTypes/Lines'}
            application/json: {examples: {one: {dataValue: 1, serializedValue: "1"}}}
    additionalOperations:
      COPY: {responses: {'200': {summary: Copied}}}
components:
  mediaTypes:
    Lines: {itemSchema: {type: object, xml: {nodeType: element}}}
  securitySchemes:
    device:
      type: oauth2
      deprecated: true
      flows: {deviceAuthorization: {deviceAuthorizationUrl: 'https://shop.example/d', tokenUrl: 'https://shop.example/t', scopes: {}}}
`

const identified = `openapi: 3.1.0
info: {title: Pets, version: "1"}
paths: {}
components:
  schemas:
    Name: {$anchor: name, type: string}
    Pet:
      $id: https://pets.example/pet
      $defs: {Age: {type: integer}}
      properties: {age: {$ref: '#/$defs/Age'}, toy: {$ref: toy}, size: {$ref: 'toy#name'}}
    Toy: {$id: 'https://pets.example/toy', properties: {size: {$anchor: name, type: integer}}}
    Owner: {properties: {name: {$ref: '#name'}, pet: {$ref: 'https://pets.example/pet'}}}
`

func TestValidate(t *testing.T) {
	for name, c := range map[string]struct{ archive, old, new, want, says string }{
		"valid":            {archive: shop},
		"valid JSON":       {archive: shopAsJSON(t, "  ")},
		"valid Swagger":    {archive: bank},
		"valid and split":  {archive: split},
		"unquoted version": {archive: shop, old: "3.0.3", new: "3.0"},
		"anchored version": {archive: shop, old: "3.0.3", new: "&v 3.0"},
		"dangling":         {archive: shop, old: "responses/Found'", new: "responses/Fund'"},
		"remote":           {archive: shop, old: "'#/components/responses/Found'", new: "https://shop.example/a.yaml"},
		"text from a file": {archive: shop, old: "Read an order", new: "{$ref: read.md}"},
		"Swagger in two files": {
			archive: "-- api.yaml --\n" + bank + "-- id.yaml --\n{name: id, in: path, required: true, type: string}\n",
			old:     "[{name: id, in: path, required: true, type: string}]", new: "[$ref: id.yaml]",
		},
		"a field of 3.2":          {archive: shop, old: "3.0.3", new: "3.2.0\ntags: [{name: a, kind: nav}]"},
		"all of 3.2":              {archive: search32},
		"wrong in 3.2":            {search32, "in: cookie,", "in: biscuit,", "api.yaml:11 invalid-openapi", "biscuit"},
		"by $id and $anchor":      {archive: identified},
		"wrong beside an $anchor": {identified, "type: string", "type: text", "api.yaml:6 invalid-openapi", `"text"`},
		"not before 3.2":          {shop, "3.0.3", "3.1.0\ntags: [{name: a, kind: nav}]", "api.yaml:2 invalid-openapi", "kind"},
		"repeated ID":             {shop, "purgeOrder", "getOrder", "api.yaml:35 invalid-openapi", "getOrder"},
		"shared schema":           {shop, "    Line:\n", "    Line:\n      type: text\n", "api.yaml:60 invalid-openapi", `"text"`},
		"undefined scheme":        {strings.Replace(shop, "security: []", "security: [{token: []}]", 1), "    token: {", "    key: {", "api.yaml:9 invalid-openapi", `"token"`},
		"wrong shape":             {shop, "security: []", "tags: {a: b}", "api.yaml:26 invalid-openapi", "tags"},
		"in a part":               {split, "Toy: {type: string}", "Toy: {type: text}", "shared/types.yaml:1 invalid-openapi", `"text"`},
		"in Swagger":              {bank, "name: id", "name: key", "api.yaml:7 invalid-openapi", "path parameters"},
	} {
		t.Run(name, func(t *testing.T) {
			archive := strings.Replace(c.archive, c.old, c.new, 1)
			if !strings.HasPrefix(archive, "-- ") {
				archive = "-- api.yaml --\n" + archive
			}
			found := openapi.Validate(load(t, archive))
			if brief(found) != c.want || c.says != "" && !strings.Contains(found[0].Message, c.says) {
				t.Errorf("got %v, want %q saying %q", found, c.want, c.says)
			}
		})
	}
}

func TestFaultsFarIntoAContractAreEachPlaced(t *testing.T) {
	const schemas, firstLine = 300, 6
	text := "-- api.yaml --\nopenapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths: {}\ncomponents:\n  schemas:\n"
	for i := range schemas {
		text += fmt.Sprintf("    S%d: {description: %s, type: text%d}\n", i, strings.Repeat("é", 40), i)
	}
	found := openapi.Validate(load(t, text))
	if len(found) != schemas {
		t.Fatalf("%d faults, want %d", len(found), schemas)
	}
	for _, fault := range found {
		if !strings.Contains(fault.Message, fmt.Sprintf(`"text%d"`, fault.Line-firstLine)) || fault.Column != 5 {
			t.Errorf("at %d:%d: %s", fault.Line, fault.Column, fault.Message)
		}
	}
}

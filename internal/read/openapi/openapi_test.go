package openapi_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

const shop = `openapi: 3.0.3
info: {title: Shop, version: "1"}
servers:
  - url: https://{region}.shop.example/{stage}
    variables:
      region: {default: eu}
      stage: {default: store}
security:
  - token: []
paths:
  /orders/{id}:
    parameters:
      - $ref: '#/components/parameters/Order'
    get:
      operationId: getOrder
      summary: Read an order
      responses:
        default:
          $ref: '#/components/responses/Found'
      description: |
        Text.
        # A heading, not a comment

    # About deleting
    delete:
      security: []
      responses:
        "204":
          description: Gone
          content:
            application/json:
              example:
                $ref: '#/not/a/reference'
  /orders/{id}/permanent:
    delete:
      operationId: purgeOrder
      parameters:
      - $ref: '#/components/parameters/Order'
      responses:
        "204": {description: Gone}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    Order: {name: id, in: path, required: true, schema: {type: string}}
  responses:
    Found:
      description: Found
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Order'
  schemas:
    Order:
      properties:
        replaces:
          $ref: '#/components/schemas/Order'
        example:
          $ref: '#/components/schemas/Line/properties/order'
    Line:
      properties:
        order:
          $ref: '#/components/schemas/Order'
`

func load(t *testing.T, archive string) *graph.Graph {
	t.Helper()
	g, err := parse.Load(testproject.Write(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func resolve(t *testing.T, g *graph.Graph, target string) *graph.Node {
	t.Helper()
	node, err := g.Resolve(target)
	if err != nil {
		t.Fatal(err)
	}
	return node
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

// included lists what a target includes, each as its path and pointer.
func included(t *testing.T, g *graph.Graph, target string) string {
	t.Helper()
	var found []string
	for _, edge := range g.From(resolve(t, g, target)) {
		if edge.Relation == graph.Includes {
			found = append(found, edge.To.Document.Path+"#"+edge.To.Anchor)
		}
	}
	slices.Sort(found)
	return strings.Join(found, " ")
}

func brief(diagnostics []graph.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%s:%d %s", d.Path, d.Line, d.Code))
	}
	slices.Sort(lines)
	return strings.Join(lines, ", ")
}

func TestAnOperationIsItsOwnLines(t *testing.T) {
	g := load(t, "-- api.yaml --\n"+shop)
	operation := resolve(t, g, "operationId:getOrder")
	expect(t, "text", operation.Text(), shop[strings.Index(shop, "    get:"):strings.Index(shop, "\n    # About")])
	expect(t, "title", operation.Title, "GET /orders/{id} — Read an order")
	expect(t, "diagnostics", brief(g.Diagnostics()), "")
}

func TestEveryNameOfAnOperation(t *testing.T) {
	g := load(t, "-- api.yaml --\n"+shop)
	for target, want := range map[string]string{
		"operationid:GETORDER":                  "operationId:getOrder",
		"GET /orders/:orderId":                  "operationId:getOrder",
		"GET /store/orders/{id}":                "operationId:getOrder",
		"GET /api/v1/orders/{id}":               "operationId:getOrder",
		"api.yaml#/paths/~1orders~1{id}/get":    "operationId:getOrder",
		"DELETE /orders/{id}":                   "DELETE /orders/{id}",
		"DELETE /orders/{id}/permanent":         "operationId:purgeOrder",
		"api.yaml#/components/schemas/Order":    "schema:Order",
		"api.yaml#/components/parameters/Order": "api.yaml#/components/parameters/Order",
	} {
		expect(t, target, g.Address(resolve(t, g, target)), want)
	}
	for node := range g.Nodes() {
		if resolve(t, g, g.Address(node)) != node {
			t.Errorf("%s names another node", g.Address(node))
		}
	}
}

func TestWhatAPartIncludes(t *testing.T) {
	g := load(t, "-- api.yaml --\n"+shop+"-- other.yaml --\nopenapi: 3.1.0\ncomponents:\n  schemas:\n    Order: {type: string}\n")
	const shared = "api.yaml#/paths/~1orders~1{id}/parameters"
	for target, want := range map[string]string{
		"operationId:getOrder":               "api.yaml#/components/responses/Found api.yaml#/components/securitySchemes/token " + shared,
		"DELETE /orders/{id}":                shared,
		shared:                               "api.yaml#/components/parameters/Order",
		"schema:Found":                       "api.yaml#/components/schemas/Order",
		"schema:Line":                        "api.yaml#/components/schemas/Order",
		"api.yaml#/components/schemas/Order": "api.yaml#/components/schemas/Line",
	} {
		expect(t, target, included(t, g, target), want)
	}
}

func shopAsJSON(t testing.TB, indent string) string {
	t.Helper()
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(shop), &fields); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(fields); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestJSONGivesEachOperationAloneHoweverItIsLaidOut(t *testing.T) {
	for _, indent := range []string{"", "\t"} {
		g := load(t, "-- api.json --\n"+shopAsJSON(t, indent))
		text := resolve(t, g, "operationId:purgeOrder").Text()
		var operation map[string]struct{ OperationID string }
		if err := json.Unmarshal([]byte("{"+strings.TrimRight(text, ",\n")+"}"), &operation); err != nil || len(operation) != 1 {
			t.Fatalf("indent %q: %q is not one member: %v", indent, text, err)
		}
		expect(t, "operation", operation["delete"].OperationID, "purgeOrder")
		expect(t, "includes", included(t, g, "schema:Found"), "api.json#/components/schemas/Order")
	}
}

func TestSwagger2(t *testing.T) {
	g := load(t, `-- api.yml --
swagger: "2.0"
basePath: /bank
paths:
  /accounts:
    post:
      parameters: [{in: body, name: body, schema: {$ref: "#/definitions/Account"}}]
definitions:
  Account: {type: object}
`)
	expect(t, "includes", included(t, g, "POST /bank/accounts"), "api.yml#/definitions/Account")
}

func TestWebhooksAliasesAndMergeKeys(t *testing.T) {
	g := load(t, `-- api.yaml --
openapi: 3.1.0
x-errors: &errors
  "500": {description: Broken}
paths:
  /cats: &cats
    get:
      operationId: listCats
      responses:
        <<: *errors
  /kittens: *cats
  /lions:
    <<: [*cats]
webhooks:
  adopted:
    post: {operationId: onAdopted}
`)
	expect(t, "alias", resolve(t, g, "GET /kittens").Local, "operationId:listCats")
	expect(t, "merge", resolve(t, g, "GET /lions").Local, "operationId:listCats")
	expect(t, "includes", included(t, g, "GET /cats"), "api.yaml#/x-errors")
	expect(t, "webhook", resolve(t, g, "operationId:onAdopted").Text(), "    post: {operationId: onAdopted}\n")
}

func TestMethodsOfOpenAPI32(t *testing.T) {
	g := load(t, `-- api.yaml --
openapi: 3.2.0
paths:
  /cats:
    query: {operationId: findCats}
    additionalOperations:
      COPY: {operationId: cloneCats}
`)
	expect(t, "query", resolve(t, g, "operationId:findCats").Title, "QUERY /cats")
	expect(t, "another method", resolve(t, g, "operationId:cloneCats").Title, "COPY /cats")
	expect(t, "by its route", resolve(t, g, "QUERY /cats").Local, "operationId:findCats")
	expect(t, "by another method's route", resolve(t, g, "COPY /cats").Local, "operationId:cloneCats")
}

func TestRoutesThatDifferAfterAParameter(t *testing.T) {
	g := load(t, `-- api.yaml --
openapi: 3.0.3
paths:
  /jobs/{id}: {post: {operationId: update}}
  /jobs/{id}:cancel: {post: {operationId: cancel}}
  /jobs/{id}:retry: {post: {operationId: retry}}
  /logs/{id}: {get: {operationId: page}}
  /logs/{id}.json: {get: {operationId: data}}
`)
	for route, want := range map[string]string{
		"POST /jobs/:job": "update", "POST /jobs/{job}:retry": "retry", "POST /api/v1/jobs/<job>:cancel": "cancel",
		"GET /logs/{log}": "page", "GET /logs/{log}.json": "data",
	} {
		expect(t, route, resolve(t, g, route).Local, "operationId:"+want)
	}
}

func TestOtherDataIsNoDocument(t *testing.T) {
	g := load(t, `-- README.md --
-- package.json --
{"dependencies": {"swagger": "2.0.1"}, "paths": {}}
-- generator.yaml --
openapi: 3.0.0
output: src
-- ci.yml --
paths:
  - /src
-- broken.yaml --
a: [
-- chart.yaml --
docs:
  openapi: 3.0.0
  title: {{ .Values.name }: x
`)
	if len(g.Documents()) != 1 || len(g.Diagnostics()) != 0 {
		t.Errorf("%d documents, diagnostics %q; want the README alone", len(g.Documents()), brief(g.Diagnostics()))
	}
}

func TestAFaultCostsNoOperation(t *testing.T) {
	bomb := "x-0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("x-%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for name, c := range map[string]struct{ old, new, want string }{
		"dangling":       {"responses/Found'", "responses/Fund'", "api.yaml:19 broken-ref"},
		"missing file":   {"'#/components/responses/Found'", "gone.yaml", "api.yaml:19 broken-ref"},
		"URL":            {"'#/components/responses/Found'", "https://shop.example/a.yaml", "api.yaml:19 outside-root"},
		"above root":     {"'#/components/responses/Found'", "../a.yaml", "api.yaml:19 outside-root"},
		"absolute path":  {"'#/components/responses/Found'", "/a.yaml", "api.yaml:19 outside-root"},
		"number":         {"3.0.3", "3.0", "api.yaml:1 invalid-openapi"},
		"bad YAML":       {"Read an order", "Read: an order", "api.yaml:16 invalid-openapi"},
		"alias bomb":     {"security:\n  - token", bomb + "security:\n  - token", "api.yaml:14 limit-exceeded"},
		"deep nesting":   {"Read an order", strings.Repeat("[", 500) + strings.Repeat("]", 500), "api.yaml:16 limit-exceeded"},
		"odd line break": {"Read an order", "\"Read\u2028 an\u0085 order\"", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := load(t, "-- api.yaml --\n"+strings.Replace(shop, c.old, c.new, 1))
			expect(t, "diagnostics", brief(g.Diagnostics()), c.want)
			expect(t, "first", resolve(t, g, "GET /orders/{id}").Local, "operationId:getOrder")
			expect(t, "last", resolve(t, g, "operationId:purgeOrder").Text(), shop[strings.LastIndex(shop, "    delete:"):strings.Index(shop, "components:\n")])
			expect(t, "includes", included(t, g, "operationId:purgeOrder"), "api.yaml#/components/parameters/Order api.yaml#/components/securitySchemes/token")
		})
	}
}

func TestAContractOfTooManyValuesIsReadInPart(t *testing.T) {
	g := load(t, "-- api.yaml --\n"+shop+"x-data: ["+strings.Repeat("1,", 1_000_001)+"]\n")
	resolve(t, g, "operationId:purgeOrder")
	expect(t, "diagnostics", brief(g.Diagnostics()), "api.yaml:1 limit-exceeded")
}

func TestJSONAsPeoplePasteIt(t *testing.T) {
	for _, form := range []string{"// The shop\n%s", "/* The shop */%s", "```json\n%s```\n"} {
		g := load(t, "-- api.json --\n"+fmt.Sprintf(form, strings.Replace(shopAsJSON(t, " "), `"purgeOrder",`, `"purgeOrder",, // for good`, 1)))
		expect(t, form, resolve(t, g, "DELETE /orders/{id}/permanent").Local, "operationId:purgeOrder")
	}
}

func TestTruncatedJSONKeepsWhatCameBefore(t *testing.T) {
	text := shopAsJSON(t, " ")
	g := load(t, "-- api.json --\n"+text[:strings.Index(text, "purgeOrder")])
	resolve(t, g, "operationId:getOrder")
	if got := g.Diagnostics(); len(got) != 1 || !strings.Contains(got[0].Message, "not valid JSON") {
		t.Errorf("diagnostics: %v", got)
	}
}

const split = `-- api/openapi.yaml --
openapi: 3.0.3
info: {title: Zoo, version: "1"}
paths:
  /cats:
    $ref: paths/cats.yaml
  /dogs:
    get:
      $ref: 'operations.json#/listDogs'
components:
  schemas:
    Problem: {type: object}
    Cat:
      $ref: ../shared/feline.yaml
-- api/paths/cats.yaml --
get:
  operationId: listCats
  responses:
    "200":
      description: Cats
      content: {application/json: {schema: {$ref: ../../shared/feline.yaml}}}
    "500":
      description: Broken
      content: {application/json: {schema: {$ref: '../openapi.yaml#/components/schemas/Problem'}}}
post:
  responses: {"201": {description: Made}}
-- api/operations.json --
{
  "listDogs": {"operationId": "listDogs", "responses": {"200": {"description": "Dogs"}}},
  "unused": {"operationId": "unused"}
}
-- shared/feline.yaml --
properties:
  mother: {$ref: feline.yaml}
  toy: {$ref: 'types.yaml#/Toy'}
-- shared/types.yaml --
Toy: {type: string}
Bone: {type: string}
-- shared/unreached.yaml --
type: string
`

func TestASplitContract(t *testing.T) {
	g := load(t, split)
	expect(t, "path item", resolve(t, g, "POST /cats").Location(), "api/paths/cats.yaml:10-11")
	expect(t, "operation", resolve(t, g, "GET /dogs").Location(), "api/operations.json:2-2")
	expect(t, "includes", included(t, g, "operationId:listCats"), "api/openapi.yaml#/components/schemas/Problem shared/feline.yaml#")
	expect(t, "a file as a schema", included(t, g, "schema:Cat"), "shared/types.yaml#/Toy")
	expect(t, "diagnostics", brief(g.Diagnostics()), "")
	if _, err := g.Resolve("operationId:unused"); err == nil || g.Document("shared/unreached.yaml") != nil {
		t.Error("what the contract does not reach was read")
	}
}

func TestLinksIntoAContract(t *testing.T) {
	g := load(t, "-- api.yaml --\n"+shop+`-- BE-01.md --
# BE-01: Orders

Build [this](api.yaml#/paths/~1orders~1%7Bid%7D/get) and `+"`DELETE /store/orders/:id`"+`. It changes [these](api.yaml#/components/schemas).
`)
	var used []string
	for _, edge := range g.Upstream(resolve(t, g, "BE-01")) {
		used = append(used, edge.To.ID())
	}
	expect(t, "upstream", strings.Join(used, ", "), "operationId:getOrder, DELETE /orders/{id}")
	expect(t, "diagnostics", brief(g.Diagnostics()), "")
}

func TestAFeaturesOwnContractWins(t *testing.T) {
	const excerpt = "paths:\n  /orders/{id}:\n    get:\n      responses: {$ref: '#/components/responses/Found'}\n"
	g := load(t, "-- api.yaml --\n"+shop+"-- specs/001-a/contracts/api.yaml --\n"+excerpt+`-- specs/001-a/tasks.md --
- [ ] T001 Implement GET /orders/{id}
-- specs/002-b/tasks.md --
- [ ] T001 Implement GET /orders/{id}
`)
	for task, want := range map[string]string{"specs/001-a/tasks.md#T001": "specs/001-a/contracts/api.yaml", "specs/002-b/tasks.md#T001": "api.yaml"} {
		var used []string
		for _, edge := range g.From(resolve(t, g, task)) {
			if edge.Relation == graph.Uses {
				used = append(used, edge.To.Document.Path)
			}
		}
		expect(t, task, strings.Join(used, " "), want)
	}
	expect(t, "diagnostics", brief(g.Diagnostics()), "")
}

func TestFaultsOfJSONAreNamed(t *testing.T) {
	for ending, want := range map[string]string{
		`"a": {`:         "the file ends before a closing }",
		`"a": [{"b" 1}]`: "a colon belongs after the key",
		`"a": [{"b": }]`: "a value is missing",
	} {
		found := load(t, "-- api.json --\n"+`{"openapi": "3.0.3", `+ending+"\n").Diagnostics()
		if len(found) != 1 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s gives %v", ending, found)
		}
	}
}

func TestReferencesByIDAndAnchor(t *testing.T) {
	g := load(t, "-- api.yaml --\n"+identified+"    Far: {items: {$ref: 'part.yaml#deep'}}\n    Lost: {$ref: '#gone'}\n"+
		"-- part.yaml --\nDeep: {$anchor: deep}\n")
	expect(t, "diagnostics", brief(g.Diagnostics()), "api.yaml:14 broken-ref")
	expect(t, "in one file", included(t, g, "schema:Owner"), "api.yaml#/components/schemas/Name api.yaml#/components/schemas/Pet")
	expect(t, "from an $id", included(t, g, "schema:Pet"), "api.yaml#/components/schemas/Toy")
	expect(t, "in another file", included(t, g, "schema:Far"), "part.yaml#/Deep")
}

func TestReferencesOfJSONSchema(t *testing.T) {
	g := load(t, `-- api.yaml --
openapi: 3.1.0
components:
  schemas:
    A:
      $defs:
        Own: {$anchor: own, items: {$ref: '#/components/schemas/B'}}
      properties:
        byPointer: {$ref: '#/$defs/Own'}
        byAnchor: {$ref: '#own'}
    B: {type: string}
`)
	expect(t, "diagnostics", brief(g.Diagnostics()), "")
	expect(t, "includes", included(t, g, "schema:A"), "api.yaml#/components/schemas/B")
}

func TestOfTwoContractsTheExactRouteWinsOrNeither(t *testing.T) {
	contract := func(file, route string) string {
		return "-- " + file + " --\nopenapi: 3.0.3\npaths:\n  " + route + ":\n    get: {operationId: list}\n"
	}
	g := load(t, contract("a.yaml", "/v1/orders")+contract("b.yaml", "/v2/orders")+
		"-- BE-01.md --\nCalls `GET /v2/orders`.\n-- BE-02.md --\nCalls `operationId: list`.\n")
	if edges := g.From(resolve(t, g, "BE-01")); len(edges) != 1 || edges[0].To.Document.Path != "b.yaml" {
		t.Errorf("the route leads to %v", edges)
	}
	if edges := g.From(resolve(t, g, "BE-02")); len(edges) > 0 {
		t.Errorf("the ambiguous ID leads to %v", edges)
	}
	expect(t, "diagnostics", brief(g.Diagnostics()), "BE-02.md:1 ambiguous-reference")
}

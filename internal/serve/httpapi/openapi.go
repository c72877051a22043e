package httpapi

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/ordered"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const contractHead = `# Generated from the table of operations. docs/contributing.md says how to update it.
openapi: 3.0.3
info:
  title: docugraph
  version: "1"
  description: |
    Task context, and the work loop of stories and tasks, for one project.

    An ID is any target that docugraph accepts; in a path it is percent-encoded, so
    specs/a/tasks.md#T1 is specs%2Fa%2Ftasks.md%23T1. In a request, an empty string, zero, an
    empty list and null all mean "omitted", and erase nothing. Names match in any case style, such as
    task_id for taskId; an unknown one is an error. Responses may gain fields.
security:
  - token: []
  - {} # a server with no token, which listens on loopback alone
`

const failureDescription = "400 invalid or ambiguous, 401 no valid token, 403 not allowed, 404 unknown ID, " +
	"409 refused by a rule, 413 too large, 503 the project cannot be read"

// contract returns openapi.yaml.
var contract = sync.OnceValue(func() []byte {
	types := schemas{}
	paths := ordered.Object{}
	for _, r := range routes() {
		i := slices.IndexFunc(paths, func(m ordered.Member) bool { return m.Key == r.path })
		if i < 0 {
			i, paths = len(paths), paths.With(r.path, ordered.Object{})
		}
		paths[i].Value = paths[i].Value.(ordered.Object).With(strings.ToLower(r.method), r.describe(types))
	}
	paths = paths.With("/healthz", ordered.Of("get", ordered.Of(
		"operationId", "getHealth", "tags", []string{"server"}, "summary", "Say that the server runs.", "security", []any{},
		"responses", ordered.Of("200", types.response("It does", reflect.TypeFor[health]()), "default", ref("responses", "Failure")),
	)))
	failure := types.response(failureDescription, reflect.TypeFor[service.Failure]())
	return toYAML(contractHead, ordered.Of("paths", paths, "components", ordered.Of(
		"securitySchemes", ordered.Of("token", ordered.Of("type", "http", "scheme", "bearer")),
		"responses", ordered.Of("Failure", failure),
		"schemas", types.definitions(),
	)))
})

// describe returns the route's Operation Object.
func (r route) describe(types schemas) ordered.Object {
	tag := strings.Split(r.path, "/")[3]
	if r.Toolset == service.ContextTools {
		tag = string(r.Toolset)
	}
	about := fmt.Sprintf("Needs the role %s.", r.Role)
	if r.Toolset != "" {
		about += " In MCP this is " + r.Name + "."
	}
	operation := ordered.Of("operationId", r.id, "tags", []string{tag}, "summary", r.Description, "description", about)
	var parameters []ordered.Object
	if r.target != "" {
		id := ordered.Of("name", "id", "in", "path", "required", true, "schema", ordered.Of("type", "string"))
		parameters = append(parameters, id)
	}
	if r.method == http.MethodGet {
		for _, p := range r.params {
			schema := constrained(p.Schema())
			parameters = append(parameters, ordered.Of("name", p.Name, "in", "query", "required", p.Required, "schema", schema))
		}
	}
	if parameters != nil {
		operation = operation.With("parameters", parameters)
	}
	if r.method != http.MethodGet && len(r.params) > 0 {
		operation = operation.With("requestBody", ordered.Of(
			"required", slices.ContainsFunc(r.params, func(p arg.Param) bool { return p.Required }),
			"content", ordered.Of("application/json", ordered.Of("schema", constrained(r.params.Schema()))),
		))
	}
	responses, failure := r.responses(types), ref("responses", "Failure")
	if r.target != "" || r.params.Target() != nil {
		responses = responses.With("404", failure)
	}
	if r.Effect != service.Reads {
		responses = responses.With("409", failure)
	}
	return operation.With("responses", responses.With("default", failure))
}

// constrained adds to a request's schema the rules that the decoder enforces and MCP's flat schemas leave out.
func constrained(schema ordered.Object) ordered.Object {
	for i, member := range schema {
		if inner, ok := member.Value.(ordered.Object); ok {
			schema[i].Value = constrained(inner)
		}
	}
	switch schema[0].Value {
	case "integer":
		return schema.With("minimum", 0)
	case "object":
		return schema.With("additionalProperties", false)
	}
	return schema
}

// responses returns those that writeResult can give.
func (r route) responses(types schemas) ordered.Object {
	result := r.Func.Result
	switch {
	case result == reflect.TypeFor[*bundle.Bundle]():
		return ordered.Of("200", ordered.Of("description", "Markdown, or JSON where Accept asks for it", "content", ordered.Of(
			"text/markdown", ordered.Of("schema", ordered.Of("type", "string")),
			"application/json", ordered.Of("schema", types.of(result)),
		)))
	case r.Effect != service.Creates:
		return ordered.Of("200", types.response("The result", result))
	case result == reflect.TypeFor[*workflow.ItemResult]():
		return ordered.Of("201", types.response("The new item", result),
			"200", types.response("The item that an earlier request with this external_id made", result))
	}
	return ordered.Of("201", types.response("What was created", result))
}

func ref(section, name string) ordered.Object {
	return ordered.Of("$ref", "#/components/"+section+"/"+name)
}

// schemas holds the struct types of the responses by name, each with its schema.
type schemas map[string]namedSchema

type namedSchema struct {
	goType reflect.Type
	schema ordered.Object
}

func (s schemas) response(description string, t reflect.Type) ordered.Object {
	return ordered.Of("description", description, "content", ordered.Of("application/json", ordered.Of("schema", s.of(t))))
}

func (s schemas) definitions() (all ordered.Object) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		all = all.With(name, s[name].schema)
	}
	return all
}

// of returns the schema of what encoding/json writes for a type. A struct is defined once, and referred to.
func (s schemas) of(t reflect.Type) ordered.Object {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return ordered.Of("type", "string", "format", "date-time")
	case t.Kind() == reflect.Pointer:
		return s.of(t.Elem())
	case t.Kind() == reflect.Slice:
		return ordered.Of("type", "array", "items", s.of(t.Elem()))
	case t.Kind() == reflect.Map:
		return ordered.Of("type", "object", "additionalProperties", s.of(t.Elem()))
	case t.Kind() == reflect.Struct:
		return ref("schemas", s.define(t))
	}
	scalars := map[reflect.Kind]string{
		reflect.String: "string", reflect.Int: "integer", reflect.Float64: "number", reflect.Bool: "boolean",
	}
	return ordered.Of("type", scalars[t.Kind()]) // for any other kind, the contract fails its validation in the tests
}

// schemaNames holds the names that differ from the Go type's, which only makes sense beside its package's.
var schemaNames = map[reflect.Type]string{
	reflect.TypeFor[health]():                    "Health",
	reflect.TypeFor[work.Summary]():              "Node",
	reflect.TypeFor[query.SearchResult]():        "Hits",
	reflect.TypeFor[maintain.Report]():           "Findings",
	reflect.TypeFor[work.ProjectStatus]():        "Status",
	reflect.TypeFor[work.Metadata]():             "Page",
	reflect.TypeFor[query.StoryList]():           "Stories",
	reflect.TypeFor[work.TaskList]():             "Tasks",
	reflect.TypeFor[query.BlockerList]():         "Blockers",
	reflect.TypeFor[query.DecisionList]():        "Decisions",
	reflect.TypeFor[workflow.ItemResult]():       "ChangedItem",
	reflect.TypeFor[workflow.BlockerResult]():    "ChangedBlocker",
	reflect.TypeFor[workflow.DecisionResult]():   "ChangedDecision",
	reflect.TypeOf(bundle.Bundle{}.Nodes).Elem(): "BundledNode",
}

// define adds a struct's schema, and returns its name. A field's help and enum tags are as in a request.
func (s schemas) define(t reflect.Type) string {
	name := cmp.Or(schemaNames[t], t.Name())
	if known, ok := s[name]; ok {
		if known.goType != t {
			panic(fmt.Sprintf("%s and %s would share a schema; name one in schemaNames", known.goType, t))
		}
		return name
	}
	s[name] = namedSchema{goType: t} // a type may contain itself
	properties, required := ordered.Object{}, []string{}
	for _, field := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "-" || !field.IsExported() || field.Anonymous && key == "" {
			continue
		}
		key = cmp.Or(key, field.Name)
		schema := s.of(field.Type)
		if enum := field.Tag.Get("enum"); enum != "" {
			schema = schema.With("enum", strings.Split(enum, ","))
		}
		if help := field.Tag.Get("help"); help != "" {
			schema = schema.With("description", help)
		}
		properties = properties.With(key, schema)
		// A field that is reached through an embedded pointer is absent when that is nil.
		if _, err := reflect.Zero(t).FieldByIndexErr(field.Index); err == nil && !strings.Contains(options, "omit") {
			required = append(required, key)
		}
	}
	schema := ordered.Of("type", "object")
	if len(required) > 0 {
		schema = schema.With("required", required)
	}
	s[name] = namedSchema{t, schema.With("properties", properties)}
	return name
}

// toYAML appends a document to a head, with each property and parameter on one line.
func toYAML(head string, document ordered.Object) []byte {
	encoded, _ := ordered.Marshal(document) // plain values, in JSON, which is YAML too
	var root yaml.Node
	_ = yaml.Unmarshal(encoded, &root)
	restyle(&root, "", false)
	out, _ := yaml.Dump(&root, yaml.WithIndent(2), yaml.WithLineWidth(-1))
	return append([]byte(head), out...)
}

// restyle drops JSON's quotes and braces, except around the small values that read best on one line.
func restyle(node *yaml.Node, key string, inline bool) {
	node.Style = 0
	isReference := node.Kind == yaml.MappingNode && len(node.Content) == 2 && node.Content[0].Value == "$ref"
	if node.Kind != yaml.ScalarNode && (inline || isReference || key == "tags" || key == "required") {
		node.Style = yaml.FlowStyle
	}
	for i, child := range node.Content {
		childKey := ""
		if node.Kind == yaml.MappingNode && i%2 == 1 {
			childKey = node.Content[i-1].Value
		}
		restyle(child, childKey, key == "properties" || key == "parameters" || key == "responses")
	}
}

// Package arg reads the arguments of an operation from the struct tags of its request, and derives
// from them a JSON schema and a decoder. The decoder is lenient because models send "5" for 5 and
// task_id for taskId, and a call whose meaning is clear should work.
//
// A field is a string, an int, a bool, a []string or a slice of such structs. Its tags are:
//
//	json     the argument's name in MCP and REST; without one, no remote caller can set the field
//	help     a sentence or two for the caller
//	default  what an omitted value means, for the help; the operation itself applies it
//	enum     the values to offer, with commas; the operation may accept other spellings
//	alias    other names that callers use, with commas
//	flag     the command line's flag, and optionally a placeholder for its value, as in "parent ID";
//	         a list's placeholder in the plural takes values with commas, and any other is repeated
//	usage    the flag's help, where the argument needs none in a schema, whose bytes a model pays for
//	arg      options, with commas:
//	         required
//	         target    the node that the request is about: a route's {id}, with the aliases in targetAliases
//	         rest      a list that takes the command line's remaining arguments
//	         strict    exactly one of enum, and never empty
//	         criteria  a list of acceptance criteria, which commas do not separate
package arg

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/ordered"
)

// A Kind is the type of an argument, which decides its schema and how a value is coerced.
type Kind int

// The kinds of argument.
const (
	String  Kind = iota
	Integer      // a count, for which zero means omitted
	Boolean
	Names    // an array of IDs or words; in one string, commas separate them
	Criteria // an array of criteria as documents write them; in one string, newlines separate them
	Records  // an array of objects
)

var targetAliases = []string{"id", "task_id", "story_id", "target"}

// A Param is one field of a request. The package's comment explains its tags.
type Param struct {
	Name                           string
	Kind                           Kind
	Required, Target, Rest, Strict bool
	Help, Default                  string
	Enum, Aliases                  []string
	Flag, Placeholder, Usage       string
	Fields                         Params // of each record

	index []int
}

// Params are the fields of one request, in the order of their declaration.
type Params []Param

// Of returns the fields of a request that have a json or a flag tag. A value that is set in the
// request replaces the field's default.
func Of(request any) Params {
	var params Params
	value := reflect.ValueOf(request)
	for _, field := range reflect.VisibleFields(value.Type()) {
		p := parseField(field)
		if p.Name == "" && p.Flag == "" {
			continue
		}
		options := commaList(field.Tag.Get("arg"))
		switch kind := field.Type.Kind(); {
		case kind == reflect.String:
		case kind == reflect.Int:
			p.Kind = Integer
		case kind == reflect.Bool:
			p.Kind = Boolean
		case kind == reflect.Slice && field.Type.Elem().Kind() == reflect.Struct:
			p.Kind, p.Fields = Records, Of(reflect.Zero(field.Type.Elem()).Interface())
		case field.Type != reflect.TypeFor[[]string]():
			panic(fmt.Sprintf("%s.%s: an argument cannot be a %s", value.Type(), field.Name, field.Type))
		case slices.Contains(options, "criteria"):
			p.Kind = Criteria
		default:
			p.Kind = Names
		}
		if preset := value.FieldByIndex(field.Index); !preset.IsZero() {
			p.Default = fmt.Sprint(preset)
		}
		params = append(params, p)
	}
	return params
}

func parseField(field reflect.StructField) Param {
	tag, options := field.Tag.Get, commaList(field.Tag.Get("arg"))
	p := Param{
		Required: slices.Contains(options, "required"),
		Target:   slices.Contains(options, "target"),
		Rest:     slices.Contains(options, "rest"),
		Strict:   slices.Contains(options, "strict"),
		Help:     tag("help"),
		Usage:    tag("usage"),
		Default:  tag("default"),
		Enum:     commaList(tag("enum")),
		Aliases:  commaList(tag("alias")),
		index:    field.Index,
	}
	if name, _, _ := strings.Cut(tag("json"), ","); name != "-" {
		p.Name = name
	}
	if p.Target {
		p.Aliases = append(p.Aliases, targetAliases...)
	}
	p.Flag, p.Placeholder, _ = strings.Cut(tag("flag"), " ")
	p.Placeholder = cmp.Or(p.Placeholder, p.Flag)
	return p
}

func commaList(tag string) []string {
	if tag == "" {
		return nil
	}
	return strings.Split(tag, ",")
}

// Without returns a copy that lacks the params which drop accepts.
func (params Params) Without(drop func(Param) bool) Params {
	return slices.DeleteFunc(slices.Clone(params), drop)
}

// Target returns the param with the target option, or nil.
func (params Params) Target() *Param {
	if i := slices.IndexFunc(params, func(p Param) bool { return p.Target }); i >= 0 {
		return &params[i]
	}
	return nil
}

// Field returns the param's field in the request that a pointer leads to.
func (p *Param) Field(request any) reflect.Value {
	return reflect.ValueOf(request).Elem().FieldByIndex(p.index)
}

// Description is the help with the default, since some MCP clients drop the schema's own keyword for it.
func (p *Param) Description() string {
	if p.Default == "" {
		return p.Help
	}
	return strings.TrimSpace(p.Help + " Default " + p.Default + ".")
}

// Schema returns the schema of an object with these params, in the flat subset of JSON Schema that
// every MCP client accepts.
func (params Params) Schema() ordered.Object {
	properties := ordered.Object{}
	var required []string
	for _, p := range params {
		properties = properties.With(p.Name, p.Schema())
		if p.Required {
			required = append(required, p.Name)
		}
	}
	schema := ordered.Of("type", "object", "properties", properties)
	if required != nil {
		schema = schema.With("required", required)
	}
	return schema
}

// Type returns the name of the param's type in JSON Schema.
func (p *Param) Type() string {
	return cmp.Or(map[Kind]string{String: "string", Integer: "integer", Boolean: "boolean"}[p.Kind], "array")
}

// Schema returns the schema of the param's value.
func (p *Param) Schema() ordered.Object {
	schema := ordered.Of("type", p.Type())
	if description := p.Description(); description != "" {
		schema = schema.With("description", description)
	}
	if p.Enum != nil {
		schema = schema.With("enum", p.Enum)
	}
	switch p.Kind {
	case Names, Criteria:
		return schema.With("items", ordered.Of("type", "string"))
	case Records:
		return schema.With("items", p.Fields.Schema())
	default:
		return schema
	}
}

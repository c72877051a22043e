package mcpserver

// A shape is the type of a parameter, which decides its schema and how a value is coerced.
type shape int

const (
	text    shape = iota
	integer       // a count, for which zero means omitted
	boolean
	names    // an array of IDs or words; in one string, commas part them
	criteria // an array of criteria as documents write them; in one string, line ends part them
	records  // an array of objects with the parameter's fields
)

// A parameter is one argument of a tool.
type parameter struct {
	name        string
	shape       shape
	required    bool
	description string // states defaults and limits too, since some clients drop those keywords
	enum        []string
	// strict demands exactly one of enum. Otherwise the service judges the value, and takes other spellings.
	strict  bool
	aliases []string    // other keys that callers use for it
	fields  []parameter // of each record
}

// schema is the flat subset of JSON Schema that every client takes.
type schema struct {
	Type        string     `json:"type"`
	Description string     `json:"description,omitempty"`
	Enum        []string   `json:"enum,omitempty"`
	Items       *schema    `json:"items,omitempty"`
	Properties  properties `json:"properties,omitempty"`
	Required    []string   `json:"required,omitempty"`
}

// properties keeps the order of the table, where the arguments that matter most come first.
type properties []parameter

func (list properties) MarshalJSON() ([]byte, error) {
	var ordered object
	for _, p := range list {
		ordered = append(ordered, member{p.name, p.schema()})
	}
	return ordered.MarshalJSON()
}

func objectSchema(parameters []parameter) *schema {
	s := &schema{Type: "object", Properties: parameters}
	for _, p := range parameters {
		if p.required {
			s.Required = append(s.Required, p.name)
		}
	}
	return s
}

func (p parameter) schema() *schema {
	s := &schema{Type: "array", Description: p.description, Enum: p.enum}
	switch p.shape {
	case text:
		s.Type = "string"
	case integer:
		s.Type = "integer"
	case boolean:
		s.Type = "boolean"
	case names, criteria:
		s.Items = &schema{Type: "string"}
	case records:
		s.Items = objectSchema(p.fields)
	}
	return s
}

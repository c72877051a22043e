package openapi

import (
	"encoding/json"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

// A jsonParser reads JSON with positions, which encoding/json does not keep. It skips
// comments, a code fence and stray or missing commas, and keeps what it read before a fault.
type jsonParser struct {
	text  string
	at    int
	count int
	fault *syntaxError
}

func parseJSON(text string) (*value, *syntaxError) {
	p, top := &jsonParser{text: text}, &value{}
	p.value(top, 0)
	return top, p.fault
}

func (p *jsonParser) fail(message string) {
	if p.fault == nil {
		p.fault = &syntaxError{offset: p.at, message: message}
	}
}

// next skips to the next token and returns its first byte, or 0 at the end.
func (p *jsonParser) next() byte {
	for p.at < len(p.text) {
		switch rest := p.text[p.at:]; {
		case rest[0] <= ' ' || rest[0] == ',':
			p.at++
		case rest[0] == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "```"):
			p.at = source.LineEnd(p.text, p.at)
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest[2:], "*/")
			p.at = len(p.text) - len(after)
		default:
			return rest[0]
		}
	}
	return 0
}

func (p *jsonParser) value(v *value, depth int) {
	first := p.next()
	start := p.at
	p.count++
	switch {
	case p.count > maxValues:
		p.fault = tooLarge(start)
	case depth > maxDepth:
		p.fault = tooDeep(start)
	case first == '{':
		v.shape = mapping
		p.members(v, '}', depth)
	case first == '[':
		v.shape = list
		p.members(v, ']', depth)
	case first == '"':
		v.text, v.quoted = p.quoted(), true
	default:
		for p.at < len(p.text) && p.text[p.at] > ' ' && !strings.Contains(`,:{}[]"`, p.text[p.at:p.at+1]) {
			p.at++
		}
		v.text = p.text[start:p.at]
		if v.text == "" {
			p.fail("a value is missing")
		}
	}
	v.written = graph.Span{Start: start, End: p.at}
	v.extent.End = p.at
}

func (p *jsonParser) members(v *value, closing byte, depth int) {
	for p.at++; p.fault == nil; {
		first := p.next()
		start, key := p.at, ""
		switch {
		case first == closing:
			p.at++
			return
		case first == 0:
			p.fail("the file ends before a closing " + string(closing))
			return
		case v.shape == mapping && first != '"':
			p.fail("a key in double quotes belongs here")
			return
		case v.shape == mapping:
			key = p.quoted()
			if p.next() != ':' {
				p.fail("a colon belongs after the key")
				return
			}
			p.at++
		}
		p.value(v.add(key, start), depth+1)
	}
}

func (p *jsonParser) quoted() string {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text) && p.text[p.at] != '\n'; p.at++ {
		switch p.text[p.at] {
		case '\\':
			escaped = true
			p.at = min(p.at+1, len(p.text)-1)
		case '"':
			p.at++
			if escaped {
				var text string
				if json.Unmarshal([]byte(p.text[start:p.at]), &text) == nil {
					return text
				}
			}
			return p.text[start+1 : p.at-1]
		}
	}
	p.fail("the string is never closed")
	return ""
}

package openapi

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

func parseYAML(text string) (*value, *syntaxError) {
	if len(text) > maxValues && estimateValues(text) > maxValues {
		const bytesRead = 1 << 20
		return parseByIndent(text[:source.LineStart(text, min(bytesRead, len(text)))]), tooLarge(0)
	}
	c := &converter{cursor: startOf(text), anchors: map[*yaml.Node]anchored{}}
	top := &value{extent: graph.Span{End: len(text)}}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		fault := &syntaxError{message: err.Error()}
		if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
			fault.offset, fault.message = c.offset(failure.Mark.Line, failure.Mark.Column), failure.Message
		}
		if strings.Contains(fault.message, "max depth") { // the library's own limit, which is far above ours
			fault = tooDeep(fault.offset)
		}
		return parseByIndent(text), fault
	}
	if len(document.Content) > 0 {
		c.convert(top, document.Content[0], 0)
		// What follows a document marker belongs to no entry.
		if length := strings.Index(text[c.at:], "\n---"); length >= 0 {
			top.extent.End = c.at + length + 1
		}
		closeExtents(top, text)
	}
	return top, c.fault
}

// estimateValues counts values by the marks that lead to them, since the library cannot be stopped midway.
func estimateValues(text string) int {
	count := 0
	for _, mark := range []string{": ", ":\n", "- ", "-\n", "? ", "?\n", ",", "[", "{"} {
		count += strings.Count(text, mark)
	}
	return count
}

type converter struct {
	cursor
	anchors map[*yaml.Node]anchored
	written int // how many values there have been
	aliased int // and how many more their aliases stand for
	fault   *syntaxError
}

type anchored struct {
	value *value
	size  int
}

func (c *converter) convert(v *value, node *yaml.Node, depth int) {
	if depth > maxDepth {
		c.fault = tooDeep(c.at)
		return
	}
	before := c.written + c.aliased
	c.written++
	switch node.Kind {
	case yaml.MappingNode:
		v.shape = mapping
		for i := 0; i+1 < len(node.Content); i += 2 {
			key := node.Content[i]
			c.convert(v.add(key.Value, c.offset(key.Line, key.Column)), node.Content[i+1], depth+1)
		}
	case yaml.SequenceNode:
		v.shape = list
		for _, item := range node.Content {
			c.convert(v.add("", c.offset(item.Line, item.Column)), item, depth+1)
		}
	case yaml.AliasNode:
		start := c.offset(node.Line, node.Column)
		v.written = graph.Span{Start: start, End: min(start+len("*")+len(node.Value), len(c.text))}
		c.alias(v, c.anchors[node.Alias])
	default:
		start, length := c.offset(node.Line, node.Column), len(node.Value)
		if length > 0 {
			start = pastProperties(c.text, start)
		}
		v.text, v.quoted = node.Value, node.Style&^yaml.TaggedStyle != 0
		if v.quoted {
			length += len(`""`)
		}
		v.written = graph.Span{Start: start, End: min(start+length, len(c.text))}
	}
	// An anchor counts once its value is complete, so no value can contain itself.
	if node.Anchor != "" {
		c.anchors[node] = anchored{v, c.written + c.aliased - before}
	}
}

// pastProperties skips the &anchor and !tag at which the library places a scalar that has them.
func pastProperties(text string, at int) int {
	rest := text[at:]
	for strings.HasPrefix(rest, "&") || strings.HasPrefix(rest, "!") {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return r > ' ' })
		rest = strings.TrimLeft(rest, " \t\n")
	}
	return len(text) - len(rest)
}

func (c *converter) alias(v *value, original anchored) {
	switch {
	case original.value == nil: // an alias inside its own anchor
	case c.aliased+original.size > maxValues:
		if c.fault == nil {
			c.fault = pastLimit(v.written.Start, "its aliases stand for more than %d values", maxValues)
		}
	case original.value.shape == scalar:
		v.text, v.quoted = original.value.text, original.value.quoted
	default:
		v.alias = original.value
		c.aliased += original.size
	}
}

// closeExtents ends each value where the next begins, since the library gives no ends.
func closeExtents(v *value, text string) {
	for i, child := range v.children {
		end := v.extent.End
		if i+1 < len(v.children) {
			end = v.children[i+1].extent.Start
		}
		child.extent.End = trimmedEnd(text, child.extent.Start, max(child.extent.Start, end))
		closeExtents(child, text)
	}
}

// trimmedEnd moves an end back over the blank lines and comments that lead to the next entry.
func trimmedEnd(text string, start, end int) int {
	if own := strings.TrimRight(text[start:end], " \t-"); strings.HasSuffix(own, "\n") {
		end = start + len(own)
	} else if end < len(text) {
		return start + len(strings.TrimRight(text[start:end], " \t,"))
	}
	indent := start - len(strings.TrimRight(text[:start], " -"))
	for {
		last := start + strings.LastIndexByte(strings.TrimSuffix(text[start:end], "\n"), '\n') + 1
		content := strings.TrimLeft(text[last:end], " \t\n")
		leadsOn := content == "" || content[0] == '#' && end-last-len(content) <= indent
		if last == start || !leadsOn {
			return end
		}
		end = last
	}
}

package openapi

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// parseByIndent reads "key: value" lines by their indentation alone, so that one typo in a YAML
// file does not cost all its operations.
func parseByIndent(text string) *value {
	top := &value{extent: graph.Span{End: len(text)}}
	open, offset := levels{{top, -1}}, 0
	for line := range strings.Lines(text) {
		open.read(strings.TrimRight(line, " \t\n"), offset)
		offset += len(line)
	}
	closeExtents(top, text)
	return top
}

// levels are the values that the next line may lie in, the outermost first.
type levels []level

type level struct {
	value  *value
	indent int
}

func (open *levels) read(line string, offset int) {
	rest := strings.TrimLeft(line, " \t")
	if item, ok := strings.CutPrefix(rest, "- "); ok {
		dash := len(line) - len(rest)
		rest = strings.TrimLeft(item, " ")
		open.enter(list, "", offset+len(line)-len(rest), dash)
	}
	key, written, ok := strings.Cut(rest+" ", ": ")
	if !ok || rest[0] == '#' {
		return
	}
	indent := len(line) - len(rest)
	v := open.enter(mapping, strings.Trim(key, `"'{ `), offset+indent, indent)
	if v == nil {
		return
	}
	written = strings.TrimSpace(written)
	v.written = graph.Span{Start: offset + len(line) - len(written), End: offset + len(line)}
	written, _, _ = strings.Cut(" "+written, " #")
	v.text, v.quoted = strings.Trim(written, `"'} `), strings.ContainsAny(written, `"'`)
	if strings.HasPrefix(v.text, "&") && !strings.Contains(v.text, " ") {
		v.text = "" // an anchor, with the value below it
	}
}

// enter adds an entry to the list or mapping that holds its indentation. It returns nil where the
// line only goes on with a text.
func (open *levels) enter(within shape, key string, start, indent int) *value {
	for (*open)[len(*open)-1].endsAt(within, indent) {
		*open = (*open)[:len(*open)-1]
	}
	parent := (*open)[len(*open)-1].value
	if parent.text != "" || len(*open) > maxDepth {
		return nil
	}
	if len(parent.children) == 0 {
		parent.shape = within
	}
	entry := parent.add(key, start)
	*open = append(*open, level{entry, indent})
	return entry
}

// endsAt allows for a list that stands at the indentation of its own key.
func (l level) endsAt(within shape, indent int) bool {
	return l.indent > indent || l.indent == indent && (within == mapping || l.value.parent.shape == list)
}

package mcpserver

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/ordered"
)

const (
	// minCutBytes is the length below which a string is not worth shortening.
	minCutBytes = 200
	ellipsis    = "…"
)

// clip shortens text to at most the given bytes, marking the cut.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return display.Clip(text, most-len(ellipsis))
}

// fit returns a value, which must encode as an object, as JSON of at most the given bytes. It lowers
// one ceiling over all arrays and strings, so that the long ones lose their tails and the short ones
// stay whole, and lists each cut under "truncated". The advice says how to get the rest.
func fit(value any, most int, advice string) (string, error) {
	encoded, err := ordered.Marshal(value)
	if err != nil || len(encoded) <= most {
		return string(encoded), err
	}
	whole, err := ordered.Unmarshal(encoded)
	if err != nil {
		return "", err
	}
	for ceiling := most; ceiling > 0; ceiling = ceiling * 9 / 10 {
		t := trimmer{ceiling: ceiling}
		trimmed, _ := t.trim(whole, "")
		notice := ordered.Of("cut", t.summary(), "advice", advice)
		encoded, err = ordered.Marshal(trimmed.(ordered.Object).With("truncated", notice))
		if err != nil || len(encoded) <= most {
			return string(encoded), err
		}
	}
	return "", fmt.Errorf("the result is larger than %d bytes. %s", most, advice)
}

type trimmer struct {
	ceiling int // the bytes that one array or string may take
	cuts    []string
}

// trim returns a value under the ceiling, with its rough size.
func (t *trimmer) trim(value any, path string) (any, int) {
	const punctuation = 4
	size := punctuation
	switch value := value.(type) {
	case string:
		kept := clip(value, max(t.ceiling, minCutBytes))
		if kept != value {
			t.cuts = append(t.cuts, fmt.Sprintf("%s: the first %d of %d bytes", path, len(kept)-len(ellipsis), len(value)))
		}
		return kept, size + len(kept)
	case ordered.Object:
		kept := make(ordered.Object, len(value))
		for i, m := range value {
			inner, innerSize := t.trim(m.Value, strings.TrimPrefix(path+"."+m.Key, "."))
			kept[i] = ordered.Member{Key: m.Key, Value: inner}
			size += len(m.Key) + innerSize
		}
		return kept, size
	case []any:
		kept := []any{}
		for i, element := range value {
			if size > t.ceiling {
				t.cuts = append(t.cuts, fmt.Sprintf("%s: the first %d of %d items", path, i, len(value)))
				break
			}
			inner, innerSize := t.trim(element, fmt.Sprintf("%s[%d]", path, i))
			kept = append(kept, inner)
			size += innerSize
		}
		return kept, size
	}
	return value, size + punctuation
}

// summary lists the cuts. The outermost are recorded last, so those are the ones kept.
func (t *trimmer) summary() []string {
	const maxListed = 10
	if more := len(t.cuts) - maxListed; more > 0 {
		return append(t.cuts[more:], fmt.Sprintf("and %d more", more))
	}
	return t.cuts
}

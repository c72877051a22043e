package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/source"
)

const baselineVersion = 1

// A Baseline is the findings that a project has decided to live with. It holds no line numbers, so
// that it survives edits elsewhere in a file.
type Baseline struct {
	Version  int     `json:"docugraph_baseline"`
	Findings []known `json:"findings"`
}

type known struct {
	identity
	// Context is a hash of the line. It only decides which of several equal findings is the new one.
	Context string `json:"context"`
}

type identity struct {
	Path string `json:"path"`
	Code string `json:"code"`
	Item string `json:"item,omitempty"`
	Text string `json:"text"`
}

func (f *Finding) known() known {
	return known{identity{f.Path, f.Code, f.item, f.subject}, digest(strings.Join(strings.Fields(f.Source), " "), 8)}
}

// EncodeBaseline returns the baseline of the errors and warnings: JSON, sorted, with one a line so
// that branches merge.
func EncodeBaseline(findings []Finding) (encoded []byte, count int) {
	var entries []known
	for _, finding := range findings {
		if finding.Severity != isNote {
			entries = append(entries, finding.known())
		}
	}
	slices.SortFunc(entries, func(a, b known) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Code, b.Code), strings.Compare(a.Item, b.Item),
			strings.Compare(a.Text, b.Text), strings.Compare(a.Context, b.Context))
	})
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n  \"docugraph_baseline\": %d,\n  \"findings\": [", baselineVersion)
	for i, entry := range entries {
		if i > 0 {
			out.WriteByte(',')
		}
		line, _ := json.Marshal(entry) // strings alone, which cannot fail
		fmt.Fprintf(&out, "\n    %s", line)
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes(), len(entries)
}

// DecodeBaseline reads a baseline, however an editor saved it.
func DecodeBaseline(raw []byte) (*Baseline, error) {
	var baseline Baseline
	text := source.Decode(raw)
	err := json.Unmarshal([]byte(text), &baseline)
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		line := strings.Count(text[:min(max(int(syntax.Offset)-1, 0), len(text))], "\n") + 1
		return nil, fmt.Errorf("line %d is not valid JSON (%w)", line, err)
	}
	switch {
	case baseline.Version > baselineVersion:
		return nil, errors.New("a later version of docugraph wrote it")
	case err != nil || baseline.Version < 1:
		return nil, errors.New("it is not a baseline")
	}
	return &baseline, nil
}

// IsBaseline reports whether a file is, or was before a bad merge, a baseline, and may be overwritten.
func IsBaseline(raw []byte) bool {
	text := source.Decode(raw)
	return strings.TrimSpace(text) == "" || strings.Contains(text, `"docugraph_baseline"`)
}

// Filter returns the findings that the baseline does not know, and how many of its entries, among
// those for paths in scope, match none.
func (b *Baseline) Filter(findings []Finding, inScope func(path string) bool) (fresh []Finding, outdated int) {
	exact, spare := map[known]int{}, map[identity]int{}
	for _, entry := range b.Findings {
		if inScope(entry.Path) {
			exact[entry]++
			spare[entry.identity]++
			outdated++
		}
	}
	var unmatched []Finding
	for _, finding := range findings {
		if entry := finding.known(); exact[entry] > 0 {
			exact[entry]--
			spare[entry.identity]--
		} else {
			unmatched = append(unmatched, finding)
		}
	}
	for _, finding := range unmatched {
		entry := finding.known()
		if spare[entry.identity]--; spare[entry.identity] < 0 {
			fresh = append(fresh, finding)
		}
	}
	return fresh, outdated - (len(findings) - len(fresh))
}

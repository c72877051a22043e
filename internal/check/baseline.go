package check

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
)

const (
	baselineVersion = 1
	contextLength   = 8
)

// ErrLaterBaseline is the error of a baseline in a format that this build does not know.
var ErrLaterBaseline = errors.New("a later version of docugraph wrote it; upgrade docugraph")

// A Baseline is the findings that a project accepts for now. It holds no line numbers, so
// that it survives edits elsewhere in a file.
type Baseline struct {
	Version  int             `json:"docugraph_baseline"`
	Findings []baselineEntry `json:"findings"`
}

type baselineEntry struct {
	identity
	// Context is a hash of the line. It only decides which of several equal findings is the new one.
	Context string `json:"context"`
}

// An identity is what stays the same of a finding while the file around it is edited.
type identity struct {
	Path string `json:"path"`
	Code string `json:"code"`
	Item string `json:"item,omitempty"`
	Text string `json:"text"`
}

func (f Finding) identity() identity {
	_, fault, _ := f.Quote()
	return identity{Path: f.Path, Code: f.Code, Item: f.item, Text: fault}
}

func (f Finding) baselineEntry() baselineEntry {
	return baselineEntry{f.identity(), digest(strings.Join(strings.Fields(f.Source), " "), contextLength)}
}

func digest(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:length]
}

// EncodeBaseline returns the baseline of the errors and warnings: JSON, sorted, with one a line so
// that branches merge.
func EncodeBaseline(findings []Finding) (encoded []byte, count int) {
	entries := lists.Map(lists.Filter(findings, func(f Finding) bool { return f.Severity != isNote }), Finding.baselineEntry)
	slices.SortFunc(entries, func(a, b baselineEntry) int {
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
	if at := git.ConflictAt(text); at >= 0 {
		return nil, fmt.Errorf("line %d starts a merge conflict", strings.Count(text[:at], "\n")+1)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := strings.Count(text[:min(max(int(syntax.Offset)-1, 0), len(text))], "\n") + 1
		return nil, fmt.Errorf("line %d is not valid JSON (%w)", line, err)
	}
	switch {
	case baseline.Version > baselineVersion:
		return nil, ErrLaterBaseline
	case err != nil || baseline.Version < 1:
		return nil, errors.New("it is not a baseline")
	}
	return &baseline, nil
}

// MayOverwrite returns nil for a file that is a baseline, or was one before a bad merge.
func MayOverwrite(raw []byte) error {
	if _, err := DecodeBaseline(raw); errors.Is(err, ErrLaterBaseline) {
		return err
	}
	if text := source.Decode(raw); strings.TrimSpace(text) != "" && !strings.Contains(text, `"docugraph_baseline"`) {
		return errors.New("it exists and is not a baseline; name another file")
	}
	return nil
}

// Filter returns the findings that the baseline does not know, and how many of its entries, among
// those for paths in scope, match none.
func (b *Baseline) Filter(findings []Finding, inScope func(path string) bool) (fresh []Finding, outdated int) {
	sameLine, sameFault := map[baselineEntry]int{}, map[identity]int{}
	for _, entry := range b.Findings {
		if inScope(entry.Path) {
			sameLine[entry]++
			sameFault[entry.identity]++
		}
	}
	// Findings on unchanged lines take their entries first; what is left goes to those on reworded ones.
	var unmatched []Finding
	for _, finding := range findings {
		if entry := finding.baselineEntry(); sameLine[entry] > 0 {
			sameLine[entry]--
			sameFault[entry.identity]--
		} else {
			unmatched = append(unmatched, finding)
		}
	}
	for _, finding := range unmatched {
		if id := finding.identity(); sameFault[id] > 0 {
			sameFault[id]--
		} else {
			fresh = append(fresh, finding)
		}
	}
	for _, left := range sameFault {
		outdated += left
	}
	return fresh, outdated
}

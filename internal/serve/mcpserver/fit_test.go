package mcpserver

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/ordered"
)

func TestAnOversizedResultLosesItsLongestTailsAndSaysSo(t *testing.T) {
	spec, rows := strings.Repeat("登录<\n", 40_000), slices.Repeat([]any{ordered.Of("id", "BE-01", "line", 7)}, 9000)
	result := ordered.Of("id", "US-01", "spec", spec, "rows", rows, "modified_files", []string{"a.md", "b.md"})
	fitted, err := fit(result, maxResultBytes, "Ask for less.")
	var got struct {
		Spec      string
		Rows      []any
		Modified  []string `json:"modified_files"`
		Truncated struct {
			Cut    []string
			Advice string
		}
	}
	if err != nil || json.Unmarshal([]byte(fitted), &got) != nil || !utf8.ValidString(fitted) {
		t.Fatalf("not JSON: %v", err)
	}
	if len(fitted) > maxResultBytes || len(fitted) < maxResultBytes*3/4 {
		t.Errorf("%d bytes; want close to %d", len(fitted), maxResultBytes)
	}
	if !strings.HasPrefix(fitted, `{"id":"US-01","spec":"登录<`) || !strings.HasPrefix(spec, strings.TrimSuffix(got.Spec, ellipsis)) {
		t.Errorf("the order or the text changed: %.60s", fitted)
	}
	if len(got.Rows) == 0 || len(got.Modified) != 2 {
		t.Errorf("kept %d rows and %q", len(got.Rows), got.Modified)
	}
	cuts := got.Truncated.Cut
	if len(cuts) != 2 || !strings.HasSuffix(cuts[0], "of 320000 bytes") || !strings.HasSuffix(cuts[1], "of 9000 items") || got.Truncated.Advice != "Ask for less." {
		t.Errorf("the notice is %+v", got.Truncated)
	}
}

func TestAResultThatFitsIsUntouched(t *testing.T) {
	encoded := `{"spec":"` + strings.Repeat("x", maxResultBytes-len(`{"spec":""}`)) + `"}`
	if fitted, err := fit(json.RawMessage(encoded), maxResultBytes, ""); fitted != encoded || err != nil {
		t.Errorf("got %d bytes of %d, %v", len(fitted), len(encoded), err)
	}
}

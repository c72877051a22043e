package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestARuleReportsAThousandFindingsInAFileAndSaysSo(t *testing.T) {
	var numbered strings.Builder
	for i := range 2300 {
		fmt.Fprintf(&numbered, "## REQ-%d: A\n", i+1)
	}
	for code, text := range map[string]string{
		"duplicate-id":          strings.Repeat("## REQ-AUTH-001: Again\n", 1100),
		"uncovered-requirement": numbered.String(),
		"bad-suppression":       strings.Repeat("Text <!-- docugraph-ignore no-such-rule -->\n\n", 1100),
	} {
		dir := testproject.Write(t, "-- BE-01.md --\n# BE-01: A\n\n**Implements:** REQ-1–REQ-400, REQ-401–REQ-800, REQ-801–REQ-1200\n-- requirements.md --\n# Many\n\n"+text)
		found, notices := 0, 0
		for _, finding := range validate(t, open(t, dir)).Diagnostics {
			if finding.Code == code {
				found++
			} else if finding.Code == "limit-exceeded" && strings.Contains(finding.Message, code) {
				notices++
			}
		}
		if found != 1000 || notices != 1 {
			t.Errorf("%s: %d findings and %d notices", code, found, notices)
		}
	}
}

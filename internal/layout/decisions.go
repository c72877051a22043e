package layout

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// decisionRecords are ADRs: numbered or dated files in a folder of decisions.
var decisionRecords = Layout{
	name:    "adr",
	matches: func(r *reader) bool { return r.root.Kind == graph.KindDecision },
	identify: func(r *reader) {
		digits := name.DigitsEnd(r.stem, 0)
		if digits == 0 {
			return
		}
		r.addKeys(r.root, r.stem, "ADR-"+r.stem)
		if isDated(r.stem) {
			if digits == len("2026") {
				digits = name.DigitsEnd(r.stem, min(len("2026-01-"), len(r.stem)))
			}
			r.addKeys(r.root, "ADR-"+r.stem[:digits]) // cited by its date alone, among that day's others
			return
		}
		r.addKeys(r.root, "ADR-"+r.stem[:digits])
		if !r.root.Global || name.Prefix(r.root.Local) == "" {
			r.root.Local, r.root.Global = "ADR-"+r.stem[:digits], true
		}
		r.root.Rank = facts.RankFile
	},
}

// isDated reports whether text starts with 2026-01 or 20260131.
func isDated(text string) bool {
	if !strings.HasPrefix(text, "19") && !strings.HasPrefix(text, "20") {
		return false
	}
	digits := name.DigitsEnd(text, 0)
	hasMonth := digits == len("2026") && strings.HasPrefix(text[digits:], "-") && name.DigitsEnd(text, digits+1) == len("2026-01")
	return hasMonth || digits == len("20260131")
}

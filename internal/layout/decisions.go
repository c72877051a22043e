package layout

import (
	"path"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// decisionRecords are ADRs: numbered or dated files in a folder of decisions.
var decisionRecords = Layout{
	Name:     "adr",
	matches:  func(r *extract.Reader) bool { return r.Root.Kind == graph.KindDecision },
	identify: identifyDecision,

	nextSeries: func(sibling, _ *graph.Node, _ Finder) (Series, bool) {
		folder, file := path.Dir(sibling.Document.Path), path.Base(sibling.Document.Path)
		if _, err := time.Parse(time.DateOnly, file[:min(len(file), len(time.DateOnly))]); err == nil {
			return Series{Style: &datedDecision, Folder: folder, ID: "0"}, true
		}
		number := file[:name.DigitsEnd(file, 0)]
		return Series{Style: &numberedDecision, Folder: folder, ID: number}, number != ""
	},
}

func identifyDecision(r *extract.Reader) {
	digits := name.DigitsEnd(r.Stem, 0)
	if digits == 0 {
		return
	}
	r.AddKeys(r.Root, r.Stem, "ADR-"+r.Stem)
	if extract.IsDated(r.Stem) {
		if digits == len("2026") {
			digits = name.DigitsEnd(r.Stem, min(len("2026-01-"), len(r.Stem)))
		}
		r.AddKeys(r.Root, "ADR-"+r.Stem[:digits]) // it may be cited by its date alone
		return
	}
	r.AddKeys(r.Root, "ADR-"+r.Stem[:digits])
	if !r.Root.Global || name.Prefix(r.Root.Local) == "" {
		r.Root.Local, r.Root.Global = "ADR-"+r.Stem[:digits], true
	}
	r.Root.Rank = facts.RankFile
}

var (
	// numberedDecision is 0019-title.md.
	numberedDecision = Style{PerFolder: true, NumberInName: true, SkipsYears: true, FileName: numberedFileName, Text: decisionText}
	// datedDecision is 2026-01-31-title.md.
	datedDecision = Style{
		PerFolder: true,
		FileName:  func(f NewFile) string { return f.Date.Format(time.DateOnly) + "-" + f.Slug + ".md" },
		Text:      decisionText,
	}
)

func decisionText(f NewFile) string {
	return lines("---", "status: "+f.YAMLStatus, "---", "# "+f.Title)
}

package layout

import (
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
)

// adrTools are decision records as adr-tools writes them, in a folder of any name. The tool takes a file's
// first line for its title and edits the section Status, so a new file must have both, and no front matter.
var adrTools = Layout{
	Name: "adr-tools",
	matches: func(r *extract.Reader) bool {
		return name.DigitsEnd(r.Stem, 0) > 0 && !extract.IsDated(r.Stem) && adrToolsHead.MatchString(r.Document.Text)
	},
	identify: func(r *extract.Reader) {
		r.Root.Kind, r.DefinesNothing = graph.KindDecision, false
		if _, title, numbered := strings.Cut(r.Root.Title, ". "); numbered && name.IsDigit(r.Root.Title[0]) {
			r.Root.Title = title
		}
		identifyDecision(r)
	},
	connect: func(r *extract.Reader) {
		head := adrToolsHead.FindString(r.Document.Text)
		for _, at := range adrToolsField.FindAllStringSubmatchIndex(head, -1) {
			r.Root.Fields = append(r.Root.Fields, graph.Field{
				Name: strings.ToLower(head[at[2]:at[3]]), Value: head[at[4]:at[5]], Span: graph.Span{Start: at[4], End: at[5]},
			})
		}
	},

	NoFrontMatter: true,
	nextSeries: func(sibling, _ *graph.Node, _ Finder) (Series, bool) {
		return Series{Style: &adrToolsStyle, Folder: path.Dir(sibling.Document.Path), ID: "0001"}, true
	},
}

var (
	adrToolsHead  = regexp.MustCompile(`^# \d+\. .*\n+Date: .*\n+(?:\w+: .*\n+)*## Status\n`)
	adrToolsField = regexp.MustCompile(`(?m)^(Date|Category): (.+)`)
)

var adrToolsStyle = Style{
	PerFolder: true, NumberInName: true, SkipsYears: true, FileName: numberedFileName,
	Text: func(f NewFile) string {
		return lines("# "+strings.TrimLeft(f.Number, "0")+". "+f.Title, "", "Date: "+f.Date.Format(time.DateOnly), "",
			"## Status", "", strings.ToUpper(f.Status[:1])+f.Status[1:], "", "## Context")
	},
}

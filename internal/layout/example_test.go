package layout

import (
	"path"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
)

// cards keeps a task in .cards/007-title.md. It is done once .cards/007-title.log.md exists.
var cards = Layout{
	Name: "cards",
	matches: func(r *extract.Reader) bool {
		return r.Folder(0) == ".cards" && name.DigitsEnd(r.Stem, 0) > 0 && path.Ext(r.Stem) == ""
	},
	identify: func(r *extract.Reader) {
		r.Root.Kind, r.Root.Local, r.Root.Global = graph.KindTask, "CARD-"+r.Stem[:name.DigitsEnd(r.Stem, 0)], true
		r.AddKeys(r.Root, r.Root.Local)
	},
	status: func(item *graph.Node, find Finder) graph.Status {
		if find.Document(cardLog(item.Document.Path)) != nil {
			return graph.StatusDone
		}
		return item.Status
	},

	Keys: map[string]string{"depends_on": "blocked_by"},
	nextSeries: func(sibling, _ *graph.Node, _ Finder) (Series, bool) {
		return Series{Style: &cardStyle, Folder: path.Dir(sibling.Document.Path), ID: "001"}, true
	},
	rename: func(r Renaming) (steps Steps) {
		if log := r.Find.Document(cardLog(r.Document.Path)); log != nil {
			steps.Moves = map[string]string{log.Path: cardLog(r.To)}
		}
		return steps
	},
}

var cardStyle = Style{
	PerFolder: true, NumberInName: true, FileName: numberedFileName,
	Text: func(f NewFile) string { return lines("---", "status: "+f.YAMLStatus, "---", "# "+f.Title) },
}

func cardLog(card string) string { return card[:len(card)-len(path.Ext(card))] + ".log.md" }

package edit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
)

// This file chooses where a new item goes, from where its siblings are.

// Wanted describes a new item, for Place.
type Wanted struct {
	Kind graph.Kind
	Bug  bool
	// Parent may be nil, or a plan. Near are the items to follow if they have a style: the parent's
	// other children, and then what the new item depends on.
	Parent *graph.Node
	Near   [][]*graph.Node
	// Folder is the configured home of files that have no siblings, or "".
	Folder string
}

// A Placement says where a new item goes and how it is named.
type Placement struct {
	// Sequence names the run of numbers that the ID is drawn from, and Least is the first that is free.
	Sequence string
	Least    int
	// Model is the sibling that the item follows, or nil.
	Model *graph.Node

	series
	kind   graph.Kind
	parent *graph.Node
	width  int           // of the ID's number
	rule   layout.Series // what the layout says of the series, if anything
}

// A series is the items that are written and named in one way, and kept in one place.
type series struct {
	style *layout.Style
	home  string // a folder, or the file of a checklist
	stem  string // of the ID, before its number
}

// docugraph's own styles, which need no layout's help. Each is told from the others by its address.
var (
	ownStyle    = new(layout.Style) // with front matter
	headerLines = new(layout.Style) // "**Status:** Todo" under the title
	checklist   = new(layout.Style) // a box in a list
)

// blockerKind is the kind of a blocker's node; only its type field tells it from other documents.
const blockerKind = graph.KindDocument

// defaultSeries are for the first item of each kind. Each home is relative to the project's work folder.
var defaultSeries = map[graph.Kind]series{
	graph.KindStory:    {ownStyle, "stories", "US-"},
	graph.KindTask:     {ownStyle, "tasks", "TASK-"},
	graph.KindDecision: {ownStyle, "decisions", "ADR-"},
	blockerKind:        {ownStyle, "blockers", "BLK-"},
}

// Place chooses the folder, the ID style and the layout of a new item, from those of its siblings.
func Place(g *graph.Graph, wanted Wanted) *Placement {
	var all []*graph.Node
	for _, document := range g.Documents() {
		root := document.Root()
		isOfWholeProject := (root.Global || root.Kind == graph.KindDecision) && !isInFeatureFolder(document.Path)
		if root.Kind == wanted.Kind && isOfWholeProject {
			all = append(all, root)
		}
	}
	for _, candidates := range append(slices.Clip(wanted.Near), all) {
		if p := cmp.Or(placeInList(g, candidates, wanted), placeAmongFiles(g, candidates, wanted)); p != nil {
			return p.withNextNumber(g)
		}
	}
	if first, found := layout.FirstSeries(wanted.Kind, wanted.Parent, g); found && wanted.Folder == "" {
		p := &Placement{series: series{home: first.Folder}, kind: wanted.Kind, parent: wanted.Parent, rule: first}
		return p.withStyle(first.Style, first.ID).withNextNumber(g)
	}
	return placeFirst(g, wanted).withNextNumber(g)
}

// isInFeatureFolder reports whether a file is under a numbered or dated folder such as specs/012-search. Work of other
// features does not belong there.
func isInFeatureFolder(file string) bool {
	const minDigits = 3
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		digits := name.DigitsEnd(folder, 0)
		return digits >= minDigits && strings.HasPrefix(folder[digits:], "-")
	})
}

// PlaceBlocker is Place for a blocker, which only docugraph writes. Sibling is another one, or nil.
func PlaceBlocker(g *graph.Graph, sibling *graph.Node, folder string) *Placement {
	p := placeFirst(g, Wanted{Kind: blockerKind, Folder: folder})
	if sibling != nil {
		p.home = path.Dir(sibling.Document.Path)
	}
	return p.withNextNumber(g)
}

func placeFirst(g *graph.Graph, wanted Wanted) *Placement {
	const firstWidth = 2
	p := &Placement{series: defaultSeries[wanted.Kind], kind: wanted.Kind, parent: wanted.Parent, width: firstWidth}
	p.home = path.Join(cmp.Or(wanted.Folder, workFolder(g)), p.home)
	return p
}

// workFolder returns the folder that holds the project's folders of stories, tasks or epics, else "docs".
func workFolder(g *graph.Graph) string {
	for _, document := range g.Documents() {
		if !document.Root().Kind.IsWork() || document.Archived || layout.Of(document).OwnsFolder {
			continue
		}
		folder := path.Dir(document.Path)
		isOfOneFeature := name.HasDigit(path.Base(path.Dir(folder)))
		if slices.Contains([]string{"stories", "tasks", "epics"}, path.Base(folder)) && !isOfOneFeature {
			return path.Dir(folder)
		}
	}
	return "docs"
}

// placeInList places the item after the last top-level checkbox among the candidates. It returns nil if there is none, or if
// more candidates are files.
func placeInList(g *graph.Graph, candidates []*graph.Node, wanted Wanted) (best *Placement) {
	boxes, files := 0, 0
	for _, node := range candidates {
		like := placementLike(g, node, wanted)
		if like == nil {
			continue
		}
		if like.style != checklist {
			files++
			continue
		}
		boxes++
		if best == nil || like.depth() < best.depth() {
			best = like
		} else if like.depth() == best.depth() && like.home == best.home && node.Span.Start > best.Model.Span.Start {
			best = like
		}
	}
	if files > boxes {
		return nil
	}
	return best
}

// depth is 0 for T001 or 2, and 1 for 2.1.
func (p *Placement) depth() int { return strings.Count(p.stem, ".") }

// placeAmongFiles places the item in the largest series of files among the candidates. It may return nil.
func placeAmongFiles(g *graph.Graph, candidates []*graph.Node, wanted Wanted) *Placement {
	type tally struct {
		size           int
		hasFrontMatter bool
		latest         *Placement
	}
	tallies := map[series]*tally{}
	best := &tally{}
	for _, node := range candidates {
		like := placementLike(g, node, wanted)
		if like == nil || like.style == checklist {
			continue
		}
		if tallies[like.series] == nil {
			tallies[like.series] = &tally{latest: like}
		}
		own := tallies[like.series]
		own.size++
		if isBug(node) {
			own.size += len(candidates) // a bug joins the other bugs, however few
		}
		own.hasFrontMatter = own.hasFrontMatter || strings.HasPrefix(strings.TrimSpace(node.Document.Text), "---")
		if like.style != ownStyle || modelScore(node) >= modelScore(own.latest.Model) {
			own.latest = like
		}
		if own.size > best.size {
			best = own
		}
	}
	p := best.latest
	if p != nil && p.style == ownStyle && !best.hasFrontMatter && Field(p.Model, "status") != "" {
		p.style = headerLines
	}
	return p
}

// modelScore rates a node as a model for new files: one point for a title in its name, two for a status.
func modelScore(node *graph.Node) (score int) {
	if base := path.Base(node.Document.Path); len(base) > len(node.Local+path.Ext(base)) {
		score++
	}
	if node.Status != "" {
		score += 2
	}
	return score
}

func isBug(node *graph.Node) bool {
	return name.Prefix(node.Local) == "BUG" || strings.EqualFold(path.Base(path.Dir(node.Document.Path)), "bugs")
}

// placementLike returns the placement of an item that follows this one, or nil if it cannot be a model.
func placementLike(g *graph.Graph, node *graph.Node, wanted Wanted) *Placement {
	document := node.Document
	if node.Kind != wanted.Kind || document.Archived || isBug(node) && !wanted.Bug {
		return nil
	}
	next, hasRule := layout.NextSeries(node, wanted.Parent, g)
	folder := cmp.Or(next.Folder, path.Dir(document.Path))
	p := &Placement{Model: node, series: series{home: folder}, kind: wanted.Kind, parent: wanted.Parent, rule: next}
	switch {
	case hasRule && next.Style == nil:
		return nil
	case slices.Contains([]string{"done", "completed", "closed"}, strings.ToLower(path.Base(folder))):
		return nil
	case node.Parent != nil:
		if _, hasBox := node.Field("checkbox"); !hasBox || formOf(node) != listEntry {
			return nil
		}
		p.home = document.Path
		return p.withStyle(checklist, node.Local)
	case hasRule:
		return p.withStyle(next.Style, next.ID)
	case name.Prefix(node.Local) == "" || name.HasDigit(name.WithoutNumber(node.Local)):
		return nil // only an ID such as BE-01 shows what the next one is
	}
	return p.withStyle(ownStyle, node.Local)
}

// withStyle sets the placement's style, and its ID stem and padding from an existing ID. It returns nil for an ID without a
// number, unless the style is a checklist.
func (p *Placement) withStyle(style *layout.Style, id string) *Placement {
	p.style, p.stem = style, name.WithoutNumber(id)
	digits := id[len(p.stem):]
	if digits == "" && style != checklist {
		return nil
	}
	if strings.HasPrefix(digits, "0") {
		p.width = len(digits) // BE-10 shows none; noteUsed finds it from a lower sibling
	}
	return p
}

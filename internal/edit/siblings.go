package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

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

	style  style
	kind   graph.Kind
	parent *graph.Node
	folder string
	stem   string // of the ID, before its number
	width  int    // of the number
}

type style int

const (
	ownStyle style = iota
	headerLines
	backlogStyle
	workOrder
	bmadStory
	checklist
	numberedRecord // 0019-title.md
	datedRecord    // 2026-01-31-title.md
)

// Place chooses the folder, the ID style and the layout of a new item, from those of its siblings.
func Place(g *graph.Graph, wanted Wanted) *Placement {
	p := &Placement{kind: wanted.Kind, parent: wanted.Parent}
	var all []*graph.Node
	for _, document := range g.Documents() {
		if root := document.Root(); root.Kind == wanted.Kind && (root.Global || root.Kind == graph.KindDecision) {
			all = append(all, root)
		}
	}
	for _, candidates := range append(slices.Clip(wanted.Near), all) {
		if p.follow(candidates, wanted) {
			break
		}
	}
	if p.Model == nil {
		p.startAfresh(g, wanted.Folder, map[graph.Kind][2]string{
			graph.KindStory: {"stories", "US-"}, graph.KindTask: {"tasks", "TASK-"}, graph.KindDecision: {"decisions", "ADR-"},
		}[wanted.Kind])
	}
	p.count(g)
	return p
}

// PlaceBlocker is Place for a blocker, which only docugraph writes. Existing are the others.
func PlaceBlocker(g *graph.Graph, existing []*graph.Node, folder string) *Placement {
	p := &Placement{kind: graph.KindDocument}
	if p.startAfresh(g, folder, [2]string{"blockers", "BLK-"}); len(existing) > 0 {
		p.folder = path.Dir(existing[0].Document.Path)
	}
	p.count(g)
	return p
}

// startAfresh puts the first file of a kind beside the project's folders of other kinds.
func (p *Placement) startAfresh(g *graph.Graph, home string, folderAndStem [2]string) {
	for _, document := range g.Documents() {
		folder := path.Dir(document.Path)
		if home == "" && document.Root().Kind.IsWork() && !document.Archived && document.Layout != "backlog" &&
			slices.Contains([]string{"stories", "tasks", "epics"}, path.Base(folder)) && !name.HasDigit(path.Base(path.Dir(folder))) {
			home = path.Dir(folder)
		}
	}
	p.style, p.folder, p.stem, p.width = ownStyle, path.Join(cmp.Or(home, "docs"), folderAndStem[0]), folderAndStem[1], 2
}

// mostLevels is more than any list numbers its entries by, as in 2.1.3.
const mostLevels = 10

// follow takes after the largest family among the candidates: those of one folder and ID style.
func (p *Placement) follow(candidates []*graph.Node, wanted Wanted) bool {
	type family struct {
		style        style
		folder, stem string
	}
	sizes, fronted, latest := map[family]int{}, map[family]int{}, map[family]*Placement{}
	var best family
	for _, node := range candidates {
		like := placementLike(node, wanted)
		if like == nil {
			continue
		}
		key := family{like.style, like.folder, like.stem}
		if like.style == checklist {
			// The entry goes after the last of the outermost level, whatever that one's group is.
			key.stem = strings.Repeat(".", strings.Count(like.stem, "."))
			if latest[key] != nil && latest[key].Model.Span.Start > node.Span.Start {
				continue
			}
			sizes[key] = mostLevels - len(key.stem) - 1
		}
		if sizes[key]++; wanted.Bug && isBug(node) {
			sizes[key] += len(candidates)
		}
		if strings.HasPrefix(strings.TrimSpace(node.Document.Text), "---") {
			fronted[key]++
		}
		if latest[key] == nil || like.style != ownStyle || showsStyle(node) >= showsStyle(latest[key].Model) {
			latest[key] = like
		}
		if sizes[key] > sizes[best] {
			best = key
		}
	}
	if latest[best] == nil {
		return false
	}
	*p = *latest[best]
	if _, stated := p.Model.Field("status"); p.style == ownStyle && stated && fronted[best] == 0 {
		p.style = headerLines
	}
	return true
}

// showsStyle counts what a model can show of its family's style: a title in its name, and a status.
func showsStyle(node *graph.Node) (shown int) {
	if base := path.Base(node.Document.Path); len(base) > len(node.Local+path.Ext(base)) {
		shown++
	}
	if node.Status != "" {
		shown += 2
	}
	return shown
}

func isBug(node *graph.Node) bool {
	return name.Prefix(node.Local) == "BUG" || strings.EqualFold(path.Base(path.Dir(node.Document.Path)), "bugs")
}

// placementLike returns the placement of an item that follows this one, or nil if it is no model.
func placementLike(node *graph.Node, wanted Wanted) *Placement {
	document := node.Document
	p := &Placement{Model: node, kind: wanted.Kind, parent: wanted.Parent, folder: path.Dir(document.Path)}
	base := path.Base(document.Path)
	_, boxed := node.Field("checkbox")
	id := node.Local
	switch {
	case node.Kind != wanted.Kind || document.Archived || isBug(node) && !wanted.Bug:
		return nil
	case document.Layout == "backlog":
		p.style, p.folder = backlogStyle, path.Join(path.Dir(p.folder), "tasks")
		if id, _, _ = strings.Cut(id, "."); path.Base(path.Dir(document.Path)) == "drafts" {
			return nil
		}
	case slices.Contains([]string{"done", "completed", "closed"}, strings.ToLower(path.Base(p.folder))):
		return nil
	case node.Parent != nil:
		if p.style, p.folder = checklist, document.Path; !boxed || formOf(node) != listed {
			return nil
		}
	case document.Layout == "work-orders":
		lead := strings.IndexAny(base, "0123456789")
		if lead < 0 {
			return nil
		}
		p.style, id = workOrder, base[:name.DigitsEnd(base, lead)]
	case document.Layout == "bmad":
		if wanted.Parent == nil || numberOf(wanted.Parent.Local) == 0 {
			return nil
		}
		p.style, p.stem, p.width = bmadStory, strconv.Itoa(numberOf(wanted.Parent.Local))+".", 1
		return p
	case node.Kind == graph.KindDecision && name.DigitsEnd(base, 0) > 0:
		if p.style, id = numberedRecord, base[:name.DigitsEnd(base, 0)]; len(base) > 10 && base[4] == '-' && base[7] == '-' && name.DigitsEnd(base, 8) == 10 {
			p.style, id = datedRecord, "0"
		}
	}
	p.stem = strings.TrimRight(id, "0123456789")
	if p.width = len(id) - len(p.stem); !strings.HasPrefix(id[len(p.stem):], "0") {
		p.width = min(p.width, 1) // settled in count, from the lowest number
	}
	if p.style != checklist && (p.stem == id || p.style == ownStyle && (name.Prefix(id) == "" || name.HasDigit(p.stem))) {
		return nil
	}
	return p
}

// numberOf returns the number that ends an ID, or 0.
func numberOf(id string) int {
	number, _ := strconv.Atoi(id[len(strings.TrimRight(id, "0123456789")):])
	return number
}

// count finds the first number above all that are taken, archived ones included.
func (p *Placement) count(g *graph.Graph) {
	p.Sequence = strings.ToUpper(strings.TrimRight(p.stem, "-_"))
	scoped := p.style != ownStyle && p.style != headerLines && p.style != backlogStyle && p.style != bmadStory || p.Model != nil && !p.Model.Global
	if p.style == checklist && p.Model.Global {
		scoped = false
	}
	if scoped {
		p.Sequence = p.folder + "#" + p.Sequence
	}
	take := func(id string) {
		lead := len(id) - len(strings.TrimLeftFunc(id, func(r rune) bool { return !unicode.IsDigit(r) }))
		if name.HasDigit(p.stem) {
			lead = min(len(p.stem), len(id))
		}
		digits := id[lead:name.DigitsEnd(id, lead)]
		number, err := strconv.Atoi(digits)
		if err != nil || !strings.EqualFold(strings.TrimRight(id[:lead], "-_"), strings.TrimRight(p.stem, "-_")) || len(digits) == 4 && p.style == numberedRecord && number > 1900 {
			return
		}
		if p.Least = max(p.Least, number); digits[0] == '0' {
			p.width = max(p.width, len(digits))
		}
	}
	for _, document := range g.Documents() {
		switch {
		case scoped && document.Path != p.folder && path.Dir(document.Path) != p.folder:
		case p.style == workOrder || p.style == numberedRecord:
			take(path.Base(document.Path))
		default:
			for _, node := range document.Nodes {
				if node.Local != "" && (scoped && node.Kind == p.kind || node.Global) {
					take(node.Local)
				}
			}
		}
	}
	p.Least++
}

func (p *Placement) id(number int) string { return fmt.Sprintf("%s%0*d", p.stem, p.width, number) }

// longestSlug keeps paths well within Windows' limit.
const longestSlug = 40

// slug reduces a title to what is safe in a file's name on every system.
func slug(title string) string {
	title = strings.NewReplacer("'", "", "’", "").Replace(name.Composed(title))
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	joined := strings.Join(words, "-")
	if len(joined) > longestSlug {
		joined = strings.ToValidUTF8(joined[:longestSlug+1], "")
		if at := strings.LastIndexByte(joined, '-'); at > 0 {
			joined = joined[:at]
		}
	}
	return joined
}

// fileName writes an ID and a title as the model's name does.
func (p *Placement) fileName(id, title string) string {
	separator, words := "_", strings.ToLower(slug(title))
	if p.Model != nil {
		base := path.Base(p.Model.Document.Path)
		base = strings.TrimSuffix(base, path.Ext(base))
		digits := max(strings.IndexAny(base, "0123456789"), 0)
		rest := strings.TrimLeft(base[digits:], "0123456789.")
		if written := base[:digits]; strings.EqualFold(written, p.stem) {
			id, separator = written+id[len(p.stem):], rest[:len(rest)-len(strings.TrimLeft(rest, " -_"))]
			if rest == "" {
				words = ""
			}
		}
		if separator == "" {
			separator = "-"
		}
		if separator == " - " {
			words = slug(title)
		}
	}
	if words == "" {
		return id + ".md"
	}
	return id + separator + words + ".md"
}

// Refer returns how an item in the given file names a node.
func Refer(g *graph.Graph, from string, node *graph.Node, words *vocab.Vocabulary) string {
	beside := path.Dir(from) == path.Dir(node.Document.Path)
	switch {
	case node.Global || node.Local == "" || !beside:
	case node.Parent == nil || words.PrefixKind(name.Prefix(node.Local)) != "" || from == node.Document.Path:
		return node.Local
	}
	return g.Address(node)
}

package extract

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// identify gives the root node its ID, title and kind.
func (r *Reader) identify() {
	r.title = r.titleHeading()
	if r.title >= 0 {
		heading := &r.markdown.Blocks[r.title]
		r.Root.Title, r.Root.Anchor = heading.Title, heading.Anchor
	}
	if r.isTemplate() || r.isRetrospective() {
		r.DefinesNothing = true
		return
	}
	r.readFileID()
	r.readAliases()
	if stated := r.frontMatterValue(vocab.Title); stated != "" {
		r.Root.Title = stated
	} else if r.Root.Title == "" {
		r.Root.Title = r.BaseName()
	}
	r.Root.Kind = r.fileKind()
	if r.Root.Kind == graph.KindTask && r.isNumberedWithinFolder() {
		r.Root.Global = false
	}
	r.DefinesNothing = r.Root.Local == "" && !r.Root.Kind.IsWork() && r.isReport()
}

// BaseName returns the file's name as written, without its extension.
func (r *Reader) BaseName() string {
	return strings.TrimSuffix(path.Base(r.Document.Path), path.Ext(r.Document.Path))
}

// readFileID takes the root's ID from a field, else the file's name, else its title, which then
// goes without it.
func (r *Reader) readFileID() {
	heading := r.Root.Title
	headed, isHeaded := r.titleID(heading)
	named := r.fileNameID(headed.identifier)
	declared := r.headerValue(vocab.Identity)
	agrees := func(id string) bool { return name.ID(headed.text) == name.ID(id) }
	isHeaded = isHeaded && (headed.separated || agrees(named) || agrees(declared))

	switch {
	case declared != "":
		// Site generators also write an id, which is a page's name within its folder.
		isPageName := r.HasKey("sidebar_position", "sidebar_label") && !name.HasDigit(declared)
		r.Root.Local, r.Root.Global = declared, !isPageName
	case isHeaded && (named == "" || agrees(named)):
		r.Root.Local, r.Root.Global = headed.text, true
	case named != "":
		r.Root.Local, r.Root.Global = named, true
	default:
		return
	}
	isTopic := !isHeaded && strings.Index(heading, r.Root.Local) > 0 // "Review of BE-01"
	if declared == "" && (named == "" || isTopic || r.isBesideItem()) {
		r.Root.Rank = facts.RankTitle
	}
	r.AddKeys(r.Root, r.Root.Local)
	isInWords := strings.Count(declared, "-") > 1 && declared == strings.ToLower(declared) && !name.IsDigit(declared[0])
	if isInWords && named != "" {
		r.AddKeys(r.Root, named) // the field holds a slug, and the name the ID that people cite
	}
	if isHeaded {
		r.Root.Title = headed.title
		if declared == "" || headed.isWorded() || isInWords {
			r.AddKeys(r.Root, headed.text)
		}
	}
}

// titleID reads the ID that leads the file's title. One with an unknown prefix and no number, such as
// GOAL-browser-ui, counts where it is the file's name too.
func (r *Reader) titleID(heading string) (lead, bool) {
	headed, ok := r.leadingID(r.withoutKindWord(heading))
	if slug, isSlug := slugIDAt(heading); !ok && isSlug && strings.EqualFold(slug.text, r.Stem) {
		return lead{identifier: slug, title: strings.TrimLeft(heading[slug.length:], " :-–—")}, true
	}
	return headed, ok
}

// withoutKindWord drops the word before the ID in "Story US-01: Sign in" and "Task: BE-01".
func (r *Reader) withoutKindWord(heading string) string {
	for _, separator := range []string{": ", " "} {
		if word, rest, ok := strings.Cut(heading, separator); ok && idLength(rest) > 0 && r.words.Kind(word).IsWork() {
			return rest
		}
	}
	return heading
}

// fileNameID reads the ID that starts the file's name. In lower case it needs a known prefix, or a
// heading that agrees: phase-1-notes.md defines nothing.
func (r *Reader) fileNameID(headed identifier) string {
	base := r.BaseName()
	if r.headsFolder() {
		base = path.Base(path.Dir(r.Document.Path))
	}
	switch n := len(headed.text); {
	case headed.length > 0 && len(base) >= n && strings.EqualFold(base[:n], headed.text) && endsWord(base, n):
		return headed.text
	case idLength(base) > 0:
		return r.upperCaseNameID(base)
	}
	return r.lowerCaseNameID(base)
}

func (r *Reader) upperCaseNameID(base string) string {
	id, ok := r.identifierAt(base)
	if rest := base[id.length:]; rest != "" && hyphenedNumberLength(rest) == len(rest) {
		id.text = base // T-1-2.md
	}
	if r.words.PrefixKind(id.prefix) != "" {
		return id.text
	}
	if !ok || IsDated(strings.TrimLeft(base[len(id.prefix):], "-")) {
		return "" // UTF-8.md, NOTES-2026-01-31.md
	}
	return id.text
}

func (r *Reader) lowerCaseNameID(base string) string {
	prefix := name.Prefix(base)
	if r.words.PrefixKind(prefix) == "" || len(prefix) > len(base) {
		return ""
	}
	upper := prefix + strings.Replace(base[len(prefix):], "_", "-", 1)
	if id, ok := r.identifierAt(upper); ok && idLength(upper) > 0 {
		return id.text
	}
	return ""
}

// isNumberedWithinFolder reports a task such as T01 in the folder of its story or feature, where
// the numbers start again.
func (r *Reader) isNumberedWithinFolder() bool {
	prefix := name.Prefix(r.Root.Local)
	if !isStepPrefix(prefix) || strings.Count(r.Root.Local, "-") > 1 {
		return false
	}
	owner := r.Folder(0)
	if r.words.Kind(owner) == graph.KindTask {
		owner = r.Folder(1)
	}
	return name.HasDigit(owner)
}

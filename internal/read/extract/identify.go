package extract

import (
	"path"
	"slices"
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
	return name.Stem(r.Document.Path)
}

// readFileID takes the root's ID from a field, else the file's name, else its title, and removes it from the title.
func (r *Reader) readFileID() {
	heading := r.Root.Title
	headingID, inHeading := r.titleID(heading)
	named := r.fileNameID(headingID.identifier)
	declared := r.headerValue(vocab.Identity)
	agrees := func(id string) bool { return name.ID(headingID.text) == name.ID(id) }
	inHeading = inHeading && (headingID.separated || agrees(named) || agrees(declared))

	switch {
	case declared != "":
		// Site generators also write an id, which is a page's name within its folder.
		isPageName := r.HasKey("sidebar_position", "sidebar_label") && !name.HasDigit(declared)
		r.Root.Local, r.Root.Global = declared, !isPageName
	case inHeading && (named == "" || agrees(named)):
		r.Root.Local, r.Root.Global = headingID.text, true
	case named != "":
		r.Root.Local, r.Root.Global = named, true
	default:
		return
	}
	// In tasks/BE-01.md, a title such as "Work packet: BE-01" is the item's own.
	isOwnFile := name.ID(r.Stem) == name.ID(named) && r.words.Kind(r.Folder(0)).IsWork() && strings.Contains(heading, ": "+named)
	isTopic := !inHeading && !isOwnFile && strings.Index(heading, r.Root.Local) > 0 // "Review of BE-01"
	if declared == "" && (named == "" || isTopic || r.isAboutItem()) {
		r.Root.Rank = facts.RankTitle
	}
	r.AddKeys(r.Root, r.Root.Local)
	isInWords := strings.Count(declared, "-") > 1 && declared == strings.ToLower(declared) && !name.IsDigit(declared[0])
	if isInWords && named != "" {
		r.AddKeys(r.Root, named) // the id field is a slug, and people cite the ID in the file's name
	}
	if inHeading {
		r.Root.Title = headingID.title
		if declared == "" || headingID.isWordAndNumber() || isInWords {
			r.AddKeys(r.Root, headingID.text)
		}
	}
}

// titleID reads the ID that leads the file's title. One with an unknown prefix and no number, such as
// GOAL-browser-ui, counts where it is the file's name too.
func (r *Reader) titleID(heading string) (idAndTitle, bool) {
	headingID, ok := r.leadingID(r.withoutKindWord(heading))
	if slug, isSlug := slugIDAt(heading); !ok && isSlug && strings.EqualFold(slug.text, r.Stem) {
		return idAndTitle{identifier: slug, title: strings.TrimLeft(heading[slug.length:], " :-–—")}, true
	}
	return headingID, ok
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
func (r *Reader) fileNameID(headingID identifier) string {
	base := r.BaseName()
	if r.isMainFile() {
		base = path.Base(path.Dir(r.Document.Path))
	}
	if n := len(headingID.text); n > 0 && len(base) >= n && strings.EqualFold(base[:n], headingID.text) && endsWord(base, n) {
		return headingID.text
	}
	readID := r.lowerCaseNameID
	if idLength(base) > 0 {
		readID = r.upperCaseNameID
	}
	named := readID(base)
	if named != "" && spellsDottedNumber(base, headingID.text) {
		return headingID.text
	}
	return named
}

// spellsDottedNumber reports whether a file's name has an ID's number with other marks for its dots, as task-1-2 has 1.2.
func spellsDottedNumber(base, id string) bool {
	number := id[max(name.IndexDigit(id), 0):]
	if !strings.Contains(number, ".") || !name.HasDigit(base) {
		return false
	}
	written := strings.NewReplacer("-", ".", "_", ".").Replace(base[name.IndexDigit(base):])
	return strings.HasPrefix(written, number) && endsWord(written, len(number))
}

func (r *Reader) upperCaseNameID(base string) string {
	id, ok := r.identifierAt(base)
	id.text += lastPart(base[id.length:])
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
		return id.text + lastPart(upper[id.length:])
	}
	return ""
}

// lastPart returns the rest of a file's name after its ID, if that is only a number more: the "-2" of T-1-2.md.
func lastPart(rest string) string {
	if hyphenedNumberLength(rest) == len(rest) {
		return rest
	}
	return ""
}

// isNumberedWithinFolder reports whether the file is a task such as T01 in a story's or feature's folder, where numbering
// restarts.
func (r *Reader) isNumberedWithinFolder() bool {
	prefix := name.Prefix(r.Root.Local)
	if !isLocalTaskPrefix(prefix) || strings.Count(r.Root.Local, "-") > 1 {
		return false
	}
	owner := r.Folder(0)
	if r.words.Kind(owner) == graph.KindTask {
		owner = r.Folder(1)
	}
	return name.HasDigit(owner)
}

// The front matter keys that give an item other names.
var (
	aliasKeys = []string{"alias", "aliases", "short code"}
	issueKeys = []string{"issue", "issue number", "github issue"}
)

// readAliases makes a file findable by the other IDs in its front matter, and by its issue number.
func (r *Reader) readAliases() {
	if number := r.issueNumber(); number != "" {
		facts.AddKeys(r.Root, name.Issue(number))
	}
	for _, entry := range r.markdown.FrontMatter.Entries {
		key := vocab.Normalize(entry.Key)
		for _, value := range entry.Values {
			text := strings.TrimPrefix(value.Text, "#")
			switch {
			case entry.Outer != "" || text == "":
				// Nested and empty values are not about the file.
			case slices.Contains(aliasKeys, key) && idLength(text) == len(text):
				r.AddKeys(r.Root, text)
				if key == "short code" && r.Root.Local == "" {
					r.Root.Local, r.Root.Global = text, true
				}
			case slices.Contains(issueKeys, key) && name.DigitsEnd(text, 0) == len(text):
				facts.AddKeys(r.Root, name.Issue(text))
			}
		}
	}
}

// issueNumber reads the title "#121 Invite a guest", or the name issues/121-invite.md.
func (r *Reader) issueNumber() string {
	if rest, ok := strings.CutPrefix(r.Root.Title, "#"); ok {
		return leadingNumber(rest)
	}
	if r.InFolder("issues", "tickets") && !IsDated(r.Stem) {
		return leadingNumber(r.Stem)
	}
	return ""
}

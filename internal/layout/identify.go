package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// identify gives the root node its ID, title and kind: from the front matter, else the file's name,
// else its first heading.
func (r *reader) identify() {
	r.title = r.titleHeading()
	heading := ""
	if r.title >= 0 {
		heading, r.root.Anchor = r.markdown.Blocks[r.title].Title, r.markdown.Blocks[r.title].Anchor
	}
	r.root.Title = heading
	if r.restates = r.isTemplate() || strings.HasPrefix(r.stem, "epic") && strings.Contains(r.stem, "-retro"); r.restates {
		return
	}
	headed, title, separated, isHeaded := r.leadingID(r.withoutKindWord(heading))
	if slug, ok := slugIDAt(heading); ok && !isHeaded && strings.EqualFold(slug.text, r.stem) {
		headed, title, isHeaded = slug, strings.TrimLeft(heading[slug.length:], " :-–—"), true
	}
	named := r.fileNameID(headed)
	declared := r.headerValue(vocab.Identity)
	isHeaded = isHeaded && (separated || name.ID(headed.text) == name.ID(named) || name.ID(headed.text) == name.ID(declared))

	switch {
	case declared != "":
		// Site generators also write an id, which is a page's name within its folder.
		r.root.Local, r.root.Global = declared, !r.hasKey("sidebar_position", "sidebar_label") || name.HasDigit(declared)
	case named != "" && (!isHeaded || name.ID(headed.text) != name.ID(named)):
		r.root.Local, r.root.Global = named, true
	case isHeaded:
		r.root.Local, r.root.Global = headed.text, true
		if named == "" {
			r.root.Rank = facts.RankTitle
		}
	}
	if declared == "" && r.isAbout(heading, isHeaded) {
		r.root.Rank = facts.RankTitle
	}
	if r.root.Local != "" {
		r.addKeys(r.root, r.root.Local)
	}
	if isHeaded {
		if r.root.Title = title; declared == "" || headed.number != "" {
			r.addKeys(r.root, headed.text)
		}
	}
	if stated := r.frontMatterValue(vocab.Title); stated != "" {
		r.root.Title = stated
	} else if r.root.Title == "" {
		r.root.Title = strings.TrimSuffix(path.Base(r.Document.Path), path.Ext(r.Document.Path))
	}
	if r.root.Kind = r.fileKind(); r.root.Kind == graph.KindTask && r.isNumberedWithinFolder() {
		r.root.Global = false
	}
	r.restates = r.root.Local == "" && !r.root.Kind.IsWork() && r.isReport()
}

// isTemplate reports a form to be copied. One that bears an ID is about templates, and is not one.
func (r *reader) isTemplate() bool {
	marked := r.stem == "template" || strings.HasPrefix(r.stem, "_template") || r.inFolder("templates", "_templates") && !name.HasDigit(r.stem)
	suffixed := (strings.HasSuffix(r.stem, "-template") || strings.HasSuffix(r.stem, "_template") || strings.HasSuffix(r.stem, ".template")) &&
		!strings.ContainsAny(r.stem, "123456789") && r.words.Kind(r.stem[:len(r.stem)-len("-template")]) != ""
	return marked && !r.inFolder("specs") || suffixed
}

// isReport reports a file that looks back on other documents.
func (r *reader) isReport() bool {
	words := strings.Fields(vocab.Normalize(r.stem))
	return r.inFolder("reports", "reviews", "retrospectives") && !r.inFolder("specs", "plans", "changes") ||
		len(words) > 1 && slices.Contains([]string{"report", "summary", "retro", "retrospective"}, words[len(words)-1])
}

// isAbout reports a file that may bear an item's ID without being the item: its review, say, or its plan.
func (r *reader) isAbout(heading string, headed bool) bool {
	words := strings.Fields(vocab.Normalize(r.folder(0)))
	aside := []string{"plan", "plans", "review", "reviews", "report", "reports", "qa", "notes", "tests", "evidence", "logs"}
	inAsideFolder := len(words) > 0 && slices.Contains(aside, words[len(words)-1]) && r.words.PrefixKind(name.Prefix(r.root.Local)).IsWork()
	return inAsideFolder || r.root.Local != "" && strings.HasPrefix(r.stem, strings.ToLower(r.root.Local)+".") && name.Prefix(r.root.Local) != "" ||
		!headed && r.root.Local != "" && strings.Index(heading, r.root.Local) > 0
}

// titleHeading finds the first heading, if it is above all the others.
func (r *reader) titleHeading() int {
	first := -1
	for i := range r.markdown.Blocks {
		switch block := &r.markdown.Blocks[i]; {
		case block.Kind != markdown.Heading || block.Quoted || block.Within >= 0:
		case first < 0 && block.Level > 1 && r.words.Sense(vocab.Normalize(block.Title)) != vocab.None:
			return -1
		case first < 0:
			first = i
		case block.Level <= r.markdown.Blocks[first].Level:
			// A second top heading is a peer when it defines an ID too; otherwise it is a stray.
			if _, _, _, defines := r.leadingID(block.Title); defines || block.Level > 1 || r.markdown.Blocks[first].Level > 1 {
				return -1
			}
		}
	}
	return first
}

// withoutKindWord drops the word before the ID in "Story US-01: Sign in" and "Task: BE-01".
func (r *reader) withoutKindWord(heading string) string {
	for _, separator := range []string{": ", " "} {
		if word, rest, ok := strings.Cut(heading, separator); ok && idLength(rest) > 0 && r.words.Kind(word).IsWork() {
			return rest
		}
	}
	return heading
}

// fileNameID reads the ID that starts the file's name. In lower case it needs a known prefix, or a
// heading that agrees: phase-1-notes.md defines nothing.
func (r *reader) fileNameID(headed identifier) string {
	base := path.Base(r.Document.Path)
	if base = strings.TrimSuffix(base, path.Ext(base)); r.headsFolder() {
		base = path.Base(path.Dir(r.Document.Path))
	}
	if headed.length > 0 && len(base) >= len(headed.text) && strings.EqualFold(base[:len(headed.text)], headed.text) && endsWord(base, len(headed.text)) {
		return headed.text
	}
	if length := idLength(base); length > 0 {
		id, ok := r.identifierAt(base)
		if rest := base[id.length:]; len(rest) > 1 && rest[0] == '-' && numberLength(rest[1:]) == len(rest)-1 {
			id.text = base // T-1-2.md
		}
		if ok && !isDated(strings.TrimLeft(base[len(id.prefix):], "-")) || r.words.PrefixKind(id.prefix) != "" {
			return id.text
		}
		return ""
	}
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

func (r *reader) frontMatterValue(sense vocab.Sense) string {
	for _, entry := range r.markdown.FrontMatter.Entries {
		if entry.Outer == "" && len(entry.Values) > 0 && r.words.ExactSense(vocab.Normalize(entry.Key)) == sense {
			return strings.TrimSpace(entry.Values[0].Text)
		}
	}
	return ""
}

// headerValue reads a one-word field from the front matter, or from the text above the first section.
func (r *reader) headerValue(sense vocab.Sense) string {
	if value := r.frontMatterValue(sense); value != "" {
		return value
	}
	for i := range r.markdown.Blocks {
		if r.markdown.Blocks[i].Kind == markdown.Heading && i != r.title {
			break
		}
		for _, field := range r.blockFields(i) {
			if value := strings.Trim(r.Document.Slice(field.value), "`*"); field.sense == sense && slugLength(value) == len(value) {
				return value
			}
		}
	}
	return ""
}

var indexNames = []string{"index", "_index", "summary", "toc", "_sidebar", "00-index"}

func (r *reader) fileKind() graph.Kind {
	identified := r.root.Local != ""
	stated := r.frontMatterValue(vocab.Type)
	byType := r.words.Kind(stated)
	byPrefix := r.words.PrefixKind(name.Prefix(r.root.Local))
	if id, ok := r.identifierAt(r.root.Local); ok && r.words.PrefixKind(id.prefix).IsWork() {
		byPrefix = r.words.PrefixKind(id.prefix)
	}
	byFolder := r.folderKind()
	switch tracked := r.states(vocab.Status); {
	case byType != "" && (identified || tracked || !byType.IsWork()) && (byType != graph.KindTask || byPrefix == "" || strings.EqualFold(stated, "task") || byPrefix == graph.KindTask):
		return byType
	case byPrefix != "" && byPrefix != graph.KindCriterion:
		return byPrefix
	case !identified && (slices.Contains(indexNames, r.stem) || r.stem == "readme" && r.words.Kind(r.folder(0)) != ""):
		return graph.KindIndex
	case !identified && r.words.Kind(r.stem) != "" && (!r.words.Kind(r.stem).IsWork() || r.headsFolder()):
		return r.words.Kind(r.stem)
	case byFolder == graph.KindEpic && r.words.Kind(r.folder(0)) == "" && !r.headsFolder() && tracked && r.states(vocab.DependsOn):
		return graph.KindTask // one of the files in an epic's own folder
	case byFolder.IsWork() && (identified && name.HasDigit(r.root.Local) || tracked && r.states(vocab.Criteria, vocab.DependsOn, vocab.Parent)):
		return byFolder
	case byFolder != "" && !byFolder.IsWork():
		return byFolder
	case identified && tracked && r.states(vocab.DependsOn, vocab.Parent, vocab.Criteria):
		return graph.KindTask
	case identified && r.root.Global, r.stem == "requirements":
		return graph.KindSpec
	}
	return graph.KindDocument
}

// folderKind reads the nearest folder that names a kind. A folder of work counts for its own files
// and one level of grouping; deeper down, "tasks" is as likely a product's subject.
func (r *reader) folderKind() graph.Kind {
	var found graph.Kind
	for up := range r.folders {
		switch kind := r.words.Kind(r.folder(up)); {
		case kind == "" || kind == graph.KindIndex || kind.IsWork() && (up > 1 || found != ""):
		case !kind.IsWork() && (found == "" || r.root.Local == ""):
			return kind
		case found == "":
			found = kind
		}
	}
	return found
}

// states reports whether the file has a field or a section of one of the senses.
func (r *reader) states(senses ...vocab.Sense) bool {
	for _, entry := range r.markdown.FrontMatter.Entries {
		if entry.Outer == "" && slices.Contains(senses, r.words.ExactSense(vocab.Normalize(entry.Key))) {
			return true
		}
	}
	sections := 0
	for i := range r.markdown.Blocks {
		if block := &r.markdown.Blocks[i]; block.Kind == markdown.Heading && i != r.title {
			if sections++; block.Level <= 2 && slices.Contains(senses, r.words.ExactSense(vocab.Normalize(block.Title))) {
				return true
			}
		} else if sections <= 1 && slices.ContainsFunc(r.blockFields(i), func(f labelled) bool { return slices.Contains(senses, f.sense) }) {
			return true
		}
	}
	return false
}

// isNumberedWithinFolder reports a task such as T01 in the folder of its story or feature, where
// the numbers start again.
func (r *reader) isNumberedWithinFolder() bool {
	prefix := name.Prefix(r.root.Local)
	if prefix != "T" && prefix != "TASK" || strings.Count(r.root.Local, "-") > 1 {
		return false
	}
	owner := r.folder(0)
	if r.words.Kind(owner) == graph.KindTask {
		owner = r.folder(1)
	}
	return name.HasDigit(owner)
}

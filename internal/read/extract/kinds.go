package extract

import (
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file decides what sort of thing a file is.

var indexNames = []string{"index", "_index", "summary", "toc", "_sidebar", "00-index"}

// fileKind decides by the file's type field, then its ID's prefix, its name, its folder, and last its fields.
func (r *Reader) fileKind() graph.Kind {
	byPrefix := r.prefixKind()
	if kind := r.statedKind(byPrefix); kind != "" {
		return kind
	}
	if byPrefix != "" && byPrefix != graph.KindCriterion {
		return byPrefix
	}
	if kind := r.nameKind(); kind != "" {
		return kind
	}
	if kind := r.kindInFolder(); kind != "" {
		return kind
	}
	identified := r.Root.Local != ""
	switch {
	case identified && r.isTrackedAsWork():
		return graph.KindTask
	case identified && r.Root.Global, r.Stem == "requirements":
		return graph.KindSpec
	}
	return graph.KindDocument
}

// prefixKind reads the ID's prefix, or its last where that names work: UC1-TASK-006 is a task.
func (r *Reader) prefixKind() graph.Kind {
	if id, ok := r.identifierAt(r.Root.Local); ok && r.words.PrefixKind(id.prefix).IsWork() {
		return r.words.PrefixKind(id.prefix)
	}
	return r.words.PrefixKind(name.Prefix(r.Root.Local))
}

// statedKind reads the type field.
func (r *Reader) statedKind(byPrefix graph.Kind) graph.Kind {
	stated := r.frontMatterValue(vocab.Type)
	kind := r.words.Kind(stated)
	if kind.IsWork() && r.Root.Local == "" && !r.HasFieldOrSection(vocab.Status) {
		return "" // a page about a feature, with no ID or status, is not work
	}
	if kind == graph.KindTask && r.HasKey("stories") {
		return graph.KindEpic // a feature that is made of stories
	}
	isSortOfTask := kind == graph.KindTask && !strings.EqualFold(stated, "task")
	if isSortOfTask && byPrefix != "" && byPrefix != graph.KindTask {
		return "" // a story stays one, though its type is "feature" or "bug"
	}
	return kind
}

// nameKind reads the name of a file without an ID: index.md, prd.md, or story.md in a story's folder.
func (r *Reader) nameKind() graph.Kind {
	if r.Root.Local != "" {
		return ""
	}
	if slices.Contains(indexNames, r.Stem) || r.Stem == "readme" && r.words.Kind(r.Folder(0)) != "" {
		return graph.KindIndex
	}
	if kind := r.words.Kind(r.Stem); !kind.IsWork() || r.isMainFile() {
		return kind
	}
	return ""
}

// kindInFolder returns the kind that the file's folder implies. Folders of work also hold notes, so a file there needs a
// numbered ID or the fields of work.
func (r *Reader) kindInFolder() graph.Kind {
	kind := r.folderKind()
	inFolderOfOneEpic := kind == graph.KindEpic && r.words.Kind(r.Folder(0)) == "" && !r.isMainFile()
	switch {
	case inFolderOfOneEpic && EndsInWord(r.Stem, "analysis"):
		return "" // 001-analysis.md copies its task's number and fields
	case kind.IsWork() && !name.HasDigit(r.Root.Local) && vocab.IsCalledSpec(r.Document):
		return graph.KindSpec // it has a status and criteria, as work does
	case kind == graph.KindTask && r.Root.Local == "" && r.tracksTasks():
		return "" // its criteria and dependencies are those of a whole phase
	case inFolderOfOneEpic && r.HasFieldOrSection(vocab.Status) && r.HasFieldOrSection(vocab.DependsOn):
		return graph.KindTask
	case !kind.IsWork(), name.HasDigit(r.Root.Local), r.isTrackedAsWork():
		return kind
	case name.HasDigit(r.Stem) && !inFolderOfOneEpic && r.HasFieldOrSection(vocab.Criteria, vocab.DependsOn) && !r.isReport():
		return kind // tasks/04-lobby.md, which nobody has given a status
	}
	return ""
}

func (r *Reader) isTrackedAsWork() bool {
	return r.HasFieldOrSection(vocab.Status) && r.HasFieldOrSection(vocab.DependsOn, vocab.Parent, vocab.Criteria)
}

// folderKind reads the nearest folder that names a kind. A folder of work counts for its own files
// and one level of grouping; deeper down, "tasks" is as likely a product's subject. Under a folder
// such as specs, it counts only for a file with an ID.
func (r *Reader) folderKind() graph.Kind {
	var work graph.Kind
	for up := range r.Folders {
		kind := r.words.Kind(r.Folder(up))
		switch {
		case kind == "" || kind == graph.KindIndex:
			continue
		case kind.IsWork():
			if work == "" && up <= 1 {
				work = kind
			}
		case work == "" || r.Root.Local == "":
			return kind
		}
	}
	return work
}

// isTemplate reports whether the file is a template. A file with an ID is about templates, and is not one.
func (r *Reader) isTemplate() bool {
	inTemplates := r.InFolder("templates", "_templates") && !name.HasDigit(r.Stem)
	marked := r.Stem == "template" || strings.HasPrefix(r.Stem, "_template") || inTemplates
	if marked && !r.InFolder("specs") { // under specs, templates may be the feature
		return true
	}
	if !EndsInWord(r.Stem, "template") || strings.ContainsAny(r.Stem, "123456789") {
		return false
	}
	before := r.Stem[:len(r.Stem)-len("-template")] // story-template.md, adr-000-template.md, 000-template.md
	return r.words.Kind(before) != "" || strings.HasSuffix(before, "0") && r.folderKind().IsWork()
}

// isRetrospective reports whether the file is like epic-3-retro.md, which repeats the IDs of an epic and its stories.
func (r *Reader) isRetrospective() bool {
	return strings.HasPrefix(r.Stem, "epic") && strings.Contains(r.Stem, "-retro")
}

// isReport reports whether the file is a report, review or summary of other documents.
func (r *Reader) isReport() bool {
	if r.InFolder("reports", "reviews", "retrospectives") && !r.InFolder("specs", "plans", "changes") {
		return true
	}
	words := strings.Fields(vocab.Normalize(r.Stem))
	return len(words) > 1 && slices.Contains([]string{"report", "summary", "retro", "retrospective"}, words[len(words)-1])
}

// noteFolders are the last words of folders whose files are named after the work that they discuss.
var noteFolders = []string{"plan", "plans", "review", "reviews", "report", "reports", "qa", "notes", "tests", "evidence", "logs"}

// noteName matches the name of a file that has nothing after its ID but what sort of note it is.
var noteName = regexp.MustCompile(`\d[a-z]?(?:[-_ ]task)?(?:[-_ ](?:plan|review|report|summary|notes|handoff|handover|` +
	`implementation|completion|evidence|results?|walkthrough))+$`)

// isAboutItem reports whether the file may carry an item's ID without being the item: reviews/BE-01.md, BE-01.plan.md,
// BE-01_review.md.
func (r *Reader) isAboutItem() bool {
	prefix := name.Prefix(r.Root.Local)
	words := strings.Fields(vocab.Normalize(r.Folder(0)))
	isNote := len(words) > 0 && slices.Contains(noteFolders, words[len(words)-1]) || noteName.MatchString(r.Stem)
	if isNote && r.words.PrefixKind(prefix).IsWork() {
		return true
	}
	return prefix != "" && strings.HasPrefix(r.Stem, strings.ToLower(r.Root.Local)+".")
}

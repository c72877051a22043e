package bundle

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A file is a document that gives candidates, and how it stands to the targets.
type file struct {
	document   *graph.Document
	candidates []*candidate // in order
	*placedTraits

	visit           *visit      // of the whole file, within the depth limit
	nearest         *visit      // in the file, within the depth limit
	isAbout         *graph.Node // the target that its header names, as a task's plan or test specification does
	isOwn           bool        // a target is written in it
	isNear          bool        // it lies in a target's folder
	isAbove         bool        // or in the one around that
	isNamedUpstream bool        // a source of a target names it
	isRules         bool        // it holds standing rules
	isNamed         bool        // a target names it or a part of it, under any label
	isNamedInList   bool        // the file that a target is written in does

	isOfOtherFeature bool    // a file of the target's folder has the same name, as each feature has its spec.md
	sameHeadings     float64 // the share of the sections of a target's file that it has too, as a sibling task would
	sameName         float64 // how much of its name a target's file has
	fileMatch
}

func (s *selection) fileOf(document *graph.Document) *file {
	f := s.files[document]
	if f == nil {
		f = &file{document: document, placedTraits: s.traitsInGraph(document)}
		f.isRules = f.holdsRules && s.isInScope(document)
		s.files[document] = f
	}
	return f
}

// isInScope reports whether some rules can apply to the work. Those in a folder deep in the tree are for that
// folder, so a target must lie in it or name it.
func (s *selection) isInScope(rules *graph.Document) bool {
	folder := path.Dir(rules.Path)
	if !vocab.IsFolderRules(rules) || s.isQuery {
		return true
	}
	return slices.ContainsFunc(s.targets, func(target *visit) bool {
		text := target.node.Document.Text
		return strings.HasPrefix(target.node.Document.Path, folder+"/") || strings.Contains(text[:min(len(text), longestList)], folder)
	})
}

// folders returns how many folders lie above the file.
func (f *file) folders() int { return strings.Count(f.document.Path, "/") }

// nameOf returns the words in the name of a file and of its folder.
func nameOf(document *graph.Document) string {
	return path.Base(path.Dir(document.Path)) + " " + name.Stem(document.Path)
}

// compareWithTargets measures how much each file is like those of the targets.
func (s *selection) compareWithTargets(files []*file) {
	nearNames := map[string]bool{}
	for _, f := range s.files {
		if f.isNear || f.isOwn || f.isAbove {
			nearNames[path.Base(f.document.Path)] = true
		}
	}
	var own []*graph.Document
	for _, target := range s.targets[:min(len(s.targets), mostSelections)] {
		own = append(own, target.node.Document)
	}
	for _, document := range slices.Compact(own) {
		words := search.Words(name.Stem(document.Path))
		for _, f := range files {
			if f.isOwn {
				continue
			}
			isTied := f.isNear || f.isAbove || f.nearest != nil || f.isAbout != nil
			f.isOfOtherFeature = !isTied && !f.isRules && nearNames[path.Base(f.document.Path)]
			if isTied {
				f.sameHeadings = max(f.sameHeadings, sharedHeadings(document, f.document))
			}
			if len(words) > 2 && name.Stem(f.document.Path) != name.Stem(document.Path) {
				f.sameName = max(f.sameName, likeness(words, search.Words(name.Stem(f.document.Path))))
			}
		}
	}
}

func sharedHeadings(a, b *graph.Document) float64 {
	const mostSections = 16
	first := func(d *graph.Document) []*graph.Node {
		return d.Root().Children[:min(mostSections, len(d.Root().Children))]
	}
	shared := 0.0
	for _, section := range first(a) {
		shared += score.Is(slices.ContainsFunc(first(b), func(other *graph.Node) bool { return other.Title == section.Title }))
	}
	return shared / float64(len(first(a))+1)
}

// likeness is near 1 only for names that are almost the same.
func likeness(a, b []search.Term) float64 {
	share := float64(search.Shared(a, b)) / float64(max(len(a), len(b)))
	return share * share
}

// headerBytes is how far into a file a reference still says what the file is about.
const headerBytes = 1200

// isAbout reports whether a file was written for a target: its name has the ID, or its header names it and few others like it.
func (s *selection) isAbout(document *graph.Document, target *graph.Node) bool {
	const mostOthers = 4
	root, header := document.Root(), document.Text[:min(len(document.Text), headerBytes)]
	hasID := target.Global && strings.Contains(header, target.Local)
	hasName := target.Parent == nil && strings.Contains(header, path.Base(target.Document.Path))
	switch {
	case root.Kind == graph.KindIndex, document == target.Document:
		return false
	case target.Global && target.Parent == nil && !root.Kind.IsWork() && isNamedFor(document, target):
		return true
	case !hasID && !hasName:
		return false
	case hasID && root.Local == target.Local && path.Dir(document.Path) == path.Dir(target.Document.Path):
		return true // the item has a folder, with several files
	}
	// A specification that was written from a story often takes a story's ID, and depends on its source.
	isSpecification := vocab.IsCalledSpec(document)
	if root.Kind.IsWork() && !isSpecification {
		return false
	}
	namesIt, others := false, map[*graph.Node]bool{}
	for _, edge := range s.graph.Links(document).Edges {
		switch {
		case !isWritten(edge) || edge.Span.Start >= headerBytes:
		case target.Contains(edge.To):
			namesIt = namesIt || edge.Role != graph.RoleExcluded && (edge.Relation != graph.DependsOn || isSpecification)
		case edge.To.Kind == target.Kind:
			others[edge.To] = true
		}
	}
	return namesIt && len(others) <= mostOthers
}

// isNamedFor reports whether the name of a file holds an item's ID, as kpis_ST-008.md does.
func isNamedFor(document *graph.Document, item *graph.Node) bool {
	_, found := facts.FindWord(name.Stem(document.Path), item.Local)
	return found && name.IsDistinctive(item.Local) && !document.Archived
}

// targetOf returns the target that a file was written for, or nil.
func (s *selection) targetOf(document *graph.Document) *graph.Node {
	target, known := s.writtenFor[document]
	if !known {
		for _, v := range lists.First(s.targets, mostSelections) {
			if target == nil && s.isAbout(document, v.node) {
				target = v.node
			}
		}
		s.writtenFor[document] = target
	}
	return target
}

// longestList is how much of a task list is searched for the files that it names for all its tasks.
const longestList = 64 << 10

// documentsNamedIn returns the documents whose file names stand in a text, where that tells which is meant.
func (r *request) documentsNamedIn(text string) (named []*graph.Document) {
	isOutside := func(c rune) bool { return strings.ContainsRune(" \t\n`'\"()[]<>|,;:#*@（）「」、。，：", c) }
	for word := range strings.FieldsFuncSeq(text[:min(len(text), longestList)], isOutside) {
		word = strings.TrimRight(word, ".")
		if extension := path.Ext(word); len(extension) < 3 || !name.IsLetter(extension[1]) {
			continue
		}
		found := r.graph.DocumentsEnding(path.Base(word))
		if atRoot := r.graph.Document(word); atRoot != nil {
			found = []*graph.Document{atRoot}
		}
		if len(found) == 1 && !slices.Contains(named, found[0]) {
			named = append(named, found[0])
		}
	}
	return named
}

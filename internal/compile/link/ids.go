package link

import (
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// criteriaReach is how far after an item's ID its criteria may be named.
const criteriaReach = len(" (AC-1, AC-2, AC-3)")

func (l *linker) resolveID(ref *facts.Ref) []target {
	found := l.lookup(ref)
	if len(found) == 0 {
		if found = l.underOldPrefix(ref); len(found) == 1 {
			l.reportStale(ref, inexactMatch{meant: found[0].Local, how: "its prefix has changed", certain: true})
		}
	}
	switch len(found) {
	case 0:
		l.unknownID(ref)
		return nil
	case 1:
		if isFile(found[0]) {
			l.lastFile = found[0].Document
			l.lastHint = graph.Span{Start: ref.Span.End, End: min(ref.Hint.End, ref.Span.End+criteriaReach)}
		}
		return l.narrowToParts(ref, found[0])
	}
	l.ambiguous(ref, found)
	return nil
}

func (l *linker) lookup(ref *facts.Ref) []*graph.Node {
	spellings := []string{ref.Target}
	if ref.Fallback != "" {
		spellings = append(spellings, ref.Fallback)
	}
	if ref.Form == facts.Value && name.IsDigit(ref.Target[0]) {
		spellings = l.spellingsOfNumber(ref)
		if strings.Contains(ref.Target, "-") && strings.ContainsFunc(ref.Target, unicode.IsLetter) {
			spellings = append(spellings, ref.Target) // a whole ID that starts with a date, as 20260214-export
		}
	}
	for _, spelling := range spellings {
		for _, key := range l.words.Keys(spelling) {
			if found := l.choose(ref, key, spelling); len(found) > 0 {
				return found
			}
		}
	}
	if ref.Form == facts.Value {
		return l.lookupFile(ref)
	}
	switch name.Prefix(ref.Target) {
	case "AC":
		return l.unnamedCriterion(ref)
	case "T":
		return l.abbreviated(ref)
	}
	return nil
}

// abbreviated resolves the T11 that one task writes for another of its series: TASK-011, SHOP-T-0011.
func (l *linker) abbreviated(ref *facts.Ref) []*graph.Node {
	if ref.From.Kind != graph.KindTask || ref.Sense.Declares() && !isEntry(ref) {
		return nil // guessing both the ID and the relation from a remark is too risky
	}
	for _, own := range ref.From.Keys {
		if series := name.WithoutNumber(own); series == "TASK" || strings.HasSuffix(series, "T") {
			if found := l.choose(ref, series+name.ID(ref.Target)[len("T"):], ""); len(found) == 1 {
				return found
			}
		}
	}
	return nil
}

// lookupFile finds the file that a field's value names without an ID: by its name or its folder's, by the
// number of its issue or, for a dependency, by the start of its name among the work in the same folder.
func (l *linker) lookupFile(ref *facts.Ref) []*graph.Node {
	if found := l.graph.DocumentsEnding(ref.Target + ".md"); len(found) > 0 {
		return l.nearest(roots(found))
	}
	if found := graph.Preferred(roots(l.graph.DocumentsEnding(ref.Target+"/spec.md")), ""); len(found) == 1 {
		return found
	}
	if found := l.resolveIssue(name.Issue(ref.Target)); len(found) > 0 || ref.Sense != vocab.DependsOn {
		return found
	}
	start := folderOf(l.document) + ref.Target + "-"
	return slices.DeleteFunc(roots(l.documentsIn(start)), func(file *graph.Node) bool {
		numberGoesOn := name.IsDigit(file.Document.Path[len(start)])
		return !file.Kind.IsWork() || file.Document == l.document || numberGoesOn
	})
}

// resolveIssue finds the nearest file with an issue's number, if one is nearest.
func (l *linker) resolveIssue(key string) []*graph.Node {
	if found := l.nearest(l.graph.Named(key)); len(found) == 1 {
		return found
	}
	return nil
}

// spellingsOfNumber returns the IDs that a bare number may mean. Its label's kind decides if it has one. Otherwise what an
// item implements is a requirement, and anything else is of the item's own kind.
func (l *linker) spellingsOfNumber(ref *facts.Ref) []string {
	number := ref.Target
	if prefix := l.words.Numbered(ref.Label); prefix != "" {
		return []string{prefix + "-" + number}
	}
	if !ref.From.Kind.IsWork() || ref.Sense == vocab.Implements || ref.Sense == vocab.Validates {
		return []string{"REQ-" + number}
	}
	return []string{number, name.Prefix(ref.From.Local) + "-" + number, "TASK-" + number}
}

// unnamedCriterion finds a criterion by its position: in the item named just before it, in the
// citing item, or in the story that this is part of.
func (l *linker) unnamedCriterion(ref *facts.Ref) []*graph.Node {
	if l.lastFile != nil && l.lastHint.Contains(ref.Span) {
		return l.lastFile.Root().Find(ref.Target)
	}
	found := ref.From.Find(ref.Target)
	for _, edge := range l.firstEdges() {
		if len(found) == 0 && edge.Relation == graph.PartOf && edge.From.Contains(ref.From) {
			found = edge.To.Find(ref.Target)
		}
	}
	return lists.First(found, 1)
}

// underOldPrefix finds BACK-12 for a declared task-12, where no live task has the prefix any more.
func (l *linker) underOldPrefix(ref *facts.Ref) []*graph.Node {
	prefix := name.Prefix(ref.Target)
	isOldID := prefix == "TASK" && strings.Contains(l.folded(ref.Span), "-") // "Task 12" is a step
	if !isOldID || !ref.From.Global || ref.From.Kind != graph.KindTask || name.Prefix(ref.From.Local) == prefix {
		return nil
	}
	prefixes := l.taskPrefixes()
	if prefixes.live[prefix] {
		return nil
	}
	// The item's own prefix is the likeliest, but a draft has one of its own.
	for _, current := range []string{name.Prefix(ref.From.Local), prefixes.commonest} {
		spelling := current + ref.Target[len(prefix):]
		found := l.choose(ref, name.ID(spelling), spelling)
		if len(found) > 0 && found[0].Kind == graph.KindTask && current != "DRAFT" {
			return found
		}
	}
	return nil
}

// taskPrefixes are those of the project's task files.
type taskPrefixes struct {
	commonest string
	live      map[string]bool // outside the archives
}

func (l *linker) taskPrefixes() taskPrefixes {
	l.tasksOnce.Do(func() {
		l.tasks.live = map[string]bool{}
		counts := map[string]int{}
		for _, document := range l.graph.Documents() {
			root := document.Root()
			if root.Kind != graph.KindTask || !root.Global {
				continue
			}
			prefix := name.Prefix(root.Local)
			counts[prefix]++
			if counts[prefix] > counts[l.tasks.commonest] {
				l.tasks.commonest = prefix
			}
			if !document.Archived {
				l.tasks.live[prefix] = true
			}
		}
	})
	return l.tasks
}

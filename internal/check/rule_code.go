package check

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work/drift"
)

const (
	unknownCitation = "unknown-citation"
	missingSource   = "missing-source"
)

// unknownCitations reports the comments and test names that cite an ID of one of the project's series, where
// no document has it. The comments of a test often speak of made-up data, so there it is a note.
func unknownCitations(p *Project, report reporter) {
	if p.Code == nil || !p.HasSources {
		return
	}
	files := p.checkedSources()
	if len(files) == 0 {
		return
	}
	series, isUnknown := p.idSeries(), map[string]bool{}
	for _, file := range files {
		for _, c := range file.Citations() {
			ids := series[seriesOf(c.Target)]
			if c.Form != graph.FormID || len(ids) == 0 {
				continue
			}
			if _, isChecked := isUnknown[c.Target]; !isChecked {
				isUnknown[c.Target] = !p.knows(c.Target)
			}
			if !isUnknown[c.Target] || !p.wouldBeIndexed(file.Path) {
				continue
			}
			document := p.sourceDocument(file.Path)
			if c.Span.End > len(document.Text) || isSuppressed(document.Text, c.Span) { // it may have changed since it was indexed
				continue
			}
			severity, suggestion := isWarning, "correct the ID, or remove it"
			if file.IsTest && c.Label == "" {
				severity = isNote
			}
			if near := name.Suggest(c.Target, ids); near != "" {
				suggestion = fmt.Sprintf("did you mean %s?", near)
			}
			report(document, c.Span, severity, fmt.Sprintf("this cites %s, which no document defines", c.Target), suggestion)
		}
	}
}

func (p *Project) checkedSources() (files []*code.File) {
	if p.Unsaved == nil {
		return p.Code().Files
	}
	for file, text := range p.Unsaved {
		if code.IsSource(file) {
			files = append(files, code.NewFile(file, text))
		}
	}
	return files
}

// wouldBeIndexed reports whether a source file is the project's own, as an ignored or generated one in an editor is not.
func (p *Project) wouldBeIndexed(file string) bool {
	return p.Code().File(file) != nil || len(p.Code().Missing([]string{file})) > 0
}

// seriesOf returns an ID as written up to its number: "REQ-SEC-" for REQ-SEC-01. Case and separators
// count, or the "task 3" of a scheduler would pass for the project's TASK-3.
func seriesOf(id string) string { return id[:max(name.IndexDigit(id), 0)] }

// idSeries returns the IDs of the project's work, decisions and requirements, by their series. A series that
// each feature numbers anew counts only for requirements, since finished task lists are often deleted.
func (p *Project) idSeries() map[string][]string {
	series := map[string][]string{}
	for node := range p.Graph.Nodes() {
		isCitable := node.Global && (node.Kind.IsWork() || node.Kind == graph.KindDecision) ||
			node.Kind == graph.KindRequirement && p.Words.PrefixKind(name.Prefix(node.Local)) == graph.KindRequirement
		if key := seriesOf(node.Local); isCitable && len(key) > 1 {
			series[key] = append(series[key], node.Local)
		}
	}
	return series
}

// knows reports whether the documents have an ID, or what it is a part of, as FR-3 is of FR-3.2 and FR-3a. An
// ID that a document merely writes may be defined there in a way that is not read, unless that is a story or task.
func (p *Project) knows(id string) bool {
	whole := id[:name.DigitsEnd(id, name.IndexDigit(id))]
	return len(p.Graph.Named(name.ID(id))) > 0 || len(p.Graph.Named(name.ID(whole))) > 0 ||
		slices.ContainsFunc(p.Graph.Documents(), func(d *graph.Document) bool {
			_, found := facts.FindWord(d.Text, id)
			return found && !d.Root().Kind.IsWork()
		})
}

func isSuppressed(text string, at graph.Span) bool {
	return strings.Contains(text[source.LineStart(text, at.Start):source.LineEnd(text, at.Start)], directive)
}

// sourceDocument returns a source file as a document, for findings to point into. Only one rule may call it.
func (p *Project) sourceDocument(file string) *graph.Document {
	if p.sources[file] == nil {
		if p.sources == nil {
			p.sources = map[string]*graph.Document{}
		}
		text, isUnsaved := p.Unsaved[file]
		if !isUnsaved {
			text = p.Code().Read(file)
		}
		p.sources[file] = facts.NewFile(file, text, "").Document
	}
	return p.sources[file]
}

// missingSources notes the paths in live specs at which git's history had a source file, and none is now. A
// path that never was may be a plan or an example.
func missingSources(p *Project, report reporter) {
	if p.Code == nil || p.History == nil {
		return
	}
	touchesSource := func(c git.Commit) bool { return slices.ContainsFunc(c.Paths, code.IsSource) }
	if !p.HasSources && !slices.ContainsFunc(p.History().Commits, touchesSource) {
		return // it never had any, and finding the paths in its specs would double the time
	}
	for _, document := range lists.Filter(p.documents, p.isLiveSpec) {
		mentions, _ := code.PathsIn(document.Text)
		reported := map[string]bool{}
		for _, m := range mentions {
			file := m.Name
			if strings.HasPrefix(file, "../") {
				file = path.Join(path.Dir(document.Path), file)
			}
			commits := p.History().Touching(file)
			if len(commits) == 0 || reported[file] {
				continue
			}
			if _, err := fs.Lstat(p.Work.Files, file); err == nil || len(p.Code().Resolve(file, ".")) > 0 ||
				len(p.Code().Missing([]string{file})) == 0 {
				continue
			}
			if role := nodeAt(document, m.Span.Start).Role; role == graph.RoleRecord || role == graph.RoleExcluded {
				continue
			}
			suggestion := "name the file that took its place, or remove it"
			if namesakes := p.Code().Ending(path.Base(file)); len(namesakes) == 1 {
				suggestion = fmt.Sprintf("did it move to %s?", namesakes[0].Path)
			}
			reported[file] = true
			report(document, m.Span, isNote, fmt.Sprintf("%s is gone; commit %s was the last to touch it", file,
				p.History().Commits[commits[0]].Short()), suggestion)
		}
	}
}

// isLiveSpec reports whether a document says how things are, as against how they were or how work went.
func (p *Project) isLiveSpec(document *graph.Document) bool {
	root := document.Root()
	isRecord := root.Kind == graph.KindPlan || vocab.TopicsOf(name.Stem(document.Path))&(vocab.Progress|vocab.Plans) != 0
	if !document.IsMarkdown() || document.Archived || isRecord || root.Kind.IsWork() || drift.Successor(p.Graph, root) != nil {
		return false
	}
	// The notes that lie beside a list of tasks are about that work.
	folder := path.Dir(document.Path)
	isBesideWork := func(other *graph.Document) bool { return path.Dir(other.Path) == folder && other.HasWork() }
	return root.Kind == graph.KindSpec || vocab.IsOverview(document) && !document.HasWork() ||
		!slices.ContainsFunc(p.Graph.DocumentsUnder(folder), isBesideWork)
}

package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reads a file's front matter and opening lines, before its nodes exist.

func (r *Reader) frontMatterValue(sense vocab.Sense) string {
	for _, entry := range r.markdown.FrontMatter.Entries {
		if entry.Outer == "" && len(entry.Values) > 0 && r.words.ExactSense(vocab.Normalize(entry.Key)) == sense {
			return strings.TrimSpace(entry.Values[0].Text)
		}
	}
	return ""
}

// headerValue reads a one-word field from the front matter, or from the text above the first section.
func (r *Reader) headerValue(sense vocab.Sense) string {
	if value := r.frontMatterValue(sense); value != "" {
		return value
	}
	for i := range r.markdown.Blocks {
		if r.markdown.Blocks[i].Kind == markdown.Heading && i != r.title {
			break
		}
		for _, field := range r.blockFields(i) {
			if value := strings.Trim(r.Document.Slice(field.value), "`*"); field.sense == sense && isSlug(value) {
				return value
			}
		}
	}
	return ""
}

// HasFieldOrSection reports whether the file has a field or a top-level section with one of the senses. Fields count up to
// the end of its first section.
func (r *Reader) HasFieldOrSection(senses ...vocab.Sense) bool {
	isWanted := func(label string) bool { return slices.Contains(senses, r.words.ExactSense(vocab.Normalize(label))) }
	for _, entry := range r.markdown.FrontMatter.Entries {
		if entry.Outer == "" && isWanted(entry.Key) {
			return true
		}
	}
	sections := 0
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		switch {
		case block.Kind == markdown.Heading && i != r.title:
			sections++
			if block.Level <= 2 && isWanted(block.Title) {
				return true
			}
		case sections <= 1:
			if slices.ContainsFunc(r.blockFields(i), func(f bodyField) bool { return slices.Contains(senses, f.sense) }) {
				return true
			}
		}
	}
	return false
}

// titleHeading returns the index of the first heading if it outranks all the others, or -1.
func (r *Reader) titleHeading() int {
	first := -1
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		if !opensSection(block) {
			continue
		}
		switch {
		case first >= 0:
			if r.isPeerHeading(block, &r.markdown.Blocks[first]) {
				return -1
			}
		case block.Level > 1 && r.words.Sense(vocab.Normalize(block.Title)) != vocab.None:
			return -1 // "## Summary" is a section and not the title, though it comes first
		default:
			first = i
		}
	}
	return first
}

// isPeerHeading reports whether a later heading is on a level with the first. A second "#" heading counts only if it defines
// an ID; otherwise it is taken for a slip.
func (r *Reader) isPeerHeading(later, first *markdown.Block) bool {
	if later.Level > first.Level {
		return false
	}
	_, defines := r.leadingID(later.Title)
	return defines || first.Level > 1
}

// HasTitleBefore reports whether the front matter, or a heading before an offset, titles the file.
func (r *Reader) HasTitleBefore(offset int) bool {
	return r.title >= 0 && r.markdown.Blocks[r.title].Span.Start < offset || r.frontMatterValue(vocab.Title) != ""
}

// tracksTasks reports whether several headings or rows of the file are tasks with a status of their own. The steps of a single
// task have none.
func (r *Reader) tracksTasks() bool {
	isStatus := func(field bodyField) bool { return field.sense == vocab.Status }
	tracked, inTask := 0, false
	for i := range r.markdown.Blocks {
		switch block := &r.markdown.Blocks[i]; {
		case block.Kind == markdown.Heading:
			inTask = i != r.title && r.leadsTask(withoutNumbering(block.Title), false)
		case inTask && slices.ContainsFunc(r.blockFields(i), isStatus):
			tracked, inTask = tracked+1, false
		}
	}
	return tracked > 1 || r.trackedRows() > 1
}

// leadsTask reports whether a text starts with a task's ID. In a table of tasks, the prefix need not be known.
func (r *Reader) leadsTask(text string, amongTasks bool) bool {
	lead, ok := r.leadingID(text)
	kind := r.words.PrefixKind(lead.prefix)
	return ok && (kind == graph.KindTask || kind == "" && amongTasks)
}

// trackedRows counts the rows that give a task and its status, outside the sections that only refer to other work.
func (r *Reader) trackedRows() (count int) {
	refersLevel := 0
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		if block.Kind == markdown.Heading && i != r.title {
			refersLevel = openLevel(refersLevel, block, onlyRefers(r.words.Sense(vocab.Normalize(block.Title)).Role()))
		}
		if block.Kind != markdown.Row || refersLevel > 0 || len(block.Cells) == 0 || firstCellIsLink(block) {
			continue
		}
		columns := r.columns(block.Header)
		if hasColumn(columns, vocab.Status) && !r.headsReferences(columns[0]) &&
			r.leadsTask(r.Document.Slice(block.Cells[0]), r.namesTasks(columns)) {
			count++
		}
	}
	return count
}

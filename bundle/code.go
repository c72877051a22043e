package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// Code is what a bundle says of source files.
type Code struct {
	Files   []CodeFile // best first
	Rules   []PathRule // for those, the most wanted first
	Notices []string   // more paragraphs for the manifest
}

// A CodeFile is a source or test file that a bundle names. The bundle holds none of its text.
type CodeFile struct {
	Path    string `json:"path"`
	Reason  string `json:"reason"`
	Symbol  string `json:"symbol,omitempty" help:"One that the task names and the file defines."`
	Line    int    `json:"line,omitempty" help:"Of that symbol, or else of a comment that cites the task."`
	IsTest  bool   `json:"test"`
	Missing bool   `json:"missing" help:"The task names it, and it does not exist yet."`
}

// A PathRule is a file of rules for some of the source files that a bundle names. It need not be in the graph.
type PathRule struct {
	Document *graph.Document
	Body     graph.Span // the rules, without their front matter
	Reason   string
}

// The shares of a budget that the list of files and the rules for them may take.
const (
	codeShare  = 10
	rulesShare = 5
)

// A codePart is the end of a bundle that is about source files. It does not depend on what else is kept.
type codePart struct {
	files       []CodeFile
	held, named []PathRule
}

// fitCode chooses as many files and rules as their shares of the budget allow.
func (b *builder) fitCode() {
	b.code.files = []CodeFile{}
	if b.options.Code == nil {
		return
	}
	code, room := b.options.Code(), b.budget/codeShare
	b.options.Notices = slices.Concat(b.options.Notices, code.Notices)
	for _, file := range code.Files {
		if room -= len(file.line()); room < 0 {
			break
		}
		b.code.files = append(b.code.files, file)
	}
	room = b.budget / rulesShare
	for _, rule := range code.Rules {
		isHeld := slices.ContainsFunc(b.passages, func(p *passage) bool { return p.node.Document == rule.Document })
		isHad := slices.ContainsFunc(b.options.Exclude, func(had *graph.Node) bool {
			return had.Document.Path == rule.Document.Path && had.Span.Contains(rule.Body)
		})
		switch size := length(rule.Body) + headerCost; {
		case len(b.code.files) == 0, isHeld, isHad:
		case size <= room:
			b.code.held, room = append(b.code.held, rule), room-size
		default:
			b.code.named = append(b.code.named, rule)
		}
	}
	b.code.named = lists.First(b.code.named, len(b.code.files))
}

// size returns about how many bytes the part takes.
func (c codePart) size() int {
	size := len(c.format(1))
	for _, rule := range c.held {
		size += length(rule.Body) + headerCost
	}
	return size
}

func (c codePart) format(m mark) string {
	if len(c.files) == 0 {
		return ""
	}
	text := m.heading("Code") + "\nThe source files that the work most likely touches, best first.\n" +
		strings.Join(lists.Map(c.files, CodeFile.line), "")
	for _, rule := range c.named {
		text += fmt.Sprintf("Read %s too (%d tokens): %s.\n", display.CodeSpan(rule.Document.Path), tokensOf(length(rule.Body)),
			rule.Reason)
	}
	return text
}

func (f CodeFile) line() string {
	place, note := f.Path, ""
	if f.Line > 0 {
		place = fmt.Sprintf("%s:%d", f.Path, f.Line)
	}
	if f.Missing {
		note = " (does not exist yet)"
	}
	return fmt.Sprintf("- %s%s: %s\n", display.CodeSpan(place), note, oneLine(f.Reason))
}

// ruleEntries returns an entry for each rule that is held, numbered after some others.
func (c codePart) ruleEntries(after int) (entries []*entry) {
	for i, rule := range c.held {
		entries = append(entries, &entry{node: rule.Document.Root(), number: after + i + 1, spans: []graph.Span{rule.Body}})
	}
	return entries
}

// writeRules writes the entries of ruleEntries. Their headers ask nothing of the graph, which may lack them.
func (w *writer) writeRules(entries []*entry) (described []Entry) {
	for i, e := range entries {
		rule, path := w.code.held[i], e.node.Document.Path
		fmt.Fprintf(&w.text, "%s (rules) %s · %s\n", w.mark.heading(e.number), display.CodeSpan(linesOf(e)), oneLine(rule.Reason))
		w.writeText(e)
		first, last := rule.Document.Lines(rule.Body)
		described = append(described, Entry{
			Node: e.node, ID: path, Kind: graph.KindDocument, Title: e.node.Title, Path: path, StartLine: first, EndLine: last,
			Depth: 1, Reason: rule.Reason, Bytes: length(rule.Body),
		})
	}
	return described
}

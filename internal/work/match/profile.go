// Package match finds a task again after its documents were edited.
//
// An ID or a title cannot identify a task for long: the next task takes over a number, and a mended
// typo changes a title. So state such as a stop or a history is stored with a Profile of its task.
// Index.Match finds the item that surely fits a profile, and otherwise names the likely ones. It reads
// only the present documents, so worktrees with different versions of a list can share one ledger.
package match

import (
	"encoding/base64"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// A Profile describes an item as it was when its state was last written. It is stored; see docs/format.md.
type Profile struct {
	Path    string `json:"path"`
	ID      string `json:"id,omitempty"`
	Title   string `json:"title"`
	Heading string `json:"heading,omitempty"`
	Global  bool   `json:"global,omitempty"` // the ID is meant to be unique in the project
	File    bool   `json:"file,omitempty"`   // the item is a whole file
	Twin    string `json:"twin,omitempty"`   // "2/3": its place among the items with the same title and heading

	Lines  Digests `json:"lines,omitempty"`  // some lines of its text
	Former Digests `json:"former,omitempty"` // its earlier names, which other branches may still have

	// The rest keep other items from being taken for this one.
	Above    Digests `json:"above,omitempty"` // the titles before it in its list, the nearest first
	Below    Digests `json:"below,omitempty"`
	Partial  bool    `json:"partial,omitempty"` // the list has more titles than those
	Others   Digests `json:"others,omitempty"`  // lookalikes: files, headings, and titles further away
	RuledOut Digests `json:"not,omitempty"`     // items that are known to be other tasks
	Removed  bool    `json:"removed,omitempty"` // all likely items were ruled out, so none is looked for
	// Inferred marks a profile that was made from a key and a title, with no knowledge of other items.
	Inferred bool `json:"inferred,omitempty"`
}

// These bound the size of a profile, and so the work of matching it.
const (
	maxLines      = 4
	maxFormer     = 8
	maxNeighbours = 64 // on each side
	maxOthers     = 128
)

// Digests is a list of short hashes, separated by spaces.
type Digests string

func join(digests []string) Digests { return Digests(strings.Join(digests, " ")) }

func (d Digests) list() []string { return strings.Fields(string(d)) }

func (d Digests) has(digest string) bool { return strings.Contains(string(d), digest) }

func (d Digests) first() string {
	first, _, _ := strings.Cut(string(d), " ")
	return first
}

// digest is stored, so it must never change.
func digest(parts ...string) string {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(strings.Join(parts, "\n"))) // it never fails
	return base64.RawStdEncoding.EncodeToString(hash.Sum(nil)[1:])
}

// nameDigest stands for an item's path, ID and title together.
func nameDigest(path, id string, t title) string { return digest(path, strings.ToLower(id), t.text) }

func (p Profile) name() string { return nameDigest(p.Path, p.ID, newTitle(p.Title)) }

// After returns the profile as the successor of an earlier one of the same item.
func (p Profile) After(earlier Profile) Profile {
	if earlier.Path == "" {
		return p
	}
	var former []string
	for _, name := range slices.Concat(earlier.Former.list(), []string{earlier.name()}, p.Former.list()) {
		if name != p.name() && !slices.Contains(former, name) {
			former = append(former, name)
		}
	}
	p.Former = join(lists.Last(former, maxFormer))
	return p
}

// GlobalID returns the item's ID if that is meant to be unique in the project, and otherwise "".
func (p Profile) GlobalID() string {
	if p.Global {
		return p.ID
	}
	return ""
}

// IsGuess reports whether a profile was inferred, and nobody has said anything of its item since.
func (p Profile) IsGuess() bool { return p.Inferred && p.RuledOut == "" }

// Continues reports whether a profile has the name of an earlier one, or is its successor.
func (p Profile) Continues(earlier Profile) bool {
	return p.name() == earlier.name() || p.Former.has(earlier.name()) || earlier.Former.has(p.name())
}

// RuleOut returns the profile with the knowledge that an item is another task.
func (x *Index) RuleOut(p Profile, item *graph.Node) Profile {
	p.RuledOut = join(lists.Last(append(p.RuledOut.list(), x.entryOf(item).exactName()), maxOthers))
	return p
}

// Describe returns the profile of an item, which may be of another version of the project. Was is the
// path of its file in this version.
func (x *Index) Describe(item *graph.Node, was string) Profile {
	e := x.entryOf(item)
	p := e.outline()
	var others []string
	for _, other := range e.list.entries {
		switch {
		case p.File:
		case other.text == e.text && other.heading != e.heading:
			others = append(others, digest(other.text, other.heading))
		case max(other.at-e.at, e.at-other.at) > maxNeighbours && other.isTypoOf(e.title):
			others = append(others, other.digest)
		}
	}
	titles := p.titles()
	for l, shared := range x.listsWith(titles) {
		if l.path != p.Path && l.path != was && (len(l.byTitle[e.digest]) > 0 || 2*shared >= len(titles)) {
			others = append(others, digest(l.path))
		}
	}
	slices.Sort(others)
	p.Others = join(lists.First(slices.Compact(others), maxOthers))
	return p
}

// outline returns the part of a profile that the item's own file gives.
func (e *entry) outline() Profile {
	p := Profile{
		Path: e.list.path, ID: e.node.Local, Title: e.written, Global: e.node.Global, File: e.isFile(),
		Twin: e.twin, Lines: join(lists.First(lineDigests(e.node), maxLines)),
	}
	if p.File {
		return p
	}
	digestOf := func(other *entry) string { return other.digest }
	above := lists.Map(lists.Last(e.list.entries[:e.at], maxNeighbours), digestOf)
	below := lists.Map(lists.First(e.list.entries[e.at+1:], maxNeighbours), digestOf)
	slices.Reverse(above)
	p.Heading, p.Above, p.Below = e.node.Parent.Title, join(above), join(below)
	p.Partial = len(above)+1+len(below) < len(e.list.entries)
	return p
}

// titles returns the distinct digests of the item's title and of those around it.
func (p Profile) titles() []string {
	all := slices.Concat(p.Above.list(), p.Below.list(), []string{digest(newTitle(p.Title).text)})
	slices.Sort(all)
	return slices.Compact(all)
}

// lineDigests returns the sorted digests of an item's prose. It leaves out what working on the item
// changes or all items share: the title, headings, the status, the marks in boxes, and the history.
func lineDigests(item *graph.Node) []string {
	text := item.Text()
	if item.Parent != nil {
		_, text, _ = strings.Cut(text, "\n")
	} else if rest, hasFrontMatter := strings.CutPrefix(text, "---"); hasFrontMatter {
		_, text, _ = strings.Cut(rest, "\n---")
	}
	text, _, _ = strings.Cut(text, "\n## History")
	var digests []string
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t-*+")
		if len(line) > len("[x]") && line[0] == '[' && line[2] == ']' {
			line = line[len("[x]"):]
		}
		if t := newTitle(line); len(t.words) > 1 && line[0] != '#' && line[0] != '<' && t.words[0] != "status" {
			digests = append(digests, digest(t.text))
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

package edit

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

var words = vocab.New(vocab.Additions{})

// firstItem opens the first story or task of a file, or else the file.
func firstItem(t testing.TB, path, text string) *Item {
	t.Helper()
	document := layout.Read(path, text, words).Document
	node := document.Root()
	for _, candidate := range document.Nodes {
		if candidate.Kind.IsWork() {
			node = candidate
			break
		}
	}
	item, err := Open(node, text, words)
	if err != nil {
		t.Fatal(err)
	}
	return item
}

func replay(text string, splices []Splice) string {
	for _, splice := range splices {
		text = splice.apply(text)
	}
	return text
}

func TestEditsFollowTheFilesOwnStyle(t *testing.T) {
	status := func(status graph.Status, word string) func(*Item) error {
		return func(it *Item) error { return it.SetStatus(status, word) }
	}
	done := status(graph.StatusDone, "done")
	set := func(name, value string) func(*Item) error { return func(it *Item) error { return it.Set(name, value) } }
	list := func(values ...string) func(*Item) error {
		return func(it *Item) error { return it.AddList("depends_on", values) }
	}
	criterion := func(it *Item) error {
		return it.AddCriterion("New.", "(must): New.", func(*graph.Node) bool { return true })
	}
	describe := func(text string) func(*Item) error { return func(it *Item) error { return it.SetDescription(text) } }
	// In each case «old»‹new› marks the only text that may differ.
	for name, c := range map[string]struct {
		path, text string
		edit       func(*Item) error
	}{
		"comments, quotes and unknown keys stay": {"BE-01.md", "---\n# top\nid:   BE-01\nState : '«todo»‹done›'   # why\nx: {a: 1}\n---\nText", done},
		"invalid front matter":                   {"BE-01.md", "---\ntitle: Auth: login\nstatus: «todo»‹done›\n---\n", done},
		"TOML":                                   {"BE-01.md", "+++\nstatus = \"«todo»‹done›\"\n+++\n", done},
		"a status with no value":                 {"BE-01.md", "---\nstatus:«»‹ done›\nid: BE-01\n---\n", done},
		"no status at all":                       {"BE-01.md", "«»‹---\nstatus: done\n---\n›# BE-01: A\n", done},
		"a remark after the status":              {"BE-01.md", "# BE-01: A\n\n> **Status:** «In Progress»‹done› (since May)\n", done},
		"a status stated twice":                  {"BE-01.md", "---\nstatus: «todo»‹done›\n---\n# BE-01: A\n\n**Status:** «Todo»‹done›\n", done},
		"a status section":                       {"stories/1.2.story.md", "# Story 1.2: A\n\n## Status\n\n«Draft»‹done›\n", done},
		"a table row":                            {"plan.md", "| ID | Title | Status |\n|-|-|-|\n| BE-01 | A | «⬜ Todo»‹done› |\n| BE-02 | B | Todo |\n", done},
		"a box":                                  {"tasks.md", "- [« »‹x›] T001 A\n- [ ] T002 B", done},
		"Kiro's mark of progress":                {".kiro/specs/a/tasks.md", "- [« »‹-›]* 1. A\n", status(graph.StatusInProgress, "")},
		"a box in a cell":                        {"plan.md", "| ID | Title | Status |\n|-|-|-|\n| BE-01 | A | [« »‹x›] (soon) |\n", done},
		"a box in a cell cannot be blocked":      {"plan.md", "| ID | Title | Status |\n|-|-|-|\n| BE-01 | A | [ ] |\n", status(graph.StatusBlocked, "blocked")},
		"a box cannot be blocked":                {"tasks.md", "- [ ] T001 A\n", status(graph.StatusBlocked, "blocked")},
		"the same status in other words":         {"BE-01.md", "---\nstatus: Closed\n---\n", done},

		"a new key":                       {"BE-01.md", "---\nid: BE-01\n«»‹priority: high\n›---\n", set("priority", "high")},
		"a value that YAML would misread": {"BE-01.md", "---\nid: BE-01\n«»‹category: \"no\"\n›---\n", set("category", "no")},
		"a new key above a TOML table":    {"BE-01.md", "+++\nid = \"BE-01\"\n«»‹priority = \"high\"\n›[extra]\nx = 1\n+++\n", set("priority", "high")},
		"a new header line":               {"BE-01.md", "# BE-01: A\n\n> **Status:** Todo\n«»‹> **Priority:** high\n›", set("priority", "high")},
		"a bullet under a box":            {"tasks.md", "- [ ] T001 A«»‹\n  - Category: simple›", set("category", "simple")},
		"a list for an empty key":         {"BE-01.md", "---\ndependencies: «[]»‹[A-1, \"a,b\"]› # first\n---\n", list("A-1", "a,b")},
		"a list in the body":              {"BE-01.md", "# BE-01: A\n\n**Status**: Todo\n«»‹**Depends on**: A-2, A-3\n›", list("A-2", "A-3")},
		"a key with only a comment":       {"BE-01.md", "---\npriority:«»‹ high› # ask Ann\n# more\nid: BE-01\n---\n", set("priority", "high")},
		"a null with a comment":           {"BE-01.md", "---\npriority:  «null»‹high›  # ask\n---\n", set("priority", "high")},
		"indented front matter":           {"BE-01.md", "---\n  priority:«»‹ high›\n  id: BE-01\n---\n", set("priority", "high")},
		"a new key among indented ones":   {"BE-01.md", "---\n  id: BE-01\n«»‹  priority: high\n›---\n", set("priority", "high")},
		"a field that is cleared twice":   {"BE-01.md", "---\nid: BE-01\n«priority: low\n»‹›---\n# BE-01: A\n\n«**Priority:** low\n»‹›", func(it *Item) error { return it.Clear("priority") }},
		"the title of a row":              {"plan.md", "| ID | Task | Status |\n|-|-|-|\n| BE-01 | «Old»‹A\\|b› | Todo |\n", func(it *Item) error { return it.SetTitle("A|b") }},
		"a field above rows with no ID":   {"BE-01.md", "---\nid: BE-01\n«»‹priority: high\n›---\n## Tasks\n\n| Task | Status |\n|-|-|\n| Do it | Todo |\n| And more | Done |\n", set("priority", "high")},
		"a cleared field":                 {"BE-01.md", "---\n«priority: low\n»‹›id: BE-01\n---\n", func(it *Item) error { return it.Clear("priority") }},
		"both titles":                     {"BE-01.md", "---\ntitle: «Old»‹\"A: b\"›\n---\n# BE-01: «Old»‹A: b›\n", func(it *Item) error { return it.SetTitle("A: b") }},
		"a title after tags":              {"specs/001-a/tasks.md", "- [ ] T001 [P] [US1] «Make `a.go`»‹New›\n", func(it *Item) error { return it.SetTitle("New") }},

		"a first criterion, above the records": {"BE-01.md", "# BE-01: A\n\n«»‹## Acceptance Criteria\n\n- [ ] **AC-1** (must): New.\n\n›## Results\n", criterion},
		"a numbered criterion":                 {"BE-01.md", "# BE-01: A\n\n## Acceptance\n\n1. One\n«»‹2. New.\n›\n## Files\n", criterion},
		"a criterion after a gap":              {"BE-01.md", "# BE-01: A\n\n## Acceptance\n\n* [x] **AC-7** One\n«»‹* [ ] **AC-8** (must): New.\n›", criterion},
		"a heading whose ID has a space":       {"US-01.md", "# US-01: A\n\n## Acceptance Criteria\n\n### AC 1: One\n«»‹\n### AC 2: New.\n›", criterion},
		"a criterion that is a heading":        {"US-01.md", "# US-01: A\n\n## Acceptance Criteria\n\n### AC1: One\n\nText\n«»‹\n### AC2: New.\n›", criterion},

		"a description between header and sections": {"BE-01.md", "# BE-01: A\n\n**Status**: todo\n\n«Old\n\ntext»‹New›\n\n## Upstream\n", describe("New")},
		"a description in the first section":        {"BE-01.md", "# BE-01: A\n\n## Intent\n\n«Old»‹New›\n\n## Files\n", describe("New")},
		"a description that looks like structure":   {"BE-01.md", "# BE-01: A\n«»‹\nText\n<!-- -->Status: done\n\n<!-- -->## Acceptance Criteria\n›", describe("Text\nStatus: done\n\n## Acceptance Criteria")},
		"a description with headings of its own":    {"BE-01.md", "# BE-01: A\n«»‹\n<!-- description -->\n## Goal\n\nText\n<!-- /description -->\n›", describe("## Goal\n\nText")},
		"a marked description that holds a label":   {"BE-01.md", "# BE-01: A\n\n<!-- description -->\n«Related: a»‹New›\n<!-- /description -->\n", describe("New")},
		"a labelled list is no description":         {"BE-01.md", "# BE-01: A\n\n**Requirements:**\n- [a](a.md)\n\n---\n\n## Context\n\n«Old»‹New›\n\n---\n\n## More\n", describe("New")},
		"a description that ends in a rule":         {"BE-01.md", "# BE-01: A\n«»‹\n<!-- description -->\nText\n\n---\n<!-- /description -->\n›", describe("Text\n\n---")},
		"bullets that describe a box":               {"tasks.md", "- [ ] 1. A\n  - «Old»‹New›\n  - _Requirements: 1.1_\n", describe("- New")},
	} {
		t.Run(name, func(t *testing.T) {
			before, want := side(c.text, "‹", "›", "«", "»"), side(c.text, "«", "»", "‹", "›")
			item := firstItem(t, c.path, before)
			if err := c.edit(item); err != nil {
				t.Fatal(err)
			}
			if got := replay(before, item.Splices()); got != want || item.Text() != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			if before == want && len(item.Splices()) > 0 {
				t.Errorf("an edit that changes nothing gave %v", item.Splices())
			}
		})
	}
}

// side drops what stands between one pair of marks, and the other pair's marks.
func side(text, open, closed string, kept ...string) string {
	for {
		before, rest, found := strings.Cut(text, open)
		if !found {
			return strings.NewReplacer(kept[0], "", kept[1], "").Replace(text)
		}
		_, after, _ := strings.Cut(rest, closed)
		text = before + after
	}
}

func TestWhatAFormCannotHoldIsRefusedAndChangesNothing(t *testing.T) {
	const table = "| ID | Title | Status |\n|-|-|-|\n| BE-01 | A | Todo |\n"
	item := firstItem(t, "plan.md", table)
	for _, err := range []error{item.SetDescription("Text"), item.Set("category", "simple")} {
		if !errors.Is(err, errByHand) || !strings.Contains(err.Error(), "plan.md:3-3") {
			t.Errorf("got %v", err)
		}
	}
	if item.Text() != table {
		t.Errorf("it became %q", item.Text())
	}
}

func TestAConflictedFileIsNotOpened(t *testing.T) {
	const text = "# BE-01: A\n\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"
	if _, err := Open(layout.Read("BE-01.md", text, words).Document.Root(), text, words); err == nil || !strings.Contains(err.Error(), "BE-01.md:3") {
		t.Errorf("got %v", err)
	}
}

func TestSpellingFollowsTheProject(t *testing.T) {
	for _, c := range []struct {
		siblings []string // the first is the item's own
		status   graph.Status
		want     string
	}{
		{[]string{"pending", "completed", "done", "completed"}, graph.StatusDone, "completed"},
		{[]string{"To Do", "✅ Done (2026-01-02)"}, graph.StatusDone, "✅ Done"},
		{[]string{"To Do"}, graph.StatusReviewReady, "Ready for Review"},
		{[]string{"Todo", "Deferred"}, graph.StatusBlocked, "Blocked"},
		{[]string{"todo", "on hold"}, graph.StatusBlocked, "on hold"},
		{[]string{"TODO"}, graph.StatusInProgress, "IN_PROGRESS"},
		{[]string{"todo", "not-started"}, graph.StatusInProgress, "in-progress"},
	} {
		var items []*graph.Node
		for _, word := range c.siblings {
			items = append(items, layout.Read("BE-01.md", "---\nstatus: "+word+"\n---\n", words).Document.Root())
		}
		if got := Spelling(c.status, items[0], items, words, nil); got != c.want {
			t.Errorf("among %q, %s is %q, want %q", c.siblings, c.status, got, c.want)
		}
	}
}

func TestBlockLeavesTheRestOfTheFileAlone(t *testing.T) {
	const opening, closing = "<!-- x:begin -->\n", "<!-- x:end -->\n"
	const block, example = opening + "new\n" + closing, "```\n" + opening + "```\n"
	for before, want := range map[string]string{
		"":       block,
		"Mine\n": "Mine\n\n" + block,
		example:  example + "\n" + block,
		"A\n" + opening + "old\n" + closing + "B": "A\n" + block + "B",
		opening:           "",
		closing + opening: "",
		block + block:     "",
		"```\nopen\n":     "",
	} {
		splice, err := Block("AGENTS.md", before, "x", "new\n")
		if (err != nil) != (want == "") || err == nil && splice.apply(before) != want {
			t.Errorf("%q gave %q, %v", before, splice.apply(before), err)
		}
	}
}

// FuzzEdits edits any file with any text. An edit may be refused, but never panics, and what it
// reports is what it did.
func FuzzEdits(f *testing.F) {
	f.Add("---\nid: BE-01\nstatus: todo\ndepends_on:\n  - A-1\n---\n# BE-01: A\n\nText\n\n## Acceptance Criteria\n- [ ] One\n", "## Status\n```")
	f.Add("- [ ] T001 A\n  - b\n", "- [x] T002 fake")
	f.Add("## BE-02: B\n**Status:** Done | **Priority:** P1\n\nAcceptance:\n1. a", "It's: #1")
	f.Add("| ID | Status |\n|-|-|\n| BE-01 | Todo |", "a|b")
	f.Add("+++\ntitle = 'x'", "<!--")
	f.Fuzz(func(t *testing.T, file, text string) {
		if file != strings.ToValidUTF8(file, "") || strings.ContainsAny(file+text, "\r\x00") || Unconflicted("a.md", file) != nil {
			t.Skip()
		}
		for _, path := range []string{"BE-01.md", "tasks.md"} {
			item := firstItem(t, path, file)
			if item.SetDescription(text) == nil && Description(item.Node()) != text {
				t.Errorf("the description %q reads back as %q", text, Description(item.Node()))
			}
			_ = item.Relink(Relink{Add: []Dependency{{Name: "A-2", Path: "A-2.md"}}, Drop: []string{"A-1", text}})
			_ = errors.Join(item.SetTitle(text), item.Set("category", text), item.AddList("depends_on", []string{text}), item.Clear("priority"),
				item.AddCriterion(text, "(must): "+text, func(*graph.Node) bool { return true }), item.SetStatus(graph.StatusDone, "done"),
				item.Append(HistorySection, "- x\n"+Quote(text)))
			if got := replay(file, item.Splices()); got != item.Text() {
				t.Errorf("the splices give %q, not %q", got, item.Text())
			}
		}
		if got := Unquote(Quote(text) + "- next\n"); got != text {
			t.Errorf("%q is unquoted as %q", text, got)
		}
	})
}

func TestARowTakesTheSpellingOfItsOwnFile(t *testing.T) {
	rows := func(path, spelling string) []*graph.Node {
		text := "| ID | Title | Status |\n|-|-|-|\n| BE-01 | A | Todo |\n| BE-02 | B | " + spelling + " |\n"
		return layout.Read(path, text, words).Document.Nodes[1:]
	}
	items := slices.Concat(rows("a.md", "🔵 In progress"), rows("b.md", "Doing"), rows("c.md", "Doing"))
	if got := Spelling(graph.StatusInProgress, items[0], items, words, nil); got != "🔵 In progress" {
		t.Errorf("got %q", got)
	}
}

func TestWhatGoesWithAnEditIsReported(t *testing.T) {
	long := strings.Repeat("word ", 40) + "end"
	for _, c := range []struct {
		path, text string
		edit       func(*Item) error
		lost       string
	}{
		{"BE-01.md", "---\npriority: low # until May\n---\n", func(it *Item) error { return it.Clear("priority") }, "# until May"},
		{"BE-01.md", "---\npriority: low\n# of the ID\nid: BE-01\n---\n", func(it *Item) error { return it.Clear("priority") }, ""},
		{"BE-01.md", "---\ntitle: > # wrapped\n  Old\n  one\n---\n", func(it *Item) error { return it.SetTitle("New") }, "# wrapped"},
		{"tasks.md", "- [ ] T001 Half a\n      sentence.\n", func(it *Item) error { return it.SetDescription("New") }, "sentence."},
		{"tasks.md", "- [ ] T001 A\n\n  Old\n", func(it *Item) error { return it.SetDescription("New") }, ""},
		{"tasks.md", "- [ ] T001 " + long + "\n", func(it *Item) error { return it.SetTitle("New") }, long},
	} {
		item := firstItem(t, c.path, c.text)
		if err := c.edit(item); err != nil || strings.Join(item.Lost(), "|") != c.lost {
			t.Errorf("%q became %q, losing %q: %v", c.text, item.Text(), item.Lost(), err)
		}
	}
}

func TestAnItemThatGoesByItsTitleKeepsIt(t *testing.T) {
	if err := firstItem(t, "tasks.md", "- [ ] Old one\n").SetTitle("New"); err == nil || !strings.Contains(err.Error(), "has no ID") {
		t.Errorf("got %v", err)
	}
}

func TestARelinkThatFailsLeavesTheItemAsItWas(t *testing.T) {
	const text = "# BE-01: A\n\n## Upstream\n\nThis waits for BE-02.\n"
	item := firstItem(t, "BE-01.md", text)
	err := item.Relink(Relink{Add: []Dependency{{Name: "BE-03"}}, Drop: []string{"BE-02"}})
	if _, stuck := errors.AsType[*NoEntryError](err); !stuck || item.Text() != text || len(item.Splices()) > 0 {
		t.Errorf("got %v, and %q", err, item.Text())
	}
}

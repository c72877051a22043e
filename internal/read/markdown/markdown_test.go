package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

// parse reads a text in which ´ stands for a backtick.
func parse(text string) (*graph.Document, *File) {
	document := &graph.Document{Text: strings.ReplaceAll(text, "´", "`")}
	return document, Parse(document)
}

func TestBlocksHaveTheirLinesAndContent(t *testing.T) {
	document, file := parse(`Title
=====
1. [x] First
   - inner
2. Second

> Quoted

| a | b |
|---|---|
| 1 |
´´´SQL
code

´´´
<div>x</div>
`)
	kinds := map[BlockKind]string{Paragraph: "paragraph", Heading: "heading", Item: "item", Row: "row", Code: "code", HTML: "html"}
	var got []string
	for _, b := range file.Blocks {
		line := fmt.Sprintf("%s%s %q %s%s%s", kinds[b.Kind], document.Location(b.Span), document.Slice(b.Text), b.Anchor, b.Number, b.Language)
		for remark, applies := range map[string]bool{"box": b.Box.Start > 0, "nested": b.Within >= 0, "quoted": b.Quoted} {
			if applies {
				line += " " + remark
			}
		}
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	want := []string{
		`heading:1-2 "Title" title`, `item:3-4 "First" 1 box`, `item:4-4 "inner" nested`, `item:5-5 "Second" 2`,
		`paragraph:7-7 "Quoted" quoted`, `row:9-9 "a | b"`, `row:11-11 "1"`, `code:12-15 "code" sql`, `html:16-16 "<div>x</div>"`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestWhatIsACheckbox(t *testing.T) {
	for written, want := range map[string]string{
		"[ ] a": "a", "[~] a": "a", "[ ]* optional": "optional", "[x]": "", "[x](a.md)": "no box", "[?] a": "a",
		"[] a": "a", "[ x ] a": "a", "[✔️] a": "a", "[x]a": "a", "[]byte": "no box", "[ ][a]": "no box",
		"[P] is a tag": "no box", "[1] A source": "no box", "[b] 1.2 a": "1.2 a", "[v] a\n- [ ] b": "a",
		"[WIP] 1.2 a\n- [ ] b": "1.2 a", "[Backend] a\n- [ ] b": "no box", "[US1] T1 a\n- [ ] b": "no box",
	} {
		document, file := parse("- " + written)
		got := "no box"
		if item := file.Blocks[0]; item.Box.Start > 0 {
			got = document.Slice(item.Text)
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", written, got, want)
		}
	}
}

func TestHTMLSetsAnchorsButNotInCommentsOrTemplates(t *testing.T) {
	_, file := parse("<div id=a>\n<!-- <a name=\"b\"> -->\n<a id=\"{{ c }}\"></a><a NAME='d'></a>\n")
	if got := file.Anchors; len(got) != 2 || got[0].Name != "a" || got[1].Name != "d" {
		t.Errorf("got %v", got)
	}
}

func TestInlinesHaveTheirSpans(t *testing.T) {
	for text, want := range map[string]string{
		"a ´´b ´ c´´ \\´ d":                           "´´b ´ c´´",
		"[a ´]´ b](c.md) d":                           "[a ´]´ b](c.md) → c.md; ´]´",
		"[a][b] [b]\n\n[b]: <c d.md>":                 "[a][b] → c d.md; [b] → c d.md",
		"[a](b.md \"A (b) c\") d":                     `[a](b.md "A (b) c") → b.md`,
		"[a](<b> (c)) [d](e 'f\\')')":                 "[a](<b> (c)) → b; [d](e 'f\\')') → e",
		"[a]() ![b](c.png) <!-- d -->":                "[a](); ![b](c.png) → c.png; <!-- d -->",
		"x | y\n-|-\n´a´ ´b \\| c´ | ´´d \\|´´ ´e´\n": "´a´; ´b \\| c´; ´´d \\|´´; ´e´",
	} {
		document, file := parse(text)
		var found []string
		for _, inline := range file.Blocks[len(file.Blocks)-1].Inlines {
			found = append(found, strings.TrimSuffix(document.Slice(inline.Span)+" → "+inline.Destination, " → "))
		}
		if got := strings.ReplaceAll(strings.Join(found, "; "), "`", "´"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAHeadingIsTitledAsItsReaderSeesIt(t *testing.T) {
	for written, want := range map[string]string{
		"**Bold** and _slanted_":             "Bold and slanted",
		"snake_case and dunder__name":        "snake_case and dunder__name",
		"_private":                           "_private",
		"´*p´ in [the ´a_b´ page](a.md)<br>": "*p in the a_b page",
		`R&amp;D \* 2 {#own}`:                "R&D * 2",
	} {
		if _, file := parse("## " + written); file.Blocks[0].Title != want {
			t.Errorf("%s is titled %q, want %q", written, file.Blocks[0].Title, want)
		}
	}
}

func TestWhatLooksCostlyInACodeBlockPassesNoLimit(t *testing.T) {
	costly := strings.Repeat(">", 200) + "\n" + strings.Repeat("[", 30_000) + "\n" + strings.Repeat("|-", 300) + "\n"
	for _, text := range []string{"´´´\n" + costly + "´´´\n", "> ´´´\n> " + strings.ReplaceAll(costly, "\n", "\n> "), "<!--\n" + costly + "-->\n"} {
		if _, file := parse(text); len(file.Diagnostics) > 0 {
			t.Errorf("%.12q gives %s", text, file.Diagnostics[0].Message)
		}
	}
}

func TestBackticksThatNothingClosesAreLimitedInALargeParagraph(t *testing.T) {
	filler := strings.Repeat("word ", 1<<18)
	for text, want := range map[string]int{
		filler + strings.Repeat("´a´ ", 1000): 0, strings.Repeat("´", 1000): 0,
		filler + strings.Repeat("´", 200): 1, strings.Repeat(`\´´ `, 200) + filler: 1,
	} {
		if _, file := parse(text); len(file.Diagnostics) != want {
			t.Errorf("%.12q, of %d bytes, gives %+v", text, len(text), file.Diagnostics)
		}
	}
}

func TestEachLimitIsExact(t *testing.T) {
	table := func(columns, rows int) string {
		return strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + strings.Repeat("|x\n", rows)
	}
	for limit, text := range map[int]func(n int) string{
		maxLines:          func(n int) string { return strings.Repeat("\n", n) },
		maxTableColumns:   func(n int) string { return table(n, 1) },
		maxNesting:        func(n int) string { return "> " + strings.Repeat("- ", n-1) + "deep\n" },
		maxBracketsInText: func(n int) string { return strings.Repeat("[x] ", n) },
	} {
		// What only looks like an open fence must not switch a limit off.
		for _, before := range []string{"", "    ´´´\n\n"} {
			if limit == maxLines && before != "" {
				continue
			}
			_, within := parse(before + text(limit))
			_, past := parse("---\nid: BE-01\n---\n" + before + text(limit+1))
			if len(within.Diagnostics) > 0 || len(past.Diagnostics) != 1 || !strings.Contains(past.Diagnostics[0].Message, fmt.Sprint(limit)) {
				t.Errorf("at %d: %+v; past it: %+v", limit, within.Diagnostics, past.Diagnostics)
			}
			if len(past.Blocks) > 0 || len(past.FrontMatter.Entries) != 1 {
				t.Errorf("past %d, more or less than the front matter is read", limit)
			}
		}
	}
}

func TestConflictMarkers(t *testing.T) {
	const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"
	for name, c := range map[string]struct {
		text string
		line int
	}{
		"an example":              {"- a\n\n´´´\n" + conflict + "´´´\n", 0},
		"after an example":        {"´´´\n" + conflict + "´´´\n" + conflict, 8},
		"from one fence to next":  {"´´´\n<<<<<<< HEAD\n´´´\n´´´\n>>>>>>> topic\n´´´\n", 2},
		"not at a line's start":   {"See " + conflict, 0},
		"in a file past a limit":  {strings.Repeat(">", 200) + "\n\n" + conflict, 3},
		"an opening marker alone": {"<<<<<<< HEAD\n", 0},
	} {
		_, file := parse(c.text)
		line := 0
		for _, found := range file.Diagnostics {
			if found.Code == "merge-conflict" {
				line = found.Line
			}
		}
		if line != c.line {
			t.Errorf("%s: reported at line %d, want %d", name, line, c.line)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"---\na: &a {b: *a}\n---\n# T {#t}\n", "+++\na = '''\n'''\n[b]\nc = [\n1]\n+++", "---\na: [@b\n  ---\n...\n- [x] `c\n",
		"|a|b|\n|-|-|\n|`\\|`|[c](<d> 'e')|\n", "> - ```\n>   a\n\n![`]`][b] <a href=c>\n\n[b]: c\n",
		"!!! a\n\t=== \"b\"\n\t\t# c {: #d }\n<Tab a=\"b\">\n\t- e{#f} {/* g */}\n</Tab>\n--8<--\n h.md:1\n--8<--\n{{#include i}}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		document := &graph.Document{Text: source.Decode([]byte(raw))}
		file := Parse(document)
		check := func(spans ...graph.Span) {
			for _, span := range spans {
				if span.Start < 0 || span.Start > span.End || span.End > len(document.Text) {
					t.Fatalf("%v is no span of %q", span, document.Text)
				}
			}
		}
		for _, entry := range file.FrontMatter.Entries {
			check(entry.At)
			for _, value := range entry.Values {
				check(value.Span)
			}
		}
		for i, block := range file.Blocks {
			check(append([]graph.Span{block.Span, block.Text}, block.Cells...)...)
			if i > 0 && block.Span.Start < file.Blocks[i-1].Span.Start {
				t.Fatalf("block %d of %q is out of order", i, document.Text)
			}
			for _, inline := range block.Inlines {
				check(inline.Span, inline.Text, inline.Written)
			}
		}
	})
}

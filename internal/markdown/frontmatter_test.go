package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/source"
)

var flatBlocks = []string{
	"id: 010\ntitle: \"Auth: login\"\nstatus: in progress\n",
	"depends_on: [US-01, \"IX-01\" ]\nnone: []\nempty:\nspec: ../a b/é.md\n",
	"requirements:\n  - REQ-1\n\n  - 'a # b'\nowners:\n- kim\n",
}

func TestUsualFrontMatterIsFlat(t *testing.T) {
	for _, block := range flatBlocks {
		if _, ok := flatEntries(block, 0); !ok {
			t.Errorf("%q is left to the YAML parser", block)
		}
	}
}

func FuzzFlatEntriesAreWhatYAMLGives(f *testing.F) {
	for _, block := range append(flatBlocks, "a: null\n", "a: b: c\n", "a: b # c\n", "a: b\n  c\n", "a: [b,]\n", "a:\n - b\n  - c\n", "a: 'it''s'\n", "a: b\n- c\n") {
		f.Add(block)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		text := source.Decode([]byte(raw)) + "\n"
		body := graph.Span{End: len(text)}
		if got, ok := flatEntries(text, 0); ok {
			if want, err := yamlEntries([]byte(text), &graph.Document{Text: text}, body); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%q gives %v, and as YAML %v, %v", text, got, want, err)
			}
		}
	})
}

func TestAnUnclosedQuoteOrBracketIsReportedWhereItOpens(t *testing.T) {
	for _, line := range []string{`title: "unclosed`, "tags: [a, b", "owner: {name: kim"} {
		file := Parse(&graph.Document{Text: "---\nid: BE-01\n" + line + "\nstatus: todo\nparent: US-01\n---\n"})
		if found := file.Diagnostics; len(found) != 1 || found[0].Line != 3 {
			t.Errorf("%s gives %+v, want one diagnostic at line 3", line, found)
		}
	}
}

func TestOfAFileWithTooManyLinesTheFrontMatterIsRead(t *testing.T) {
	file := Parse(&graph.Document{Text: "---\nid: BE-01\n---\n" + strings.Repeat("# h\n", mostLines+1)})
	if len(file.Blocks) > 0 || len(file.FrontMatter.Entries) != 1 || len(file.Diagnostics) != 1 || file.Diagnostics[0].Code != "limit-exceeded" {
		t.Errorf("got %d blocks, %v and %+v", len(file.Blocks), file.FrontMatter.Entries, file.Diagnostics)
	}
}

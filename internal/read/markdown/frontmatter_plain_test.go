package markdown

import (
	"reflect"
	"testing"

	"github.com/docugraph/docugraph/graph"
)

var plainSamples = []string{
	"id: BE-01\ntitle: Sign in (by mail), or not\ncreated: 2026-01-02\n",
	"title: \"Step 1: don't [wait]\"\nplan: ../plan.md\nowner:\n",
	"depends_on: [IX-01, \"01-a b\"]\ntags: []\n",
	"depends_on:\n  - IX-01\n  - \"a: b\"\ntags:\n- x\n",
}

func TestUsualFrontMatterIsPlain(t *testing.T) {
	for _, text := range plainSamples {
		if !isPlainYAML(text) {
			t.Errorf("%q is left to the library", text)
		}
	}
}

func FuzzPlainYAMLIsReadAsTheLibraryReadsIt(f *testing.F) {
	for _, text := range append(plainSamples,
		"a: null\n", "a: ~\n", "a: b: c\n", "a: b #c\n", "a: b\n  - c\n", "a:\n  - b\n   - c\n", "a: [b, , c]\n", "a: \"b\\n\"\n", "- a\n",
	) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !isPlainYAML(text) {
			return
		}
		whole := graph.Span{End: len(text)}
		want, err := decodeYAML([]byte(text), &graph.Document{Text: text}, whole)
		if got := readEntriesByLine(text, whole); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %v\nwant %v, %v", text, got, want, err)
		}
	})
}

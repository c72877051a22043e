package markdown

import (
	"strings"
	"testing"
)

func TestTextBreaksOnlyWhereNothingIsTorn(t *testing.T) {
	// ✂ marks each place at which the text may be cut.
	const marked = "# Title\n\nFirst\nparagraph.\n\n✂Steps:\n\n- one\n\n  more\n✂- two\n\n" +
		"✂| a |\n|---|\n| 1 |\n✂| 2 |\n\n✂~~~\ncode\n\n- code\n~~~\n\n✂Last.\n"
	text := strings.ReplaceAll(marked, "✂", "")
	got, from := "", 0
	for _, at := range Breaks(text) {
		got, from = got+text[from:at]+"✂", at
	}
	if got += text[from:]; got != marked {
		t.Errorf("got\n%s", got)
	}
}

func TestOpenFence(t *testing.T) {
	for text, want := range map[string]string{
		"```go\na\n```\n": "", "```inline```\n": "", "````\n```\n": "````", "- ~~~\n  a\n": "~~~", "```\n```go\n": "```",
	} {
		if got := OpenFence(text); got != want {
			t.Errorf("%q leaves %q open, want %q", text, got, want)
		}
	}
}

func TestTableHead(t *testing.T) {
	const text = "Above\n| a |\n|---|\n| 1 |\n| 2 |\n"
	for row, want := range map[string]string{"Above": "", "| a |": "", "| 1 |": "| a |\n|---|\n", "| 2 |": "| a |\n|---|\n"} {
		if start, end := TableHead(text, strings.Index(text, row)); text[start:end] != want {
			t.Errorf("the head of %s is %q, want %q", row, text[start:end], want)
		}
	}
}

func TestCodeLinesAreThoseOfFencesInListsAndQuotesToo(t *testing.T) {
	var code CodeLines
	var got []string
	for _, line := range []string{"a", "1. ~~~", "   b", "   ~~~", "c", "> ````", "> ```", "> ````", "d"} {
		if !code.Next(line) {
			got = append(got, line)
		}
	}
	if prose := strings.Join(got, ""); prose != "acd" {
		t.Errorf("the prose is %q", prose)
	}
}

package display_test

import (
	"testing"

	"github.com/docugraph/docugraph/internal/base/display"
)

func TestTextCannotActOnWhatShowsIt(t *testing.T) {
	for _, c := range []struct{ text, printable, inert string }{
		{"a\tb\nc", "a\tb\nc", "a b c"},
		{"\x1b[2J\u009b\r", "�[2J��", "�[2J��"},
		{"a\u202eb", "a\u202eb", "a�b"},
		{" ::warning::a.md", " ::warning::a.md", " �:warning::a.md"},
		{"a ##[error] ##vso[task]", "a ##[error] ##vso[task]", "a #�[error] #�vso[task]"},
	} {
		if printable, inert := display.Printable(c.text), display.Inert(c.text); printable != c.printable || inert != c.inert {
			t.Errorf("%q: printable is %q, inert is %q", c.text, printable, inert)
		}
	}
}

func TestWidthCountsColumns(t *testing.T) {
	for line, want := range map[string]int{"": 0, "abc": 3, "登录": 4, "e\u0301": 1, "✅ a": 4} {
		if got := display.Width(line); got != want {
			t.Errorf("%q: got %d, want %d", line, got, want)
		}
	}
}

func TestShortenCutsBetweenCharacters(t *testing.T) {
	for text, want := range map[string]string{"登录登录": "登录登录", "登录登录登": "登录登…", "ab cde": "ab…"} {
		if got := display.Shorten(text, 4); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestShellWordQuotesOnlyWhereNeeded(t *testing.T) {
	for text, want := range map[string]string{
		"specs/登录/tasks.md#T1": "specs/登录/tasks.md#T1",
		"a.md:3-4":             "a.md:3-4",
		"":                     "''",
		"#1":                   "'#1'",
		"my file.md":           "'my file.md'",
		"~a[1]{2}.md":          "'~a[1]{2}.md'",
		"$(x)'s":               `'$(x)'\''s'`,
	} {
		if got := display.ShellWord(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

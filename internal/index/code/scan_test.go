package code

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/lists"
)

func TestDefinitionsAreFoundInCommonLanguages(t *testing.T) {
	for file, c := range map[string]struct{ text, want string }{
		"a.go":   {"package a\n\nfunc (s *Store) Save(x int) {\n\tvar local int\n\tcall(x)\n}\ntype Store struct{}\n// func commented()\n", "Save:3 Store:7"},
		"a.ts":   {"export const limit = 3;\nexport default class Form {\n  async submit(e: Event) {\n    if (e) {\n    }\n  }\n}\nconst s = `\nfunction quoted() {}\n`;", "limit:1 Form:2 submit:3 s:8"},
		"a.py":   {"MAX_TRIES = 5\nclass Account:\n    \"\"\"\n    def documented():\n    \"\"\"\n    async def lock(self):\n        count = 1\n", "MAX_TRIES:1 Account:2 lock:6"},
		"a.rs":   {"pub(crate) fn parse<'a>(s: &'a str) {\n    let x = 1;\n}\npub struct Token;\n", "parse:1 Token:4"},
		"A.java": {"public class A {\n  private List<String> findAll(int n) {\n    return other(n);\n  }\n}\n", "A:1 findAll:2"},
		"a.c":    {"int main(void)\n{\n  puts(\"hi\");\n}\n", "main:1"},
		"a.ex":   {"defmodule App.Login do\n  defp check(user) do\n", "Login:1 check:2"},
		"a.txt":  {"func notCode() {}\n", ""},
	} {
		got := lists.Map(Scan(file, c.text).Symbols, func(s Symbol) string { return fmt.Sprint(s.Name, ":", s.Line) })
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s defines %v, want %s", file, got, c.want)
		}
	}
}

func TestCitationsComeFromCommentsAndTestNamesAlone(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.go", "// Implements: REQ-1, REQ-2\nx := \"BE-01\" // see docs/a.md#flow", "implements REQ-1|implements REQ-2|docs/a.md#flow"},
		{"a.c", "/* @relation(REQ-7, scope=file) */", "relation REQ-7"},
		{"a.ts", "// @lat: [[auth#Flow]] https://example.com/BE-02", "auth#Flow"},
		{"a.ts", "/** Validates: Requirements 1.2, 3.4 */", "verifies Requirement 1.2|verifies Requirement 3.4"},
		{"a.test.ts", "it('FR-003 locks', () => expect('FR-004'))", "test FR-003"},
		{"a_test.go", "func TestBE01Login(t *testing.T) {}", "test BE01"},
		{"test_a.py", "def test_fr_003_locks():\n    pass  # Story 2-1", "test fr-003|Story 2.1"},
	} {
		got := lists.Map(Scan(c.file, c.text).Citations, func(c Citation) string {
			if c.InTestName {
				c.Label = "test"
			}
			return strings.TrimSpace(c.Label + " " + c.Target)
		})
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q cites %q, want %s", c.text, got, c.want)
		}
	}
}

func TestPathsAreFoundInProse(t *testing.T) {
	files, folders := PathsIn("Edit `app/(shop)/[id]/page.tsx`, [it](src/a.go) and src\\b.py:12 in lib/auth/. 请修改src/c.ts文件. Not *.go or https://x.io/d.js.")
	names := func(all []Mention) string {
		return strings.Join(lists.Map(all, func(m Mention) string { return m.Name }), " ")
	}
	if got, want := names(files)+" | "+names(folders), "app/(shop)/[id]/page.tsx src/a.go src/b.py src/c.ts | lib/auth"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("// Implements: REQ-1 [[a#b]]\nfunc TestBE01(\n{\n'\\")
	f.Add("Scenario: FR-1\n\"\"\"def `x` pub( a/[b].go \\")
	for _, text := range unrunCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a_test.go", "a.py", "a.lua", "a.feature"} {
			for _, c := range Scan(file, text).Citations {
				if c.Span.End > len(text) || c.Line != 1+strings.Count(text[:c.Span.Start], "\n") {
					t.Errorf("%s: %+v is misplaced", file, c)
				}
			}
		}
		files, folders := PathsIn(text)
		for _, m := range append(append(files, folders...), SymbolsIn(text)...) {
			if m.Span.Start >= m.Span.End || m.Span.End > len(text) {
				t.Errorf("%+v is misplaced", m)
			}
		}
	})
}

package tree

import "testing"

func FuzzIgnoreRules(f *testing.F) {
	f.Add("*.md\n!/a/**\n[!x]{y}\\ \n\\", "a/b.md")
	f.Fuzz(func(t *testing.T, text, name string) {
		file := "docs/x" + name
		parseIgnores([]byte(text), "docs").withoutCatchAll("docs").ignores(file, true)
		if parseIgnores([]byte("*\n"+text+"\n!*"), "docs").ignores("docs/a.md", false) {
			t.Errorf("%q outweighs a later rule", text)
		}
	})
}

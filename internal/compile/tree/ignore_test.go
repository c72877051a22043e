package tree

import "testing"

func FuzzIgnoreRules(f *testing.F) {
	f.Add("*.md\n!/a/**\n[!x]{y}\\ \n\\", "a/b.md")
	f.Add("a", "/")
	f.Fuzz(func(t *testing.T, text, name string) {
		file := "docs/x" + name
		ignoreRules{}.inside("docs", text).withoutCatchAll("docs").ignores(file, true)
		if (ignoreRules{}).inside("docs", "*\n"+text+"\n!*").ignores("docs/a.md", false) {
			t.Errorf("%q outweighs a later rule", text)
		}
	})
}

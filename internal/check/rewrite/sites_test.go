package rewrite_test

import (
	"testing"

	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestFixKeepsWhatWorksOnASiteOrOnGitHub(t *testing.T) {
	const sound = "[a](t.md#setup-run) [b](t.md#setup--run) [c](t.md#use_1) [d](/t.md) [e](/docs/t.md) [f](t.md#named-own)\n"
	dir := testproject.Write(t, "-- mkdocs.yml --\n-- docs/t.md --\n# T\n## Setup & run\n## Use\n## Use\n## 2. Cut & paste\n## Named {#own}\n"+
		"-- docs/a.md --\n"+sound+"[g](t.md#1-cut-paste) [h](/docs/T.md)\n")
	must(open(t, dir).Fix(t.Context(), maintain.FixRequest{}))(t)
	if got := testproject.Read(t, dir, "docs/a.md"); got != sound+"[g](t.md#2-cut-paste) [h](t.md)\n" {
		t.Errorf("got %s", got)
	}
}

func TestRenameKeepsASitesLinksAndIncludes(t *testing.T) {
	const page = `[a](/parts/BE-1.md#be-1-cut-paste) [b](../parts/BE-1/)

--8<-- "docs/parts/BE-1.md"

{{#include parts/BE-1.md}}
`
	for _, c := range []struct{ old, next, file, want string }{
		{"BE-1", "BE-2", "docs/a.md", `[a](parts/BE-2.md#be-2-cut-paste) [b](parts/BE-2.md)

--8<-- "docs/parts/BE-2.md"

{{#include parts/BE-2.md}}
`},
		{"docs/a.md", "docs/deep/a.md", "docs/deep/a.md", `[a](/parts/BE-1.md#be-1-cut-paste) [b](../parts/BE-1.md)

--8<-- "docs/parts/BE-1.md"

{{#include ../parts/BE-1.md}}
`},
	} {
		dir := testproject.Write(t, "-- mkdocs.yml --\n-- docs/parts/BE-1.md --\n# BE-1: Cut & paste\n-- docs/a.md --\n"+page)
		must(open(t, dir).Rename(t.Context(), maintain.RenameRequest{Old: c.old, New: c.next}))(t)
		if got := testproject.Read(t, dir, c.file); got != c.want {
			t.Errorf("renaming %s gives\n%s", c.old, got)
		}
	}
}

func TestWhatASiteMayGenerateIsNoErrorAndIsNotFixed(t *testing.T) {
	const page = "[a](t.md#setup.run) [b](t.md#quokka) [c](gone.md) [d](cli.md) [e](t.md#setup-run-linux)\n"
	const tabs = "markdown_extensions: [pymdownx.tabbed: {slugify: !!python/name:a.b ''}]\n"
	for config, want := range map[string][3]int{"": {2, 1, 1}, "hooks: [a.py]": {0, 3, 0}, "plugins: [search, gen-files: {}]": {0, 3, 0}} {
		dir := testproject.Write(t, "-- mkdocs.yml --\n"+tabs+config+"\n-- .gitignore --\ndocs/cli.md\n"+
			"-- docs/t.md --\n# T\n## Setup run\n=== \"Linux\"\n-- docs/a.md --\n"+page)
		report := validate(t, open(t, dir))
		if got := [3]int{report.Errors, report.Warnings, report.Fixable}; got != want {
			t.Errorf("with %q the errors, warnings and fixes are %v, want %v", config, got, want)
		}
	}
}

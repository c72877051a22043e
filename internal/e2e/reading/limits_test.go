package reading

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
)

const soundTask = "---\nstatus: todo\nparent: US-01\n---\n"

// repeat joins count lines, each made from its number.
func repeat(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i))
	}
	return text.String()
}

func expectLimit(t *testing.T, dir, limit string) {
	t.Helper()
	g := load(t, dir)
	expect(t, "the rest of the project", item(t, g, "BE-01"), "TODO: US-01")
	var said []string
	for _, d := range g.Diagnostics() {
		if d.Path == "BE-02.md" && d.Code == "limit-exceeded" && strings.Contains(d.Message, limit) {
			return
		}
		said = append(said, d.Code+": "+d.Message)
	}
	t.Errorf("no limit-exceeded names %q: %q", limit, said[:min(len(said), 3)])
}

func TestPastALimitADiagnosticNamesIt(t *testing.T) {
	aliases := repeat(12, func(i int) string {
		return fmt.Sprintf("a%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	})
	for name, c := range map[string]struct{ text, limit string }{
		"aliases that multiply": {"---\na0: &a0 [x]\n" + aliases + "---\n", "10000"},
		"nested quotes":         {strings.Repeat(">", 50_000) + " deep\n", "100 deep"},
		"nested lists":          {repeat(400, func(i int) string { return strings.Repeat("  ", i) + "- deep\n" }), "100 deep"},
		"a wide table":          {strings.Repeat("|a", 2000) + "|\n" + strings.Repeat("|-", 2000) + "|\n" + strings.Repeat("|x\n", 2000), "256 columns"},
		"a long table":          {strings.Repeat("|a", 200) + "|\n" + strings.Repeat("|-", 200) + "|\n" + strings.Repeat("|x\n", 3000), "500000 cells"},
		"many lines":            {strings.Repeat("# h\n", 200_001), "200000 lines"},
		"brackets":              {strings.Repeat("[x]\n", 30_000), "20000 brackets"},
		"a range of IDs":        {"Depends on: US-1–US-999999999\n", "500 IDs"},
		"a range of numbers":    {"Depends on: Stories 1-999999999\n", "500 IDs"},
	} {
		t.Run(name, func(t *testing.T) {
			expectLimit(t, write(t, files{"BE-01.md": soundTask, "BE-02.md": c.text}), c.limit)
		})
	}
	t.Run("a huge file", func(t *testing.T) {
		dir := write(t, files{"BE-01.md": soundTask, "BE-02.md": ""})
		must(t, os.Truncate(filepath.Join(dir, "BE-02.md"), 2<<30))
		expectLimit(t, dir, "32 MiB")
	})
}

func TestALongSpecIsCutToTheBudgetAndTheCutsAreNamed(t *testing.T) {
	spec := "# Spec\n\n" + repeat(160, func(i int) string {
		return fmt.Sprintf("## Topic %d\n\n%s\n\n```\nexample %d\n```\n\n", i, strings.Repeat("A session has rules. ", 48), i)
	})
	task := "---\nspec: spec.md\n---\n# BE-01: Sessions\n\nFollow [the last topic](spec.md#topic-159).\n"
	g := compile(t, files{"spec.md": spec, "BE-01.md": task})
	for _, budget := range []int{1000, bundle.DefaultMaxTokens, 20_000} {
		built, err := bundle.Build(g, resolve(t, g, "BE-01"), bundle.Options{MaxTokens: budget})
		must(t, err)
		if len(built.Text) > 4*budget {
			t.Errorf("%d bytes in a budget of %d tokens", len(built.Text), budget)
		}
		if !strings.Contains(built.Text, task) || !strings.Contains(built.Text, "example 159\n```") || strings.Count(built.Text, "```")%2 != 0 {
			t.Errorf("at %d tokens the target, its cited section or a code block is cut", budget)
		}
		if !strings.Contains(built.Text, fmt.Sprintf("Left out (%d)", len(built.Omitted))) {
			t.Errorf("at %d tokens the text does not count its %d omissions", budget, len(built.Omitted))
		}
		omitted := ""
		for _, omission := range built.Omitted {
			omitted += resolve(t, g, omission.Address).Text()
		}
		for i := range 160 {
			if example := fmt.Sprintf("example %d\n", i); !strings.Contains(built.Text, example) && !strings.Contains(omitted, example) {
				t.Errorf("at %d tokens topic %d is neither held nor named", budget, i)
			}
		}
	}
}

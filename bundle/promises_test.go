package bundle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// randomProject gives every line of text a number of its own, so that a repeat can be seen.
func randomProject(random *rand.Rand) string {
	var archive strings.Builder
	serial := 0
	line := func(format string) {
		serial++
		fmt.Fprintf(&archive, format+"\n", fmt.Sprintf("line%d %s", serial, strings.Repeat("word ", random.IntN(30))))
	}
	sections := func() {
		for i := range 1 + random.IntN(5) {
			fmt.Fprintf(&archive, "\n%s %s\n\n", "###"[:2+random.IntN(2)], []string{"Goal", "Part", "Acceptance Criteria", "Detail", "Results"}[i])
			shape := random.IntN(4)
			archive.WriteString([]string{"", "", "```\n", "| a |\n|---|\n"}[shape])
			for range 1 + random.IntN(25) {
				line([]string{"%s\n", "- %s", "%s\n", "| %s |"}[shape])
			}
			archive.WriteString([]string{"", "", "```\n", ""}[shape])
		}
	}
	for i := range 6 {
		fmt.Fprintf(&archive, "-- BE-%d.md --\n---\ndepends_on: [BE-%d, BE-%d]\nspec: s%d.md\n---\nSee [a part](s%d.md#goal) and s%d.md:4-9.\n",
			i, random.IntN(7), random.IntN(7), random.IntN(6), random.IntN(6), random.IntN(6))
		sections()
		fmt.Fprintf(&archive, "-- s%d.md --\n# Spec\n", i)
		sections()
	}
	return archive.String()
}

func TestEveryBundleKeepsItsPromises(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		p := load(t, randomProject(random))
		for range 12 {
			options := bundle.Options{MaxTokens: 100 + random.IntN(1<<(7+random.IntN(8))), Depth: 1 + random.IntN(5)}
			target := fmt.Sprint("BE-", random.IntN(6))
			built := p.bundle(target, options)
			if len(built.Text) > 4*options.MaxTokens || built.Text != p.bundle(target, options).Text || markdown.OpenFence(built.Text) != "" {
				t.Fatalf("%+v: over budget, unsteady or left open:\n%s", options, built.Text)
			}
			seen := map[string]bool{}
			for _, word := range strings.Fields(textOf(built)) {
				if strings.HasPrefix(word, "line") && word != "lines" && seen[word] {
					t.Fatalf("%s stands twice:\n%s", word, built.Text)
				}
				seen[word] = true
			}
			// Whatever the target lacks is named, by an address that resolves.
			named := ""
			for _, omission := range slices.Concat(built.Omitted, built.Unresolved) {
				named += p.node(omission.Address).Text()
			}
			for _, word := range strings.Fields(p.node(target).Text()) {
				if strings.HasPrefix(word, "line") && !seen[word] && !strings.Contains(named, word+" ") {
					t.Fatalf("%s was dropped silently:\n%s", word, built.Text)
				}
			}
		}
	}
}

package reading

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/openapi"
	"github.com/docugraph/docugraph/internal/testproject"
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

const contractHead = "openapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths: {}\n"

func aliasBomb(prefix string) string {
	return prefix + "0: &a0 [x]\n" + repeat(12, func(i int) string {
		return fmt.Sprintf("%s%d: &a%d [%s]\n", prefix, i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	})
}

func table(columns, rows int) string {
	return strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + strings.Repeat("|x\n", rows)
}

// An excess is a file that passes a limit.
type excess struct {
	path, text string
	size       int64 // to which it is filled with zeros, if set
}

// excesses has files for each row of the table in docs/limits.md.
func excesses() map[string][]excess {
	const mebibyte = 1 << 20
	task := func(text string) excess { return excess{path: "BE-02.md", text: text} }
	api := func(text string) excess { return excess{path: "api.yaml", text: contractHead + text} }
	return map[string][]excess{
		"A file's size": {
			{path: "BE-02.md", size: 2 << 30},
			{path: "api.yaml", text: contractHead, size: 33 * mebibyte},
			{path: "dump.sql", text: "CREATE TABLE a (x int);\n", size: 33 * mebibyte},
		},
		"Lines in a Markdown file, and so its nodes": {task(strings.Repeat("# h\n", 200_001))},
		"Nested quotes and lists": {
			task(strings.Repeat(">", 50_000) + " deep\n"),
			task(repeat(400, func(i int) string { return strings.Repeat("  ", i) + "- deep\n" })),
		},
		"Columns in a table":                                      {task(table(2000, 2000))},
		"Table cells in a file":                                   {task(table(200, 3000))},
		"Opening brackets in a paragraph":                         {task(strings.Repeat("[x]\n", 30_000))},
		"Backticks in a row, or escaped, in a paragraph of 1 MiB": {task("a" + strings.Repeat("`", 200) + strings.Repeat("a", mebibyte-201))},
		"Front matter":                                            {task("---\n" + strings.Repeat("a: b\n", 60_000) + "---\n")},
		"Values in front matter, with aliases expanded":           {task("---\n" + aliasBomb("a") + "---\n")},
		"IDs in a range such as `US-1–US-9`":                      {task("Depends on: US-1–US-999999999\n"), task("Depends on: Stories 1-999999999\n")},
		"References in a file, with ranges counted in full": {
			task(repeat(110, func(i int) string { return fmt.Sprintf("See US-%d–US-%d.\n\n", 500*i, 500*i+499) })),
		},
		"Faulty references reported for a file": {task(repeat(2100, func(i int) string { return fmt.Sprintf("- [a](#gone-%d)\n", i) }))},
		"Findings of any other rule in a file, for each severity": {
			task("---\n" + strings.Repeat("a: b\n", 1002) + "---\n"),
			api("components:\n  schemas:\n" + repeat(1001, func(i int) string { return fmt.Sprintf("    S%d: {$ref: '#/a/b'}\n", i) })),
		},
		"Findings in a contract that lie 100,000 bytes along a line, as in minified JSON": {{
			path: "api.json",
			text: `{"openapi": "3.0.3", "x-a": "` + strings.Repeat("a", 100_000) + `", "components": {"schemas": {` +
				repeat(30, func(i int) string { return fmt.Sprintf(`"S%d": {"$ref": "#/a/b"},`, i) }) + `"T": {}}}}`,
		}},
		"Nesting in an API contract": {
			api("x-a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300)),
			api("x-a: " + strings.Repeat("[", 20_000)),
			{path: "api.json", text: `{"openapi": "3.0.3", "x-a": ` + strings.Repeat("[", 300)},
		},
		"Values in a contract, with aliases expanded": {api(aliasBomb("x-")), api("x-a: [" + strings.Repeat("1,", 1_000_001) + "]\n")},
		"Values in a contract and its parts":          {api("x-a: [" + strings.Repeat("1,", 200_000) + "]\n")},
		"Steps to follow every `$ref` from every part of a contract": {
			api("components:\n  schemas:\n" + repeat(2000, func(i int) string {
				return fmt.Sprintf("    S%d: {items: {$ref: '#/components/schemas/S%d'}}\n", i, (i+1)%2000)
			})),
		},
		"Statements about tables in an SQL file": {{path: "1.sql", text: strings.Repeat("DROP TABLE a;\n", 100_001)}},
		"A Prisma or DBML file, or a schema in a code block": {
			{path: "s.dbml", size: 4*mebibyte + 1},
			{path: "db.md", text: "```sql\n" + strings.Repeat("x", 4*mebibyte+1) + "\n```\n"},
		},
	}
}

// statedLimits returns the figure of each limit on files in the manual, as a diagnostic writes it.
func statedLimits(t *testing.T) map[string]string {
	page, err := os.ReadFile(filepath.Join(testproject.Module(), "docs", "limits.md"))
	must(t, err)
	_, section, _ := strings.Cut(source.Decode(page), "|---|---|---|\n")
	section, _, _ = strings.Cut(section, "\n\n")
	limits := map[string]string{}
	for row := range strings.Lines(section) {
		cells := strings.Split(row, "|")
		limits[strings.TrimSpace(cells[1])] = strings.ReplaceAll(strings.TrimSpace(cells[2]), ",", "")
	}
	return limits
}

func TestPastEachStatedLimitADiagnosticNamesIt(t *testing.T) {
	limits, all := statedLimits(t), excesses()
	expect(t, "the limits with a test", fmt.Sprint(slices.Sorted(maps.Keys(all))), fmt.Sprint(slices.Sorted(maps.Keys(limits))))
	for what, limit := range limits {
		for _, file := range all[what] {
			t.Run(what, func(t *testing.T) {
				dir := write(t, files{"BE-01.md": soundTask, file.path: file.text})
				if file.size > 0 {
					must(t, os.Truncate(filepath.Join(dir, file.path), file.size))
				}
				g := load(t, dir)
				expect(t, "the rest of the project", item(t, g, "BE-01"), "TODO: US-01")
				var said string
				for _, d := range slices.Concat(g.Diagnostics(), openapi.Validate(g)) {
					if d.Path == file.path && d.Code == "limit-exceeded" && d.Suggestion != "" {
						said += d.Message + " "
					}
				}
				if !strings.Contains(said, " "+limit+" ") {
					t.Errorf("%s: the limit %s is not named in %q", file.path, limit, said)
				}
			})
		}
	}
}

func TestALargeFileOfDataIsPassedOverInSilence(t *testing.T) {
	dir := write(t, files{"data.json": `{"rows": [`, "dump.sql": "INSERT INTO a"})
	for _, name := range []string{"data.json", "dump.sql"} {
		must(t, os.Truncate(filepath.Join(dir, name), 33<<20))
	}
	expect(t, "diagnostics", faults(t, load(t, dir)), "")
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
		if !strings.Contains(built.Text, "more upstream") && len(built.Map) == 0 {
			t.Errorf("at %d tokens the text neither names nor counts its %d omissions", budget, len(built.Omitted))
		}
		omitted := ""
		for _, omission := range built.Omitted {
			omitted += resolve(t, g, omission.Address).Text()
		}
		for i := range 160 {
			if example := fmt.Sprintf("example %d\n", i); !strings.Contains(built.Text, example) && !strings.Contains(omitted, example) {
				t.Fatalf("at %d tokens topic %d is neither held nor named", budget, i)
			}
		}
	}
}

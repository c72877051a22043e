package promises

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

const modulePrefix = "github.com/docugraph/docugraph/"

// forbidden holds what the order alone does not: each package, and what it must not import.
var forbidden = map[string][]string{
	"graph":                    {"os", "io/fs"},
	"bundle":                   {"os", "io/fs", "parse", "internal/layout", "internal/compile/tree"},
	"parse":                    {"internal/work", "internal/base/store"},
	"internal/work":            {"os", "internal/base/store"},
	"internal/service":         {"net/http", "github.com/spf13/cobra", "github.com/modelcontextprotocol/go-sdk/mcp"},
	"internal/serve/mcpserver": {"parse", "internal/base/store", "internal/work/edit"},
	"internal/serve/httpapi":   {"parse", "internal/base/store", "internal/work/edit"},
	"internal/serve/lsp":       {"parse", "internal/base/store", "internal/work"},
	"cmd/docugraph":            {"parse", "internal/work/edit"},
}

func readPage(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testproject.Module(), page))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// documentedRows returns the row of each folder that the architecture page's table lists.
func documentedRows(t *testing.T) map[string]int {
	_, table, _ := strings.Cut(readPage(t, "docs/architecture.md"), "\n| Package")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for row, line := range strings.Split(table, "\n") {
		cell, _, _ := strings.Cut(strings.TrimPrefix(line, "|"), "|")
		for _, quoted := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(cell, -1) {
			rows[quoted[1]] = row
		}
	}
	return rows
}

// rowOf returns the row of a package or of the nearest folder above it, or -1.
func rowOf(rows map[string]int, name string) int {
	for ; name != "."; name = path.Dir(name) {
		if row, listed := rows[name]; listed {
			return row
		}
	}
	return -1
}

// shippedPackages returns the packages that the binary is made of, and what each imports.
func shippedPackages(t *testing.T) map[string][]string {
	shipped := map[string][]string{}
	var visit func(name string)
	visit = func(name string) {
		if _, seen := shipped[name]; seen {
			return
		}
		shipped[name] = nil
		for _, file := range sourceFiles(t, name) {
			for _, imported := range imports(file) {
				own, isOwn := strings.CutPrefix(imported, modulePrefix)
				if shipped[name] = append(shipped[name], own); isOwn {
					visit(own)
				}
			}
		}
	}
	visit("cmd/docugraph")
	return shipped
}

func TestImportsPointUpTheArchitectureTable(t *testing.T) {
	rows, shipped := documentedRows(t), shippedPackages(t)
	for name := range rows {
		if _, err := fs.Stat(os.DirFS(testproject.Module()), path.Clean(name)); err != nil {
			t.Errorf("docs/architecture.md lists %s, which does not exist", name)
		}
	}
	for name, imported := range shipped {
		row := rowOf(rows, name)
		if row < 0 {
			t.Errorf("the table in docs/architecture.md lacks %s", name)
			continue
		}
		slices.Sort(imported)
		for _, other := range slices.Compact(imported) {
			if rowOf(rows, other) > row {
				t.Errorf("%s imports %s, which stands after it in docs/architecture.md", name, other)
			}
			if slices.Contains(forbidden[name], other) {
				t.Errorf("%s must know nothing of %s", name, other)
			}
		}
	}
}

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
	"graph":              {"os", "io/fs"},
	"bundle":             {"os", "io/fs", "parse", "internal/layout", "internal/tree"},
	"parse":              {"internal/work", "internal/store"},
	"internal/work":      {"os", "internal/store"},
	"internal/service":   {"net/http", "github.com/spf13/cobra", "github.com/modelcontextprotocol/go-sdk/mcp"},
	"internal/mcpserver": {"parse", "internal/store", "internal/edit"},
	"internal/httpapi":   {"parse", "internal/store", "internal/edit"},
	"cmd/docugraph":      {"parse", "internal/edit"},
}

func readPage(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testproject.Module(), page))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// documentedOrder returns the packages in the first cells of the architecture page's table.
func documentedOrder(t *testing.T) []string {
	_, table, _ := strings.Cut(readPage(t, "docs/architecture.md"), "\n| Package")
	table, _, _ = strings.Cut(table, "\n\n")
	var order []string
	for row := range strings.Lines(table) {
		cell, _, _ := strings.Cut(strings.TrimPrefix(row, "|"), "|")
		for _, quoted := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(cell, -1) {
			order = append(order, quoted[1])
		}
	}
	return order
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
	order, shipped := documentedOrder(t), shippedPackages(t)
	for _, name := range order {
		if _, err := fs.Stat(os.DirFS(testproject.Module()), path.Clean(name)); err != nil {
			t.Errorf("docs/architecture.md lists %s, which does not exist", name)
		}
	}
	for name, imported := range shipped {
		place := slices.Index(order, name)
		if place < 0 {
			t.Errorf("the table in docs/architecture.md lacks %s", name)
			continue
		}
		slices.Sort(imported)
		for _, other := range slices.Compact(imported) {
			if slices.Index(order, other) > place {
				t.Errorf("%s imports %s, which stands after it in docs/architecture.md", name, other)
			}
			if slices.Contains(forbidden[name], other) {
				t.Errorf("%s must know nothing of %s", name, other)
			}
		}
	}
}

package reading

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func TestMain(m *testing.M) { testproject.Main(m) }

// files maps paths to their exact bytes.
type files map[string]string

// write returns a project of the files, with a story and a task for them to refer to.
func write(t *testing.T, own files) string {
	t.Helper()
	dir := t.TempDir()
	testproject.Put(t, dir, "US-01.md", "# US-01: Sign in\n\nThe story.\n")
	testproject.Put(t, dir, "IX-01.md", "# IX-01: Flow\n\nThe flow.\n")
	for name, content := range own {
		testproject.Put(t, dir, name, content)
	}
	return dir
}

func load(t *testing.T, dir string) *graph.Graph {
	t.Helper()
	g, err := parse.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func compile(t *testing.T, own files) *graph.Graph {
	t.Helper()
	return load(t, write(t, own))
}

func resolve(t *testing.T, g *graph.Graph, target string) *graph.Node {
	t.Helper()
	node, err := g.Resolve(target)
	if err != nil {
		t.Fatal(err)
	}
	return node
}

// ends returns the sorted, distinct IDs that the edges lead to.
func ends(edges []graph.Edge) string {
	var ids []string
	for _, edge := range edges {
		ids = append(ids, edge.To.ID())
	}
	slices.Sort(ids)
	return strings.Join(slices.Compact(ids), " ")
}

// item describes a work item in one line: "TODO: IX-01 US-01" is its status and what it depends on.
func item(t *testing.T, g *graph.Graph, target string) string {
	t.Helper()
	node := resolve(t, g, target)
	return strings.TrimSpace(fmt.Sprintf("%s: %s", node.Status, ends(g.Upstream(node))))
}

// faults lists the diagnostics, each as "path:line severity code", and checks that each says what to do.
func faults(t *testing.T, g *graph.Graph) string {
	t.Helper()
	var lines []string
	for _, d := range g.Diagnostics() {
		if lines = append(lines, fmt.Sprintf("%s:%d %s %s", d.Path, d.Line, d.Severity, d.Code)); d.Suggestion == "" {
			t.Errorf("%s: %q does not say what to do", d.Path, d.Message)
		}
	}
	return strings.Join(lines, "\n")
}

func paths(g *graph.Graph) string {
	var all []string
	for _, document := range g.Documents() {
		all = append(all, document.Path)
	}
	return strings.Join(all, " ")
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got: %q\nwant: %q", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

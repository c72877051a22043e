package parse_test

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func TestAStrayNULDoesNotMakeAFileBinary(t *testing.T) {
	const task = "---\nid: BE-01\n---\n# A task\n\nSome \x00 text.\n"
	root := t.TempDir()
	testproject.Put(t, root, "stray.md", task)
	testproject.Put(t, root, "utf16.md", strings.Join(strings.Split("# No byte order mark\n", ""), "\x00"))
	g, err := parse.Load(root)
	must(t, err)
	if node, err := g.Resolve("BE-01"); err != nil || node.Text() != task {
		t.Errorf("the task is not read: %v", err)
	}
	if found := g.Diagnostics(); len(found) != 1 || found[0].Path != "utf16.md" || found[0].Code != "unreadable-file" {
		t.Errorf("got %+v, want utf16.md alone to be unreadable", found)
	}
}

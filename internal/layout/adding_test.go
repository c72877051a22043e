package layout_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

// buildWithCards builds docugraph with example_test.go as one more file of this package, and one
// more line in the list of layouts. It returns a function that runs the result in a project.
func buildWithCards(t *testing.T, project string) func(arguments ...string) string {
	t.Helper()
	here, temp := filepath.Join(testproject.Module(), "internal", "layout"), t.TempDir()
	const list = "var layouts = []*Layout{\n"
	testproject.Put(t, temp, "layout.go", strings.Replace(testproject.Read(t, here, "layout.go"), list, list+"\t&cards,\n", 1))
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {
		filepath.Join(here, "layout.go"): filepath.Join(temp, "layout.go"),
		filepath.Join(here, "cards.go"):  filepath.Join(here, "example_test.go"),
	}})
	testproject.Put(t, temp, "overlay.json", string(overlay))

	run := func(dir, program string, arguments ...string) string {
		t.Helper()
		command := exec.Command(program, arguments...)
		command.Dir = dir
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %q: %v\n%s", program, arguments, err, output)
		}
		return string(output)
	}
	binary := filepath.Join(temp, "docugraph.exe")
	run(testproject.Module(), "go", "build", "-overlay", filepath.Join(temp, "overlay.json"), "-o", binary, "./cmd/docugraph")
	return func(arguments ...string) string { return run(project, binary, arguments...) }
}

func TestANewLayoutIsOneFileAndOneLine(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the binary")
	}
	project := testproject.Repository(t, `
-- .cards/007-store.md --
---
status: todo
---
# Store the notes
-- .cards/007-store.log.md --
Stored.
-- .cards/008-list.md --
---
status: todo
---
# List the notes
`)
	docugraph := buildWithCards(t, project)
	wantStatus := func(id, want string) {
		t.Helper()
		var task struct{ Status string }
		if err := json.Unmarshal([]byte(docugraph("task", "show", id, "--format", "json")), &task); err != nil || task.Status != want {
			t.Errorf("%s is %q (%v), want %s", id, task.Status, err, want)
		}
	}
	wantStatus("CARD-007", "DONE")
	wantStatus("CARD-008", "TODO")

	docugraph("task", "create", "Search the notes", "--depends-on", "CARD-008")
	const want = "---\nstatus: todo\nblocked_by: [CARD-008]\n---\n# Search the notes\n"
	if got := testproject.Read(t, project, ".cards/009-search-the-notes.md"); got != want {
		t.Errorf("the new card is %q, want %q", got, want)
	}
	if bundle := docugraph("bundle", "CARD-009"); !strings.Contains(bundle, "# List the notes") {
		t.Errorf("the new card's bundle lacks its dependency:\n%s", bundle)
	}

	docugraph("rename", ".cards/007-store.md", ".cards/007-keep.md")
	if _, err := os.Stat(filepath.Join(project, ".cards", "007-keep.log.md")); err != nil {
		t.Errorf("the log did not move with its card: %v", err)
	}
	wantStatus("CARD-007", "DONE")
}

func TestTheContributingPageShowsTheExample(t *testing.T) {
	_, example, _ := strings.Cut(testproject.Read(t, ".", "example_test.go"), "\n)\n\n")
	if page := testproject.Read(t, testproject.Module(), "docs/contributing.md"); !strings.Contains(page, "```go\n"+example+"```") {
		t.Error("docs/contributing.md does not show example_test.go as it is")
	}
}

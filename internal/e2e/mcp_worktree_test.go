package e2e

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMCPRootChoosesAWorktreeOfTheRepository(t *testing.T) {
	t.Parallel()
	const task = "docs/tasks/BE-01_auth-login.md"
	main, stranger := testproject.Copy(t, "product"), testproject.Copy(t, "product")
	testproject.Commit(t, main)
	testproject.Commit(t, stranger)
	worktree := filepath.Join(t.TempDir(), "My Repo")
	testproject.Git(t, main, "worktree", "add", "-q", "-b", "login", worktree)
	worktree, _ = filepath.EvalSymlinks(worktree)
	client := startMCP(t, main)

	var started struct {
		Root, Branch string
		ClaimedBy    string `json:"claimed_by"`
	}
	uri := &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(worktree), "/")}
	got := client.call("mark_in_progress", map[string]any{"story_id": "BE-01", "root": uri.String()})
	if err := json.Unmarshal([]byte(got), &started); err != nil || started.Root != worktree || started.Branch != "login" || !strings.HasPrefix(started.ClaimedBy, "editor@") {
		t.Errorf("got %s, %v", got, err)
	}
	mustHold(t, sourceText(t, worktree, task, "", ""), "status: in-progress")
	mustHold(t, sourceText(t, main, task, "", ""), "status: todo")
	mustHold(t, client.call("get_node", map[string]any{"id": "BE-01", "root": worktree}), "(task, IN_PROGRESS, claimed by editor@")
	mustHold(t, client.call("get_node", map[string]any{"id": "BE-01", "root": ""}), "status: todo")

	// The same client in another worktree is another agent.
	second := client.try("mark_in_progress", map[string]any{"story_id": "BE-01"})
	mustHold(t, second.text, started.ClaimedBy)
	if !second.failed {
		t.Error("the task was claimed twice")
	}

	before := contentsOf(t, stranger)
	outside := client.try("create_task", map[string]any{"title": "Astray", "root": stranger})
	mustHold(t, outside.text, "not a worktree", worktree)
	if !outside.failed || changedFiles(before, contentsOf(t, stranger)) != nil {
		t.Error("the server wrote in another repository")
	}
}

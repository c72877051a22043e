package lsp_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/serve/lsp/lsptest"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// sameFiles compares two projects, apart from the ledger.
func sameFiles(t *testing.T, gotDir, wantDir string) {
	t.Helper()
	got, want := filesOf(t, gotDir), filesOf(t, wantDir)
	for _, file := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		if got[file] != want[file] && !strings.HasPrefix(file, ".docugraph/") {
			t.Fatalf("%s is\n%s\nwant\n%s", file, got[file], want[file])
		}
	}
}

func TestRenameDoesWhatTheCommandDoes(t *testing.T) {
	for _, c := range []struct{ file, at, old, next string }{
		{logout, "[BE‸-01]", "BE-01", "BE-41"},
		{login, "# BE-0‸1", "BE-01", "BE-41"},
		{login, "[sign-in‸ flow]", flow, "docs/flows/IX-01_signing-in.md"},
	} {
		a, twin := start(t, testproject.Copy(t, "product")), testproject.Copy(t, "product")
		a.replace(logout, "## Acceptance", "😀 Unsaved: BE-01, [flow](../interactions/IX-01_sign-in.md).\n\n## Acceptance")
		testproject.Put(t, twin, logout, a.text(logout))
		_, err := serviceAt(t, twin).Rename(a.ctx, maintain.RenameRequest{Old: c.old, New: c.next})
		must(t, err)

		at := a.at(c.file, c.at)
		equal(t, []string{ask[struct{ Placeholder string }](a, "textDocument/prepareRename", at).Placeholder}, c.old)
		edit := ask[workspaceEdit](a, "textDocument/rename", with(at, "newName", c.next))
		sameFiles(t, a.Dir, testproject.Copy(t, "product"))
		a.applyAndSave(edit)
		sameFiles(t, a.Dir, twin)
	}
}

func TestRenameSaysWhyItRefuses(t *testing.T) {
	dir := testproject.Copy(t, "product")
	a, plain := start(t, dir), startWith(t, dir, "utf-16", object{})
	for _, c := range []struct {
		by             *author
		at, next, says string
	}{
		{a, "[IX-‸01]", "IX-02", "IX-02"},
		{a, "login‸User", "signIn", "a name in a contract"},
		{a, "Five‸ failures", "BE-09", "nothing to rename"},
		{a, "#sta‸tes", "../outside.md", "not a path inside"},
		{plain, "[IX-‸01]", "IX-09", "this editor cannot"},
	} {
		_, err := try[workspaceEdit](c.by, "textDocument/rename", with(c.by.at(login, c.at), "newName", c.next))
		if err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s to %s: got %v, want %q", c.at, c.next, err, c.says)
		}
	}
}

func TestAStopHoldsWhetherOrNotARenameIsSaved(t *testing.T) {
	a := start(t, testproject.Copy(t, "product"))
	s := serviceAt(t, a.Dir)
	_, err := s.Cancel(a.ctx, workflow.ReviewRequest{ID: "BE-01"})
	must(t, err)
	isStopped := func(id string) {
		t.Helper()
		m, err := s.Session().Read(a.ctx)
		must(t, err)
		item, err := m.Resolve(id)
		must(t, err)
		if m.Stop(item) == nil {
			t.Errorf("%s is not stopped", id)
		}
	}
	edit := ask[workspaceEdit](a, "textDocument/rename", with(a.at(logout, "[BE‸-01]"), "newName", "BE-41"))
	isStopped("BE-01")
	a.applyAndSave(edit)
	isStopped("BE-41")
}

func TestMovingFilesInTheEditorKeepsTheirLinks(t *testing.T) {
	a, twin := start(t, testproject.Copy(t, "product")), testproject.Copy(t, "product")
	moves := [][2]string{{login, "docs/auth/deep/BE-01_auth-login.md"}, {"docs/interactions", "docs/auth/flows"}, {"src/auth", "src/login"}}
	var files []object
	for _, move := range moves {
		files = append(files, object{"oldUri": a.URI(move[0]), "newUri": a.URI(move[1])})
	}
	a.applyAndSave(ask[workspaceEdit](a, "workspace/willRenameFiles", object{"files": files}))
	for _, move := range moves[:2] {
		a.move(move[0], move[1])
		_, err := serviceAt(t, twin).Rename(a.ctx, maintain.RenameRequest{Old: move[0], New: move[1]})
		must(t, err)
	}
	sameFiles(t, a.Dir, twin)
	holds(t, a.text(moves[0][1]), "(../flows/IX-01_sign-in.md#states)")
}

func TestQuickFixesAreThoseOfValidate(t *testing.T) {
	type action struct {
		Title, Kind string
		Edit        workspaceEdit
	}
	a, twin := start(t, testproject.Copy(t, "product")), testproject.Copy(t, "product")
	at := a.replace(logout, "## Acceptance", "😀 [a](be-01_auth-login.md‸)\n[b](../00_vision.md)\n\n## Acceptance")["position"].(lsptest.Position)
	actions := func(at lsptest.Position, only ...string) []action {
		return ask[[]action](a, "textDocument/codeAction", object{
			"textDocument": object{"uri": a.URI(logout)}, "range": lsptest.Range{Start: at, End: at},
			"context": object{"diagnostics": []object{}, "only": only},
		})
	}
	here := actions(at)
	if len(here) != 2 || here[0].Title != "Change to BE-01_auth-login.md" || len(here[0].Edit.DocumentChanges[0].Edits) != 1 {
		t.Fatalf("at the finding: %+v", here)
	}
	if elsewhere := actions(lsptest.Position{}); len(elsewhere) > 0 {
		t.Errorf("away from any finding: %+v", elsewhere)
	}
	testproject.Put(t, twin, logout, a.text(logout))
	_, err := serviceAt(t, twin).Fix(a.ctx, maintain.FixRequest{})
	must(t, err)
	a.applyAndSave(actions(lsptest.Position{}, "source.fixAll")[0].Edit)
	sameFiles(t, a.Dir, twin)
}

package lsp_test

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

type completions struct {
	Items []struct {
		Detail   string
		TextEdit textEdit
	}
}

// complete returns each completion as "replaced→new (title)".
func (a *author) complete(file string, params object) (offers []string) {
	for _, item := range ask[completions](a, "textDocument/completion", params).Items {
		offers = append(offers, a.slice(file, item.TextEdit.Range)+"→"+item.TextEdit.NewText+" ("+item.Detail+")")
	}
	return offers
}

func TestCompletion(t *testing.T) {
	a := start(t, testproject.Copy(t, "product"))
	testproject.Put(t, a.Dir, "docs/tasks/my notes (old).md", "# Notes\n")
	const prose = "## Acceptance Criteria"
	for _, c := range []struct{ old, typed, first string }{
		{"[BE-01]", "[BE-01, ix‸]", "ix→IX-01 (Sign-in flow)"},
		{"[BE-01]", "[‸]", "→BE-01 (Sign-in endpoint)"},
		{" [BE-01]", "\n  - BE-01\n  - gestur‸", "gestur→IX-02"},
		{"status: todo", "status: prog‸", "prog→in"},
		{prose, "😀 After FE-‸", "FE-→FE-01"},
		{prose, "[a](‸", "→BE-01_auth-login.md (Sign-in endpoint)"},
		{prose, "[a](sign‸)", "sign→FE-01_sign-in-form.md"},
		{prose, "[a](../int‸)", "../int→../interactions/IX-01_sign-in.md"},
		{prose, "[a](./my‸)", "./my→./my%20notes%20%28old%29.md"},
		{prose, "[a](../interactions/IX-01_sign-in.md#st‸)", "st→states (States)"},
		{prose, "## Later\n[a](#la‸)", "la→later"},
		{prose, "[[vision‸", "vision→00_VISION"},
		{prose, "[[IX-01_sign-in#sta‸", "sta→states"},
		{prose, "See `docs/dec‸`", "docs/dec→docs/decisions/ADR-01_cookie-sessions.md"},
		{prose, "`operationId: logi‸`", "logi→loginUser (POST /auth/login"},
		{prose, "`table: us‸`", "us→users"},
		{prose, "`POST /auth/logi‸`", "/auth/logi→/auth/login"},
		{prose, "The gestur‸", ""},
		{prose, "## Dependencies\n\n- Needs the gestur‸", ""},
		{prose, prose + "\n\n- gestur‸", ""},
		{prose, "this and/o‸", ""},
	} {
		original := a.text(logout)
		offers := strings.Join(a.complete(logout, a.replace(logout, c.old, c.typed)), "\n")
		if !strings.HasPrefix(offers, c.first) || c.first == "" && offers != "" {
			t.Errorf("%q: want %q first, got:\n%s", c.typed, c.first, offers)
		}
		a.splice(logout, 0, len(a.text(logout)), original)
	}
	unasked := with(a.replace(logout, prose, "A remark (‸"), "context", object{"triggerKind": 2, "triggerCharacter": "("})
	equal(t, a.complete(logout, unasked))
}

func TestCompletionOffersOnlyWhatAnIDMeansHere(t *testing.T) {
	a := start(t, testproject.Write(t, `
-- specs/001-a/spec.md --
# Feature Specification: A
- **FR-001**: Of A
- **FR-002**: Also of A
-- specs/001-a/tasks.md --
- [ ] T001 First of A
-- specs/002-b/spec.md --
# Feature Specification: B
- **FR-001**: Of B
-- specs/002-b/tasks.md --
- [ ] T001 First of B
`))
	const tasks = "specs/002-b/tasks.md"
	equal(t, a.complete(tasks, a.replace(tasks, "First of B", "First of B (FR-‸)")), "FR-→FR-001 (Of B)")
}

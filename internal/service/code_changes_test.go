package service

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
)

const payRule = "-- .claude/rules/pay.md --\n---\npaths: src/pay/**\n---\nCount in cents.\n"

func sinceHead(t *testing.T, dir string) *query.ChangeImpact {
	t.Helper()
	impact, err := open(t, dir).ImpactSince(t.Context(), query.ImpactSinceRequest{Revision: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	return impact
}

func TestACleanTreeClosesNothingWhoseStatusIsKeptInAnotherFile(t *testing.T) {
	const folder = "-- _bmad-output/implementation-artifacts/"
	dir := testproject.Repository(t, folder+"1-1-login.md --\n# Story 1.1: Login\n\nStatus: review\n"+
		folder+"sprint-status.yaml --\ndevelopment_status:\n  1-1-login: done\n")
	if impact := sinceHead(t, dir); len(impact.Closed) > 0 {
		t.Errorf("closed: %+v", impact.Closed)
	}
}

func TestRemovedCodeIsTiedToWhatItCited(t *testing.T) {
	const archive = "-- spec.md --\n## REQ-01: Lockout\n\nLock.\n-- CHANGELOG.md --\n## Added\n\n`src/lock.go`\n" +
		"-- src/main.go --\n-- src/lock.go --\npackage src\n\n// Implements: REQ-01\nfunc lock() {}\n"
	deleted, emptied := testproject.Repository(t, archive), testproject.Repository(t, archive)
	if err := os.Remove(filepath.Join(deleted, "src/lock.go")); err != nil {
		t.Fatal(err)
	}
	testproject.Put(t, emptied, "src/lock.go", "package src\n")
	for _, dir := range []string{deleted, emptied} {
		got := lists.Map(sinceHead(t, dir).Bindings, func(b query.BindingSpec) string { return b.ID + ": " + b.Reason })
		if fmt.Sprint(got) != "[REQ-01: lock.go no longer cites it]" {
			t.Errorf("got %q", got)
		}
	}
}

func TestAChangedSpecListsItsCodeAndWhetherThatChanged(t *testing.T) {
	for _, requirement := range []string{"## REQ-01: Refunds\n\nA refund may exceed the payment.\n", "Nothing.\n"} {
		dir := testproject.Repository(t, shop)
		testproject.Put(t, dir, "docs/spec.md", "# Spec\n\n"+requirement)
		testproject.Put(t, dir, "src/pay/refund.go", "package pay\n\n// Implements: REQ-01\n")
		got := fmt.Sprint(lists.Map(sinceHead(t, dir).Code, func(f query.ReachedFile) string { return fmt.Sprint(f.Path, " ", f.Changed) }))
		if !strings.Contains(got, "src/pay/refund_test.go false") || !strings.HasSuffix(got, "src/pay/refund.go true]") {
			t.Errorf("got %s", got)
		}
	}
}

func TestAChangedFileIsTiedToTheOpenTaskThatNamesIt(t *testing.T) {
	dir := testproject.Repository(t, shop)
	testproject.Put(t, dir, "src/ship/parcels.go", "package ship // changed\n")
	if got := sinceHead(t, dir).Bindings; len(got) != 2 || got[1].ID != "BE-03" {
		t.Errorf("got %+v", got)
	}
}

func TestARuleFileCanBeNamedAsABundlePrintsIt(t *testing.T) {
	const rule = ".claude/rules/pay.md"
	dir := testproject.Repository(t, shop+payRule)
	s := open(t, dir)
	shown, err := s.Show(t.Context(), query.ShowRequest{Target: rule + ":4-4"})
	if err != nil || !strings.Contains(shown.Text, "Count in cents.") {
		t.Errorf("show: %+v, %v", shown, err)
	}
	for exclude, want := range map[string]bool{"BE-02": true, rule: false} {
		built, err := s.Bundle(t.Context(), query.BundleRequest{Target: "BE-01", Exclude: []string{exclude}})
		if err != nil || strings.Contains(built.Text, "Count in cents.") != want {
			t.Errorf("without %s: %+v, %v", exclude, built, err)
		}
	}
	why, err := s.Why(t.Context(), query.WhyRequest{BundleRequest: query.BundleRequest{Target: "BE-01"}, Node: rule})
	if err != nil || why.Place != "text" || len(why.Steps) != 1 {
		t.Errorf("why: %+v, %v", why, err)
	}
	impact, err := s.Impact(t.Context(), query.ImpactRequest{Target: rule})
	if err != nil || impact.Total > 0 || places(impact.Code) != "[src/pay/refund.go src/pay/refund_test.go]" {
		t.Errorf("impact: %+v, %v", impact, err)
	}
	testproject.Put(t, dir, rule, "---\npaths: src/pay/**\n---\nCount in euros.\n")
	if got := sinceHead(t, dir).Changed; len(got) != 1 || got[0].ID != rule || got[0].Change != "modified" {
		t.Errorf("changed: %+v", got)
	}
}

func TestTraceCountsNoPlanAndNoIDThatTwoFeaturesMayMean(t *testing.T) {
	s := open(t, testproject.Write(t, "-- specs/001-a/spec.md --\n- **FR-001**: One.\n- **FR-002**: Two, in `My App/main view.ts`.\n"+
		"- **FR-003**: Three, on Node.js.\n- **FR-004**: Four, [here](../../My%20App/main%20view.ts).\n"+`
-- specs/001-a/tasks.md --
- [ ] T001 Change src/api.ts
-- specs/002-b/spec.md --
# B
-- specs/002-b/data-model.md --
# Model
## FR-001: Another
-- specs/002-b/tasks.md --
- [ ] T001 Change src/api.ts
-- My App/main view.ts --
-- src/view.ts --
-- src/api.ts --
// FR-001
// TODO: FR-003 is not built
-- src/api.test.ts --
it.todo("FR-003 works")
-- src/test_api.py --
# FR-003 is not implemented yet, and needs Node.js
@pytest.mark.skip
def test_fr_003(): pass
-- src/Node.js --
-- src/other.py --
import a # FR-001 as in 001_a
`))
	trace, err := s.Trace(t.Context(), query.TraceRequest{})
	if err != nil {
		t.Fatal(err)
	}
	got := lists.Map(trace.Code, func(c query.TracedCode) string { return c.Requirement[len("specs/"):] + places(c.Code) })
	if want := "[001-a/spec.md#FR-002[My App/main view.ts] 001-a/spec.md#FR-004[My App/main view.ts]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestPathsAsAnAgentGivesThem(t *testing.T) {
	dir := testproject.Repository(t, shop+"-- src/pay/AGENTS.md --\n# Payments\n\nCount in cents.\n-- package.json --\n{}\n")
	s := open(t, dir)
	found, err := s.FindContext(t.Context(), query.FindRequest{Paths: []string{"package.json", "src/pay/refund.go"}})
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, found.Text, []string{"Left out: package.json", "never exceeds"}, nil)
	if _, err := s.FindContext(t.Context(), query.FindRequest{Paths: []string{"package.json"}}); err == nil {
		t.Error("no source file, and no error")
	}
	folder, err := s.Bundle(t.Context(), query.BundleRequest{Target: "src/pay"})
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, folder.Text, []string{"never exceeds", "Count in cents."}, []string{"- `src/pay/AGENTS.md`"})
	why, err := s.Why(t.Context(), query.WhyRequest{BundleRequest: query.BundleRequest{Target: "src/pay/refund.go"}, Node: "REQ-01"})
	if err != nil || why.Target != "src/pay/refund.go" || len(why.Steps) != 1 || why.Steps[0].Reason != "refund.go:3 cites it" {
		t.Errorf("why: %+v, %v", why, err)
	}
}

func TestADeletedFileIsNotSaidToBeStillToCome(t *testing.T) {
	dir := testproject.Repository(t, shop)
	testproject.Git(t, dir, "rm", "-q", "src/ship/parcels.go")
	testproject.Commit(t, dir)
	built, err := open(t, dir).Bundle(t.Context(), query.BundleRequest{Target: "BE-03"})
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, built.Text, nil, []string{"does not exist yet"})
}

func TestMovesAndNewIDsAreReportedAsWhatTheyAre(t *testing.T) {
	describe := func(impact *query.ChangeImpact) string {
		return fmt.Sprint(lists.Map(impact.Changed, func(c query.ChangedNode) string { return string(c.Change) + " " + c.ID }),
			lists.Map(impact.Bindings, func(b query.BindingSpec) string { return b.Reason }))
	}
	edit := func(dir, file, old, text string) {
		content, err := os.ReadFile(filepath.Join(dir, file))
		if err != nil {
			t.Fatal(err)
		}
		testproject.Put(t, dir, file, strings.Replace(string(content), old, text, 1))
	}
	for want, change := range map[string]func(dir string){
		"[added docs/spec.md#REQ-10 removed docs/spec.md#REQ-01] []": func(dir string) { edit(dir, "docs/spec.md", "REQ-01", "REQ-10") },
		"[modified docs/shop.md#REQ-03] []": func(dir string) {
			testproject.Git(t, dir, "mv", "docs/spec.md", "docs/shop.md")
			edit(dir, "docs/shop.md", "a day", "an hour")
		},
		"[] [repay.go:3 cites it":             func(dir string) { testproject.Git(t, dir, "mv", "src/pay/refund.go", "src/pay/repay.go") },
		"[] [names coupons.go, which is gone": func(dir string) { testproject.Git(t, dir, "rm", "-q", "src/cart/coupons.go") },
		"[] []":                               func(dir string) { testproject.Git(t, dir, "sparse-checkout", "set", "docs", "src") },
	} {
		dir := testproject.Repository(t, shop+"-- lib/notes.md --\n# Notes\n")
		if change(dir); !strings.HasPrefix(describe(sinceHead(t, dir)), want) {
			t.Errorf("got %s, want %s", describe(sinceHead(t, dir)), want)
		}
	}
}

func TestRenamingARequirementListsTheCodeThatCitesIt(t *testing.T) {
	dir := testproject.Write(t, shop)
	renamed, err := open(t, dir).Rename(t.Context(), maintain.RenameRequest{Old: "REQ-01", New: "REQ-10", DryRun: true})
	if err != nil || !slices.Contains(renamed.ToCheck, "src/pay/refund.go:3 still says REQ-01") {
		t.Errorf("got %+v, %v", renamed, err)
	}
	testproject.Put(t, dir, "docs/spec.md", "# Spec\n\n## REQ-02: Coupons\n\n## REQ-03: Shipping\n")
	report, err := open(t, dir).Validate(t.Context(), maintain.ValidateRequest{})
	if err != nil || !slices.ContainsFunc(report.Diagnostics, func(f maintain.Finding) bool { return f.Path == "src/pay/refund.go" }) {
		t.Errorf("a task's own dead reference excuses the comment: %+v, %v", report, err)
	}
}

func TestARevertedCommitIsNoSignOfWork(t *testing.T) {
	dir := testproject.Repository(t, shop)
	for _, step := range []struct {
		subject string
		isSign  bool
	}{{"BE-01: half", true}, {`Revert "BE-01: half"`, false}} {
		testproject.Put(t, dir, "src/pay/half.go", "package pay // "+fmt.Sprint(step.isSign))
		testproject.Git(t, dir, "add", "-A")
		testproject.Git(t, dir, "commit", "-qm", step.subject)
		if text := mustBundle(t, open(t, dir), query.BundleRequest{Target: "BE-01"}).Text; strings.Contains(text, "built already") != step.isSign {
			t.Errorf("after %s:\n%s", step.subject, text)
		}
	}
}

func TestComparingWithARevisionRunsNoMonitorOfTheRepository(t *testing.T) {
	dir := testproject.Repository(t, shop)
	testproject.Put(t, dir, "src/new.go", "package src\n")
	testproject.Git(t, dir, "config", "core.fsmonitor", "touch ran; false")
	sinceHead(t, dir)
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the monitor ran")
	}
}

func TestTraceCountsNoTestThatNeverRuns(t *testing.T) {
	s := open(t, testproject.Write(t, `-- spec.md --
## REQ-01: One
## REQ-02: Two
-- a.test.js --
describe.skip("a", () => {
  let a;
  it("REQ-01 holds", () => {});
});
-- a_test.go --
// Verifies: REQ-01
func TestA(t *testing.T) {
	t.Skip("later")
}

// Verifies: REQ-02
func TestB(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
}
`))
	trace, err := s.Trace(t.Context(), query.TraceRequest{})
	if err != nil {
		t.Fatal(err)
	}
	if len(trace.Code) != 1 || trace.Code[0].Requirement != "spec.md#REQ-02" || trace.Coverage.WithTests.Count != 1 {
		t.Errorf("got %+v", trace.Code)
	}
}

func TestATickIsShownThoughItClosesNothing(t *testing.T) {
	const task = "---\nstatus: %s\n---\n# BE-01: T\n\n## Acceptance Criteria\n\n%s- [%s] One\n- [%s] Two\n- [x] Three\n"
	dir := testproject.Repository(t, "-- BE-01.md --\n"+fmt.Sprintf(task, "todo", "", " ", "x"))
	for text, want := range map[string]string{
		fmt.Sprintf(task, "todo", "", "x", "x"):             "[BE-01 One pass]",
		fmt.Sprintf(task, "todo", "", " ", " "):             "[BE-01 Two pending]",
		fmt.Sprintf(task, "todo", "- [ ] Zero\n", " ", "x"): "[]",
		fmt.Sprintf(task, "done", "", "x", "x"):             "[]", // it is among the closed
	} {
		testproject.Put(t, dir, "BE-01.md", text)
		var got []string
		for _, item := range sinceHead(t, dir).Ticked {
			for _, c := range item.Criteria {
				got = append(got, item.ID, c.Text, c.State())
			}
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s, for:\n%s", got, want, text)
		}
	}
}

func TestAMovedFileIsOneChange(t *testing.T) {
	const body = "\nfunc lock(account Account) {\n\taccount.LockedUntil = later()\n}\n"
	dir := testproject.Repository(t, "-- spec.md --\n## REQ-01: Lockout\n-- a/same.go --\npackage same\n-- a/twin.go --\npackage same\n"+
		"-- a/edited.go --\npackage a"+body+"-- a/gone.go --\npackage a\nfunc gone(account Account) {}\n")
	testproject.Git(t, dir, "rm", "-rq", "a")
	testproject.Put(t, dir, "b/twin.go", "package same\n")
	testproject.Put(t, dir, "b/renamed.go", "package same\n")
	testproject.Put(t, dir, "b/lock.go", "package b"+body)
	testproject.Put(t, dir, "b/new.go", "package a\nfunc other(session Session) {}\n")
	impact := sinceHead(t, dir)
	const want = "[a/gone.go b/lock.go b/new.go b/renamed.go b/twin.go] [{a/edited.go b/lock.go} {a/same.go b/renamed.go} {a/twin.go b/twin.go}]"
	if got := fmt.Sprint(impact.Files, impact.Moved); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheLastSourceFileIsMissedAsAnyOther(t *testing.T) {
	dir := testproject.Repository(t, "-- spec.md --\n## REQ-01: Lockout\n\nIn `src/lock.go`.\n-- src/lock.go --\n// Implements: REQ-01\n")
	testproject.Git(t, dir, "rm", "-q", "src/lock.go")
	if impact := sinceHead(t, dir); fmt.Sprint(impact.Files) != "[src/lock.go]" || len(impact.Bindings) != 1 {
		t.Errorf("got %+v", impact)
	}
	testproject.Commit(t, dir)
	report, err := open(t, dir).Validate(t.Context(), maintain.ValidateRequest{})
	if err != nil || !slices.ContainsFunc(report.Diagnostics, func(f maintain.Finding) bool { return f.Code == "missing-source" }) {
		t.Errorf("got %+v, %v", report, err)
	}
}

package service

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
)

const shop = `
-- .gitignore --
private/
-- docs/spec.md --
# Spec

## REQ-01: Refunds

A refund never exceeds the payment.

## REQ-02: Coupons

A coupon is used once. See ` + "`src/cart/coupons.go`" + `.

## REQ-03: Shipping

Parcels leave within a day.
-- docs/BE-01_refund.md --
---
status: todo
implements: [REQ-01]
---
# BE-01: Partial refunds

Make ` + "`refundPayment`" + ` take an amount. Create ` + "`src/pay/ledger.go`" + `. The key is in private/keys.go.

## Acceptance Criteria

- [ ] **AC-1** (must): Half of a payment can be refunded.
-- docs/BE-02_coupon.md --
---
status: todo
implements: [REQ-02]
---
# BE-02: Expiring coupons

Create ` + "`src/cart/coupons.go`" + `.
-- docs/BE-03_parcels.md --
---
status: todo
implements: [REQ-03]
---
# BE-03: Track parcels

Add a tracking number. Create it in ` + "`src/ship/parcels.go`" + `.
-- private/keys.go --
package private // refund payment amount
-- src/pay/refund.go --
package pay

// Implements: REQ-01
func refundPayment() {}
-- src/pay/refund_test.go --
package pay

func TestREQ01NeverExceeds() {}
-- src/cart/coupons.go --
package cart
-- src/ship/parcels.go --
package ship
`

func mustBundle(t *testing.T, s *Service, request query.BundleRequest) *bundle.Bundle {
	t.Helper()
	b, err := s.Bundle(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func expectText(t *testing.T, text string, wanted, unwanted []string) {
	t.Helper()
	for _, part := range slices.Concat(wanted, unwanted) {
		if strings.Contains(text, part) != slices.Contains(wanted, part) {
			t.Errorf("wrong about %q:\n%s", part, text)
		}
	}
}

func TestABundleNamesItsCode(t *testing.T) {
	s := open(t, testproject.Write(t, shop))
	b := mustBundle(t, s, query.BundleRequest{Target: "BE-01"})
	expectText(t, b.Text, []string{
		"best first.\n- `src/pay/refund.go:4`: defines `refundPayment`; cites REQ-01\n", "- `src/pay/refund_test.go:3`: cites REQ-01",
		"- `src/pay/ledger.go` (does not exist yet)",
	}, []string{"- `private", "- `src/ship", "package pay", "built already"})
	if first := b.Code[0]; len(b.Code) != 3 || first.Symbol != "refundPayment" || !b.Code[1].IsTest || !b.Code[2].Missing {
		t.Errorf("got %+v", b.Code)
	}
	for budget := 100; budget < 1000; budget += 53 {
		b := mustBundle(t, s, query.BundleRequest{Target: "BE-01", MaxTokens: budget})
		if b.Tokens > budget || strings.Count(b.Text, "\n- `src/") != len(b.Code) {
			t.Errorf("at %d tokens, %d files and:\n%s", budget, len(b.Code), b.Text)
		}
	}
}

func TestAKeyOfFrontMatterNamesNoSymbol(t *testing.T) {
	s := open(t, testproject.Write(t, `
-- BE-01.md --
---
started_at: today
touches: send_mail
---
# BE-01: Mail
-- clock.py --
def started_at(): pass
-- post.py --
def send_mail(): pass
`))
	text := mustBundle(t, s, query.BundleRequest{Target: "BE-01"}).Text
	expectText(t, text, []string{"defines `send_mail`"}, []string{"defines `started_at`"})
}

func TestOneCommitOfEverythingTiesNoFiles(t *testing.T) {
	dir := testproject.Repository(t, "-- README.md --\n")
	if err := os.CopyFS(dir, os.DirFS(testproject.Write(t, shop))); err != nil {
		t.Fatal(err)
	}
	testproject.Commit(t, dir)
	expectText(t, mustBundle(t, open(t, dir), query.BundleRequest{Target: "BE-01"}).Text, nil, []string{"changes with", "- `src/ship"})
}

func TestAFullListLeavesMissingFilesToTheManifest(t *testing.T) {
	dir := testproject.Write(t, shop)
	for i := range 12 {
		testproject.Put(t, dir, fmt.Sprintf("src/pay/partial%d.go", i), "// REQ-01: a partial refund of a payment's amount\n")
	}
	b := mustBundle(t, open(t, dir), query.BundleRequest{Target: "BE-01"})
	if len(b.Code) != 10 || !strings.Contains(b.Text, "does not exist yet: `src/pay/ledger.go`.") {
		t.Errorf("%d files in:\n%s", len(b.Code), b.Text)
	}
}

func TestABundleSaysWhenItsTaskSeemsBuilt(t *testing.T) {
	dir := testproject.Repository(t, shop)
	s := open(t, dir)
	text := func(target string) string { return mustBundle(t, s, query.BundleRequest{Target: target}).Text }
	expectText(t, text("BE-02"), []string{"BE-02 may be built already", "(`src/cart/coupons.go`)"}, nil)
	expectText(t, text("BE-03"), nil, []string{"built already"})

	testproject.Put(t, dir, "src/ship/labels.go", "package ship\n")
	testproject.Git(t, dir, "add", ".")
	testproject.Git(t, dir, "commit", "-qm", "be-3: print labels")
	expectText(t, text("BE-03"), []string{`("be-3: print labels") names it`}, nil)

	testproject.Put(t, dir, "src/pay/ledger.go", "package pay\n")
	testproject.Commit(t, dir)
	expectText(t, text("BE-01"), []string{"(\"Save\") added `src/pay/ledger.go`"}, nil)

	testproject.Put(t, dir, "docs/BE-03_parcels.md", strings.Replace(testproject.Read(t, dir, "docs/BE-03_parcels.md"), "todo", "done", 1))
	expectText(t, text("BE-03"), []string{"best first.\n- `src/ship/labels.go`: changed by commit"}, []string{"built already"})
}

func TestASourceFileGivesWhatBindsIt(t *testing.T) {
	dir := testproject.Write(t, shop)
	s := open(t, dir)
	for _, written := range []string{"src/pay/refund.go", "refund.go:4", `src\pay\refund.go`, filepath.Join(s.Root(), "src/pay/refund.go"), "src/pay"} {
		expectText(t, mustBundle(t, s, query.BundleRequest{Target: written}).Text,
			[]string{"# Context for src/pay/refund.go", "refund.go:3 cites it", "never exceeds the payment"}, []string{"A coupon is used"})
	}
	b, err := s.FindContext(t.Context(), query.FindRequest{Paths: []string{"src/ship/parcels.go", "src/ship/new.go"}})
	if err != nil {
		t.Fatal(err)
	}
	expectText(t, b.Text, []string{"Add a tracking number", "upstream of BE-03 (names parcels.go)", "within a day", "new.go` (does not exist yet)"}, nil)
	for written, want := range map[string]string{
		"src/pay/refnd.go": "did you mean src/pay/refund.go?", "private/keys.go": "ignored", "../outside.go": "outside the root", "nothing": "unknown target",
	} {
		if _, err := s.Bundle(t.Context(), query.BundleRequest{Target: written}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", written, err, want)
		}
	}
}

func TestRulesJoinTheBundlesOfTheFilesThatTheyCover(t *testing.T) {
	dir := testproject.Write(t, shop+`
-- .claude/rules/money.md --
---
paths:
  - "src/{pay,bank}/**"
other:
  - src/ship/**
---
Claude rule.
## [1] Not a header
-- .cursor/rules/go/all.mdc --
---
globs: *.ts,refund*.go
---
Cursor rule.
-- .github/instructions/pay.instructions.md --
---
applyTo: "src/**, !src/ship/**"
---
Copilot rule.
-- .kiro/steering/pay.md --
---
inclusion: fileMatch
fileMatchPattern: ['src/pay/*.go']
---
Kiro rule.
-- src/pay/AGENTS.md --
Nested rule.
-- .claude/rules/private/mine.md --
---
paths: "**"
---
Ignored rule.
`)
	testproject.Put(t, dir, ".claude/rules/long.md", "---\r\npaths: src/pay\r\n---\r\n"+strings.Repeat("Long rule.\r\n", 1000))
	s, rules := open(t, dir), []string{"Claude rule", "Cursor rule", "Copilot rule", "Kiro rule", "Nested rule"}
	for _, target := range []string{"src/pay/refund.go", "BE-01"} {
		text := mustBundle(t, s, query.BundleRequest{Target: target}).Text
		expectText(t, text, append(rules, "## [[1]]", "Read `.claude/rules/long.md` too"), []string{"Ignored rule", "Long rule"})
		if strings.Count(text, "Kiro rule.\n") != 1 {
			t.Errorf("a rule is repeated:\n%s", text)
		}
	}
	expectText(t, mustBundle(t, s, query.BundleRequest{Target: "src/ship/parcels.go"}).Text, nil, rules)
}

func places(files []query.LinkedFile) string {
	return fmt.Sprint(lists.Map(files, func(f query.LinkedFile) string { return f.Path }))
}

func TestTraceAndImpactFollowDeclaredLinksAlone(t *testing.T) {
	s := open(t, testproject.Write(t, shop))
	trace, err := s.Trace(t.Context(), query.TraceRequest{})
	if err != nil {
		t.Fatal(err)
	}
	got := lists.Map(trace.Code, func(c query.TracedCode) string { return c.Requirement + places(c.Code) + places(c.Tests) })
	// REQ-03 has a file only in the plan of an open task.
	want := []string{"docs/spec.md#REQ-01[src/pay/refund.go][src/pay/refund_test.go]", "docs/spec.md#REQ-02[src/cart/coupons.go][]"}
	if !slices.Equal(got, want) || trace.Coverage.WithTests != (query.Share{Count: 1, Total: 3}) {
		t.Errorf("got %v and %+v, want %v", got, trace.Coverage, want)
	}
	impact, err := s.Impact(t.Context(), query.ImpactRequest{Target: "REQ-03"})
	if err != nil || places(impact.Code) != "[src/ship/parcels.go]" || impact.Code[0].Reason != "named by BE-03" {
		t.Errorf("got %+v, %v", impact, err)
	}
}

func TestAnIDThatEveryFeatureHasCountsOnlyInItsOwnFiles(t *testing.T) {
	s := open(t, testproject.Write(t, `
-- specs/001-sign-in/spec.md --
- **FR-001**: Members sign in.
-- specs/001-sign-in/tasks.md --
- [ ] T001 Check passwords in src/login.py
-- specs/002-data-export/spec.md --
- **FR-001**: Members export.
-- src/login.py --
# FR-001
-- src/export.py --
# FR-001 of specs/002-data-export/spec.md
-- src/unclear.py --
# FR-001
`))
	trace, err := s.Trace(t.Context(), query.TraceRequest{})
	if err != nil {
		t.Fatal(err)
	}
	got := lists.Map(trace.Code, func(c query.TracedCode) string { return c.Requirement + places(c.Code) })
	if want := []string{"specs/001-sign-in/spec.md#FR-001[src/login.py]", "specs/002-data-export/spec.md#FR-001[src/export.py]"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestImpactSinceCoversClosedWorkAndCode(t *testing.T) {
	dir := testproject.Repository(t, shop+"-- tasks.md --\n- [x] T001 Old\n- [ ] T002 Write the notes\n")
	testproject.Put(t, dir, "src/pay/refund.go", "package pay\n\n// REQ-01\n")
	testproject.Put(t, dir, "tasks.md", "- [x] T001 Old\n- [x] T002 Write the notes\n")
	testproject.Commit(t, dir)
	testproject.Put(t, dir, "src/new.go", "package src\n")
	testproject.Put(t, dir, "src/ship/parcels.go", "package ship\n") // as it was
	testproject.Put(t, dir, "private/more.go", "// REQ-03\n")
	if err := os.Remove(filepath.Join(dir, "src/cart/coupons.go")); err != nil {
		t.Fatal(err)
	}
	impact, err := open(t, dir).ImpactSince(t.Context(), query.ImpactSinceRequest{Revision: "HEAD~1"})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(lists.Map(impact.Closed, func(c query.ClosedItem) string { return c.ID + " was " + string(c.Was) }), impact.Files,
		lists.Map(impact.Bindings, func(b query.BindingSpec) string { return b.ID }))
	if want := "[tasks.md#T002 was TODO] [src/cart/coupons.go src/new.go src/pay/refund.go] [docs/spec.md#REQ-01 docs/spec.md#REQ-02 BE-02]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACitationNearAChangeComesFirst(t *testing.T) {
	gap := strings.Repeat("\n", 60)
	text := "package pay" + gap + "// REQ-01\nvar a = 1" + gap + "// REQ-03\nvar b = 1\nvar c = 1\n"
	dir := testproject.Repository(t, shop+"-- src/long.go --\n"+text)
	testproject.Put(t, dir, "src/long.go", strings.Replace(text, "var b = 1\n", "", 1))
	impact, err := open(t, dir).ImpactSince(t.Context(), query.ImpactSinceRequest{Revision: "HEAD"})
	if err != nil || len(impact.Bindings) != 2 || impact.Bindings[0].ID != "docs/spec.md#REQ-03" {
		t.Errorf("got %+v, %v", impact, err)
	}
}

func TestValidateChecksCitationsAndVanishedFiles(t *testing.T) {
	dir := testproject.Repository(t, shop)
	testproject.Put(t, dir, "src/cart/coupons.go", "package cart // changed\n")
	testproject.Commit(t, dir)
	testproject.Git(t, dir, "mv", "src/cart/coupons.go", "src/coupons.go")
	testproject.Put(t, dir, "src/a.go", "// REQ-09\n// REQ-01.2, UTF-8, JIRA-12, be 7\n// REQ-08 docugraph-ignore\nvar s = \"BE-77\"\n")
	testproject.Put(t, dir, "src/a_test.go", "// BE-55 is made up\n")
	report, err := open(t, dir).Validate(t.Context(), maintain.ValidateRequest{})
	if err != nil {
		t.Fatal(err)
	}
	got := lists.Map(report.Diagnostics, func(f maintain.Finding) string { return fmt.Sprint(f.Path, ":", f.Line, " ", f.Severity, " ", f.Code) })
	want := []string{"docs/spec.md:9 info missing-source", "src/a.go:1 warning unknown-citation", "src/a_test.go:1 info unknown-citation"}
	if got = lists.Filter(got, func(f string) bool { return !strings.Contains(f, "task-without-story") }); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhyExplainsASourceFile(t *testing.T) {
	s := open(t, testproject.Write(t, shop))
	why, err := s.Why(t.Context(), query.WhyRequest{BundleRequest: query.BundleRequest{Target: "BE-01"}, Node: "refund.go"})
	if err != nil || why.Node != "src/pay/refund.go" || why.Place != bundle.InCode || len(why.Pieces) != 1 || len(why.Pieces[0].Features) == 0 {
		t.Errorf("got %+v, %v", why, err)
	}
}

package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// A visitor uses the page as a reviewer's browser would.
type visitor struct {
	*testing.T
	page  http.Handler
	agent *service.Service
}

func visit(t *testing.T, dir string) visitor {
	s := open(t, dir)
	person := work.Caller{Name: "reviewer", Person: true, Surface: work.SurfaceWeb, Role: work.RoleReview}
	return visitor{t, New(s, Options{Caller: func(*http.Request) work.Caller { return person }}), s.As(work.Caller{Name: "builder", Surface: work.SurfaceMCP})}
}

func (v visitor) send(r *http.Request, status int, wanted ...string) *httptest.ResponseRecorder {
	v.Helper()
	response := httptest.NewRecorder()
	v.page.ServeHTTP(response, r)
	if response.Code != status {
		v.Errorf("%s: got %d, want %d", r.URL, response.Code, status)
	}
	check(v.T, r.URL.String(), response.Body.String(), wanted...)
	return response
}

func (v visitor) see(url string, wanted ...string) string {
	v.Helper()
	return v.send(httptest.NewRequest(http.MethodGet, url, nil), http.StatusOK, wanted...).Body.String()
}

func submission(action, form string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/actions/"+action, strings.NewReader(form))
	r.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Origin": {"http://example.com"}, "Accept": {"text/plain"}}
	return r
}

// decision fills in an action's form as a page that was loaded just now has it.
func (v visitor) decision(action, form string) *http.Request {
	v.Helper()
	values, _ := url.ParseQuery(form)
	shown := v.see(nodeURL(values.Get("id")) + "?worktree=" + values.Get("worktree"))
	revision := regexp.MustCompile(`name="revision" value="(\w+)"`).FindStringSubmatch(shown)
	if revision == nil {
		v.Fatalf("the page of %s has no form", values.Get("id"))
	}
	return submission(action, form+"&revision="+revision[1])
}

func (v visitor) must(_ any, err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func TestEachViewShowsItsPartOfTheProject(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/tasks/BE-09_dangling.md", "---\nstatus: pondering\ndepends_on: [IX-10]\n---\n# BE-09: Dangling\n")
	v := visit(t, dir)
	v.must(v.agent.Start(t.Context(), workflow.StartRequest{ID: "BE-05"}))
	v.see("/", `href="/node/US-01"`, "1 of 5 done", "0 of 5 done", `href="/folder/docs/tasks"`)
	v.see("/folder/docs", `href="/folder/docs/stories"`, "00_VISION.md", "!BE-01")
	v.see("/search?q=password&kind=task", `href="/node/BE-01"`, `!href="/node/US-01"`)
	v.see("/node/be-01", "<h1>Sign-in endpoint</h1>", `data-from="BE-01" data-to="IX-01"`, `data-from="FE-01" data-to="BE-01"`, `data-id="ADR-01"`)
	v.see("/node/BE-01?depth=1", `!data-id="ADR-01"`)
	v.see("/node/docs/openapi.yaml", "<pre><code>openapi:", "Holds")
	v.see("/node/BE-09", "Not found: <code>IX-10</code>")
	v.see("/bundle", `href="/bundle/BE-01"`, `!href="/bundle/BE-02"`)
	v.see("/bundle/BE-01?depth=1", "BE-01 depends on it", `data-excerpt="/excerpt/ADR-01"`, "src/auth/sessions.js")
	v.see("/excerpt/ADR-01", "<h2>", "!<html")
	v.see("/bundle/?q=lock+an+account+after+failed+attempts", `href="/node/BE-01"`, `id="text"`)
	v.see("/bundle/?q=be-02", "# Context for BE-02")
	v.see("/node/BE-01", "Source files", "src/auth/sessions.js")
	v.see("/search?q=password&kind=task", `name="kind" value="task"`)
	v.see("/board?q=email+and+password", `href="/node/BE-02"`, "!BE-05")
	v.see("/board", "claimed by builder", "1/2 criteria", `id="column-other"`, `!id="column-DISCOVERY"`)
	v.see("/board?q=BUILDER", "BE-05", "!BE-01")
	v.see("/board?status=DONE&type=task", "BE-03", "!BE-01")
	v.see("/findings", "<mark>IX-10</mark>")
	v.see("/findings?path=stories&severity=error", "No finding matches")
	v.see("/trace", "Panning feels right", "Zooming keeps")
	v.see("/trace?show=gaps&target=FE-02", "Panning feels right", "!Zooming keeps", "!BE-01")
	v.send(httptest.NewRequest(http.MethodGet, "/bundle/BE-04", nil), http.StatusNotFound, `href="/bundle/BE-01"`)
	for asked, field := range map[string]string{"depth=0": "depth", "depth=two": "depth", "budget=1": "budget", "budget=-5": "budget"} {
		v.send(httptest.NewRequest(http.MethodGet, "/bundle/BE-01?"+asked, nil), http.StatusBadRequest, `<p id="`+field+`-problem"`, "at least", `!id="text"`)
	}
}

// Names that are hard on a URL or on markup must neither break a link nor become an element.
func TestEveryLinkLeadsToAPageAndNoneLeavesTheServer(t *testing.T) {
	dir := testproject.Write(t, `
-- docs/50% & more/tasks.md --
# Tasks <blink>
- [ ] T001 Read "</title><blink>" from [the notes](<../登录 notes.md>)
- [x] T002 Done, depends on T001
- [ ] With no ID
-- docs/登录 notes.md --
---
owner: <blink>
---
# Notes
-- US-01.md --
---
status: review
---
# US-01: '><blink>
## Acceptance Criteria
- [ ] (must, founder_confirm): <blink>
`)
	v := visit(t, dir)
	v.must(v.agent.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "T001", Summary: "<blink>", DecisionNeeded: "</p><blink>"}))
	seen, queue := map[string]bool{}, []string{"/", "/search?q=%3Cblink%3E"}
	for ; len(queue) > 0; queue = queue[1:] {
		response := v.send(httptest.NewRequest(http.MethodGet, queue[0], nil), http.StatusOK, "!<blink", "!ZgotmplZ")
		if !strings.HasPrefix(response.Header().Get("Content-Type"), "text/html") {
			continue
		}
		check(t, queue[0], response.Header().Get("Content-Security-Policy"), "default-src 'none'", "!unsafe")
		for tokens := html.NewTokenizer(response.Body); tokens.Next() != html.ErrorToken; {
			for _, attribute := range tokens.Token().Attr {
				url, _, _ := strings.Cut(attribute.Val, "#")
				if attribute.Key != "href" && attribute.Key != "src" || url == "" || seen[url] {
					continue
				}
				seen[url] = true
				queue = append(queue, url)
				if LocalURL(url) != url {
					t.Fatalf("%s leads to %s", queue[0], url)
				}
			}
		}
	}
	if !seen["/bundle/docs%2F50%25%20&%20more%2Ftasks.md%23T001"] {
		t.Errorf("the walk was too short: %v", seen)
	}
}

func TestTheInboxHoldsWhatWaitsOnAPerson(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/tasks/FE-09_feel.md", "---\nstatus: todo\n---\n# FE-09: Feel\n## Acceptance Criteria\n- [ ] (must, founder_confirm): It is snappy.\n- [ ] It loads.\n")
	v := visit(t, dir)
	v.see("/inbox", `id="review-FE-02"`, `<span class="badge">3</span>`, "lockout message", `id="upcoming"`)
	for _, id := range []string{"FE-09", "BE-01", "BE-05"} {
		v.must(v.agent.Start(t.Context(), workflow.StartRequest{ID: id}))
	}
	v.must(v.agent.Done(t.Context(), workflow.DoneRequest{ID: "BE-05", Force: true, Reason: "The sandbox is down"}))
	v.must(v.agent.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "FE-03", Summary: "Two grids", DecisionNeeded: "Which grid?"}))
	flow := filepath.Join(dir, "docs/interactions/IX-01_sign-in.md")
	text, _ := os.ReadFile(flow)
	v.must(nil, os.WriteFile(flow, []byte(strings.Replace(string(text), "## States", "## States\n\nThere is one more.", 1)), 0o644))
	v.see("/inbox", "It is snappy", "!It loads", "The sandbox is down", "Which grid?", `id="drift"`, `<span class="badge">5</span>`)

	v.send(v.decision("confirm", "id=FE-09&criterion=AC-1&status=pass"), http.StatusOK, "Recorded AC-1")
	v.send(v.decision("confirm", "id=US-01&criterion=AC-4&status=pass"), http.StatusOK, "Recorded AC-4")
	v.send(v.decision("confirm", "id=US-03&criterion=AC-3&status=pass"), http.StatusOK, "Recorded AC-3")
	v.send(submission("answer", "id=FE-03&text="), http.StatusBadRequest)
	v.send(submission("answer", "id=FE-03&text=The+fine+one"), http.StatusOK, "Answered")
	v.see("/inbox", "Not proven: AC-2", "Accept anyway")
	v.send(submission("accept", "id=FE-02"), http.StatusBadRequest, "which revision")
	v.send(v.decision("reject", "id=FE-02&text=+"), http.StatusBadRequest, "Say why")
	again := v.decision("accept", "id=FE-02")
	v.send(v.decision("accept", "id=FE-02"), http.StatusOK, "Accepted FE-02.")
	v.send(again, http.StatusConflict, "has changed since it was shown")
	v.see("/inbox", "Nothing waits on you", "The sandbox is down")
	v.see("/node/FE-02", "reviewer (person, web)")

	v.send(v.decision("stop", "id=BE-01&text=Not+now"), http.StatusOK, "Stopped")
	v.see("/node/BE-01", `action="/actions/resume"`)
	v.send(v.decision("resume", "id=BE-01"), http.StatusOK, "Resumed")
}

func TestThePageTellsARunFromAReportAndATick(t *testing.T) {
	const story = "-- US-01.md --\n---\nstatus: review\n---\n# US-01: Export\n## Acceptance Criteria\n- [x] (must, executable: `exit 0`): It builds.\n"
	v := visit(t, testproject.Write(t, story))
	seeSource := func(wanted ...string) {
		t.Helper()
		for _, url := range []string{"/inbox", "/trace", "/node/US-01"} {
			v.see(url, wanted...)
		}
	}
	seeSource("Ticked, and not run")
	v.must(v.agent.Report(t.Context(), workflow.ReportRequest{ID: "US-01", Results: []workflow.Result{{CriterionID: "1", Status: "pass", Detail: "Ran it."}}}))
	seeSource("Reported, and not run")
	v.see("/board", "1 not run")
	v.see("/inbox", `id="unverified"`)
	v.must(v.agent.As(work.Caller{Name: "builder", Surface: work.SurfaceCLI}).Check(t.Context(), workflow.CheckRequest{ID: "US-01"}))
	seeSource("Run by <code>", "!not run")
	v.see("/board", "!not run")
}

func TestAReviewNamesTheStaleTasksOfItsStory(t *testing.T) {
	dir := testproject.Write(t, "-- spec.md --\n# Spec\n\nFive tries.\n-- US-01.md --\n---\nstatus: review\n---\n# US-01: Limits\n"+
		"-- BE-01.md --\n---\nstatus: todo\nparent: US-01\ndepends_on: [spec.md]\n---\n# BE-01: Limit\n")
	v := visit(t, dir)
	v.must(v.agent.Done(t.Context(), workflow.DoneRequest{ID: "BE-01"}))
	v.see("/inbox", "!is stale")
	testproject.Put(t, dir, "spec.md", "# Spec\n\nSix tries.\n")
	v.see("/inbox", "its part BE-01 is stale")
}

func TestTheInboxQuotesWhatChangedUnderFinishedWork(t *testing.T) {
	dir := testproject.Repository(t, "-- spec.md --\n# Spec\n\nFive tries.\n-- BE-01.md --\n---\nstatus: todo\ndepends_on: [spec.md]\n---\n# BE-01: Limit\n")
	v := visit(t, dir)
	v.must(v.agent.Done(t.Context(), workflow.DoneRequest{ID: "BE-01"}))
	testproject.Put(t, dir, "spec.md", "# Spec\n\nSix & more tries.\n")
	v.see("/inbox", "since it was finished", "<del>Five tries.</del> <ins>Six &amp; more tries.</ins>")
}

func TestActionsWorkWithoutScriptButNotWithoutABrowser(t *testing.T) {
	v := visit(t, testproject.Copy(t, "product"))
	bare := submission("accept", "id=FE-02")
	bare.Header.Del("Origin")
	v.send(bare, http.StatusForbidden)
	v.send(httptest.NewRequest(http.MethodGet, "/actions/accept?id=FE-02", nil), http.StatusNotFound)
	plain := func() *http.Request {
		r := v.decision("accept", "id=FE-02")
		r.Header.Set("Accept", "text/html")
		r.Header.Set("Referer", "http://example.com/node/FE-02?depth=1")
		return r
	}
	again := plain()
	if back := v.send(plain(), http.StatusSeeOther).Header().Get("Location"); back != "/node/FE-02?depth=1" {
		t.Errorf("led back to %s", back)
	}
	v.send(again, http.StatusConflict, "<h1>Conflict</h1>")
}

func TestTheRevisionChangesWithTheProjectAndNotOtherwise(t *testing.T) {
	dir := testproject.Copy(t, "product")
	v := visit(t, dir)
	last := v.see("/revision")
	for i, change := range []func(){
		func() { testproject.Put(t, dir, "docs/new.md", "# One\n") },
		func() { testproject.Put(t, dir, "docs/new.md", "# Two\n") },
		func() { v.must(v.agent.Start(t.Context(), workflow.StartRequest{ID: "FE-03"})) }, // already under way: only the ledger is sure to change
		func() { testproject.Put(t, dir, ".docugraph.yaml", "depth: [\n") },
		func() { testproject.Put(t, dir, ".docugraph.yaml", "depth: 2\n") },
	} {
		change()
		now := v.see("/revision")
		if now == last || v.see("/revision") != now {
			t.Errorf("change %d: %s, then %s", i, last, now)
		}
		last = now
	}
	v.see("/board", `data-revision="`+last+`"`)
}

func TestLongListsComeInParts(t *testing.T) {
	var tasks strings.Builder
	for i := 1; i <= cardsOnPage+1; i++ {
		fmt.Fprintf(&tasks, "- [ ] T%03d Step %d.\n", i, i)
	}
	v := visit(t, testproject.Write(t, "-- tasks.md --\n"+tasks.String()))
	v.see("/board", "Step 30", "!Step 31", "Show all 241")
	v.see("/board?status=TODO", "Step 240", "!Step 241", `href="/board?page=2&amp;status=TODO"`)
	v.see("/board?status=TODO&page=99", "Step 241", "241 to 241 of 241")
}

func TestAFaultIsMarkedInALineThatIsClipped(t *testing.T) {
	long := strings.Repeat("Wörds come first. ", 30)
	v := visit(t, testproject.Write(t, "-- a.md --\n"+long+"See [it](gone.md) "+long+"\n"))
	v.see("/findings", "</a>…", "<mark>gone.md</mark>", "…</pre>")
}

func TestAChosenRuleStaysInTheFormWhenNothingMatches(t *testing.T) {
	v := visit(t, testproject.Write(t, "-- a.md --\n[It](gone.md)\n"))
	v.see("/findings?code=broken-link&severity=info", "selected>broken-link (0)", "No finding matches")
}

func TestAVisitorWhoMayNotActIsToldWhy(t *testing.T) {
	s := open(t, testproject.Copy(t, "product"))
	reader := func(*http.Request) work.Caller { return work.Caller{Person: true, Role: work.RoleRead} }
	for reason, options := range map[string]Options{"the role review": {Caller: reader}, "--read-only": {Caller: reader, ReadOnly: true}} {
		v := visitor{T: t, page: New(s, options)}
		v.see("/inbox", reason, "!data-action")
		v.see("/node/BE-01", "!data-action")
		v.send(submission("accept", "id=FE-02"), http.StatusForbidden, reason)
	}
}

func TestAReasonIsShortenedEvenWhereItsPathHasSpaces(t *testing.T) {
	v := visit(t, testproject.Write(t, "-- my docs/a plan/task.md --\n---\ntype: task\ndepends_on: [US-01]\n---\n-- US-01.md --\n# US-01: Why\n"))
	v.see(bundleURL("my docs/a plan/task.md"), "Depth 1 · task.md depends on it")
}

func TestFeaturesAreNamedByWhatTellsThemApart(t *testing.T) {
	var archive strings.Builder
	for _, name := range []string{"alpha", "beta", "gamma"} {
		fmt.Fprintf(&archive, "-- led/%s/tasks.md --\n# Work order: Build %[1]s\n- [ ] T001 Do\n-- same/%[1]s/tasks.md --\n# Checklist\n- [ ] T001 Do\n", name)
	}
	visit(t, testproject.Write(t, archive.String())).see("/", "<h3>Build beta</h3>", "<h3>beta</h3>", "!Work order", "!Checklist")
}

func TestTraceShowsWhatLacksATaskOrEvidence(t *testing.T) {
	v := visit(t, testproject.Write(t, "-- US-01.md --\n# US-01: Split\n## Acceptance Criteria\n- [ ] It adds up.\n-- US-02.md --\n# US-02: Alone\n"+
		"-- BE-01.md --\n---\nparent: US-01\n---\n# BE-01: Part\n## Acceptance Criteria\n- [x] Only ticked.\n- [ ] Seen to work.\n"))
	v.must(v.agent.Report(t.Context(), workflow.ReportRequest{ID: "BE-01", Results: []workflow.Result{{CriterionID: "2", Status: "pass"}}}))
	v.see("/trace?show=no-task", "Alone", "!Split", "!Part")
	v.see("/trace?show=no-evidence&target=BE-01", "Only ticked", "!Seen to work", "!Alone")
	v.send(httptest.NewRequest(http.MethodGet, "/trace?target=BE-0", nil), http.StatusNotFound, `name="target" value="BE-0"`, "BE-01")
}

func TestFindingsOwnUpToTheBaselineAndLeadToTheLine(t *testing.T) {
	dir := testproject.Write(t, "-- BE-01.md --\n---\nstatus: todo\ndepends_on: [BE-07]\n---\n# BE-01: One\n-- secret.txt --\nNo document.\n")
	v := visit(t, dir)
	v.see("/findings", `href="/source/BE-01.md?line=3#L3"`)
	v.see("/source/BE-01.md?line=3", `aria-current="true">depends_on: [BE-07]`, "# BE-01: One")
	v.see("/node/BE-01.md:3", "BE-07")
	v.send(httptest.NewRequest(http.MethodGet, "/source/secret.txt", nil), http.StatusNotFound, "!No document.")
	v.must(v.agent.WriteBaseline(t.Context(), maintain.BaselineRequest{File: filepath.Join(dir, "known.json")}))
	testproject.Put(t, dir, ".docugraph.yaml", "baseline: known.json\n")
	v.see("/findings", "The baseline hides", "!Nothing to fix", "!BE-07")
	v.see("/findings?baseline=off", "<mark>BE-07</mark>")
}

func TestDoneShowsTheNewestFirst(t *testing.T) {
	dir := testproject.Repository(t, "-- tasks.md --\n- [ ] T1 Latest\n- [x] T2 Oldest\n- [x] T10 Middle\n-- main.go --\npackage main\n")
	testproject.Put(t, dir, "a/tasks.md", "- [x] T3 Committed later\n")
	testproject.Commit(t, dir)
	v := visit(t, dir)
	v.must(v.agent.Done(t.Context(), workflow.DoneRequest{ID: "T1"}))
	if shown := v.see("/board"); !regexp.MustCompile(`(?s)Latest.*Committed later.*Middle.*Oldest`).MatchString(shown) {
		t.Errorf("in another order:\n%s", shown)
	}
}

package workflow_test

import (
	"slices"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

func TestCallerIsNamedByItselfTheEnvironmentOrItsClient(t *testing.T) {
	s := agentIn(t, testproject.Worktree(t, testproject.Repository(t, ""), "feature"), "")
	for _, c := range []struct {
		caller            work.Caller
		environment, want string
	}{
		{work.Caller{Surface: work.SurfaceMCP, Name: "token"}, "builder", "token"},
		{work.Caller{Surface: work.SurfaceMCP, Client: "editor"}, "builder", "builder"},
		{work.Caller{Surface: work.SurfaceMCP, Client: "my\neditor"}, "", "my editor@feature"},
		{work.Caller{Surface: work.SurfaceWeb}, "builder", "web@feature"},
	} {
		t.Setenv("DOCUGRAPH_AGENT", c.environment)
		if got := got(s.As(c.caller).Session().Read(t.Context())).Identity.Agent; got != c.want {
			t.Errorf("%+v is called %q, want %q", c.caller, got, c.want)
		}
	}
}

func TestPersonOnTheCommandLineIsRecordedUnderGitsName(t *testing.T) {
	t.Setenv("DOCUGRAPH_AGENT", "")
	first, second := twoAgents(t, twoTasks)
	testproject.Git(t, first.Root(), "config", "user.name", "The Owner")
	person := work.Caller{Surface: work.SurfaceCLI, Person: true}
	got(first.As(person).start("BE-01"))
	wantSaid(t, contentOf(t, first.Root(), ".docugraph/history/BE-01.md"), "by `The Owner` (person, cli)")
	// Unnamed agents use the command line too, so a claim is still the worktree's.
	got(first.As(person).start("BE-01"))
	wantRefusal(t, failure(second.As(person).start("BE-01")), fault.Refused, "claimed by cli@")
	got(first.As(work.Caller{Surface: work.SurfaceMCP}).start("BE-02"))
	wantSaid(t, contentOf(t, first.Root(), ".docugraph/history/BE-02.md"), "by `mcp@")
}

func TestEachRoleIncludesThoseBelowIt(t *testing.T) {
	for has, allowed := range map[work.Role][]work.Role{
		"": {work.RoleRead, work.RoleWork, work.RoleReview}, work.RoleReview: {work.RoleRead, work.RoleWork, work.RoleReview}, work.RoleWork: {work.RoleRead, work.RoleWork}, work.RoleRead: {work.RoleRead},
	} {
		for _, needed := range []work.Role{work.RoleRead, work.RoleWork, work.RoleReview} {
			if has.Includes(needed) != slices.Contains(allowed, needed) {
				t.Errorf("the role %q, where %q is needed", has, needed)
			}
		}
	}
}

package service

import (
	"slices"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestCallerIsNamedByItselfTheEnvironmentOrItsClient(t *testing.T) {
	s := agentIn(t, testproject.Worktree(t, testproject.Repository(t, ""), "feature"), "")
	for _, c := range []struct {
		caller            Caller
		environment, want string
	}{
		{Caller{Surface: SurfaceMCP, Name: "token"}, "builder", "token"},
		{Caller{Surface: SurfaceMCP, Client: "editor"}, "builder", "builder"},
		{Caller{Surface: SurfaceMCP, Client: "my\neditor"}, "", "my editor@feature"},
		{Caller{Surface: SurfaceWeb}, "builder", "web@feature"},
	} {
		t.Setenv("DOCUGRAPH_AGENT", c.environment)
		if got := s.As(c.caller).identify(s.repository()).agent; got != c.want {
			t.Errorf("%+v is called %q, want %q", c.caller, got, c.want)
		}
	}
}

func TestPersonOnTheCommandLineIsRecordedUnderGitsName(t *testing.T) {
	t.Setenv("DOCUGRAPH_AGENT", "")
	first, second := twoAgents(t, twoTasks)
	testproject.Git(t, first.Root(), "config", "user.name", "The Owner")
	person := Caller{Surface: SurfaceCLI, Person: true}
	got(first.As(person).start("BE-01"))
	wantSaid(t, contentOf(t, first.Root(), ".docugraph/history/BE-01.md"), "by `The Owner` (person, cli)")
	// Unnamed agents use the command line too, so a claim is still the worktree's.
	got(first.As(person).start("BE-01"))
	wantRefusal(t, failure(second.As(person).start("BE-01")), Refused, "claimed by cli@")
	got(first.As(Caller{Surface: SurfaceMCP}).start("BE-02"))
	wantSaid(t, contentOf(t, first.Root(), ".docugraph/history/BE-02.md"), "by `mcp@")
}

func TestEachRoleIncludesThoseBelowIt(t *testing.T) {
	for has, allowed := range map[Role][]Role{
		"": {RoleRead, RoleWork, RoleReview}, RoleReview: {RoleRead, RoleWork, RoleReview}, RoleWork: {RoleRead, RoleWork}, RoleRead: {RoleRead},
	} {
		for _, needed := range []Role{RoleRead, RoleWork, RoleReview} {
			if err := (&Service{caller: Caller{Role: has}}).require(needed); (err == nil) != slices.Contains(allowed, needed) {
				t.Errorf("the role %q, where %q is needed: %v", has, needed, err)
			}
		}
	}
}

package service

import (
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
		if got := s.As(c.caller).actor(); got != c.want {
			t.Errorf("%+v is called %q, want %q", c.caller, got, c.want)
		}
	}
}

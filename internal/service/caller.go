package service

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/git"
)

// Surface is the way by which a request came.
type Surface string

// The surfaces.
const (
	SurfaceCLI  Surface = "cli"
	SurfaceMCP  Surface = "mcp"
	SurfaceREST Surface = "rest"
	SurfaceWeb  Surface = "web"
)

// Role is how much a caller may do. Each includes those before it; the empty role is RoleReview.
type Role string

// The roles.
const (
	RoleRead   Role = "read"
	RoleWork   Role = "work"
	RoleReview Role = "review"
)

// A Caller is who makes a request. A surface sets it from what the operator configured and what
// the transport knows, never from the request's arguments.
type Caller struct {
	Name    string // empty for DOCUGRAPH_AGENT, else the client and the worktree
	Person  bool
	Surface Surface
	Role    Role
	Tier    string // empty for the operator's
	Client  string // the program's own name for itself
}

func commandLineCaller() Caller {
	return Caller{Surface: SurfaceCLI, Person: oneLine(os.Getenv("DOCUGRAPH_AGENT")) == ""}
}

// As returns the service as another caller uses it. It is cheap, and shares the project.
func (s *Service) As(caller Caller) *Service {
	derived := *s
	derived.caller, derived.options.Tier = caller, cmp.Or(caller.Tier, s.options.Tier)
	return &derived
}

// Caller returns who the service acts for.
func (s *Service) Caller() Caller { return s.caller }

// require refuses a caller whose role is below the given one.
func (s *Service) require(role Role) error {
	switch has := cmp.Or(s.caller.Role, RoleReview); {
	case has == role || has == RoleReview || role == RoleRead:
		return nil
	case has == RoleWork:
		return fail(Forbidden, "this needs the review role, and the caller has work; ask a reviewer to do it")
	}
	return fail(Forbidden, "this caller is read-only, so nothing was changed; ask the operator for the %s role", role)
}

// actor returns the name under which the caller's claims and changes are recorded.
func (s *Service) actor() string {
	agent, _ := s.identity(s.repository())
	return agent
}

// identity returns the caller's name and, if that was made from it, its client.
func (s *Service) identity(repository *git.Repository) (agent, client string) {
	agent = oneLine(s.caller.Name)
	if local := s.caller.Surface == SurfaceCLI || s.caller.Surface == SurfaceMCP; agent == "" && local {
		agent = oneLine(os.Getenv("DOCUGRAPH_AGENT"))
	}
	if agent != "" {
		return agent, ""
	}
	client, worktree := cmp.Or(oneLine(s.caller.Client), string(s.caller.Surface), "agent"), filepath.Base(s.Root())
	if repository != nil {
		worktree = cmp.Or(repository.Name(), filepath.Base(repository.Top))
	}
	return client + "@" + oneLine(worktree), client
}

// mostNameRunes bounds a name, which a client chooses and documents record.
const mostNameRunes = 80

func oneLine(text string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	return string(runes[:min(len(runes), mostNameRunes)])
}

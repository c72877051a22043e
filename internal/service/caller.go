package service

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/git"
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
	derived.caller = caller
	derived.options.Tier = cmp.Or(caller.Tier, s.options.Tier)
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

// An identity is who a caller is to the ledger and the history.
type identity struct {
	// agent is the name under which the caller's changes are recorded.
	agent string
	// claimant is the name under which it holds claims. It differs for a person, who works in several
	// worktrees under one name, and cannot be told from the unnamed agents that use the command line.
	claimant string
	client   string // empty for a caller with a name of its own
	person   bool
}

// identify names the caller. The repository may be nil.
func (s *Service) identify(repository *git.Repository) identity {
	name, client := oneLine(s.caller.Name), ""
	if local := s.caller.Surface == SurfaceCLI || s.caller.Surface == SurfaceMCP; name == "" && local {
		name = oneLine(os.Getenv("DOCUGRAPH_AGENT"))
	}
	if name == "" {
		client = cmp.Or(oneLine(s.caller.Client), string(s.caller.Surface), "agent")
		name = client + "@" + oneLine(s.worktreeName(repository))
	}
	return identity{agent: name, claimant: name, client: client, person: s.caller.Person}
}

// identifyWriter is identify for a write, which may start git to learn a person's name.
func (s *Service) identifyWriter(repository *git.Repository) identity {
	who := s.identify(repository)
	if who.person && who.client != "" && s.caller.Surface == SurfaceCLI && repository != nil {
		who.agent = cmp.Or(oneLine(repository.UserName(context.Background())), who.agent)
	}
	return who
}

// worktreeName returns a name that no other worktree of the repository has.
func (s *Service) worktreeName(repository *git.Repository) string {
	switch {
	case repository == nil:
		return filepath.Base(s.Root())
	case repository.Name() == "":
		return filepath.Base(repository.Top)
	case repository.Name() == filepath.Base(repository.Main()):
		return "worktrees/" + repository.Name() // git keeps linked ones apart, but not from the main one
	}
	return repository.Name()
}

// mostNameRunes bounds a name, which a client chooses and documents record.
const mostNameRunes = 80

func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), mostNameRunes)])
}

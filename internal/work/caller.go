package work

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work/ledger"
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

// Roles lists them all, the lowest first.
var Roles = []Role{RoleRead, RoleWork, RoleReview}

// A Caller is who makes a request. A surface sets it from what the operator configured and what
// the transport knows, never from the request's arguments.
type Caller struct {
	Name    string // empty for DOCUGRAPH_AGENT, else the client and the worktree
	Person  bool
	Surface Surface
	Role    Role
	Tier    string // empty for the operator's
	Client  string // the program's own name for itself
	// Connection tells apart the callers that have one name. It is nil where the transport keeps none.
	Connection *ledger.Connection
}

// Includes reports whether a role may do all that another may.
func (r Role) Includes(other Role) bool {
	return slices.Index(Roles, cmp.Or(r, RoleReview)) >= slices.Index(Roles, other)
}

// RequireWriter refuses a read-only caller. Which role each operation needs is in the service's table.
func (c Caller) RequireWriter() error {
	if c.Role.Includes(RoleWork) {
		return nil
	}
	return fault.Errorf(fault.Forbidden, "this caller is read-only, so nothing was changed; ask the operator for the work role")
}

// An Identity is who a caller is to the ledger and the history.
type Identity struct {
	// Agent is the name under which the caller's changes are recorded.
	Agent string
	// Claimant is the name under which it holds claims. It differs for a person, who works in several
	// worktrees under one name, and cannot be told from the unnamed agents that use the command line.
	Claimant string
	Client   string // empty for a caller with a name of its own
}

func identify(caller Caller, checkout Checkout) Identity {
	name, client := CleanName(caller.Name), ""
	if name == "" {
		client = cmp.Or(CleanName(caller.Client), string(caller.Surface), "agent")
		name = client + "@" + CleanName(checkout.worktreeName())
	}
	return Identity{Agent: name, Claimant: name, Client: client}
}

// worktreeName returns a name that no other worktree of the repository has.
func (c Checkout) worktreeName() string {
	switch repository := c.Repository; {
	case repository == nil:
		return filepath.Base(c.Root)
	case repository.Name() == "":
		return filepath.Base(repository.Top)
	case repository.Name() == filepath.Base(repository.Main()):
		return "worktrees/" + repository.Name() // git keeps linked ones apart, but not from the main one
	}
	return c.Repository.Name()
}

// maxNameRunes bounds a name, which a client chooses and documents record.
const maxNameRunes = 80

// CleanName returns a name as one bounded line, without control characters.
func CleanName(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), maxNameRunes)])
}

package service

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/git"
	"github.com/docugraph/docugraph/internal/name"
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

// repository returns the worktree that holds the project, or nil.
func (s *Service) repository() *git.Repository { return git.Find(s.Root()) }

// head returns the commit that is checked out, if there is one.
func (s *Service) head() string {
	if repository := s.repository(); repository != nil {
		return repository.Head()
	}
	return ""
}

// At returns the service of the same project in another worktree of its repository, named by any
// path or file URI within that worktree. The empty root is the service's own.
func (s *Service) At(root string) (*Service, error) {
	if root = strings.TrimSpace(root); root == "" {
		return s, nil
	}
	dir := PathOf(root)
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.Root(), dir)
	}
	dir, err := filepath.EvalSymlinks(dir)
	own := s.repository()
	if own == nil {
		if inner, outside := filepath.Rel(s.Root(), dir); err == nil && outside == nil && filepath.IsLocal(inner) {
			return s, nil
		}
		return nil, fail(Invalid, "root %q is not this project. It is %s, which has no git worktrees; leave root out, or start docugraph there with --root", root, s.Root())
	}
	var tops []string
	asked := git.Find(dir)
	for _, worktree := range own.Worktrees() {
		if err == nil && asked != nil && sameFolder(asked.Top, worktree.Top) {
			return s.in(own, worktree)
		}
		tops = append(tops, worktree.Top)
	}
	return nil, fail(Invalid, "root %q is not a worktree of this repository; leave it out, or use one of: %s", root, strings.Join(tops, ", "))
}

func sameFolder(a, b string) bool {
	first, err := os.Stat(a)
	second, err2 := os.Stat(b)
	return err == nil && err2 == nil && os.SameFile(first, second)
}

// in returns the service of the project's folder in another worktree.
func (s *Service) in(own, worktree *git.Repository) (*Service, error) {
	inner, err := filepath.Rel(own.Top, s.Root())
	if err != nil {
		return nil, err
	}
	derived := *s
	derived.checkout, err = s.open(filepath.Join(worktree.Top, inner))
	return &derived, err
}

// PathOf returns the native path of a file URI, as clients send their roots. Anything else comes
// back as it is.
func PathOf(uri string) string { return pathOf(uri, runtime.GOOS == "windows") }

func pathOf(uri string, windows bool) string {
	if len(uri) < len("file:/") || !strings.EqualFold(uri[:len("file:/")], "file:/") {
		return uri
	}
	// Not url.Parse: clients leave '#', '%' and a drive's colon as they stand.
	path := uri[len("file:"):]
	if decoded, err := url.PathUnescape(path); err == nil {
		path = decoded
	}
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		if rest = strings.TrimPrefix(rest, "localhost/"); hasDrive(rest) || len(rest) != len(path)-2 || strings.HasPrefix(rest, "/") {
			path = "/" + strings.TrimPrefix(rest, "/")
		}
	}
	if !windows {
		return path
	}
	if hasDrive(path[1:]) {
		path = strings.ToUpper(path[1:2]) + path[2:]
	}
	return strings.ReplaceAll(path, "/", `\`)
}

func hasDrive(path string) bool { return len(path) >= 2 && name.IsLetter(path[0]) && path[1] == ':' }

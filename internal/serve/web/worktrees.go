package web

import (
	"net/http"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

// inWorktree returns the service of the worktree that a URL or a form names. The empty name is the served one.
func inWorktree(s *service.Service, name string) (*service.Service, work.Worktree, error) {
	if name == "" {
		return s, work.Worktree{}, nil
	}
	return s.InWorktree(name)
}

// readTarget reads the target in a request's path: in the worktree that the request names; else here; else, if it names
// nothing here, in a worktree that has added it.
func readTarget(s *service.Service, r *http.Request, read func(*service.Service, query.Location) error) error {
	there, worktree, err := inWorktree(s, r.URL.Query().Get("worktree"))
	if err != nil {
		return err
	}
	err = read(there, query.Location{Worktree: worktree, ID: r.PathValue("id")})
	if fault.KindOf(err) != fault.NotFound || worktree.Name != "" {
		return err
	}
	at, _ := s.Locate(r.Context(), query.ReadRequest{Target: r.PathValue("id")})
	if at.Worktree.Name == "" {
		return err
	}
	if there, _, err = s.InWorktree(at.Worktree.Name); err != nil {
		return err
	}
	return read(there, at)
}

package service

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/work"
)

// NamedRoot returns the root that the operator named, in the options or else in DOCUGRAPH_ROOT; or "".
func (o Options) NamedRoot() string { return cmp.Or(o.Root, os.Getenv("DOCUGRAPH_ROOT")) }

// findRoot returns the named root, else the nearest folder upward with a configuration file, else the
// top of the git repository, else the working directory.
func findRoot(options Options) (string, error) {
	if named := options.NamedRoot(); named != "" {
		return named, nil
	}
	start, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return cmp.Or(MarkedRoot(start), start), nil
}

// MarkedRoot returns the nearest folder, from a given one upward, that has a configuration file or is the top of a git
// repository; or "". So a worktree inside another checkout is a project of its own.
func MarkedRoot(start string) string {
	for dir := start; ; dir = filepath.Dir(dir) {
		for _, marker := range []string{config.FileName, ".git"} {
			if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
				return dir
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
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
	own := git.Find(s.Root())
	if own == nil {
		if inner, outside := filepath.Rel(s.Root(), dir); err == nil && outside == nil && filepath.IsLocal(inner) {
			return s, nil
		}
		return nil, fault.Errorf(fault.Invalid, "root %q is not this project. It is %s, which has no git worktrees; "+
			"leave root out, or start docugraph there with --root", root, s.Root())
	}
	var tops []string
	asked := git.Find(dir)
	for _, worktree := range own.Worktrees() {
		if err == nil && asked != nil && store.SameFolder(asked.Top, worktree.Top) {
			return s.in(own, worktree)
		}
		tops = append(tops, worktree.Top)
	}
	return nil, fault.Errorf(fault.Invalid, "root %q is not a worktree of this repository; leave it out, or use one of: %s",
		root, strings.Join(tops, ", "))
}

// InWorktree returns the service of the project in another worktree, by the name that a work.Worktree has.
func (s *Service) InWorktree(name string) (*Service, work.Worktree, error) {
	for _, other := range work.OtherWorktrees(git.Find(s.Root()), s.Root()) {
		if other.Name == name {
			there, err := s.At(other.Root)
			return there, other, err
		}
	}
	return nil, work.Worktree{}, fault.Errorf(fault.NotFound, "there is no worktree %q; it may have been merged and removed", name)
}

// in returns the service of the project's folder in another worktree.
func (s *Service) in(own, worktree *git.Repository) (*Service, error) {
	inner, err := filepath.Rel(own.Top, s.Root())
	if err != nil {
		return nil, err
	}
	derived := *s
	if derived.checkout, err = s.open(filepath.Join(worktree.Top, inner)); err != nil {
		return nil, err
	}
	return derived.As(s.caller), nil
}

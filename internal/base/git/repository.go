// Package git finds repositories and runs the git command. What a read needs (the common directory,
// the branch, the worktrees) comes from git's own small files, because starting a process costs
// more than a whole bundle.
package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// A Repository is one worktree of a git repository. Its paths are absolute, with links resolved.
type Repository struct {
	Top    string // the worktree's top folder
	Dir    string // its own git directory
	Common string // the git directory that all worktrees share
}

// Find returns the worktree that holds an absolute path, or nil if none does.
func Find(dir string) *Repository {
	for dir = resolved(dir); ; dir = filepath.Dir(dir) {
		if r := at(dir); r != nil || dir == filepath.Dir(dir) {
			return r
		}
	}
}

func at(top string) *Repository {
	dir := filepath.Join(top, ".git")
	if target, ok := strings.CutPrefix(readLine(dir), "gitdir:"); ok {
		dir = from(top, strings.TrimSpace(target))
	}
	if _, err := os.Lstat(filepath.Join(dir, "HEAD")); err != nil {
		return nil
	}
	return &Repository{Top: top, Dir: resolved(dir), Common: from(dir, readLine(filepath.Join(dir, "commondir")))}
}

func readLine(file string) string {
	content, _ := os.ReadFile(file) // a missing file reads as empty
	return strings.TrimRight(string(content), "\r\n")
}

// from returns a path that one of git's files gives, which may be relative to that file's folder.
func from(dir, path string) string {
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return resolved(path)
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Clean(path)
}

// Name returns git's name for a linked worktree, which is unique in the repository and survives a
// move. That of the main worktree is empty.
func (r *Repository) Name() string {
	if r.Dir == r.Common {
		return ""
	}
	return filepath.Base(r.Dir)
}

// Main returns the folder that is the same from every worktree: the main checkout, or the git
// directory where that is kept apart, as in a bare repository.
func (r *Repository) Main() string {
	if strings.HasPrefix(filepath.Base(r.Common), ".") {
		return filepath.Dir(r.Common)
	}
	return r.Common
}

// MainCheckout is Main, but for a submodule, whose git directory lies inside that of its superproject.
func (r *Repository) MainCheckout(ctx context.Context) string {
	if folder, _ := r.Run(ctx, "config", "--file", filepath.Join(r.Common, "config"), "core.worktree"); folder != "" {
		return from(r.Common, folder)
	}
	return r.Main()
}

// HasWorktree reports whether git still knows a worktree by this Name.
func (r *Repository) HasWorktree(name string) bool {
	_, err := os.Stat(filepath.Join(r.Common, "worktrees", name))
	return name == "" || err == nil
}

// Worktrees returns the repository's worktrees that are on the disk, the main one first.
func (r *Repository) Worktrees() []*Repository {
	tops := []string{filepath.Dir(r.Common)}
	if r.Name() == "" {
		tops[0] = r.Top
	}
	linked, _ := os.ReadDir(filepath.Join(r.Common, "worktrees"))
	for _, entry := range linked {
		dir := filepath.Join(r.Common, "worktrees", entry.Name())
		if pointer := readLine(filepath.Join(dir, "gitdir")); pointer != "" {
			tops = append(tops, filepath.Dir(from(dir, pointer)))
		}
	}
	var worktrees []*Repository
	for _, top := range tops {
		if worktree := at(top); worktree != nil && worktree.Common == r.Common {
			worktrees = append(worktrees, worktree)
		}
	}
	return worktrees
}

// Branch returns the branch that is checked out; it is empty when HEAD is detached.
func (r *Repository) Branch() string {
	branch, _ := strings.CutPrefix(r.symbolic(r.Dir, "HEAD"), "refs/heads/")
	return branch
}

// Head returns the commit that is checked out; it is empty before the first commit.
func (r *Repository) Head() string {
	if ref := r.symbolic(r.Dir, "HEAD"); ref != "" {
		return r.Ref(ref)
	}
	if r.hasReftable() {
		return r.Ref("HEAD")
	}
	return readLine(filepath.Join(r.Dir, "HEAD"))
}

// hasReftable reports whether refs are kept in a binary format, which only git itself reads.
func (r *Repository) hasReftable() bool {
	_, err := os.Stat(filepath.Join(r.Common, "reftable"))
	return err == nil
}

// symbolic returns the ref that a symbolic one points to.
func (r *Repository) symbolic(dir, ref string) string {
	if r.hasReftable() {
		target, _ := r.Run(context.Background(), "symbolic-ref", "--quiet", ref)
		return target
	}
	if target, ok := strings.CutPrefix(readLine(filepath.Join(dir, filepath.FromSlash(ref))), "ref: "); ok {
		return target
	}
	return ""
}

// Ref returns the commit of a ref given in full, such as refs/heads/main; it is empty if there is none.
func (r *Repository) Ref(ref string) string {
	if !filepath.IsLocal(ref) {
		return ""
	}
	loose := readLine(filepath.Join(r.Common, filepath.FromSlash(ref)))
	if r.hasReftable() || strings.HasPrefix(loose, "ref: ") {
		commit, _ := r.Resolve(context.Background(), ref)
		return commit
	}
	if loose != "" {
		return loose
	}
	for line := range strings.Lines(readLine(filepath.Join(r.Common, "packed-refs"))) {
		if commit, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == ref {
			return commit
		}
	}
	return ""
}

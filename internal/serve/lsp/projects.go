package lsp

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/docugraph/docugraph/internal/service"
)

// A project is a service, with its root as the client spells it. Answers must use that spelling, or behind a symbolic
// link the editor would open a file twice.
type project struct {
	*service.Service
	dir string
}

// projects holds the service of each project that a file has been opened in. It is safe for concurrent use.
type projects struct {
	options service.Options
	mutex   sync.Mutex // guards byDir
	byDir   map[string]*project
}

func newProjects(options service.Options) *projects {
	options.Root = options.NamedRoot()
	return &projects{options: options, byDir: map[string]*project{}}
}

// of returns the project that a folder is in, or nil. It is the one that a command would find there, except that a
// folder in no repository counts only within the workspace: a stray file must not have the home folder read.
func (p *projects) of(folder string, workspace []string) *project {
	if p.options.Root != "" {
		root, err := os.Stat(p.options.Root)
		return p.open(above(folder, func(dir string) bool {
			info, _ := os.Stat(dir)
			return err == nil && os.SameFile(info, root)
		}))
	}
	isWorkspace := func(dir string) bool { return slices.Contains(workspace, dir) }
	return p.open(cmp.Or(service.MarkedRoot(folder), above(folder, isWorkspace)))
}

// above returns the nearest folder, from a given one upward, that passes a test; or "". The top of the disk never does.
func above(folder string, passes func(string) bool) string {
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if passes(folder) {
			return folder
		}
	}
	return ""
}

func (p *projects) open(dir string) *project {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.byDir[dir] == nil && dir != "" {
		options := p.options
		options.Root, options.Tier = dir, "pro" // no bundle is made, so a faulty setting must not count
		if opened, err := service.New(options); err == nil {
			p.byDir[dir] = &project{opened, dir}
		}
	}
	return p.byDir[dir]
}

func (p *projects) close() (err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, opened := range p.byDir {
		err = errors.Join(err, opened.Close())
	}
	return err
}

// pathOf returns a file's path from the root. For a symbolic link within the project, that is its target's.
func (p *project) pathOf(file string) string {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		if resolved, err := filepath.Rel(p.Root(), target); err == nil && filepath.IsLocal(resolved) {
			return filepath.ToSlash(resolved)
		}
	}
	return p.spelledPath(file)
}

// spelledPath returns a file's path from the root, without following links.
func (p *project) spelledPath(file string) string {
	inside, _ := filepath.Rel(p.dir, file) // it is empty for a file on another drive, and no such path is accepted
	return filepath.ToSlash(inside)
}

func folderPath(folder protocol.WorkspaceFolder) string { return filepath.Clean(folder.URI.FsPath()) }

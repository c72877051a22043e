package service

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// A scope is some files and folders, as paths from the root. An empty one holds everything.
type scope []string

func (s scope) holds(file string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(part string) bool {
		return part == "." || file == part || strings.HasPrefix(file, part+"/")
	})
}

func (s scope) countDocuments(g *graph.Graph) (count int) {
	for _, document := range g.Documents() {
		if s.holds(document.Path) {
			count++
		}
	}
	return count
}

// fromRoot returns a path, given from the root or as an absolute one, in the form that documents have.
// A leading slash that leads out of the project stands for its root, as in a link.
func (s *Service) fromRoot(written string) string {
	if inside, ok := s.insideRoot(written); ok {
		written = inside
	}
	return path.Clean(strings.TrimLeft(strings.ReplaceAll(written, `\`, "/"), "/"))
}

// insideRoot returns an absolute path from the root, if it lies in the project. It need not exist.
func (s *Service) insideRoot(absolute string) (string, bool) {
	if !filepath.IsAbs(absolute) {
		return "", false
	}
	// The root has its symbolic links resolved, and so must as much of the path as exists.
	for folder := filepath.Clean(absolute); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			absolute = resolved + strings.TrimPrefix(filepath.Clean(absolute), folder)
			break
		}
	}
	inside, err := filepath.Rel(s.Root(), absolute)
	return inside, err == nil && filepath.IsLocal(inside)
}

// folderInRepository returns the root as seen from the top of its repository; empty when they are one.
func (s *Service) folderInRepository() string {
	if repository := s.repository(); repository != nil {
		if folder, err := filepath.Rel(repository.Top, s.Root()); err == nil && folder != "." {
			return filepath.ToSlash(folder)
		}
	}
	return ""
}

// withFiles lends the project's folder, which no path can leave.
func (s *Service) withFiles(use func(fs.FS) error) error {
	root, err := os.OpenRoot(s.Root())
	if err != nil {
		return err
	}
	return errors.Join(use(root.FS()), root.Close())
}

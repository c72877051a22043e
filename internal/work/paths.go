package work

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// A Scope is some files and folders, as paths from the root. An empty one holds everything.
type Scope []string

// Holds reports whether a file lies in the scope.
func (s Scope) Holds(file string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(part string) bool {
		rest, isInside := strings.CutPrefix(file, part)
		return part == "." || isInside && (rest == "" || rest[0] == '/')
	})
}

// CountDocuments returns how many documents lie in the scope.
func (s Scope) CountDocuments(g *graph.Graph) (count int) {
	for _, document := range g.Documents() {
		if s.Holds(document.Path) {
			count++
		}
	}
	return count
}

// FromRoot returns a path, given from the root or as an absolute one, in the form that documents have.
// A leading slash that leads out of the project stands for its root, as in a link.
func (m *Model) FromRoot(written string) string {
	if inside, ok := m.InsideRoot(written); ok {
		written = inside
	}
	return path.Clean(strings.TrimLeft(strings.ReplaceAll(written, `\`, "/"), "/"))
}

// InsideRoot returns an absolute path from the root, if it lies in the project. It need not exist.
func (m *Model) InsideRoot(absolute string) (string, bool) {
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
	inside, err := filepath.Rel(m.Root, absolute)
	return inside, err == nil && filepath.IsLocal(inside)
}

// FolderInRepository returns the root as seen from the top of its repository; empty when they are one.
func (m *Model) FolderInRepository() string {
	if m.Repository != nil {
		if folder, err := filepath.Rel(m.Repository.Top, m.Root); err == nil && folder != "." {
			return filepath.ToSlash(folder)
		}
	}
	return ""
}

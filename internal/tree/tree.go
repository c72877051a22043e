// Package tree finds a project's files, and tells cheaply which have changed since the last look.
// It lists a folder again only when the folder's own stamp moves, and reads nothing outside the root.
package tree

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/config"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/parallel"
	"github.com/docugraph/docugraph/internal/source"
)

// A Listing is what a walk found. It is never modified.
type Listing struct {
	Files       []string          // to be read
	Unread      map[string]bool   // Markdown files and folders that exist and are left out
	Aliases     map[string]string // symbolic links, and where in the root they lead
	Diagnostics []graph.Diagnostic
}

// A Tree is a folder being watched by polling. It is not safe for concurrent use, but for Stamp and Read.
type Tree struct {
	dir     string
	root    *os.Root
	opened  *os.File // the root again, for the system calls that os.Root does not make
	filter  filter
	top     *folder
	listing *Listing
}

type folder struct {
	path  string
	stamp Stamp
	// ignoreText is the content of the folder's ignore files, and patterns all that apply inside it.
	ignoreText []byte
	ignoreFrom []string
	patterns   []gitignore.Pattern

	folders []*folder
	own     Listing
}

// Open returns the tree at an absolute path.
func Open(dir string) (*Tree, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	opened, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return &Tree{dir: dir, root: root, opened: opened, top: &folder{path: "."}}, nil
}

// Close releases the root.
func (t *Tree) Close() error { return errors.Join(t.opened.Close(), t.root.Close()) }

// Filter sets the globs that choose files, and forgets what was listed under the old ones.
func (t *Tree) Filter(include, exclude []string) {
	t.filter, t.top, t.listing = filter{include, exclude}, &folder{path: "."}, nil
}

// List returns the files as they are now. The same Listing comes back while no folder has changed.
func (t *Tree) List(now time.Time) *Listing {
	if t.refresh(now) || t.listing == nil {
		listing := &Listing{Unread: map[string]bool{}, Aliases: map[string]string{}}
		t.top.collect(listing)
		if t.listing == nil || !listing.equal(t.listing) {
			t.listing = listing
		}
	}
	return t.listing
}

// A descent is a folder to bring up to date, with what the folder above it hands down.
type descent struct {
	*folder
	inherited    []gitignore.Pattern
	rulesChanged bool
	listed       bool
}

// refresh brings every folder up to date, a level at a time, and reports whether any was listed again.
func (t *Tree) refresh(now time.Time) (listed bool) {
	for level := []descent{{folder: t.top}}; len(level) > 0; {
		parallel.For(len(level), func(i int) { t.descend(&level[i], now) })
		var next []descent
		for _, d := range level {
			listed = listed || d.listed
			for _, inner := range d.folders {
				next = append(next, descent{folder: inner, inherited: d.patterns, rulesChanged: d.rulesChanged})
			}
		}
		level = next
	}
	return listed
}

func (t *Tree) descend(d *descent, now time.Time) {
	stamp, before := t.Stamp(d.path, now), d.ignoreText
	if d.listed = d.rulesChanged || !d.stamp.Vouches(stamp) || !bytes.Equal(before, t.readIgnores(d.folder)); d.listed {
		d.stamp = stamp
		t.list(d.folder, d.inherited)
		d.rulesChanged = d.rulesChanged || !bytes.Equal(before, d.ignoreText)
	}
}

func (t *Tree) readIgnores(f *folder) []byte {
	var text []byte
	for _, file := range f.ignoreFrom {
		if content, err := t.Read(file); err == nil {
			text = append(append(text, content...), '\n')
		}
	}
	return text
}

func (t *Tree) list(f *folder, inherited []gitignore.Pattern) {
	known := make(map[string]*folder, len(f.folders))
	for _, inner := range f.folders {
		known[inner.path] = inner
	}
	f.folders, f.ignoreFrom, f.ignoreText, f.own = nil, nil, nil, Listing{}
	entries, err := t.entries(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The failure may pass, as running out of descriptors does, so the folder is tried again.
		f.own.Diagnostics, f.stamp = append(f.own.Diagnostics, Unreadable(f.path, err)), Stamp{}
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	if f != t.top && (has(".git") && !t.filter.names(f.path) || has(config.FileName)) {
		f.own.leaveOut(f.path) // another repository, a worktree, or a project of its own
		return
	}
	if f == t.top && has(".git") {
		f.ignoreFrom = append(f.ignoreFrom, ".git/info/exclude")
	}
	if has(".gitignore") {
		f.ignoreFrom = append(f.ignoreFrom, path.Join(f.path, ".gitignore"))
	}
	f.ignoreText = t.readIgnores(f)
	f.patterns = slices.Concat(inherited, parseIgnores(f.ignoreText, f.path))
	ignores := gitignore.NewMatcher(f.patterns)
	for _, entry := range entries {
		link := entry.Type()&fs.ModeSymlink != 0
		if !entry.IsDir() && !link && (!entry.Type().IsRegular() || !facts.IsReadable(entry.Name())) {
			continue
		}
		switch inner := path.Join(f.path, entry.Name()); {
		case !t.filter.admits(inner, entry.IsDir(), ignores):
			f.own.leaveOut(inner)
		case link:
			t.alias(&f.own, inner)
		case !entry.IsDir():
			f.own.Files = append(f.own.Files, inner)
		case known[inner] != nil:
			f.folders = append(f.folders, known[inner])
		default:
			f.folders = append(f.folders, &folder{path: inner})
		}
	}
}

func (t *Tree) entries(dir string) ([]fs.DirEntry, error) {
	// Not through the root, which would stat every entry. Only folders seen as such are opened.
	return os.ReadDir(filepath.Join(t.dir, filepath.FromSlash(dir)))
}

func parseIgnores(text []byte, dir string) []gitignore.Pattern {
	var domain []string
	if dir != "." {
		domain = strings.Split(dir, "/")
	}
	var patterns []gitignore.Pattern
	for line := range strings.Lines(source.Decode(text)) {
		if line = strings.TrimSuffix(line, "\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, domain))
		}
	}
	return patterns
}

// alias records where a symbolic link leads. Links are never followed: what they lead to inside
// the root is read under its own name.
func (t *Tree) alias(listing *Listing, link string) {
	target, err := t.root.Readlink(filepath.FromSlash(link))
	if err == nil && filepath.IsAbs(target) {
		target, err = filepath.Rel(t.dir, target)
	} else {
		target = filepath.Join(filepath.FromSlash(path.Dir(link)), target)
	}
	if err == nil && filepath.IsLocal(target) {
		if listing.Aliases == nil {
			listing.Aliases = map[string]string{}
		}
		listing.Aliases[link] = filepath.ToSlash(target)
		return
	}
	if listing.leaveOut(link); facts.IsReadable(link) || path.Ext(link) == "" {
		listing.Diagnostics = append(listing.Diagnostics, graph.Diagnostic{
			Code: "outside-root", Severity: graph.SeverityWarning, Path: link, Line: 1, Column: 1,
			Message:    "this symbolic link leads out of the project, so it is not read",
			Suggestion: "move the documents inside the root, or exclude the link in " + config.FileName,
		})
	}
}

// Unreadable returns the diagnostic for a file or folder that could not be read.
func Unreadable(file string, err error) graph.Diagnostic {
	code, advice := "unreadable-file", "check its permissions"
	if errors.Is(err, ErrTooLarge) {
		code, advice = "limit-exceeded", "split it"
	}
	if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
		err = failure.Err
	}
	return graph.Diagnostic{
		Code: code, Severity: graph.SeverityWarning, Path: file, Line: 1, Column: 1,
		Message: "this is not read: " + err.Error(), Suggestion: advice + ", or exclude it in " + config.FileName,
	}
}

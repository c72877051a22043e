package tree

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// maxLinksFollowed ends a loop of symbolic links.
const maxLinksFollowed = 8

// A Listing is what a walk found. It is never modified.
type Listing struct {
	Files       []string          // to be read
	Unread      map[string]bool   // Markdown files and folders that exist and are left out
	Aliases     map[string]string // symbolic links, and where in the root they lead
	Diagnostics []graph.Diagnostic
	// NotCheckedOut is what git has and the folder lacks: submodules, and files outside a sparse checkout. They are Unread too.
	NotCheckedOut []string
	// OtherExtensions are those of the files that are of no kind that is read, such as ".go".
	OtherExtensions map[string]bool

	ignoreTexts map[string]string // of the ignore files, by folder
}

func (l *Listing) addNotCheckedOut(file string) {
	l.NotCheckedOut = append(l.NotCheckedOut, file)
	l.leaveOut(file)
}

func (l *Listing) addOther(name string) {
	if l.OtherExtensions == nil {
		l.OtherExtensions = map[string]bool{}
	}
	l.OtherExtensions[path.Ext(name)] = true
}

func (l *Listing) leaveOut(file string) {
	if l.Unread == nil {
		l.Unread = map[string]bool{}
	}
	l.Unread[file] = true
}

func (l *Listing) equal(other *Listing) bool {
	return slices.Equal(l.Files, other.Files) && slices.Equal(l.Diagnostics, other.Diagnostics) &&
		slices.Equal(l.NotCheckedOut, other.NotCheckedOut) && maps.Equal(l.Unread, other.Unread) &&
		maps.Equal(l.Aliases, other.Aliases) && maps.Equal(l.ignoreTexts, other.ignoreTexts) &&
		maps.Equal(l.OtherExtensions, other.OtherExtensions)
}

// Ignores reports whether the ignore files in the root cover a path, which need not exist.
func (l *Listing) Ignores(file string) bool {
	return fs.ValidPath(file) && ignoreRules{}.matcher(func(folder string) string { return l.ignoreTexts[folder] })(file)
}

// LeavesOut reports whether a path is, or lies in, something that exists and is not read.
func (l *Listing) LeavesOut(file string) bool {
	for ; file != "." && file != "/"; file = path.Dir(file) {
		if l.Unread[file] {
			return true
		}
	}
	return false
}

// Follow returns where a path leads once the symbolic links along it are replaced.
func (l *Listing) Follow(file string) string {
	followed := 0
	for link := file; len(l.Aliases) > 0 && link != "." && link != "/" && followed < maxLinksFollowed; {
		target, ok := l.Aliases[link]
		if !ok {
			link = path.Dir(link)
			continue
		}
		file = path.Join(target, file[len(link):])
		link, followed = file, followed+1
	}
	return file
}

package tree

import (
	"maps"
	"path"
	"slices"
)

// mostLinksFollowed ends a loop of symbolic links.
const mostLinksFollowed = 8

func (l *Listing) leaveOut(file string) {
	if l.Unread == nil {
		l.Unread = map[string]bool{}
	}
	l.Unread[file] = true
}

func (f *folder) collect(into *Listing) {
	into.Files = append(into.Files, f.own.Files...)
	into.Diagnostics = append(into.Diagnostics, f.own.Diagnostics...)
	maps.Copy(into.Unread, f.own.Unread)
	maps.Copy(into.Aliases, f.own.Aliases)
	for _, inner := range f.folders {
		inner.collect(into)
	}
}

func (l *Listing) equal(other *Listing) bool {
	return slices.Equal(l.Files, other.Files) && slices.Equal(l.Diagnostics, other.Diagnostics) &&
		maps.Equal(l.Unread, other.Unread) && maps.Equal(l.Aliases, other.Aliases)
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
	for link := file; len(l.Aliases) > 0 && link != "." && link != "/" && followed < mostLinksFollowed; {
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

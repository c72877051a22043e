// Package code indexes a project's source files and its recent history, apart from the graph of
// documents: paths, identifiers, where symbols are defined, and the IDs that comments and tests cite.
//
// Nothing is read until a request needs it. Each request then compares stamps and reads only what
// changed, so an answer is never stale. There is no parser: comments, strings and definitions are
// told by marks and keywords that most languages share, which is enough to point a reader at a line.
package code

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/compile/tree"
)

// An Index is a project's source files at one moment. It serves one request. Paths are from
// the project's root, with forward slashes.
type Index struct {
	// Files are ordered by path. None is ignored, vendored, generated, binary, a link or past a limit.
	Files []*File

	// tree is nil in an Empty index.
	tree      *tree.Tree
	listing   *tree.Listing
	isIgnored func(file string) bool // of one request
	numbers   map[string]int
	byName    func() map[string][]*File
	columns   [fieldCount]func() *column
	changed   *atomic.Pointer[changedFiles] // under the latest history
	citing    func() map[string][]Citing
}

// A Citing is a citation with the file that has it.
type Citing struct {
	File *File
	Citation
}

// Empty returns the index of a project that has no source files. It knows of no other file either.
func Empty() *Index { return newIndex(nil, &tree.Listing{}, nil) }

func newIndex(t *tree.Tree, listing *tree.Listing, files map[string]*File) *Index {
	x := &Index{tree: t, listing: listing, Files: make([]*File, 0, len(files))}
	for _, file := range listing.Files {
		if f := files[file]; f != nil && !f.skipped {
			x.Files = append(x.Files, f)
		}
	}
	slices.SortFunc(x.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	x.numbers = make(map[string]int, len(x.Files))
	for i, f := range x.Files {
		x.numbers[f.Path] = i
	}
	for field := range fieldCount {
		x.columns[field] = sync.OnceValue(func() *column { return newColumn(x.Files, field) })
	}
	x.changed = &atomic.Pointer[changedFiles]{}
	x.byName = sync.OnceValue(func() map[string][]*File {
		byName := make(map[string][]*File, len(x.Files))
		for i, f := range x.Files {
			if name := path.Base(f.Path); byName[name] == nil {
				byName[name] = x.Files[i : i+1 : i+1] // most names are one file's, and then cost no allocation
			} else {
				byName[name] = append(byName[name], f)
			}
		}
		return byName
	})
	x.citing = sync.OnceValue(func() map[string][]Citing {
		citing := map[string][]Citing{}
		for _, f := range x.Files {
			for _, c := range f.Citations() {
				key := name.ID(c.Target)
				if document, _ := c.Document(); document != "" {
					key = documentKey(document)
				}
				citing[key] = append(citing[key], Citing{f, c})
			}
		}
		return citing
	})
	return x
}

// Number returns the place of a path in Files, or -1.
func (x *Index) Number(file string) int {
	if i, found := x.numbers[file]; found {
		return i
	}
	return -1
}

// File returns the file with exactly this path, or nil.
func (x *Index) File(file string) *File {
	if i := x.Number(file); i >= 0 {
		return x.Files[i]
	}
	return nil
}

// Ending returns the file at a path, or else those whose paths end with its folders and name.
func (x *Index) Ending(suffix string) (files []*File) {
	if f := x.File(suffix); f != nil {
		return []*File{f}
	}
	for _, f := range x.byName()[path.Base(suffix)] {
		if strings.HasSuffix(f.Path, "/"+suffix) {
			files = append(files, f)
		}
	}
	return files
}

// Under returns the files in a folder and below it.
func (x *Index) Under(folder string) []*File {
	from := func(prefix string) int {
		i, _ := slices.BinarySearchFunc(x.Files, prefix, func(f *File, prefix string) int { return strings.Compare(f.Path, prefix) })
		return i
	}
	return x.Files[from(folder+"/"):from(folder+string(rune('/'+1)))]
}

// Citing returns the citations of an ID, by path and line. Case, separators and leading zeros do not
// count. An ID such as T001 recurs in every feature, and which one is meant is the caller's to decide.
func (x *Index) Citing(id string) []Citing { return x.citing()[name.ID(id)] }

// CitingDocument returns the citations by a path or a wiki link that have a document's file name.
func (x *Index) CitingDocument(document string) []Citing { return x.citing()[documentKey(document)] }

func documentKey(document string) string { return "/" + strings.ToLower(path.Base(document)) }

package code

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/index/search"
)

// Resolve returns the files that a document in a folder may mean by a path: the one there from the root
// or from the folder, those whose paths end so, or the one that an absolute path ends with.
func (x *Index) Resolve(written, folder string) []*File {
	for _, file := range []string{written, path.Join(folder, written)} {
		if f := x.File(x.listing.Follow(file)); f != nil {
			return []*File{f}
		}
	}
	written = strings.TrimLeft(written, "./@~")
	if files := x.Ending(written); len(files) > 0 {
		return files
	}
	for rest := written; strings.Count(rest, "/") > 1; {
		if _, rest, _ = strings.Cut(rest, "/"); x.File(rest) != nil {
			return []*File{x.File(rest)}
		}
	}
	return nil
}

// Meant is Resolve for a mention.
func (x *Index) Meant(m Mention, folder string) []*File {
	if m.Spaced != "" {
		if files := x.Resolve(m.Spaced, folder); len(files) > 0 && strings.Contains(files[0].Path, " ") {
			return files
		}
	}
	return x.Resolve(m.Name, folder)
}

// Missing returns the paths at which nothing is now, and where a source file would be indexed. It leaves
// out what is ignored or lies outside the root, whether or not that exists.
func (x *Index) Missing(paths []string) []string {
	return lists.Filter(paths, func(file string) bool {
		if x.tree == nil || !fs.ValidPath(file) || !IsSource(file) || isSkipped(file, false) {
			return false
		}
		file = x.listing.Follow(file)
		return !x.listing.LeavesOut(file) && x.tree.Stamp(file, time.Now()) == tree.Stamp{} && !x.isIgnored(file)
	})
}

// OtherFiles returns the files of any kind in and below a folder, less those that git ignores.
func (x *Index) OtherFiles(folder string) []string {
	return slices.DeleteFunc(x.tree.FilesUnder(folder), x.isIgnored)
}

// Read returns the text of any file in the root, or "" if it cannot be read or is past MaxFileBytes.
func (x *Index) Read(file string) string {
	content, err := x.tree.Read(file)
	if err != nil || len(content) > MaxFileBytes {
		return ""
	}
	return source.Decode(content)
}

// A Definition is a symbol with the file that defines it.
type Definition struct {
	File *File
	Symbol
}

// Definitions returns where each of some names is defined, by path: the first place in each file.
func (x *Index) Definitions(names ...string) map[string][]Definition {
	wanted, query := map[string]bool{}, search.Query{}
	for _, name := range names {
		wanted[name], query[WholeTerm(name)] = true, 1
	}
	definitions := map[string][]Definition{}
	for i, hits := range x.Match(Symbols, query).hits {
		if len(hits) == 0 {
			continue
		}
		f := x.Files[i]
		for d := (decoder{f.symbols}); d.more(); {
			if name, line := d.bytes(), d.number(); wanted[string(name)] {
				s := Symbol{Name: string(name), Line: line}
				if known := definitions[s.Name]; len(known) == 0 || known[len(known)-1].File != f {
					definitions[s.Name] = append(known, Definition{f, s})
				}
			}
		}
	}
	return definitions
}

// WholeTerm returns the term that stands for all of an identifier or a file's stem, or 0 if it has none.
func WholeTerm(identifier string) (whole search.Term) {
	search.Terms(identifier, func(term search.Term, _ int) {
		if whole == 0 || term.IsIdentifier() && !whole.IsIdentifier() {
			whole = term
		}
	})
	return whole
}

// Counterparts returns the tests that are named after a file, or the files that a test is named after.
// Of several, those that share the most folders with it count.
func (x *Index) Counterparts(f *File) (counterparts []*File) {
	folders, most := strings.Split(path.Dir(f.Path), "/"), 0
	for i, words := range x.columns[Name]().postings {
		other := x.Files[i]
		if !bytes.Equal(words, f.postings[Name]) || other.IsTest == f.IsTest || subjectKey(other.Path) != subjectKey(f.Path) {
			continue
		}
		shared := len(lists.Filter(strings.Split(path.Dir(other.Path), "/"), func(folder string) bool {
			return slices.Contains(folders, folder)
		}))
		if shared > most {
			counterparts, most = nil, shared
		}
		if shared == most {
			counterparts = append(counterparts, other)
		}
	}
	return counterparts
}

// subjectKey is the same for LoginForm.tsx and login_form_test.py.
func subjectKey(file string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, Subject(file))
}

// Users returns, for each of some files, the places in Files of the others that have its name in their text.
// To import a file is to write its name, in most languages.
func (x *Index) Users(files []*File) [][]int {
	terms := lists.Map(files, func(f *File) search.Term { return WholeTerm(Subject(f.Path)) })
	query := search.Query{}
	for _, term := range terms {
		query[term] = 1
	}
	matches, users := x.Match(Text, query), make([][]int, len(files))
	for i, hits := range matches.hits {
		for _, hit := range hits {
			for n, term := range terms {
				if term == matches.terms[hit.Term()] && x.Files[i] != files[n] {
					users[n] = append(users[n], i)
				}
			}
		}
	}
	return users
}

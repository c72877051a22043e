// Package site knows how documentation sites turn files into pages, and headings into anchors.
//
// A file's facts cannot depend on another file, so the syntax that sites add is read everywhere, by package
// markdown. What differs from site to site is applied while linking.
package site

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A generator is one tool's rules.
type generator struct {
	configs []string // the names of its configuration file
	read    func(config *graph.Document) settings
	// anchors returns the anchors of a page's headings: one list for each way in which the site may make them.
	// It is nil where they are GitHub's.
	anchors func(s *Site, headings []Heading) [][]string
	// route returns a page's URL, given its path from its folder of pages. A browser resolves relative links against it.
	route func(s *Site, page *graph.Document, file string) string
	// footnotes are what may lead a footnote's name in its anchor.
	footnotes []string
	// generated returns a test for the other anchors that none of a page's text shows. It may be nil.
	generated func(s *Site, page *graph.Document) func(anchor string) bool

	linksByURL      bool // see Site.LinksByURL
	searchesFolders bool // a bare path may start from the folder of pages, or from the site's
}

var generators = []*generator{&mkdocs, &docusaurus, &mdbook}

// settings are what a configuration says, under the keys below.
type settings map[string][]string

const (
	keyPages    = "pages"    // globs of the folders that hold pages, from the configuration's folder
	keySnippets = "snippets" // the folders that snippets' paths start from, likewise
	keyPrefixes = "prefixes" // paths that may lead a page's URL
	keyOwnCode  = "own code" // the plugins through which the site runs it
)

func generatorOf(file string) *generator {
	for _, g := range generators {
		if slices.Contains(g.configs, path.Base(file)) {
			return g
		}
	}
	return nil
}

// IsConfig reports whether a file has the name of a site's configuration.
func IsConfig(file string) bool { return generatorOf(file) != nil }

// Read returns the facts of a file that IsConfig: an auxiliary document, with its settings as fields.
func Read(filePath, text string) *facts.File {
	file := facts.NewFile(filePath, text, strings.TrimPrefix(path.Ext(filePath), "."))
	file.Document.Auxiliary = true
	found, root := generatorOf(filePath).read(file.Document), file.Document.Root()
	for _, key := range slices.Sorted(maps.Keys(found)) {
		for _, value := range found[key] {
			root.Fields = append(root.Fields, graph.Field{Name: key, Value: value})
		}
	}
	return file
}

// A Site is the folder of pages that a file is in, with the rules of its site.
type Site struct {
	Pages string // the folder, from the project's root

	generator *generator
	config    *graph.Document
}

// Of returns the site that has a file among its pages, and whether there is one. Of several, the innermost counts.
func Of(g *graph.Graph, file string) (found Site, ok bool) {
	for _, config := range g.Auxiliary() {
		s := Site{generator: generatorOf(config.Path), config: config}
		if s.generator == nil {
			continue
		}
		for _, glob := range s.setting(keyPages) {
			if pages, holds := folderAbove(file, s.Folder(), glob); holds && (!ok || len(pages) > len(found.Pages)) {
				s.Pages = pages
				found, ok = s, true
			}
		}
	}
	return found, ok
}

// folderAbove returns the folder above a file that a glob matches, from a base.
func folderAbove(file, base, glob string) (string, bool) {
	pattern := path.Join(base, glob)
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if matches, _ := path.Match(pattern, folder); matches || folder == pattern {
			return folder, true
		}
		if folder == "." || folder == "/" {
			return "", false
		}
	}
}

// Folder returns the folder of the site's configuration.
func (s *Site) Folder() string { return path.Dir(s.config.Path) }

// RunsOwnCode reports whether the site has hooks or plugins that may add pages and anchors of any name.
func (s *Site) RunsOwnCode() bool { return len(s.setting(keyOwnCode)) > 0 }

func (s *Site) setting(key string) (values []string) {
	for _, field := range s.config.Root().Fields {
		if field.Name == key {
			values = append(values, field.Value)
		}
	}
	return values
}

// SnippetFolders returns the folders that a snippet's path may start from, the likeliest first.
func (s *Site) SnippetFolders() (folders []string) {
	for _, folder := range s.setting(keySnippets) {
		folders = append(folders, path.Join(s.Folder(), folder))
	}
	return folders
}

// orDefault gives a key a value if the configuration does not.
func (s settings) orDefault(key string, values ...string) {
	if len(s[key]) == 0 {
		s[key] = values
	}
}

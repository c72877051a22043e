package site

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// Route returns what all spellings of a page's URL share: no slash at either end, no .html and no index.
func (s *Site) Route(page *graph.Document) string { return routeKey(s.url(page)) }

func (s *Site) url(page *graph.Document) string {
	return s.generator.route(s, page, strings.TrimPrefix(page.Path, s.Pages+"/"))
}

func routeKey(url string) string {
	url = strings.TrimSuffix(path.Clean("/"+url), ".html")
	return strings.Trim(strings.TrimSuffix(url, "/index"), "/")
}

// Routes returns the routes that a URL on a page may stand for.
func (s *Site) Routes(page *graph.Document, url string) []string {
	if !strings.HasPrefix(url, "/") {
		folder, _ := path.Split(s.url(page))
		return []string{routeKey(folder + url)}
	}
	prefixes := strings.Split(strings.Join(s.setting(keyPrefixes), "/"), "/")
	for routes := []string{routeKey(url)}; ; {
		first, rest, _ := strings.Cut(routes[len(routes)-1], "/")
		if first == "" || !slices.Contains(prefixes, first) {
			return routes
		}
		routes = append(routes, rest)
	}
}

// FileFolders returns the folders, besides its own, in which the site looks for a file that a page links to.
func (s *Site) FileFolders(written string) []string {
	switch {
	case strings.HasPrefix(written, "./"), strings.HasPrefix(written, "../"):
		return nil
	case s.generator.searchesFolders:
		// A translation falls back on the original.
		return []string{s.Pages, path.Join(s.Folder(), "docs"), s.Folder()}
	case strings.HasPrefix(written, "/"):
		return []string{s.Pages}
	}
	return nil
}

// LinksByURL reports whether the site only changes the extension of a link to a file, so that index.md leads to a README.md.
func (s *Site) LinksByURL() bool { return s.generator.linksByURL }

// cutPage splits a page's path into its folder, with any final slash, and its name without the extension. The name
// of a folder's own page is "index".
func cutPage(file string) (folder, stem string) {
	folder, stem = path.Split(strings.TrimSuffix(file, path.Ext(file)))
	if strings.EqualFold(stem, "readme") {
		stem = "index"
	}
	return folder, stem
}

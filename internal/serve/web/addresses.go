package web

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/service/query"
)

func nodeURL(id string) string   { return "/node/" + url.PathEscape(id) }
func bundleURL(id string) string { return "/bundle/" + url.PathEscape(id) }

// nodeURLAt and bundleURLAt lead to a node as the worktree of its location has it.
func nodeURLAt(at query.Location) string   { return nodeURL(at.ID) + worktreeQuery(at) }
func bundleURLAt(at query.Location) string { return bundleURL(at.ID) + worktreeQuery(at) }

func worktreeQuery(at query.Location) string {
	if at.Worktree.Name == "" {
		return ""
	}
	return "?worktree=" + url.QueryEscape(at.Worktree.Name)
}

// sourceURL leads to a line of a file as it is written.
func sourceURL(file string, line int) string {
	return fmt.Sprintf("/source/%s?line=%d#L%[2]d", url.PathEscape(file), line)
}

// elementID names an item's card on a page, which may show it as several worktrees have it.
func elementID(at query.Location) string {
	return strings.TrimSuffix(at.ID+"@"+at.Worktree.Name, "@")
}

func folderURL(folder string) string {
	if folder == "." {
		folder = ""
	}
	return (&url.URL{Path: "/folder/" + folder}).EscapedPath()
}

// LocalURL returns an address if it lies on this server, and else the home page.
func LocalURL(address string) string {
	parsed, err := url.Parse(address)
	// Browsers read a second slash, or a backslash, as the start of a host.
	rooted := strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") && !strings.Contains(address, `\`)
	if err != nil || parsed.Host != "" || !rooted {
		return "/"
	}
	return address
}

// breadcrumbs returns a link to each folder on the way to a path.
func breadcrumbs(file string) []link {
	var links []link
	folders := strings.Split(file, "/")
	for i, folder := range folders[:len(folders)-1] {
		links = append(links, link{Text: folder, URL: folderURL(path.Join(folders[:i+1]...))})
	}
	return links
}

// isRoute tells an ID such as "POST /auth/login" from a path.
func isRoute(id string) bool {
	method, _, found := strings.Cut(id, " /")
	return found && name.IsMethod(method)
}

// shortID drops the folders of an ID, for where they go without saying.
func shortID(id string) string {
	if isRoute(id) {
		return id
	}
	file, _, _ := strings.Cut(id, "#")
	return path.Base(file) + id[len(file):]
}

// idInFolder keeps the last folder of an ID, for lists that mix folders: every feature has a plan.md.
func idInFolder(id string) string {
	file, _, _ := strings.Cut(id, "#")
	if folder := path.Dir(file); folder != "." && !isRoute(id) {
		return path.Base(folder) + "/" + shortID(id)
	}
	return id
}

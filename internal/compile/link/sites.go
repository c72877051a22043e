package link

import (
	"fmt"
	"path"
	"sort"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/site"
)

// This file resolves links as a documentation site does. A link is sound if it works there or on GitHub.

// onSite returns the page that a link leads to on the site of the current document, or nil.
func (l *linker) onSite(written string) *graph.Document {
	if !l.isOnSite {
		return nil
	}
	if !facts.IsMarkdown(written) {
		return l.atURL(written)
	}
	if file, isAliased := strings.CutPrefix(written, siteAlias); isAliased {
		return l.inFolders(file, l.site.Folder())
	}
	folders := l.site.FileFolders(written)
	if !strings.HasPrefix(written, "/") {
		folders = append([]string{path.Dir(l.document.Path)}, folders...)
	}
	if page := l.inFolders(written, folders...); page != nil || !l.site.LinksByURL() {
		return page
	}
	return l.atURL(strings.TrimSuffix(written, path.Ext(written)))
}

// siteAlias starts a path from the folder of a site's configuration.
const siteAlias = "@site/"

// inFolders returns the document at a path from the first of some folders that has one, or nil.
func (l *linker) inFolders(file string, folders ...string) *graph.Document {
	for _, folder := range folders {
		if document := l.graph.Document(l.listing.Follow(path.Join(folder, file))); document != nil {
			return document
		}
	}
	return nil
}

// atURL returns the page of the current site that has a URL, or nil.
func (l *linker) atURL(url string) *graph.Document {
	pages := l.routes.Get(l.site.Pages, func() map[string]*graph.Document {
		pages := map[string]*graph.Document{}
		for _, page := range l.documentsIn(strings.TrimPrefix(l.site.Pages+"/", "./")) {
			if page.IsMarkdown() {
				pages[l.site.Route(page)] = page
			}
		}
		return pages
	})
	for _, route := range l.site.Routes(l.document, url) {
		if page := pages[route]; page != nil {
			return page
		}
	}
	return nil
}

// mayBeGenerated reports whether a path is on a site that runs code of its own, which may add any page or anchor.
func (l *linker) mayBeGenerated(file string) bool {
	own, isOnSite := site.Of(l.graph, file)
	return isOnSite && own.RunsOwnCode()
}

// deadLinkSeverity returns an error only where a link into a path is certainly broken.
func (l *linker) deadLinkSeverity(file string) graph.Severity {
	if l.mayBeGenerated(file) {
		return graph.SeverityWarning
	}
	return graph.SeverityError
}

// isBuilt reports whether a missing file is one that the current document's site may build, since git ignores it.
func (l *linker) isBuilt(file string) bool { return l.isOnSite && l.listing.Ignores(file) }

// A renderedPage is a document as its site shows it, with the files that it includes.
type renderedPage struct {
	isGenerated func(anchor string) bool
	nodes       map[string]*graph.Node // by anchor, in lower case; an included heading has the node that includes it
	anchorOf    map[*graph.Node]string
}

// rendered returns a Markdown document's page, or nil where that has just the anchors that GitHub gives it.
func (l *linker) rendered(document *graph.Document) *renderedPage {
	return l.pages.Get(document, func() *renderedPage {
		own, isOnSite := site.Of(l.graph, document.Path)
		if !document.IsMarkdown() || !isOnSite && len(l.includedBy(document)) == 0 {
			return nil
		}
		page := &renderedPage{
			isGenerated: own.Generated(document), nodes: map[string]*graph.Node{}, anchorOf: map[*graph.Node]string{},
		}
		outline := pageOutline{linker: l, page: page, seen: map[*graph.Document]bool{}}
		outline.add(document, nil)
		for _, anchors := range own.Anchors(outline.headings) {
			for i, anchor := range anchors {
				page.set(anchor, outline.holders[i])
				if node := outline.holders[i]; !outline.isIncluded[i] && page.anchorOf[node] == "" {
					page.anchorOf[node] = anchor
				}
			}
		}
		return page
	})
}

func (p *renderedPage) set(anchor string, node *graph.Node) {
	if anchor = strings.ToLower(anchor); p.nodes[anchor] == nil {
		p.nodes[anchor] = node
	}
}

// A pageOutline collects the headings of a page in the order in which a site meets them.
type pageOutline struct {
	*linker
	page *renderedPage
	seen map[*graph.Document]bool

	headings   []site.Heading
	holders    []*graph.Node // by heading
	isIncluded []bool
}

// add appends a document's headings. Includer is the node of the page that holds the document, or nil for the page itself.
func (o *pageOutline) add(document *graph.Document, includer *graph.Node) {
	if o.seen[document] || !document.IsMarkdown() {
		return
	}
	o.seen[document] = true
	holder := func(offset int) *graph.Node {
		if includer != nil {
			return includer
		}
		return nodeAround(document, offset)
	}
	// Facts keep no heading's whole text, and only the pages that are linked to need it.
	parsed, includes := markdown.Parse(document), o.includedBy(document)
	addIncludes := func(before int) {
		for ; len(includes) > 0 && includes[0].offset < before; includes = includes[1:] {
			o.add(includes[0].document, holder(includes[0].offset))
		}
	}
	for _, block := range parsed.Blocks {
		if block.Kind == markdown.Heading {
			addIncludes(block.Span.Start)
			o.headings = append(o.headings, site.Heading{Text: block.Title, ID: block.ID})
			o.holders, o.isIncluded = append(o.holders, holder(block.Text.Start)), append(o.isIncluded, includer != nil)
		}
	}
	addIncludes(len(document.Text))
	for _, anchor := range parsed.Anchors {
		o.page.set(anchor.Name, holder(anchor.Offset))
	}
}

// nodeAround returns the innermost section that holds an offset.
func nodeAround(document *graph.Document, offset int) *graph.Node {
	nodes := document.Nodes
	node := nodes[max(sort.Search(len(nodes), func(i int) bool { return nodes[i].Span.Start > offset })-1, 0)]
	for node.Parent != nil && (node.Anchor == "" || node.Span.End <= offset) {
		node = node.Parent
	}
	return node
}

// onPage returns the part of a document that a site scrolls to for an anchor, or nil.
func (l *linker) onPage(document *graph.Document, anchor string) *graph.Node {
	if page := l.rendered(document); page != nil {
		if node := page.nodes[strings.ToLower(anchor)]; node != nil {
			return node
		}
		if page.isGenerated(anchor) {
			return document.Root()
		}
	}
	if document == l.document {
		for _, includer := range l.includersOf(document) {
			if l.rendered(includer).nodes[strings.ToLower(anchor)] != nil {
				return document.Root() // it is elsewhere on the page that this file is part of
			}
		}
	}
	return nil
}

// anchorFor returns the anchor by which the current document should link to a section.
func (l *linker) anchorFor(section *graph.Node) string {
	if l.isOnSite {
		if page := l.rendered(section.Document); page != nil && page.anchorOf[section] != "" {
			return page.anchorOf[section]
		}
	}
	return section.Anchor
}

// noteOffSite notes a link between a site's pages whose anchor works only on GitHub.
func (l *linker) noteOffSite(ref *facts.Ref, section *graph.Node, anchor string) {
	if l.quiet || !l.isOnSite || ref.Form != facts.Link || l.onPage(section.Document, anchor) != nil {
		return
	}
	if meant := l.anchorFor(section); !strings.EqualFold(meant, anchor) && meant != section.Anchor {
		l.report(ref, problem{
			severity: graph.SeverityInfo, code: "broken-anchor",
			message:    fmt.Sprintf("the site has no anchor #%s on that page, though GitHub may", anchor),
			suggestion: fmt.Sprintf("write #%s, or give both an anchor with <a id=\"…\"></a>", meant),
		})
	}
}

package rewrite

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/compile/link"
	"github.com/docugraph/docugraph/internal/read/site"
)

// isStem reports whether a value names the moved file by its name, such as "task-02-api".
func (r *renaming) isStem(written string) bool { return strings.EqualFold(written, name.Stem(r.from)) }

// An anchor is a fragment of one file.
type anchor struct {
	document *graph.Document
	name     string // in lower case
}

// changedAnchors returns the new name of each anchor that holds the ID.
func (r *renaming) changedAnchors() map[anchor]string {
	anchors := map[anchor]string{}
	for old, successor := range r.plan.Successors {
		if old.Anchor != "" && old.Anchor != successor.Anchor {
			anchors[anchor{old.Document, old.Anchor}] = successor.Anchor
		}
	}
	return anchors
}

// changePaths plans the edits of one file's paths and fragments.
func (r *renaming) changePaths(p markdownFile, anchors map[anchor]string) {
	for _, ref := range p.refs {
		written := p.Slice(ref.Span)
		usesDefinition := ref.Form == graph.FormLink && ref.Optional // [text][name], whose definition is a reference too
		if usesDefinition {
			continue
		}
		var end *graph.Node
		if len(ref.To) > 0 {
			end = ref.To[0]
		}
		switch {
		case link.IsURL(ref) || end != nil && (ref.Form == graph.FormPath || ref.Form == graph.FormWiki):
			rest := link.AfterPath(ref)
			file := r.newPath(p, ref, strings.TrimSuffix(written, rest), end)
			r.plan.replace(p.Document, ref.Span, file+r.newFragment(rest, end, anchors))
		case end != nil && (ref.Form == graph.FormInclude || ref.Form == graph.FormSnippet):
			r.plan.replace(p.Document, ref.Span, r.newInclude(p, ref, end.Document.Path))
		case ref.Form == graph.FormValue && r.namesByStem(written, end):
			r.plan.replace(p.Document, ref.Span, name.Stem(r.to))
		case isCitation(ref) && ref.Fragment != "" && strings.Contains(written, "#"):
			at := graph.Span{Start: ref.Span.Start + strings.IndexByte(written, '#'), End: ref.Span.End}
			r.plan.replace(p.Document, at, r.newFragment(p.Slice(at), end, anchors))
		}
	}
}

// namesByStem reports whether a value leads to the moved file by its name, where that is not its ID.
func (r *renaming) namesByStem(written string, end *graph.Node) bool {
	return end != nil && end.Document.Path == r.from && r.isStem(written) && !r.isSpelling(written, end.Local)
}

// A parsedPath is what the path of a reference says.
type parsedPath struct {
	given   string // unescaped, and with forward slashes
	literal string // where it leads from its own file, as a path from the root
	meant   string // the file that it was found to name; else literal
	ending  string // the extension that it leaves out
}

// literalPath returns the path that a reference in a file gives, and where that leads from the file.
func literalPath(file string, ref graph.Reference) (given, literal string) {
	given = ref.Target
	if link.IsEscaped(ref) {
		given, _, _ = strings.Cut(given, "?")
		given = name.Unescaped(given)
	}
	given = strings.ReplaceAll(given, `\`, "/")
	if strings.HasPrefix(given, "/") {
		return given, path.Clean(given)[1:]
	}
	return given, path.Join(path.Dir(file), given)
}

func (r *renaming) readPath(p markdownFile, ref graph.Reference, end *graph.Node) parsedPath {
	given, literal := literalPath(p.Path, ref)
	reading := parsedPath{given: given, literal: literal, meant: literal}
	if end == nil {
		return reading
	}
	switch file := end.Document.Path; name.Path(path.Base(given)) {
	case name.Path(path.Base(file)):
		reading.meant = file
	case name.Path(name.Stem(file)):
		reading.meant, reading.ending = file, path.Ext(r.moved(file))
	}
	return reading
}

// newPath returns what a reference's path must become. End is what it resolves to, if anything.
func (r *renaming) newPath(p markdownFile, ref graph.Reference, written string, end *graph.Node) string {
	old := r.readPath(p, ref, end)
	_, isOnSite := site.Of(r.Graph, p.Path)
	if isOnSite && link.IsURL(ref) && end != nil && old.given != "" && old.literal != end.Document.Path {
		return r.newSiteLink(p, ref, written, end.Document.Path)
	}
	from, to := r.moved(p.Path), r.moved(old.meant)
	isRelative := link.IsURL(ref) || ref.Form == graph.FormPath && old.meant == old.literal
	affected := to != old.meant || isRelative && from != p.Path
	if !affected || old.given == "" || path.Join(path.Dir(from), old.given) == to {
		return written
	}
	spelled := link.Respell(r.Graph, ref, from, to)
	switch {
	case ref.Form == graph.FormWiki && !strings.Contains(old.given, "/"):
		if path.Base(to) == path.Base(old.meant) {
			return written
		}
		spelled = path.Base(to)
	case !link.IsURL(ref) && old.given+old.ending == old.meant && old.meant != old.literal:
		spelled = to // written from the root, and so it stays
	case link.IsURL(ref) && to != old.meant:
		r.changeLinkText(p.Document, ref.Span, old.given, name.Unescaped(spelled))
		r.changeLinkText(p.Document, ref.Span, old.meant, to)
		r.changeLinkText(p.Document, ref.Span, path.Base(old.meant), path.Base(to))
	}
	spelled = strings.TrimSuffix(spelled, old.ending)
	if strings.HasSuffix(old.given, "/") && !strings.HasSuffix(spelled, "/") {
		spelled += "/"
	}
	return spelled
}

// newSiteLink returns what a link must become that leads to a file only by a site's rules, such as a URL.
func (r *renaming) newSiteLink(p markdownFile, ref graph.Reference, written, file string) string {
	from, to := r.moved(p.Path), r.moved(file)
	if to == file && (from == p.Path || strings.HasPrefix(written, "/")) {
		return written
	}
	return link.Respell(r.Graph, ref, from, to)
}

// newInclude returns what the path of an included file must become.
func (r *renaming) newInclude(p markdownFile, ref graph.Reference, file string) string {
	from, to := r.moved(p.Path), r.moved(file)
	base, isFromBase := strings.CutSuffix(file, ref.Target)
	switch {
	case to == file && (from == p.Path || ref.Form == graph.FormSnippet):
		return ref.Target
	case ref.Form == graph.FormSnippet && isFromBase && strings.HasPrefix(to, base):
		return to[len(base):]
	}
	return link.Respell(r.Graph, ref, from, to)
}

// newFragment returns what follows a path, with its anchor or ID brought up to date.
func (r *renaming) newFragment(rest string, end *graph.Node, anchors map[anchor]string) string {
	query, fragment, has := strings.Cut(rest, "#")
	if !has || end == nil {
		return rest
	}
	if changed, ok := anchors[anchor{end.Document, strings.ToLower(name.Unescaped(fragment))}]; ok {
		return query + "#" + changed
	}
	if end == r.node && r.isSpelling(fragment, end.Local) {
		return query + "#" + r.newID
	}
	// A site may spell the heading's anchor in its own way, which still holds the ID.
	if _, changed := anchors[anchor{end.Document, end.Anchor}]; changed && r.node != nil {
		return query + "#" + strings.Replace(fragment, name.Slug(r.node.Local), name.Slug(r.newID), 1)
	}
	return rest
}

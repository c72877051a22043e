package check

import (
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/link"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
)

func unescaped(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// isStem reports a value that names the moved file by its name, such as "task-02-api".
func (r *Renaming) isStem(written string) bool { return strings.EqualFold(written, stem(r.from)) }

var sourceAttribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<[a-z][^<>]*\ssrc=["']([^"']+)`) })

// images returns a link for each image. They are no part of the graph, and break all the same.
func images(document *graph.Document) []facts.Ref {
	var refs []facts.Ref
	add := func(destination string, at graph.Span) {
		if file, _, _ := strings.Cut(destination, "#"); file != "" && !strings.Contains(file, ":") && !strings.HasPrefix(file, "//") {
			refs = append(refs, facts.Ref{From: document.Root(), Form: facts.Link, Target: file, Span: at})
		}
	}
	inHTML := func(html graph.Span) {
		for _, match := range sourceAttribute().FindAllStringSubmatchIndex(document.Slice(html), -1) {
			at := graph.Span{Start: html.Start + match[2], End: html.Start + match[3]}
			add(document.Slice(at), at)
		}
	}
	for _, block := range markdown.Parse(document).Blocks {
		if block.Kind == markdown.HTML {
			inHTML(block.Span)
		}
		for _, inline := range block.Inlines {
			if inline.Kind == markdown.Hidden && inline.Destination == "" {
				inHTML(inline.Span)
			} else if inline.Kind == markdown.Hidden {
				add(inline.Destination, inline.Written)
			}
		}
	}
	return refs
}

// changePaths plans the edits of one page's paths and fragments, and returns the references that get
// another path.
func (r *Renaming) changePaths(p page, anchors map[anchor]string) (respelled []respelling) {
	for i := range p.refs {
		ref := &p.refs[i]
		var end *graph.Node
		if ends := p.ends[ref.Span]; len(ends) > 0 {
			end = ends[0]
		}
		written := p.Slice(ref.Span)
		switch {
		case ref.Span.Start == ref.Span.End, ref.Form == facts.Link && ref.Optional: // written in a definition, which is a reference too
		case ref.Form == facts.Link || end != nil && (ref.Form == facts.Path || ref.Form == facts.Wiki):
			rest := link.AfterPath(ref)
			file := strings.TrimSuffix(written, rest)
			if ref.Target != "" {
				file = r.newPath(p, ref, file, end)
			}
			if file+rest != written && !ref.Optional {
				respelled = append(respelled, respelling{ref, file})
			}
			r.plan.replace(p.Document, ref.Span, file+r.newFragment(rest, end, anchors))
		case ref.Form == facts.Value && end != nil && end.Document.Path == r.from && r.isStem(written) && !r.isSpelling(written, end.Local):
			r.plan.replace(p.Document, ref.Span, stem(r.to))
			if stem(r.to) != written && r.Successors[end.Document.Root()] != nil {
				respelled = append(respelled, respelling{ref, stem(r.to)})
			}
		case ref.Form <= facts.Value && ref.Fragment != "" && strings.Contains(written, "#"):
			at := graph.Span{Start: ref.Span.Start + strings.IndexByte(written, '#'), End: ref.Span.End}
			r.plan.replace(p.Document, at, r.newFragment(p.Slice(at), end, anchors))
		}
	}
	return respelled
}

// newPath returns what a reference's path must become. End is what it resolves to, if anything.
func (r *Renaming) newPath(p page, ref *facts.Ref, written string, end *graph.Node) string {
	given := ref.Target
	if ref.Form == facts.Link {
		given, _, _ = strings.Cut(given, "?")
		given = unescaped(given)
	}
	given = strings.ReplaceAll(given, `\`, "/")
	literal := path.Join(path.Dir(p.Path), given)
	if strings.HasPrefix(given, "/") {
		literal = path.Clean(given)[1:]
	}
	meant, ending := literal, ""
	if end != nil {
		switch file := end.Document.Path; {
		case name.Path(path.Base(given)) == name.Path(path.Base(file)):
			meant = file
		case name.Path(path.Base(given)) == name.Path(stem(file)):
			meant, ending = file, path.Ext(r.moved(file))
		}
	}
	to, from := r.moved(meant), r.moved(p.Path)
	followsPage := ref.Form == facts.Link || ref.Form == facts.Path && meant == literal
	if to == meant && (from == p.Path || !followsPage) || given == "" || path.Join(path.Dir(from), given) == to {
		return written
	}
	spelled := link.Respell(ref, from, to)
	switch {
	case ref.Form == facts.Wiki && !strings.Contains(given, "/"):
		if spelled = path.Base(to); spelled == path.Base(meant) {
			return written
		}
	case ref.Form != facts.Link && given+ending == meant && meant != literal:
		spelled = to
	case ref.Form == facts.Link && to != meant:
		r.changeLabel(p.Document, ref.Span, given, unescaped(spelled))
		r.changeLabel(p.Document, ref.Span, meant, to)
		r.changeLabel(p.Document, ref.Span, path.Base(meant), path.Base(to))
	}
	if spelled = strings.TrimSuffix(spelled, ending); strings.HasSuffix(given, "/") && !strings.HasSuffix(spelled, "/") {
		spelled += "/"
	}
	return spelled
}

// newFragment returns what follows a path, with its anchor or ID brought up to date.
func (r *Renaming) newFragment(rest string, end *graph.Node, anchors map[anchor]string) string {
	query, fragment, has := strings.Cut(rest, "#")
	if !has || end == nil {
		return rest
	}
	if changed, ok := anchors[anchor{end.Document, strings.ToLower(unescaped(fragment))}]; ok {
		return query + "#" + changed
	}
	if end == r.node && r.isSpelling(fragment, end.Local) {
		return query + "#" + r.newID
	}
	return rest
}

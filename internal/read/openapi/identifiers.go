package openapi

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// This file follows the references that JSON Schema adds to OpenAPI 3.1: by $id and by $anchor.

// identified returns the schemas of a file by their URIs. An anchor is there under its schema's $id, and alone too.
func (f *file) identified() map[string]*value {
	if f.byURI != nil {
		return f.byURI
	}
	f.byURI = map[string]*value{}
	var visit func(v *value, base string)
	visit = func(v *value, base string) {
		var uris []string
		if id := v.get("$id").word(); id != "" {
			base = resolveURI(base, id)
			uris = append(uris, base)
		}
		for _, key := range []string{"$anchor", "$dynamicAnchor"} {
			if anchor := v.get(key).word(); anchor != "" {
				uris = append(uris, base+"#"+anchor, "#"+anchor)
			}
		}
		for _, uri := range uris {
			if f.byURI[uri] == nil {
				f.byURI[uri] = v
			}
		}
		for _, child := range v.children {
			visit(child, base)
		}
	}
	visit(f.top, "")
	return f.byURI
}

// resolveURI returns a reference without its fragment, made absolute by a base.
func resolveURI(base, reference string) string {
	reference, _, _ = strings.Cut(reference, "#")
	from, err := url.Parse(base)
	if err != nil {
		return reference
	}
	resolved, err := from.Parse(reference)
	if err != nil {
		return reference
	}
	return resolved.String()
}

// baseURI returns the $id of the schema around a value, or "".
func baseURI(v *value) string {
	if v == nil {
		return ""
	}
	if id := v.get("$id").word(); id != "" {
		return resolveURI(baseURI(v.parent), id)
	}
	return baseURI(v.parent)
}

// byID returns what a $ref names within a schema of the same file that has an $id, or nil.
func (p location) byID() *value {
	if len(p.identified()) == 0 {
		return nil
	}
	uri := resolveURI(baseURI(p.parent), p.text)
	target := p.byURI[uri]
	if _, fragment, _ := strings.Cut(p.text, "#"); strings.HasPrefix(fragment, "/") {
		target = target.at(fragment)
	} else if fragment != "" && target != nil {
		target = p.byURI[uri+"#"+fragment]
	}
	if target != nil {
		p.respell("", target)
	}
	return target
}

// A splice replaces a span of a file's text.
type splice struct {
	span graph.Span
	text string
}

// respell records a $ref as a pointer from the top of a file, which is the only form that the validator follows.
func (p location) respell(file string, target *value) {
	pointer := url.URL{Fragment: target.pointer()}
	p.respelled = append(p.respelled, splice{p.written, strconv.Quote(file + "#" + pointer.EscapedFragment())})
}

package openapi

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// follow returns what a value stands for, by $ref or as an alias. The location is empty if the value
// is no reference or leads nowhere.
func (r *reader) follow(from location) location {
	if from.alias != nil {
		return from.in(from.alias)
	}
	ref := from.get("$ref")
	if ref == nil || ref.text == "" {
		return location{}
	}
	target, known := r.targets[ref]
	if !known {
		target = r.resolve(from.in(ref))
		r.targets[ref] = target
	}
	return target
}

// members returns the entries of a mapping, with those that it takes from elsewhere by $ref, alias
// or merge key. The nearest of each key wins.
func (r *reader) members(of location) []location {
	const maxSources = 64 // which ends a loop of references
	var found []location
	taken := map[string]bool{}
	sources := []location{of}
	for i := 0; i < len(sources) && i < maxSources; i++ {
		from := sources[i]
		if from.value == nil {
			continue
		}
		sources = append(sources, r.follow(from))
		for _, merged := range from.merged() {
			sources = append(sources, from.in(merged))
		}
		for _, child := range from.children {
			if child.key != "$ref" && child.key != mergeKey && (i == 0 || !taken[child.key]) {
				found = append(found, from.in(child))
				taken[child.key] = true
			}
		}
	}
	return found
}

// splitRef returns the file that a $ref names, from the root, and the pointer within it.
func splitRef(from, ref string) (filePath, pointer string, isInside bool) {
	written, pointer, _ := strings.Cut(ref, "#")
	written, pointer = strings.ReplaceAll(name.Unescaped(written), `\`, "/"), name.Unescaped(pointer)
	if written == "" {
		return from, pointer, true
	}
	filePath = path.Join(path.Dir(from), written)
	isRelative := !strings.Contains(written, ":") && written[0] != '/'
	return filePath, pointer, isRelative && !strings.HasPrefix(filePath+"/", "../")
}

func (r *reader) resolve(ref location) location {
	if target := ref.byID(); target != nil {
		return ref.in(target)
	}
	filePath, pointer, isInside := splitRef(ref.Document.Path, ref.text)
	if !isInside {
		ref.report(ref.written, graph.SeverityWarning, "outside-root",
			fmt.Sprintf("the $ref %s leads out of the project, so it is not followed", ref.text),
			"copy the file into the project, and refer to it by a relative path")
		return location{}
	}
	if !isData(filePath) {
		return location{} // prose or a code sample
	}
	f, known := r.files[filePath]
	if !known {
		if text, ok := r.text(filePath); ok {
			f = r.open(filePath, text)
		}
		r.files[filePath] = f
	}
	if f == nil {
		ref.broken(filePath+" is missing, ignored or unreadable",
			func() string { return "correct the path, which starts from this file's folder" })
		return location{}
	}
	if pointer != "" && pointer[0] != '/' {
		target := f.identified()["#"+pointer]
		if target == nil {
			ref.broken("no schema has that $anchor", func() string { return "add the $anchor, or write a pointer that starts with #/" })
			return location{}
		}
		ref.respell(ref.text[:strings.IndexByte(ref.text, '#')], target)
		return location{f, target}
	}
	if target := f.top.at(pointer); target != nil {
		return location{f, target}
	}
	// In OpenAPI 3.1 a schema may refer to its own $defs as if it were a file.
	for outer := ref.parent; outer != nil && f == ref.file && strings.HasPrefix(pointer, "/$defs/"); outer = outer.parent {
		if target := outer.at(pointer); target != nil {
			ref.respell("", target)
			return location{f, target}
		}
	}
	ref.broken("nothing is defined there", func() string { return r.suggestion(f.top, pointer) })
	return location{}
}

// maxNamesCompared bounds the search for what broken references meant, in all.
const maxNamesCompared = 200_000

func (r *reader) suggestion(top *value, pointer string) string {
	slash := strings.LastIndexByte(pointer, '/')
	var siblings []string
	if r.namesCompared < maxNamesCompared {
		for _, sibling := range top.at(pointer[:slash]).entries() {
			siblings = append(siblings, sibling.key)
		}
	}
	r.namesCompared += len(siblings)
	if near := name.Suggest(pointer[slash+1:], siblings); near != "" {
		return fmt.Sprintf("did you mean %s?", near)
	}
	return "correct the reference, or define what it names"
}

// broken reports a $ref that leads nowhere. Advice may be costly, so it is asked for only if it is shown.
func (p location) broken(why string, advice func() string) {
	// A bare list of paths is an excerpt, which relies on a contract that it does not name.
	isExcerpt := version(p.top) == nil && p.top.get("paths") != nil
	if !isExcerpt && p.faults.Admit(p.Document, p.written, graph.SeverityError, "broken-ref") {
		p.faults.Found = append(p.faults.Found, p.Document.Diagnose(p.written, graph.SeverityError, "broken-ref",
			fmt.Sprintf("the $ref %s leads nowhere: %s", p.text, why), advice()))
	}
}

// nameMaps are the fields whose keys an author chooses, so that "example" there is no keyword.
var nameMaps = []string{"properties", "patternProperties", "headers", "responses", "$defs", "definitions", "links", "examples"}

// literalFields hold an author's data, in which a $ref is only text.
var literalFields = []string{"example", "value", "dataValue", "default", "const", "enum"}

// walk links a part to everything that an object of the specification, and those within it, refer to.
func (r *reader) walk(p *part, v *value) {
	r.includeReference(p, v)
	for _, field := range v.children {
		switch isLiteral := isExtension(field.key) || slices.Contains(literalFields, field.key); {
		case slices.Contains(nameMaps, field.key):
			r.includeReference(p, field)
			for _, named := range field.children {
				r.walk(p, named)
			}
		case !isLiteral || field.alias != nil:
			r.walk(p, field)
		}
	}
}

// includeReference includes in a part what one value stands for, if it is a reference.
func (r *reader) includeReference(p *part, v *value) {
	target := r.follow(p.in(v))
	if target.value == nil {
		return
	}
	written := v.written
	if v.alias == nil {
		written = v.get("$ref").written
	}
	p.include(r.shared(target), written)
}

// shared returns the part for the target of a reference: the component around it, or a new one.
func (r *reader) shared(target location) *part {
	for outer := target.value; outer != nil; outer = outer.parent {
		p := target.parts[outer]
		if p != nil && (outer == target.value || p.node.Kind == graph.KindSchema && outer.parent != nil) {
			return p
		}
	}
	symbol := ""
	switch parent := target.parent; {
	case parent == nil:
		symbol = name.Stem(target.Document.Path)
	case parent.parent == nil && parent.shape == mapping, slices.Contains([]string{"$defs", "definitions", "schemas"}, parent.key):
		symbol = target.key
	}
	return r.schema(target, symbol, facts.RankTitle)
}

func (p *part) include(other *part, written graph.Span) {
	if p == other || p.included[other] {
		return
	}
	if p.included == nil {
		p.included = map[*part]bool{}
	}
	p.included[other] = true
	// The offset tells apart the parts of a file that repeats a key.
	key := fmt.Sprintf("@%s#%s:%d", other.Document.Path, other.node.Anchor, other.extent.Start)
	facts.AddKeys(other.node, key)
	p.Refs = append(p.Refs, facts.Ref{From: p.node, Form: facts.Exact, Relation: graph.Includes, Target: key, Span: written})
}

package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	codeInvalid = "invalid-openapi"
	// maxMounts bounds the prefixes that one list of servers gives to each route.
	maxMounts = 16
	// maxRouteKeys stops at the first routes of an operation that thousands of paths share.
	maxRouteKeys = 500
)

// A location is a value in a file.
type location struct {
	*file
	*value
}

func (p location) in(v *value) location { return location{p.file, v} }

// A part is a value that is a node of the graph.
type part struct {
	location
	node     *graph.Node
	included map[*part]bool
}

// A reader follows contracts through the files that they refer to.
type reader struct {
	text     func(path string) (string, bool)
	files    map[string]*file // nil for a path that could not be read
	unread   []*file
	unwalked []*part
	targets  map[*value]location // by $ref, so that each is resolved and reported once

	namesCompared int
}

func newReader(text func(string) (string, bool)) *reader {
	return &reader{text: text, files: map[string]*file{}, targets: map[*value]location{}}
}

func (r *reader) open(filePath, text string) *file {
	top, fault := parse(text)
	f := &file{File: newFacts(filePath, text), top: top, parts: map[*value]*part{}}
	if fault != nil {
		f.reportSyntax(fault)
	}
	r.files[filePath] = f
	r.unread = append(r.unread, f)
	return f
}

func (f *file) reportSyntax(fault *syntaxError) {
	at := graph.Span{Start: fault.offset, End: fault.offset}
	if fault.isLimit {
		f.report(at, graph.SeverityWarning, "limit-exceeded", "the contract is read only in part: "+fault.message,
			"split it, and share repeated or nested parts through $ref")
		return
	}
	f.report(at, graph.SeverityError, codeInvalid,
		fmt.Sprintf("the contract is not valid %s: %s", strings.ToUpper(f.Document.Syntax), fault.message),
		"correct the syntax; until then some operations may be missed")
}

func (f *file) report(at graph.Span, severity graph.Severity, code, message, suggestion string) {
	f.faults.Add(f.Document, at, severity, code, message, suggestion)
}

// read defines what every contract declares, and then whatever those parts refer to.
func (r *reader) read() {
	for len(r.unread) > 0 || len(r.unwalked) > 0 {
		if len(r.unread) > 0 {
			f := r.unread[0]
			r.unread = r.unread[1:]
			if f.isContract() {
				r.contract(location{f, f.top})
			}
			continue
		}
		p := r.unwalked[0]
		r.unwalked = r.unwalked[1:]
		r.walk(p, p.value)
	}
}

// define returns the part at a location, and whether it is new.
func (r *reader) define(at location, kind graph.Kind, title string) (*part, bool) {
	if known := at.parts[at.value]; known != nil {
		return known, false
	}
	p := &part{location: at, node: &graph.Node{Anchor: at.pointer()}}
	if at.parent == nil {
		p.node = at.Document.Root()
	}
	p.node.Kind, p.node.Title = kind, title
	at.parts[at.value] = p
	if kind.IsContract() {
		r.unwalked = append(r.unwalked, p)
	}
	return p, true
}

func (r *reader) contract(top location) {
	root := top.Document.Root()
	if title := top.get("info").get("title").word(); title != "" {
		root.Title = title
	}
	checkVersion(top.file)
	for _, section := range slices.Concat(top.children, top.get("components").entries()) {
		top.Anchors = append(top.Anchors, facts.Anchor{Name: section.pointer(), Node: root})
	}
	for _, key := range []string{"definitions", "parameters", "responses", "securityDefinitions"} {
		r.components(top.in(top.get(key)))
	}
	for _, group := range r.members(top.in(top.get("components"))) {
		if group.key != "pathItems" && !isExtension(group.key) {
			r.components(group)
		}
	}
	mounts := mountPoints(top.value)
	for _, key := range []string{"paths", "webhooks", "x-webhooks"} {
		for _, item := range r.members(top.in(top.get(key))) {
			if !isExtension(item.key) {
				r.pathItem(top, item, mounts)
			}
		}
	}
}

// checkVersion reports "openapi: 3.0", which YAML reads as a number and other tools refuse.
func checkVersion(f *file) {
	field := version(f.top)
	if field == nil || field.quoted || strings.Count(field.text, ".") > 1 || len(f.faults.Found) > 0 {
		return
	}
	correct := `"2.0"`
	if field.key == "openapi" {
		correct = `"` + (field.text + ".0.0")[:len("3.0.0")] + `"`
	}
	f.report(field.written, graph.SeverityWarning, codeInvalid,
		fmt.Sprintf("the version %s is a number, and must be a string", field.text), fmt.Sprintf("write %s: %s", field.key, correct))
	f.faults.Found[0].Replacement = correct
}

func isExtension(key string) bool { return strings.HasPrefix(key, "x-") }

func (r *reader) components(group location) {
	for _, component := range r.members(group) {
		rank := facts.RankTitle // a parameter or response ranks below the schema of its name
		if group.key == "schemas" || group.key == "definitions" {
			rank = facts.RankFile
		}
		// An entry that only points to another file names what is there.
		at := component
		target := r.follow(component)
		pointsAway := target.value != nil && target.file != component.file && len(component.children) == 1
		if pointsAway && target.parts[target.value] == nil {
			at = target
		}
		p := r.schema(at, component.key, rank)
		if at != component {
			entry, _ := r.define(component, graph.KindSchema, component.key)
			entry.include(p, component.children[0].written)
		}
	}
}

// schema defines a part that operations share, under a name if it has one.
func (r *reader) schema(at location, symbol string, rank int) *part {
	p, _ := r.define(at, graph.KindSchema, at.key)
	if symbol != "" && p.node.Local == "" {
		p.node.Title, p.node.Rank = symbol, rank
		p.node.Local, p.node.Global = "schema:"+symbol, true
		facts.AddKeys(p.node, name.Symbol(symbol))
	}
	return p
}

// mountPoints returns the prefixes under which a value's servers offer its paths.
func mountPoints(v *value) []string {
	var mounts []string
	if base := v.get("basePath").word(); base != "" {
		mounts = append(mounts, base)
	}
	for _, written := range v.get("servers").entries() {
		server := &openapi3.Server{URL: written.get("url").word(), Variables: map[string]*openapi3.ServerVariable{}}
		for _, variable := range written.get("variables").entries() {
			server.Variables[variable.key] = &openapi3.ServerVariable{Default: variable.get("default").word()}
		}
		if base, err := server.BasePath(); err == nil && len(mounts) < maxMounts && !slices.Contains(mounts, base) {
			mounts = append(mounts, base)
		}
	}
	return mounts
}

func isOperation(v *value) bool {
	return name.IsMethod(strings.ToUpper(v.key)) && len(v.entries()) > 0
}

func (r *reader) pathItem(contract, item location, mounts []string) {
	route := item.key
	r.define(item, graph.KindSection, route)
	fields := r.members(item)
	var shared []*part
	for _, field := range fields {
		if field.key == "parameters" && len(field.entries()) > 0 {
			parameters, _ := r.define(field, graph.KindSchema, "parameters of "+route)
			shared = append(shared, parameters)
		}
	}
	mounts = slices.Concat(mounts, mountPoints(item.value))
	for _, field := range r.operations(fields) {
		method := strings.ToUpper(field.key)
		operation := r.operation(field, method+" "+route)
		if strings.HasPrefix(route, "/") && len(operation.node.Keys) < maxRouteKeys {
			for _, mount := range slices.Concat([]string{""}, mounts, mountPoints(operation.value)) {
				facts.AddKeys(operation.node, name.Routes(method, mount+route)...)
			}
		}
		for _, parameters := range shared {
			operation.include(parameters, graph.Span{})
		}
		secure(operation, contract)
		if version(contract.top) == nil {
			operation.node.Rank = facts.RankTitle // an excerpt ranks below the contract itself
		}
	}
}

// operations picks them from the fields of a path. OpenAPI 3.2 lists those of other methods apart.
func (r *reader) operations(fields []location) []location {
	var found []location
	for _, field := range fields {
		if isOperation(field.value) {
			found = append(found, field)
		} else if field.key == "additionalOperations" {
			found = append(found, r.members(field)...)
		}
	}
	return found
}

func (r *reader) operation(at location, route string) *part {
	onlyPoints := at.alias != nil || at.get("responses") == nil && at.get("operationId") == nil
	if target := r.follow(at); target.value != nil && onlyPoints {
		at = target
	}
	p, isNew := r.define(at, graph.KindOperation, route)
	if !isNew {
		return p
	}
	if summary := at.get("summary").word(); summary != "" {
		p.node.Title += " — " + summary
	}
	if id := at.get("operationId").word(); id != "" {
		p.node.Local, p.node.Global = "operationId:"+id, true
		facts.AddKeys(p.node, name.Operation(id))
	} else if strings.Contains(route, " /") {
		p.node.Local, p.node.Global = route, true
	}
	return p
}

// secure links an operation to the security schemes that it requires, or else that its contract does.
func secure(operation *part, contract location) {
	required := operation.get("security")
	if required == nil {
		required = contract.get("security")
	}
	for _, alternative := range required.entries() {
		for _, scheme := range alternative.entries() {
			for _, schemes := range []*value{contract.get("components").get("securitySchemes"), contract.get("securityDefinitions")} {
				if p := contract.parts[schemes.get(scheme.key)]; p != nil {
					operation.include(p, graph.Span{})
				}
			}
		}
	}
}

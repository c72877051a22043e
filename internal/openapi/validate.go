package openapi

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/parallel"
	"github.com/docugraph/docugraph/internal/source"
)

const (
	// mostSteps bounds the library's work, which walks every schema again for each part that reaches it.
	mostSteps = 3_000_000
	// mostFaults bounds the faults that are looked at. Many are one fault, met again.
	mostFaults = 2000
)

// errUnavailable stops the loader at a reference that is not to be followed.
var errUnavailable = errors.New("not a file of the project")

// Validate checks each contract against its specification, and returns warnings. It reads nothing
// but the graph's documents. It takes seconds on a large contract, so compiling does not call it.
//
// A contract whose syntax or references are broken is passed over: the graph has those diagnostics,
// and the loader would only stop at the first of them.
func Validate(g *graph.Graph) []graph.Diagnostic {
	contracts := slices.DeleteFunc(slices.Clone(g.Documents()), func(d *graph.Document) bool {
		return d.Layout != Layout || d.Archived || !MayBeContract(d.Text)
	})
	found := make([][]graph.Diagnostic, len(contracts))
	parallel.For(len(contracts), func(i int) { found[i] = validate(g, contracts[i]) })
	return slices.Concat(found...)
}

func validate(g *graph.Graph, document *graph.Document) []graph.Diagnostic {
	r := newReader(func(filePath string) (string, bool) {
		if part := g.Document(filePath); part != nil {
			return part.Text, true
		}
		return "", false
	})
	contract := r.open(document.Path, document.Text)
	if r.read(); version(contract.top) == nil {
		return nil
	}
	for _, f := range r.files {
		if f == nil || slices.ContainsFunc(f.Diagnostics, func(d graph.Diagnostic) bool { return d.Replacement == "" }) {
			return nil
		}
	}
	if r.isTooTangled() {
		return []graph.Diagnostic{document.Diagnose(version(contract.top).written, graph.SeverityInfo, "limit-exceeded",
			"the contract is not checked against its specification: too many of its schemas reach each other",
			"check it with a tool of its own; its operations and references are read as usual")}
	}
	var found []graph.Diagnostic
	faults := flatten(r.judge(contract), nil)
	undefined := map[string]bool{}
	for _, fault := range faults[:min(len(faults), mostFaults)] {
		if slices.ContainsFunc(fault, func(err error) bool { return errors.Is(err, errUnavailable) }) {
			return nil
		}
		subject := r.subject(contract, fault)
		if subject.get("$ref") != nil && (isOperation(subject.value) || isOfShape(fault)) {
			continue // the specification allows no $ref here, but bundlers do
		}
		at, span := r.locate(subject, fault)
		message := firstLine(fault[len(fault)-1])
		if scheme, ok := errors.AsType[*openapi3.SecurityRequirementSchemeUndefinedError](fault[0]); ok {
			if undefined[scheme.Scheme] {
				continue // one definition mends every use
			}
			undefined[scheme.Scheme], message = true, fmt.Sprintf("the security scheme %q is not defined", scheme.Scheme)
			at, span = r.locate(subject, nil)
		}
		diagnostic := at.Document.Diagnose(span, graph.SeverityWarning, codeInvalid, "the contract breaks its specification: "+message,
			"correct it, or tools that generate code from the contract may refuse it")
		// A fault in a shared schema is met again in everything that refers to it.
		if len(found) < mostReported && !slices.Contains(found, diagnostic) {
			found = append(found, diagnostic)
		}
	}
	return found
}

// isTooTangled counts the steps of a walk from every part, as far as mostSteps.
func (r *reader) isTooTangled() bool {
	steps := 0
	reachedFrom := map[*part]*part{}
	for _, f := range r.files {
		for _, start := range f.parts {
			for pending := []*part{start}; len(pending) > 0 && steps <= mostSteps; steps++ {
				from := pending[len(pending)-1]
				pending = pending[:len(pending)-1]
				for to := range from.included {
					if reachedFrom[to] != start {
						reachedFrom[to], pending = start, append(pending, to)
					}
				}
			}
		}
	}
	return steps > mostSteps
}

// judge has kin-openapi load and validate a contract.
func (r *reader) judge(contract *file) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("it could not be loaded (%v)", failure)
		}
	}()
	loader := openapi3.NewLoader()
	loader.IncludeOrigin = true
	loader.ReadFromURIFunc = func(_ *openapi3.Loader, location *url.URL) ([]byte, error) {
		if f := r.files[strings.TrimPrefix(location.Path, "/")]; f != nil && location.Scheme == "" && location.Host == "" {
			return f.content(), nil
		}
		return nil, errUnavailable
	}
	var loaded *openapi3.T
	if location := (&url.URL{Path: "/" + contract.Document.Path}); version(contract.top).key == "swagger" {
		loaded, err = convert(contract, loader, location)
	} else {
		loaded, err = loader.LoadFromDataWithPath(contract.content(), location)
	}
	if err != nil {
		return err
	}
	// Patterns are in a dialect that Go lacks, and examples and defaults are not part of the structure.
	return loaded.Validate(context.Background(), openapi3.EnableMultiError(), openapi3.DisableSchemaPatternValidation(),
		openapi3.DisableExamplesValidation(), openapi3.DisableSchemaDefaultsValidation(), openapi3.AllowExtraSiblingFields("description", "summary"))
}

// content returns a file's text with its version quoted, which compiling has asked for already.
func (f *file) content() []byte {
	text := f.Document.Text
	for _, fix := range f.Diagnostics {
		text = text[:fix.Span.Start] + fix.Replacement + text[fix.Span.End:]
	}
	return []byte(text)
}

// flatten returns each fault in a tree of errors, as the chain from its outermost context inward.
func flatten(err error, context []error) [][]error {
	if err == nil {
		return nil
	}
	chain := slices.Clone(context)
	for ; err != nil; err = errors.Unwrap(err) {
		var faults [][]error
		switch several := err.(type) { //nolint:errorlint // errors.As would skip the contexts above it
		case openapi3.MultiError:
			for _, one := range several {
				faults = append(faults, flatten(one, chain)...)
			}
			return faults
		case *yaml.LoadErrors:
			for _, one := range several.Errors {
				faults = append(faults, []error{shapeError(one.Message)})
			}
			return faults
		}
		chain = append(chain, err)
	}
	return [][]error{chain}
}

// A shapeError is a value of the wrong type. Its message ends with " in " and a JSON pointer.
type shapeError string

func (e shapeError) Error() string { return string(e) }

func isOfShape(fault []error) bool {
	_, is := errors.AsType[shapeError](fault[0])
	return is
}

// subject returns the operation, component or field that the library was checking when it met a fault.
func (r *reader) subject(contract *file, fault []error) place {
	at := place{contract, version(contract.top)}
	enter := func(from *value, key string) {
		if own := from.get(key); own != nil {
			at = at.in(own)
			return
		}
		for _, member := range r.members(at.in(from)) {
			if member.key == key {
				at = member
			}
		}
	}
	pointer := ""
	for _, err := range fault {
		switch context := err.(type) { //nolint:errorlint // the chain is already unwrapped
		case *openapi3.SectionValidationError:
			enter(contract.top, context.Section)
		case *openapi3.PathValidationError:
			enter(at.value, context.Path)
		case *openapi3.OperationValidationError:
			enter(at.value, strings.ToLower(context.Method))
		case *openapi3.PathParametersError:
			enter(at.value, context.Path)
			enter(at.value, strings.ToLower(context.Method))
		case *openapi3.ComponentValidationError:
			enter(contract.top.get("definitions"), context.Name)
			enter(at.get(context.Section+"s"), context.Name)
		case *openapi3.SecurityRequirementSchemeUndefinedError:
			pointer = context.JSONPointer
		case shapeError:
			if _, rest, ok := strings.Cut(string(context), " in /"); ok {
				pointer = "/" + rest
			}
		}
	}
	if named := contract.top.at(pointer); named != nil && pointer != "" {
		return place{contract, named}
	}
	return at
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// locate returns the key at which a fault lies: the library's position if it gives one, and
// otherwise the subject's.
func (r *reader) locate(subject place, fault []error) (*file, graph.Span) {
	f, start := subject.file, subject.extent.Start
	for _, err := range fault {
		if origin := originOf(err); origin != nil && origin.Key != nil {
			if holder := r.files[strings.TrimPrefix(unescaped(origin.Key.File), "/")]; holder != nil {
				position := cursor{text: holder.Document.Text, line: 1, column: 1}
				f, start = holder, position.offset(origin.Key.Line, origin.Key.Column)
			}
		}
	}
	const mostMarked = 80
	line := f.Document.Text[start:min(source.LineEnd(f.Document.Text, start), start+mostMarked)]
	key, _, _ := strings.Cut(strings.TrimRight(line, "\n"), ":")
	return f, graph.Span{Start: start, End: start + len(key)}
}

// originOf reads the field Origin, which dozens of the library's error types have and no interface offers.
func originOf(err error) *openapi3.Origin {
	if fields := reflect.Indirect(reflect.ValueOf(err)); fields.Kind() == reflect.Struct {
		if field := fields.FieldByName("Origin"); field.IsValid() {
			origin, _ := field.Interface().(*openapi3.Origin)
			return origin
		}
	}
	return nil
}

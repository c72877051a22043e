package openapi

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
)

const (
	// maxSteps bounds the library's work, which walks every schema again for each part that reaches it.
	maxSteps = 3_000_000
	// maxValuesValidated bounds its memory, which is some 2 KB for each value.
	maxValuesValidated = 200_000
)

// errUnavailable stops the loader at a reference that is not to be followed.
var errUnavailable = errors.New("not a file of the project")

// Validate checks each contract against its specification, and returns warnings. It reads nothing
// but the graph's documents. It takes seconds on a large contract, so compiling does not call it.
//
// A contract whose syntax or references are broken is skipped: the graph has those diagnostics,
// and the loader would only stop at the first of them.
func Validate(g *graph.Graph) []graph.Diagnostic {
	contracts := lists.Filter(g.Documents(), func(d *graph.Document) bool {
		return d.Layout == layout && !d.Archived && MayBeContract(d.Text)
	})
	found := make([][]graph.Diagnostic, len(contracts))
	parallel.For(len(contracts), func(i int) { found[i] = validate(g, contracts[i]) })
	return slices.Concat(found...)
}

func validate(g *graph.Graph, document *graph.Document) []graph.Diagnostic {
	if field, isLarge := document.Root().Field(valuesField); isLarge {
		return unchecked(document, field.Span, tooManyValues)
	}
	r := newReader(func(filePath string) (string, bool) {
		if part := g.Document(filePath); part != nil {
			return part.Text, true
		}
		return "", false
	})
	contract := r.open(document.Path, document.Text)
	if contract.top.size() <= maxValuesValidated { // or else it is refused below, whatever it refers to
		r.read()
	}
	if version(contract.top) == nil || !r.isReadable() {
		return nil
	}
	if exceededLimit := r.exceededLimit(); exceededLimit != "" {
		return unchecked(document, version(contract.top).written, exceededLimit)
	}
	return r.diagnose(contract, flatten(r.runValidator(contract), nil))
}

// valuesField holds the size of a contract that is too large to validate, which would take seconds to find out again.
const valuesField = "values"

var tooManyValues = fmt.Sprintf("it holds more than %d values", maxValuesValidated)

func (f *file) noteIfLarge() {
	if stated, size := version(f.top), f.top.size(); stated != nil && size > maxValuesValidated && len(f.faults.Found) == 0 {
		root := f.Document.Root()
		root.Fields = append(root.Fields, graph.Field{Name: valuesField, Value: strconv.Itoa(size), Span: stated.written})
	}
}

func unchecked(document *graph.Document, at graph.Span, reason string) []graph.Diagnostic {
	return []graph.Diagnostic{document.Diagnose(at, graph.SeverityInfo, "limit-exceeded",
		"the contract is not checked against its specification: "+reason,
		"check it with a tool of its own; its operations and references are read as usual")}
}

// isReadable reports whether every file was read, with no fault but the unquoted version that content corrects.
func (r *reader) isReadable() bool {
	for _, f := range r.files {
		if f == nil || slices.ContainsFunc(f.faults.Found, func(d graph.Diagnostic) bool { return d.Replacement == "" }) {
			return false
		}
	}
	return true
}

// exceededLimit says why the files are too much for the library, or is empty.
func (r *reader) exceededLimit() string {
	values := 0
	for _, f := range r.files {
		values += f.top.size()
	}
	switch {
	case values > maxValuesValidated:
		return tooManyValues
	case r.exceedsMaxSteps():
		return fmt.Sprintf("following every $ref from every part takes more than %d steps", maxSteps)
	}
	return ""
}

// exceedsMaxSteps counts the steps of a walk from every part, as far as maxSteps.
func (r *reader) exceedsMaxSteps() bool {
	steps := 0
	reachedFrom := map[*part]*part{}
	for _, f := range r.files {
		for _, start := range f.parts {
			for pending := []*part{start}; len(pending) > 0 && steps <= maxSteps; steps++ {
				from := pending[len(pending)-1]
				pending = pending[:len(pending)-1]
				for to := range from.included {
					if reachedFrom[to] != start {
						reachedFrom[to] = start
						pending = append(pending, to)
					}
				}
			}
		}
	}
	return steps > maxSteps
}

// runValidator has kin-openapi load and validate a contract.
func (r *reader) runValidator(contract *file) (err error) {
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
	return loaded.Validate(context.Background(),
		openapi3.EnableMultiError(), openapi3.AllowExtraSiblingFields("description", "summary"),
		openapi3.DisableSchemaPatternValidation(), openapi3.DisableExamplesValidation(), openapi3.DisableSchemaDefaultsValidation())
}

// content returns a file's text as the library can load it: with its version quoted, which compiling has asked
// for already, and each $ref as a pointer.
func (f *file) content() (content []byte) {
	splices := slices.Clone(f.respelled)
	for _, fix := range f.faults.Found {
		splices = append(splices, splice{fix.Span, fix.Replacement})
	}
	slices.SortFunc(splices, func(a, b splice) int { return a.span.Start - b.span.Start })
	text, at := f.Document.Text, 0
	for _, s := range splices {
		content = append(append(content, text[at:max(at, s.span.Start)]...), s.text...)
		at = max(at, s.span.End)
	}
	return append(content, text[at:]...)
}

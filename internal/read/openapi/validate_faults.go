package openapi

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// maxFaults bounds the library's faults that are looked at. Many are one fault, met again.
const maxFaults = 2000

// diagnose places the library's faults in the source, each once.
func (r *reader) diagnose(contract *file, faults [][]error) []graph.Diagnostic {
	type finding struct {
		file    *file
		at      graph.Span
		message string
	}
	var found facts.Faults
	seen := map[finding]bool{}
	for _, fault := range lists.First(faults, maxFaults) {
		if slices.ContainsFunc(fault, func(err error) bool { return errors.Is(err, errUnavailable) }) {
			return nil
		}
		subject := r.subject(contract, fault)
		in, at := r.locate(subject, fault)
		// A fault in a shared schema is met again in everything that refers to it.
		same := finding{in, at, firstLine(fault[len(fault)-1])}
		if scheme, ok := errors.AsType[*openapi3.SecurityRequirementSchemeUndefinedError](fault[0]); ok {
			in, at = r.locate(subject, nil)
			same = finding{message: fmt.Sprintf("the security scheme %q is not defined", scheme.Scheme)} // one definition fixes every use
		}
		if seen[same] || isFalsePositive(contract, in, subject.value, fault) {
			continue
		}
		seen[same] = true
		found.Add(in.Document, at, graph.SeverityWarning, codeInvalid, "the contract breaks its specification: "+same.message,
			"correct it, or tools that generate code from the contract may refuse it")
	}
	return found.Found
}

// isFalsePositive reports whether the library alone objects to something that other tools accept.
func isFalsePositive(contract, in *file, subject *value, fault []error) bool {
	declared := version(contract.top)
	switch {
	case subject.get("$ref") != nil && (isOperation(subject) || isShapeError(fault)):
		return true // the specification allows no $ref here, but bundlers do
	case declared.key == "swagger":
		return in != contract // only the main file is converted, and the others are taken for OpenAPI 3
	}
	return declared.text >= "3.2" && isAllowedSince32(fault[len(fault)-1])
}

// isAllowedSince32 reports whether a fault is one only before OpenAPI 3.2, of which the library knows a part.
func isAllowedSince32(fault error) bool {
	switch fault := fault.(type) { //nolint:errorlint // it is the innermost error
	case *openapi3.ExtraSiblingFieldsError, *openapi3.ResponseDescriptionRequired:
		return true
	case *openapi3.ExampleValueOrExternalValueRequired:
		return true // it may have a dataValue or a serializedValue
	case *openapi3.InvalidParameterInError:
		return fault.Value == "querystring"
	case *openapi3.InvalidSerializationMethodError:
		return fault.Style == "cookie"
	}
	return false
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

func isShapeError(fault []error) bool {
	_, is := errors.AsType[shapeError](fault[0])
	return is
}

// subject returns the operation, component or field that the library was checking when it met a fault.
func (r *reader) subject(contract *file, fault []error) location {
	at := location{contract, version(contract.top)}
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
		return location{contract, named}
	}
	return at
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// locate returns the key at which a fault lies: the library's position if it gives one, and
// otherwise the subject's.
func (r *reader) locate(subject location, fault []error) (*file, graph.Span) {
	f, start := subject.file, subject.extent.Start
	for _, err := range fault {
		if origin := originOf(err); origin != nil && origin.Key != nil {
			if holder := r.files[strings.TrimPrefix(name.Unescaped(origin.Key.File), "/")]; holder != nil {
				f, start = holder, holder.offset(origin.Key.Line, origin.Key.Column)
			}
		}
	}
	const maxMarked = 80
	line, _, _ := strings.Cut(f.Document.Text[start:min(start+maxMarked, len(f.Document.Text))], "\n")
	key, _, _ := strings.Cut(line, ":")
	return f, graph.Span{Start: start, End: start + len(key)}
}

func (f *file) offset(line, column int) int {
	if f.marks == nil {
		f.marks = checkpointsIn(f.Document.Text)
	}
	return f.marks.offset(line, column)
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

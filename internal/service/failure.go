package service

import (
	"errors"

	"github.com/docugraph/docugraph/graph"
)

// A Failure is a failed request as JSON, the same from REST and from the command line.
type Failure struct {
	Error Problem `json:"error"`
}

// A Problem says what went wrong, with what a program needs to mend its request.
type Problem struct {
	Code       string      `json:"code"`
	Message    string      `json:"message"`
	ValidIDs   []string    `json:"valid_ids,omitempty"`
	Candidates []string    `json:"candidates,omitempty"`
	Blocking   []Criterion `json:"blocking,omitempty"`
}

var problemCodes = map[ErrorKind]string{
	Internal: "internal", Invalid: "invalid", NotFound: "not_found", Ambiguous: "ambiguous",
	Refused: "refused", Forbidden: "forbidden", NoProject: "no_project",
}

// FailureOf describes any error.
func FailureOf(err error) Failure {
	problem := Problem{Code: problemCodes[KindOf(err)], Message: err.Error()}
	if unknown, ok := errors.AsType[*graph.UnknownError](err); ok {
		problem.ValidIDs = unknown.Valid
	}
	if ambiguous, ok := errors.AsType[*graph.AmbiguousError](err); ok {
		problem.Candidates = ambiguous.Candidates
	}
	if gate, ok := errors.AsType[*GateError](err); ok {
		problem.Blocking = gate.Blocking
	}
	return Failure{problem}
}

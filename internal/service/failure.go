package service

import (
	"errors"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// A Failure is a failed request as JSON, the same from REST and from the command line.
type Failure struct {
	Error Problem `json:"error"`
}

// A Problem says what went wrong, with what a program needs to fix its request.
type Problem struct {
	Code       string           `json:"code" enum:"invalid,ambiguous,unauthorized,forbidden,not_found,method_not_allowed,refused,too_large,no_project,internal"`
	Message    string           `json:"message" help:"What is wrong, and what to do next."`
	ValidIDs   []string         `json:"valid_ids,omitempty" help:"For an unknown ID; the nearest first."`
	Candidates []string         `json:"candidates,omitempty" help:"For an ambiguous one."`
	Blocking   []work.Criterion `json:"blocking,omitempty"`
}

var problemCodes = map[fault.Kind]string{
	fault.Internal: "internal", fault.Invalid: "invalid", fault.NotFound: "not_found", fault.Ambiguous: "ambiguous",
	fault.Refused: "refused", fault.Forbidden: "forbidden", fault.NoProject: "no_project",
}

// FailureOf describes any error.
func FailureOf(err error) Failure {
	problem := Problem{Code: problemCodes[fault.KindOf(err)], Message: err.Error()}
	if unknown, ok := errors.AsType[*graph.UnknownError](err); ok {
		problem.ValidIDs = unknown.Valid
	}
	if ambiguous, ok := errors.AsType[*graph.AmbiguousError](err); ok {
		problem.Candidates = ambiguous.Candidates
	}
	if gate, ok := errors.AsType[*workflow.GateError](err); ok {
		problem.Blocking = gate.Blocking
	}
	return Failure{problem}
}

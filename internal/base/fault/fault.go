// Package fault classifies the errors of requests, so that each transport can map them to its own
// exit codes or statuses.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// Kind says why a request failed.
type Kind int

// The kinds of failure.
const (
	Internal  Kind = iota // not the caller's fault
	Invalid               // an argument is missing or malformed
	NotFound              // a target names nothing
	Ambiguous             // a target names several things
	Refused               // a rule forbids it
	Forbidden             // this caller may not
	NoProject             // the root holds no documents, or its configuration is faulty
)

// Error is a failed request. Its message says what to do next.
type Error struct {
	Kind Kind
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Errorf is fmt.Errorf with a kind.
func Errorf(kind Kind, format string, arguments ...any) error {
	return &Error{Kind: kind, Err: fmt.Errorf(format, arguments...)}
}

// Wrap gives a kind to an error that has none. It returns nil for nil.
func Wrap(kind Kind, err error) error {
	if _, hasKind := errors.AsType[*Error](err); err == nil || hasKind {
		return err
	}
	return &Error{Kind: kind, Err: err}
}

// KindOf returns the kind of any error.
func KindOf(err error) Kind {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Kind
	}
	return Internal
}

// Cancelled returns the error of a request whose context has ended, or nil.
func Cancelled(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	return fmt.Errorf("cancelled, so nothing was changed: %w", ctx.Err())
}

package service

import (
	"context"
	"errors"
	"fmt"
)

// ErrorKind says why a request failed, so that each surface can answer in its own way.
type ErrorKind int

// The kinds of failure.
const (
	Internal  ErrorKind = iota // not the caller's fault
	Invalid                    // an argument is missing or malformed
	NotFound                   // a target names nothing
	Ambiguous                  // a target names several things
	Refused                    // a rule forbids it
	Forbidden                  // this caller may not
	NoProject                  // the root holds no documents, or its configuration is faulty
)

// Error is a failed request. Its message says what to do next.
type Error struct {
	Kind ErrorKind
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

func fail(kind ErrorKind, format string, arguments ...any) error {
	return &Error{Kind: kind, Err: fmt.Errorf(format, arguments...)}
}

// cancelled returns the error of a request whose context has ended, or nil.
func cancelled(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	return fmt.Errorf("cancelled, so nothing was changed: %w", ctx.Err())
}

// KindOf returns the kind of any error.
func KindOf(err error) ErrorKind {
	if failure := (*Error)(nil); errors.As(err, &failure) {
		return failure.Kind
	}
	return Internal
}

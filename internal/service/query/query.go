// Package query answers the requests that only read: bundles, search, impact, trace, lists of work,
// and what the page shows. Each reads one work.Model, and takes every status from it.
package query

import "github.com/docugraph/docugraph/internal/work"

// Queries has the operations that only read, for one session.
type Queries struct{ session work.Session }

// New returns the operations of a session.
func New(session work.Session) Queries { return Queries{session} }

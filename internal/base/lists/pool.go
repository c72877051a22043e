package lists

import "sync"

// A Pool lends room for building slices whose length is not known beforehand. Growing each from nothing
// would allocate several times its size, and keep the spare capacity. It is safe for concurrent use.
type Pool[T any] struct{ spare sync.Pool }

// Start returns an empty slice to append to.
func (p *Pool[T]) Start() []T {
	if spare, found := p.spare.Get().(*[]T); found {
		return *spare
	}
	return nil
}

// Finish returns a copy of a slice, or nil for an empty one, and takes the slice back. Nothing may point into it any more.
func (p *Pool[T]) Finish(built []T) []T {
	kept := append([]T(nil), built...)
	clear(built)
	built = built[:0]
	p.spare.Put(&built)
	return kept
}

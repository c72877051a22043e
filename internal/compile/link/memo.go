package link

import "sync"

// A memo keeps what was worked out for each key. Documents are linked in parallel, so a value may
// be worked out twice, and must not be changed afterwards.
type memo[K comparable, V any] struct{ known sync.Map }

func (m *memo[K, V]) of(key K, workOut func() V) V {
	if value, ok := m.known.Load(key); ok {
		return value.(V)
	}
	value := workOut()
	m.known.Store(key, value)
	return value
}

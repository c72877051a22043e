package parallel

import "sync"

// A Memo caches a value for each key. Two goroutines may both compute a value, and none may change it afterwards.
type Memo[K comparable, V any] struct{ known sync.Map }

// Get returns the value of a key, which it computes if it is not known.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	if value, ok := m.known.Load(key); ok {
		return value.(V)
	}
	value := compute()
	m.known.Store(key, value)
	return value
}

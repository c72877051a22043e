package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"weak"
)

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

// A Lazy is a value that is computed once, on first use. The zero Lazy is ready.
type Lazy[V any] struct {
	mutex sync.Mutex // held while computing
	done  atomic.Bool
	value V
}

// Get returns the value, which the first caller computes while the others wait. After a panic the next
// caller tries again, so a server never goes on with a value that was not computed.
func (l *Lazy[V]) Get(compute func() V) V {
	if !l.done.Load() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		if !l.done.Load() {
			l.value = compute()
			l.done.Store(true)
		}
	}
	return l.value
}

// A WeakMemo keeps a value for as long as its key is in use elsewhere. It suits what is derived from
// something immutable, such as a graph. A value that points at its key is never released.
type WeakMemo[K, V any] struct{ values sync.Map }

// Of returns the value of a key, which starts as the zero V.
func (m *WeakMemo[K, V]) Of(key *K) *V {
	pointer := weak.Make(key)
	value, found := m.values.Load(pointer)
	if !found {
		if value, found = m.values.LoadOrStore(pointer, new(V)); !found {
			runtime.AddCleanup(key, func(p weak.Pointer[K]) { m.values.Delete(p) }, pointer)
		}
	}
	return value.(*V)
}

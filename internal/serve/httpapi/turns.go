package httpapi

import (
	"runtime"
	"time"
)

// longestWait keeps slow requests, such as a claim that waits for a remote, from holding up the rest.
const longestWait = 500 * time.Millisecond

// turns lets requests work a few at a time, in the order they came. Answering takes the processor
// alone, so with more at once it is left to chance who waits longest; p99-ahead in BenchmarkServe shows it.
type turns chan struct{}

func newTurns() turns { return make(turns, 2*runtime.GOMAXPROCS(0)) }

// take waits for a turn, and returns what gives it back.
func (t turns) take() (release func()) {
	select {
	case t <- struct{}{}:
		return func() { <-t }
	case <-time.After(longestWait):
		return func() {}
	}
}

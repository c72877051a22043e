package httpapi

import (
	"runtime"
	"time"
)

// maxQueueWait keeps slow requests, such as a claim that waits for a remote, from holding up the rest.
const maxQueueWait = 500 * time.Millisecond

// A limiter runs a few requests at a time, first come, first served. Requests are bound by the CPU, so
// running all at once lets the scheduler starve some. docs/server.md has the measurement.
type limiter chan struct{}

func newLimiter() limiter { return make(limiter, 2*runtime.GOMAXPROCS(0)) }

// acquire waits for a slot, and returns the function that releases it.
func (t limiter) acquire() (release func()) {
	select {
	case t <- struct{}{}:
		return func() { <-t }
	case <-time.After(maxQueueWait):
		return func() {}
	}
}

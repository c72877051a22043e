// Package parallel spreads independent pieces of work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls do with each index below n, in no fixed order, and returns when all calls have. A
// panic in one is raised again in the caller, where a server can recover from it.
func For(n int, do func(i int)) {
	var next atomic.Int64
	var failure atomic.Pointer[any]
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					failure.Store(&value)
				}
			}()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
	if value := failure.Load(); value != nil {
		panic(*value)
	}
}

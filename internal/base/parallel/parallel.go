// Package parallel spreads independent pieces of work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// batchesPerWorker is about how many times each worker takes more work. Taking neighbouring indices
// together keeps the workers off each other's memory when a piece is as small as one system call.
const batchesPerWorker = 64

// For calls do with each index below n, in no fixed order, and returns when all calls have. A
// panic in one is raised again in the caller, where a server can recover from it.
func For(n int, do func(i int)) {
	count := max(1, min(n, runtime.GOMAXPROCS(0)))
	step := max(1, n/(count*batchesPerWorker))
	var next atomic.Int64
	take := func() int { return int(next.Add(int64(step))) - step }
	var failure atomic.Pointer[any]
	work := func() {
		defer func() {
			if value := recover(); value != nil {
				failure.Store(&value)
			}
		}()
		for first := take(); first < n; first = take() {
			for i := first; i < min(first+step, n); i++ {
				do(i)
			}
		}
	}
	var workers sync.WaitGroup
	for range count - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	if value := failure.Load(); value != nil {
		panic(*value)
	}
}

// Do runs some functions as For does.
func Do(functions ...func()) { For(len(functions), func(i int) { functions[i]() }) }

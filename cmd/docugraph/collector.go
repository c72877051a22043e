package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// roomyHeap is how far the heap may grow between collections while the process is young.
	roomyHeap = 80 << 20
	// settledHeap is the same for a server at work, whose requests leave little but garbage.
	settledHeap = 48 << 20
	// youth outlasts a command, and a server's first compile.
	youth = 5 * time.Second
	// firstGoal is the heap at which the runtime first collects, under its default setting.
	firstGoal = 4 << 20
	// leastPercent is the growth allowed to a larger heap. Most of a large heap is text, which is cheap to
	// collect, so it is below the runtime's 100.
	leastPercent = 70
)

// relaxCollector spares a young process the many collections that a heap growing from 4 MiB sets
// off: most commands then need none. A user's own GOGC is left alone.
func relaxCollector() {
	if os.Getenv("GOGC") == "" {
		pace(0, time.Now().Add(youth))
	}
}

// pace sets the collector for a live heap of so many bytes, and does so again after each collection.
func pace(live uint64, until time.Time) {
	goal := uint64(roomyHeap)
	if time.Now().After(until) {
		goal = settledHeap
	}
	debug.SetGCPercent(max(leastPercent, int(100*goal/max(live, firstGoal))-100))
	runtime.AddCleanup(new([32]byte), func(until time.Time) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64(), until)
	}, until)
}

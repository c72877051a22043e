package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// startupHeap is how far the heap may grow between collections during startupTime.
	startupHeap = 96 << 20
	// serverHeap is the same for a running server, whose requests leave little but garbage.
	serverHeap = 48 << 20
	// startupTime outlasts a command, and a server's first compile.
	startupTime = 5 * time.Second
	// firstGoal is the heap at which the runtime first collects, under its default setting.
	firstGoal = 4 << 20
	// minPercent is the growth allowed to a larger heap. Most of a large heap is text, which is cheap to
	// collect, so it is below the runtime's 100.
	minPercent = 70
)

// tuneGC avoids the many collections that a heap growing from 4 MiB triggers, so that most commands
// need none; docs/performance.md has the measurement. A user's own GOGC is left alone.
func tuneGC() {
	if os.Getenv("GOGC") == "" {
		setGCPercent(0, time.Now().Add(startupTime))
	}
}

// setGCPercent sets the collector for a live heap of the given size, and does so again after each collection.
func setGCPercent(live uint64, until time.Time) {
	goal := uint64(startupHeap)
	if time.Now().After(until) {
		goal = serverHeap
	}
	debug.SetGCPercent(max(minPercent, int(100*goal/max(live, firstGoal))-100))
	runtime.AddCleanup(new([32]byte), func(until time.Time) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		setGCPercent(sample[0].Value.Uint64(), until)
	}, until)
}

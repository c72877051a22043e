// Package progress reports how far the reading of files has come, once that takes long.
package progress

import (
	"sync/atomic"
	"time"
)

const (
	reportAfter = time.Second
	reportEvery = 100 * time.Millisecond
)

// Report is any type with these fields, so that a public package can declare its own.
type Report interface {
	~struct {
		Read  int  // files so far
		Total int  // of files; 0 while folders are still being listed
		Done  bool // set in the last report alone
	}
}

// A Meter counts the files of one update. A nil Meter does nothing.
type Meter struct {
	read, total atomic.Int64
	timer       *time.Timer
	stop, ended chan struct{}
}

// Start returns a meter that calls report now and then after a second, or nil if report is nil.
func Start[R Report](report func(R)) *Meter {
	if report == nil {
		return nil
	}
	m := &Meter{stop: make(chan struct{}), ended: make(chan struct{})}
	m.timer = time.AfterFunc(reportAfter, func() {
		defer close(m.ended)
		for {
			report(R{Read: int(m.read.Load()), Total: int(m.total.Load())})
			select {
			case <-time.After(reportEvery):
			case <-m.stop:
				report(R{Read: int(m.read.Load()), Total: int(m.total.Load()), Done: true})
				return
			}
		}
	})
	return m
}

// Expect sets the number of files.
func (m *Meter) Expect(total int) {
	if m != nil {
		m.total.Store(int64(total))
	}
}

// Add counts one file. It is safe for concurrent use.
func (m *Meter) Add() {
	if m != nil {
		m.read.Add(1)
	}
}

// Finish stops the meter, and returns after its last report.
func (m *Meter) Finish() {
	if m != nil && !m.timer.Stop() {
		close(m.stop)
		<-m.ended
	}
}

package parse

import (
	"sync/atomic"
	"time"
)

const (
	progressAfter = time.Second
	progressEvery = 100 * time.Millisecond
)

// Progress says how far a snapshot has come.
type Progress struct {
	Read  int  // files so far
	Total int  // of files; 0 while folders are still being listed
	Done  bool // set in the last report alone
}

// A meter counts the files of one refresh, and reports progress if that takes long.
type meter struct {
	read, total atomic.Int64
	timer       *time.Timer // nil if nobody wants reports
	stop, ended chan struct{}
}

func startMeter(report func(Progress)) *meter {
	if report == nil {
		return &meter{}
	}
	m := &meter{stop: make(chan struct{}), ended: make(chan struct{})}
	m.timer = time.AfterFunc(progressAfter, func() {
		defer close(m.ended)
		for {
			report(Progress{Read: int(m.read.Load()), Total: int(m.total.Load())})
			select {
			case <-time.After(progressEvery):
			case <-m.stop:
				report(Progress{Read: int(m.read.Load()), Total: int(m.total.Load()), Done: true})
				return
			}
		}
	})
	return m
}

func (m *meter) finish() {
	if m.timer != nil && !m.timer.Stop() {
		close(m.stop)
		<-m.ended
	}
}

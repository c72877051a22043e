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

// A meter counts the files of one refresh, and reports progress if that takes long. A nil meter does nothing.
type meter struct {
	read, total atomic.Int64
	timer       *time.Timer
	stop, ended chan struct{}
}

func startMeter(report func(Progress)) *meter {
	if report == nil {
		return nil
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

func (m *meter) expect(total int) {
	if m != nil {
		m.total.Store(int64(total))
	}
}

func (m *meter) add() {
	if m != nil {
		m.read.Add(1)
	}
}

func (m *meter) finish() {
	if m != nil && !m.timer.Stop() {
		close(m.stop)
		<-m.ended
	}
}

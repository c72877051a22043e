package parse

import (
	"sync/atomic"
	"time"
)

const (
	progressAfter = time.Second
	progressEvery = 100 * time.Millisecond
)

// A progress counts the files of one refresh, and reports on them if it lasts. Nil does nothing.
type progress struct {
	read, total atomic.Int64
	timer       *time.Timer
	stop, ended chan struct{}
}

func startProgress(report func(read, total int, finished bool)) *progress {
	if report == nil {
		return nil
	}
	p := &progress{stop: make(chan struct{}), ended: make(chan struct{})}
	p.timer = time.AfterFunc(progressAfter, func() {
		defer close(p.ended)
		for {
			report(int(p.read.Load()), int(p.total.Load()), false)
			select {
			case <-time.After(progressEvery):
			case <-p.stop:
				report(int(p.read.Load()), int(p.total.Load()), true)
				return
			}
		}
	})
	return p
}

func (p *progress) expect(total int) {
	if p != nil {
		p.total.Store(int64(total))
	}
}

func (p *progress) add() {
	if p != nil {
		p.read.Add(1)
	}
}

func (p *progress) finish() {
	if p != nil && !p.timer.Stop() {
		close(p.stop)
		<-p.ended
	}
}

package parse

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressIsReportedOnlyAfterASecond(t *testing.T) {
	for lasts, want := range map[time.Duration][]string{
		999 * time.Millisecond:  nil,
		1150 * time.Millisecond: {"1 2 false", "1 2 false", "2 2 true"},
	} {
		synctest.Test(t, func(t *testing.T) { // on a clock of its own
			var got []string
			counter := startMeter(func(p Progress) { got = append(got, fmt.Sprint(p.Read, p.Total, p.Done)) })
			counter.total.Store(2)
			counter.read.Add(1)
			time.Sleep(lasts)
			counter.read.Add(1)
			counter.finish()
			if !slices.Equal(got, want) {
				t.Errorf("a compile of %v reported %q, want %q", lasts, got, want)
			}
		})
	}
}

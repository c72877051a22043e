package progress

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

type report struct {
	Read, Total int
	Done        bool
}

func TestProgressIsReportedOnlyAfterASecond(t *testing.T) {
	for lasts, want := range map[time.Duration][]string{
		999 * time.Millisecond:  nil,
		1150 * time.Millisecond: {"1 2 false", "1 2 false", "2 2 true"},
	} {
		synctest.Test(t, func(t *testing.T) { // on a clock of its own
			var got []string
			counter := Start(func(p report) { got = append(got, fmt.Sprint(p.Read, p.Total, p.Done)) })
			counter.Expect(2)
			counter.Add()
			time.Sleep(lasts)
			counter.Add()
			counter.Finish()
			if !slices.Equal(got, want) {
				t.Errorf("a compile of %v reported %q, want %q", lasts, got, want)
			}
		})
	}
}

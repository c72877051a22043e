package tree

import (
	"testing"
	"time"
)

func TestAStampVouchesOnlyOnceItsTimeHasPassed(t *testing.T) {
	fine, coarse := time.Unix(1e9, 123_456_789), time.Unix(1e9, 0)
	for name, c := range map[string]struct {
		stamp   Stamp
		takenAt time.Time
		vouches bool
	}{
		"within a tick":                {Stamp{Changed: fine.UnixNano()}, fine.Add(10 * time.Millisecond), false},
		"after a tick":                 {Stamp{Changed: fine.UnixNano()}, fine.Add(time.Second), true},
		"within a coarse clock's tick": {Stamp{Changed: coarse.UnixNano()}, coarse.Add(time.Second), false},
		"after a coarse clock's tick":  {Stamp{Changed: coarse.UnixNano()}, coarse.Add(3 * time.Second), true},
		"dated in the future":          {Stamp{Changed: fine.UnixNano()}, fine.Add(-time.Hour), false},
		"set back just now":            {Stamp{Modified: 1, Changed: fine.UnixNano()}, fine, false},
		"no change time, and new":      {Stamp{Modified: fine.UnixNano()}, fine, false},
		"no file":                      {Stamp{}, fine, false},
	} {
		if taken := c.stamp.takenAt(c.takenAt); taken.ProvesUnchanged(taken) != c.vouches {
			t.Errorf("%s: vouches is %v", name, !c.vouches)
		}
	}
}

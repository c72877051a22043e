package tree

import "time"

// How long after a change another might leave the same timestamp. File systems that keep
// fractions of a second move them at each tick of the kernel's clock.
const (
	fineResolution   = 50 * time.Millisecond
	coarseResolution = 2 * time.Second
)

// A Stamp is what the file system says of a file without its being read.
type Stamp struct {
	Size     int64
	Modified int64 // in nanoseconds
	Changed  int64 // of the inode, which no program can set back; 0 where the system has none
	Inode    uint64
	// Recent is set when the file changed so shortly before the stamp was taken that another change
	// could leave the stamp the same. As in git, such a file is read again.
	Recent bool
}

// ProvesUnchanged reports whether a file that had the stamp s when it was read is surely unchanged now.
func (s Stamp) ProvesUnchanged(current Stamp) bool { return !s.Recent && s != Stamp{} && s == current }

// Stamp returns the current stamp of a file or folder; the zero Stamp if there is none, or if the
// overlay changes it.
func (t *Tree) Stamp(file string, now time.Time) Stamp {
	if t.Overlays(file) {
		return Stamp{}
	}
	return t.stamp(file).takenAt(now)
}

func (s Stamp) takenAt(now time.Time) Stamp {
	last := s.Changed
	if last == 0 {
		last = s.Modified
	}
	resolution := fineResolution
	if last%int64(10*time.Millisecond) == 0 {
		resolution = coarseResolution
	}
	s.Recent = now.Sub(time.Unix(0, last)) < resolution
	return s
}

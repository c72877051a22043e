//go:build unix

package tree

import (
	"time"

	"golang.org/x/sys/unix"
)

// readFlags keep a named pipe from holding the reader up.
const readFlags = unix.O_RDONLY | unix.O_NONBLOCK

func stampOf(file string, now time.Time) Stamp {
	var stat unix.Stat_t
	if unix.Lstat(file, &stat) != nil {
		return Stamp{}
	}
	return Stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}.takenAt(now)
}

//go:build !unix

package tree

import (
	"os"
	"time"
)

const readFlags = os.O_RDONLY

func stampOf(file string, now time.Time) Stamp {
	info, err := os.Lstat(file)
	if err != nil {
		return Stamp{}
	}
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}.takenAt(now)
}

//go:build unix

package tree

import (
	"errors"

	"golang.org/x/sys/unix"
)

// readFlags keep a named pipe from holding the reader up.
const readFlags = unix.O_RDONLY | unix.O_NONBLOCK

func (t *Tree) stamp(file string) Stamp {
	var stat unix.Stat_t
	err := unix.Fstatat(int(t.opened.Fd()), file, &stat, unix.AT_SYMLINK_NOFOLLOW)
	if errors.Is(err, unix.EINTR) {
		return t.stamp(file)
	} else if err != nil {
		return Stamp{}
	}
	return Stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}
}

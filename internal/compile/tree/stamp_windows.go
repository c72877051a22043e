package tree

import (
	"encoding/binary"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

const readFlags = os.O_RDONLY

// basicInfo is FILE_BASIC_INFO, the only record that has the time of the last change.
type basicInfo struct {
	_     [0]int64 // aligns it
	bytes [40]byte
}

// The offsets of a basicInfo's times.
const modifiedAt, changedAt = 16, 24

// timeAt returns a time in nanoseconds, or 0 if the file system does not keep it.
func (b *basicInfo) timeAt(offset int) int64 {
	ticks := binary.LittleEndian.Uint64(b.bytes[offset:])
	if ticks == 0 {
		return 0
	}
	return (&windows.Filetime{LowDateTime: uint32(ticks), HighDateTime: uint32(ticks >> 32)}).Nanoseconds()
}

func (t *Tree) stamp(file string) Stamp {
	path, err := windows.UTF16PtrFromString(filepath.Join(t.dir, filepath.FromSlash(file)))
	if err != nil {
		return Stamp{}
	}
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	const flags = windows.FILE_FLAG_BACKUP_SEMANTICS | windows.FILE_FLAG_OPEN_REPARSE_POINT
	handle, err := windows.CreateFile(path, windows.FILE_READ_ATTRIBUTES, sharing, nil, windows.OPEN_EXISTING, flags, 0)
	if err != nil {
		return Stamp{}
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var identity windows.ByHandleFileInformation
	var times basicInfo
	if windows.GetFileInformationByHandle(handle, &identity) != nil ||
		windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, &times.bytes[0], uint32(len(times.bytes))) != nil {
		return Stamp{}
	}
	return Stamp{
		Size:     int64(identity.FileSizeHigh)<<32 | int64(identity.FileSizeLow),
		Modified: times.timeAt(modifiedAt),
		Changed:  times.timeAt(changedAt),
		Inode:    uint64(identity.FileIndexHigh)<<32 | uint64(identity.FileIndexLow),
	}
}

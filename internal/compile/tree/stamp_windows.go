package tree

import (
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

const readFlags = os.O_RDONLY

// basicInfo is FILE_BASIC_INFO, the only record that has the time of the last change.
type basicInfo struct {
	_ [0]int64 // aligns it

	created, accessed, modified, changed windows.Filetime
	attributes, _                        uint32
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
	buffer, size := (*byte)(unsafe.Pointer(&times)), uint32(unsafe.Sizeof(times))
	if windows.GetFileInformationByHandle(handle, &identity) != nil ||
		windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, buffer, size) != nil {
		return Stamp{}
	}
	stamp := Stamp{
		Size:     int64(identity.FileSizeHigh)<<32 | int64(identity.FileSizeLow),
		Modified: times.modified.Nanoseconds(),
		Inode:    uint64(identity.FileIndexHigh)<<32 | uint64(identity.FileIndexLow),
	}
	if times.changed != (windows.Filetime{}) {
		stamp.Changed = times.changed.Nanoseconds()
	}
	return stamp
}

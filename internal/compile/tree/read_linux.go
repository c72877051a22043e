package tree

import "golang.org/x/sys/unix"

// readDirectly reads an ordinary file in four system calls, where os.Root takes two more for each
// folder on the way. The kernel keeps the path inside the root. Whatever is out of the ordinary,
// an older kernel included, is left to the portable way, which knows how to report it.
func (t *Tree) readDirectly(file string) (content []byte, stamp Stamp, ok bool) {
	how := unix.OpenHow{Flags: readFlags | unix.O_CLOEXEC, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS}
	descriptor, err := unix.Openat2(int(t.opened.Fd()), file, &how)
	if err != nil {
		return nil, Stamp{}, false
	}
	defer func() { _ = unix.Close(descriptor) }()
	var stat unix.Stat_t
	if unix.Fstat(descriptor, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG || stat.Size > mostFileBytes {
		return nil, Stamp{}, false
	}
	content = make([]byte, stat.Size+1) // the spare byte shows a file that has grown
	n, err := unix.Read(descriptor, content)
	return content[:stat.Size], stampOf(&stat), err == nil && int64(n) == stat.Size
}

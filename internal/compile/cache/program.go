package cache

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// Program identifies the running build, so that no other build's facts are ever read. A version
// would not do, since builds from source share one. It is "" where the program's file cannot be
// found. A server asks at its start, before an upgrade can replace that file.
var Program = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	running := path
	if runtime.GOOS == "linux" {
		running = "/proc/self/exe" // the file that was started, even if another has its name by now
	}
	info, err := os.Stat(running)
	if err != nil {
		return ""
	}
	built, _ := debug.ReadBuildInfo()
	return fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano(), " ", built)
})

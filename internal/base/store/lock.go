package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// LockFile is the name of the file that is locked where a folder cannot be.
const LockFile = "lock"

// ErrBusy is the error of a lock that another writer held for longer than the caller would wait.
var ErrBusy = errors.New("another docugraph process has been writing for too long")

// Lock takes the write lock of an existing folder, and returns what releases it. It excludes other
// goroutines as well as other processes. Where the system can, the folder itself is locked, which
// creates nothing and works in a read-only one; elsewhere the file at fallback is.
func Lock(folder, fallback string, patience time.Duration) (unlock func(), err error) {
	if runtime.GOOS != "windows" {
		if unlock, err := acquire(flock.New(folder, flock.SetFlag(os.O_RDONLY)), patience); err == nil || errors.Is(err, ErrBusy) {
			return unlock, err
		}
	}
	if err := os.MkdirAll(filepath.Dir(fallback), 0o777); err != nil {
		return nil, err
	}
	return acquire(flock.New(fallback, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)), patience)
}

// acquire waits in the kernel's queue: polling would let a busy writer starve the others.
func acquire(lock *flock.Flock, patience time.Duration) (func(), error) {
	unlock := func() { _ = lock.Close() } // closing the file releases the lock whatever else fails
	taken := make(chan error, 1)
	go func() { taken <- lock.Lock() }()
	select {
	case err := <-taken:
		return unlock, err
	case <-time.After(patience):
		go func() { <-taken; unlock() }()
		return nil, ErrBusy
	}
}

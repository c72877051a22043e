package store

import (
	"context"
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
// creates nothing and works in a read-only one; elsewhere the file at fallback is. The wait ends
// early when ctx does.
func Lock(ctx context.Context, folder, fallback string, timeout time.Duration) (unlock func(), err error) {
	if runtime.GOOS != "windows" {
		unlock, err := acquire(ctx, flock.New(folder, flock.SetFlag(os.O_RDONLY)), timeout)
		if err == nil || errors.Is(err, ErrBusy) || ctx.Err() != nil {
			return unlock, err
		}
	}
	if err := os.MkdirAll(filepath.Dir(fallback), 0o777); err != nil {
		return nil, err
	}
	return acquire(ctx, flock.New(fallback, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)), timeout)
}

// acquire waits in the kernel's queue: polling would let a busy writer starve the others.
func acquire(ctx context.Context, lock *flock.Flock, timeout time.Duration) (func(), error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, ErrBusy)
	defer cancel()
	unlock := func() { _ = lock.Close() } // closing the file releases the lock whatever else fails
	taken := make(chan error, 1)
	go func() { taken <- lock.Lock() }()
	select {
	case err := <-taken:
		return unlock, err
	case <-ctx.Done():
		go func() { <-taken; unlock() }()
		return nil, context.Cause(ctx)
	}
}

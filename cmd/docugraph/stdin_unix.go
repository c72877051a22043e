//go:build unix

package main

import (
	"io"
	"io/fs"
	"os"
	"syscall"
)

// pollableStdin returns a server's input in a form that the runtime waits for without a thread. A goroutine that waits in
// read(2) keeps its processor for up to 10 ms, so each request would start with one core less.
// Restore undoes the change, for any process that shares the pipe.
func pollableStdin(stdin io.Reader) (input io.Reader, restore func()) {
	in, inErr := os.Stdin.Stat()
	out, outErr := os.Stdout.Stat()
	// Where both are one socket, writes would stop waiting too.
	isOwnPipe := inErr == nil && outErr == nil && in.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0 && !os.SameFile(in, out)
	if stdin != os.Stdin || !isOwnPipe || syscall.SetNonblock(syscall.Stdin, true) != nil {
		return stdin, func() {}
	}
	return os.NewFile(uintptr(syscall.Stdin), "stdin"), func() { _ = syscall.SetNonblock(syscall.Stdin, false) }
}

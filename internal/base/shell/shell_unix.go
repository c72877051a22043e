//go:build !windows

package shell

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand gives the command a process group of its own, so that all of it can be killed.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	return command
}

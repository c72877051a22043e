package shell

import (
	"context"
	"os/exec"
	"strconv"
	"syscall"
)

// shellCommand passes the line as it is, since cmd does not undo the usual quoting of arguments.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, "cmd")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	command.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
	return command
}

package teststore

import (
	"os/exec"
	"syscall"
)

// dieWithParent keeps a test that panics or times out, and so runs no cleanup, from leaving its server behind.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

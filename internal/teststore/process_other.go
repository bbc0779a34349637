//go:build !linux

package teststore

import "os/exec"

// dieWithParent needs Linux. Elsewhere only the test's cleanup ends the process.
func dieWithParent(*exec.Cmd) {}

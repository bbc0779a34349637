//go:build unix

package loadgen

import (
	"math"
	"syscall"
)

// openFilesLimit is the soft limit, which Go raised as far as it may when the program started.
func openFilesLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}

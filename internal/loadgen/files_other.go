//go:build !unix

package loadgen

import "math"

func openFilesLimit() int { return math.MaxInt32 }

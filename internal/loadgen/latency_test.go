package loadgen

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPercentilesAreNearestRanksAndBucketsIncludeTheirEdge(t *testing.T) {
	var latencies []time.Duration
	for ms := 1000; ms > 0; ms-- {
		latencies = append(latencies, time.Duration(ms)*time.Millisecond)
	}
	assert.Equal(t, Latency{P50: 500, P90: 900, P99: 990, P999: 999, Max: 1000, Histogram: []Bucket{
		{1, 1}, {2, 1}, {5, 3}, {10, 5}, {20, 10}, {50, 30}, {100, 50}, {200, 100}, {500, 300}, {1000, 500},
	}}, summarize(latencies))

	assert.Equal(t, Latency{P50: 3, P90: 30, P99: 30, P999: 30, Max: 30, Histogram: []Bucket{{5, 1}, {10, 0}, {20, 0}, {50, 1}}},
		summarize([]time.Duration{3 * time.Millisecond, 30 * time.Millisecond}))
}

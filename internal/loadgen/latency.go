package loadgen

import (
	"slices"
	"time"
)

// Latency is in milliseconds. The percentiles are exact: every request is kept.
type Latency struct {
	P50       float64  `json:"p50"`
	P90       float64  `json:"p90"`
	P99       float64  `json:"p99"`
	P999      float64  `json:"p999"`
	Max       float64  `json:"max"`
	Histogram []Bucket `json:"histogram"`
}

// Bucket counts the requests that took longer than the bucket before it allows, and at most UpTo.
type Bucket struct {
	UpTo  float64 `json:"upTo"`
	Count int     `json:"count"`
}

// summarize sorts its argument, which must not be empty.
func summarize(latencies []time.Duration) Latency {
	slices.Sort(latencies)
	rank := func(perMille int) float64 { return millis(latencies[(len(latencies)*perMille+999)/1000-1]) }
	return Latency{P50: rank(500), P90: rank(900), P99: rank(990), P999: rank(999), Max: rank(1000), Histogram: histogram(latencies)}
}

// histogram has edges at 1, 2 and 5 in each decade, from the first bucket that is in use to the last.
func histogram(sorted []time.Duration) (buckets []Bucket) {
	for decade := 100 * time.Microsecond; ; decade *= 10 {
		for _, edge := range []time.Duration{decade, 2 * decade, 5 * decade} {
			count, _ := slices.BinarySearch(sorted, edge+1)
			if count > 0 || buckets != nil {
				buckets = append(buckets, Bucket{UpTo: millis(edge), Count: count})
			}
			if sorted = sorted[count:]; len(sorted) == 0 {
				return buckets
			}
		}
	}
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

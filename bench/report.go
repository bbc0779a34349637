//go:build linux

package main

import (
	"fmt"
	"slices"
	"time"
)

// results hold each trial's samples, one for each round.
type results map[string][]sample

type measure struct {
	name string
	of   func(sample) float64
}

var (
	rate          = measure{"rate", sample.rate}
	p99           = measure{"p99", func(s sample) float64 { return s.p99.Seconds() * 1000 }}
	medianLatency = measure{"median latency", func(s sample) float64 { return s.median.Seconds() * 1000 }}
)

// spread is the least, the median and the greatest of some values.
type spread struct{ low, median, high float64 }

func spreadOf(n int, value func(int) float64) spread {
	values := make([]float64, n)
	for i := range values {
		values[i] = value(i)
	}
	slices.Sort(values)
	return spread{values[0], (values[(n-1)/2] + values[n/2]) / 2, values[n-1]}
}

func (s spread) text(decimals int) string {
	return fmt.Sprintf("%.*f (%.*f to %.*f)", decimals, s.median, decimals, s.low, decimals, s.high)
}

func (r results) spread(trial string, of func(sample) float64) spread {
	return spreadOf(len(r[trial]), func(round int) float64 { return of(r[trial][round]) })
}

func (r results) print() {
	fmt.Println("\n| Trial | A second | Median ms | p99 ms | Failed | Peak MB | CPU µs each: service, database, Redis, wrk |\n|---|---|---|---|---|---|---|")
	for _, t := range trials {
		if len(r[t.name]) == 0 {
			continue
		}
		median := func(of func(sample) float64) float64 { return r.spread(t.name, of).median }
		each := func(part func(cpuTimes) time.Duration) float64 {
			return median(func(s sample) float64 { return part(s.cpu).Seconds() * 1e6 / float64(s.done) })
		}
		fmt.Printf("| %s | %s | %.2f | %.1f | %.0f | %.0f | %.1f, %.1f, %.1f, %.1f |\n",
			t.name, r.spread(t.name, rate.of).text(0), median(medianLatency.of), median(p99.of),
			r.spread(t.name, func(s sample) float64 { return float64(s.failed) }).high,
			median(func(s sample) float64 { return float64(s.peakBytes) / 1e6 }),
			each(func(t cpuTimes) time.Duration { return t.service }), each(func(t cpuTimes) time.Duration { return t.database }),
			each(func(t cpuTimes) time.Duration { return t.redis }), each(func(t cpuTimes) time.Duration { return t.wrk }))
	}
	fmt.Println("\n| Case | Against | Ratio |\n|---|---|---|")
	for _, c := range comparisons {
		if ours, other := r[c.trial], r[c.against]; len(ours) > 0 && len(other) > 0 {
			ratio := spreadOf(len(ours), func(round int) float64 { return c.measure.of(ours[round]) / c.measure.of(other[round]) })
			fmt.Printf("| %s | %s of `%s` | %s |\n", c.title, c.measure.name, c.against, ratio.text(2))
		}
	}
}

//go:build linux

package faults

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
	"time"
)

// report counts what a run did.
type report struct {
	faults   map[string]faultCount
	outcomes map[string]int

	purchases, orders, sales, entries, draws int
	slowest                                  time.Duration
}

type faultCount struct {
	times          int
	took, recovery time.Duration
}

func newReport() *report {
	return &report{faults: map[string]faultCount{}, outcomes: map[string]int{}}
}

func (r *report) addFault(name string, took, recovery time.Duration) {
	f := r.faults[name]
	r.faults[name] = faultCount{f.times + 1, f.took + took, max(f.recovery, recovery)}
}

func (r *report) addSale(b books, h history) {
	r.orders += len(b.orders)
	r.entries += len(b.entries)
	r.draws += len(h.drawings)
	r.sales += len(b.stocks)
	for _, c := range h.calls {
		r.outcomes[string(c.action)+"\t"+c.outcome]++
		if c.action == buy {
			r.purchases++
			if !h.frozen(c) {
				r.slowest = max(r.slowest, c.length())
			}
		}
	}
}

func (r *report) print(out io.Writer) {
	table, faults := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), 0
	fmt.Fprintln(table, "\nFault\tTimes\tMean length\tSlowest return to selling")
	for _, name := range slices.Sorted(maps.Keys(r.faults)) {
		f := r.faults[name]
		faults += f.times
		fmt.Fprintf(table, "%s\t%d\t%.2f s\t%.2f s\n", name, f.times, f.took.Seconds()/float64(f.times), f.recovery.Seconds())
	}
	fmt.Fprintln(table, "\nCall\tOutcome\tTimes")
	for _, name := range slices.Sorted(maps.Keys(r.outcomes)) {
		fmt.Fprintf(table, "%s\t%d\n", name, r.outcomes[name])
	}
	fmt.Fprintf(table, "\n%d faults, %d purchase requests, %d orders stored in %d sales, %d entries, %d draws; the slowest purchase took %.2f s\n",
		faults, r.purchases, r.orders, r.sales, r.entries, r.draws, r.slowest.Seconds())
	_ = table.Flush()
}

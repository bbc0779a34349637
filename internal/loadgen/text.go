package loadgen

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const barWidth = 40

// Print writes the report for people.
func (r Report) Print(w io.Writer) {
	thousands := message.NewPrinter(language.English)
	line := func(format string, values ...any) { _, _ = thousands.Fprintf(w, format+"\n", values...) }

	line("Sale      %d shoppers for %d units, over %d connections", r.Shoppers, r.Stock, r.Connections)
	if r.Rate > 0 {
		line("          arriving at %d a second; latency counts from when each was due", r.Rate)
	}
	label := "Outcomes"
	commonestFirst := func(a, b string) int { return cmp.Or(r.Outcomes[b]-r.Outcomes[a], strings.Compare(a, b)) }
	for _, code := range slices.SortedFunc(maps.Keys(r.Outcomes), commonestFirst) {
		line("%-8s  %-16s %9d", label, code, r.Outcomes[code])
		label = ""
	}
	line("Rate      %.0f answers a second for %.2f s; %.0f orders a second up to the last one", r.AnswersPerSecond, r.Seconds, r.OrdersPerSecond)

	l := r.Latency
	line("Latency   p50 %.1f ms, p90 %.1f ms, p99 %.1f ms, p99.9 %.1f ms, max %.1f ms", l.P50, l.P90, l.P99, l.P999, l.Max)
	tallest := slices.MaxFunc(l.Histogram, func(a, b Bucket) int { return a.Count - b.Count }).Count
	for _, bucket := range l.Histogram {
		bar := strings.Repeat("#", (bucket.Count*barWidth+tallest-1)/tallest)
		line("          up to %7v ms %9d  %s", bucket.UpTo, bucket.Count, bar)
	}

	o := r.Orders
	line("Orders    %d acknowledged, %d stored, %d lost; %d units left", o.Acknowledged, o.Stored, o.Lost, o.StockLeft)
	if o.InDoubt > 0 {
		line("          %d purchases got no definite answer; %d stored orders were acknowledged to nobody", o.InDoubt, o.Untold)
	}
}

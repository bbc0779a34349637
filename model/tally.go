package model

import "time"

// Tally counts a voucher's orders. It commits with them, so reading it scans nothing.
type Tally struct {
	OrderCount     int64 `json:"orders"`
	UnpaidCount    int64 `json:"unpaid"`
	PaidCount      int64 `json:"paid"`
	RedeemedCount  int64 `json:"redeemed"`
	CancelledCount int64 `json:"cancelled"`
	RefundingCount int64 `json:"refunding"`
	RefundedCount  int64 `json:"refunded"`
	Revenue        int64 `json:"revenue"` // of paid and redeemed orders
}

// add counts an order in, or with n = -1 out of, its present status.
func (t *Tally) add(o *Order, n int64) {
	switch o.Status {
	case Unpaid:
		t.UnpaidCount += n
	case Paid:
		t.PaidCount += n
		t.Revenue += n * o.Amount
	case Redeemed:
		t.RedeemedCount += n
		t.Revenue += n * o.Amount
	case Cancelled:
		t.CancelledCount += n
	case Refunding:
		t.RefundingCount += n
	case Refunded:
		t.RefundedCount += n
	}
}

// Stats is how a voucher has sold.
type Stats struct {
	Tally
	StepSeconds int64       `json:"stepSeconds,omitzero"`
	Sales       []SalesStep `json:"sales"`
}

// SalesStep is the number of orders made in the step that begins at Time.
type SalesStep struct {
	Time   time.Time `json:"time"`
	Orders int64     `json:"orders"`
}

const maxSalesSteps = 60

var salesSteps = []time.Duration{
	time.Second, 5 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 6 * time.Hour, 24 * time.Hour,
}

// SalesEdges cuts first..last into about maxSalesSteps round steps at most, and returns their edges.
func SalesEdges(first, last time.Time) (edges []time.Time, step time.Duration) {
	for i := 0; step == 0 || last.Sub(first)/step >= maxSalesSteps; i++ {
		if i < len(salesSteps) {
			step = salesSteps[i]
		} else {
			step *= 2
		}
	}
	edges = []time.Time{first.Truncate(step)}
	for edge := edges[0]; !edge.After(last); {
		edge = edge.Add(step)
		edges = append(edges, edge)
	}
	return edges, step
}

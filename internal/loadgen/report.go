package loadgen

import (
	"errors"
	"fmt"
	"math"
	"time"
)

// Report is how a sale went.
type Report struct {
	Plan
	VoucherID int64          `json:"voucherId"`
	Outcomes  map[string]int `json:"outcomes"` // shoppers, by code

	Seconds          float64 `json:"seconds"`
	AnswersPerSecond float64 `json:"answersPerSecond"`
	OrdersPerSecond  float64 `json:"ordersPerSecond"` // up to the last order
	Latency          Latency `json:"latencyMs"`

	Orders   Orders `json:"orders"`
	Balanced bool   `json:"balanced"`
	// AnOrderID is one that was acknowledged, if any was.
	AnOrderID string `json:"-"`
}

// Orders sets what shoppers were told beside what is stored.
type Orders struct {
	Acknowledged int `json:"acknowledged"`
	Stored       int `json:"stored"`
	Lost         int `json:"lost"`    // acknowledged, with no stored order of its own
	Untold       int `json:"untold"`  // stored, and acknowledged to nobody
	InDoubt      int `json:"inDoubt"` // purchases with no definite answer, each of which may be an untold order
	StockLeft    int `json:"stockLeft"`
}

func newReport(plan Plan, voucherID int64, attempts []attempt, b books) Report {
	r := Report{Plan: plan, VoucherID: voucherID, Outcomes: map[string]int{}}
	r.Orders = Orders{Stored: len(b.orderIDs), StockLeft: b.stockLeft}
	var end, lastOrder time.Duration
	latencies := make([]time.Duration, len(attempts))
	for i, a := range attempts {
		r.Outcomes[a.outcome]++
		latencies[i], end = a.answered-a.arrived, max(end, a.answered)
		if a.inDoubt() {
			r.Orders.InDoubt++
		}
		if a.outcome != ordered {
			continue
		}
		r.AnOrderID, lastOrder = a.orderID, max(lastOrder, a.answered)
		if !b.orderIDs[a.orderID] {
			r.Orders.Lost++
		}
		delete(b.orderIDs, a.orderID) // so an ID that was given twice is lost the second time
	}
	r.Orders.Acknowledged, r.Orders.Untold = r.Outcomes[ordered], len(b.orderIDs)
	r.Seconds, r.Latency = end.Round(time.Microsecond).Seconds(), summarize(latencies)
	r.AnswersPerSecond = perSecond(len(attempts)-r.Outcomes[noAnswer], end)
	r.OrdersPerSecond = perSecond(r.Orders.Acknowledged, lastOrder)
	r.Balanced = r.breach() == nil
	return r
}

func perSecond(n int, took time.Duration) float64 {
	return math.Round(10*float64(n)/max(took, time.Microsecond).Seconds()) / 10
}

// Err is nil if something was sold and the books balance.
func (r Report) Err() error {
	if err := r.breach(); err != nil {
		return fmt.Errorf("the books do not balance: %w", err)
	}
	if r.Orders.Acknowledged == 0 {
		return errors.New("no purchase succeeded: see the outcomes, and the service's log")
	}
	return nil
}

func (r Report) breach() error {
	switch o := r.Orders; {
	case o.Lost > 0:
		return fmt.Errorf("%d acknowledged orders are not stored", o.Lost)
	case o.Untold > o.InDoubt:
		return fmt.Errorf("%d stored orders were acknowledged to nobody, and only %d purchases got no definite answer", o.Untold, o.InDoubt)
	case o.StockLeft < 0 || o.Stored+o.StockLeft != r.Stock:
		return fmt.Errorf("%d orders are stored and %d units are left, of a stock of %d", o.Stored, o.StockLeft, r.Stock)
	}
	return nil
}

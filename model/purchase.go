package model

import (
	"slices"
	"time"
)

// Buyer is one shopper's attempt to buy.
type Buyer struct {
	UserID  int64
	Type    VoucherType // the kind of voucher that the route sells
	Key     string      // the Idempotency-Key, if any
	OrderID int64       // the ID that a new order will get
}

// Holding is what a purchase needs to know of a shopper's earlier order.
type Holding struct {
	OrderID int64
	UserID  int64
	Slot    int64 // 0 once the unit was given back
	Key     string
}

// Hold tells the ledger of an order that a buyer already has.
func (l *Ledger) Hold(h Holding) {
	if l.holdings == nil {
		l.holdings = make(map[int64][]Holding, cap(l.Created))
	}
	l.holdings[h.UserID] = append(l.holdings[h.UserID], h)
}

// Buy decides one purchase and returns the order's ID.
func (l *Ledger) Buy(b Buyer) (int64, error) {
	if b.Type != l.Voucher.Type {
		return 0, ErrVoucherNotFound
	}
	for _, h := range l.holdings[b.UserID] {
		// The same ID means that an earlier try, whose COMMIT went unanswered, did store the order.
		if h.OrderID != b.OrderID && (b.Key == "" || h.Key != b.Key) {
			continue
		}
		if h.Slot == 0 {
			return 0, ErrOrderCancelled.With(Details{OrderID: h.OrderID})
		}
		return h.OrderID, nil
	}
	if err := l.admit(b.UserID); err != nil {
		return 0, err
	}
	l.sell(b, l.Voucher.PayWithinSeconds)
	return b.OrderID, nil
}

func (l *Ledger) admit(userID int64) error {
	state := l.Voucher.State(l.Now)
	if state == StateDelisted {
		return ErrVoucherNotFound
	}
	if err := l.checkLimit(userID); err != nil {
		return err
	}
	if l.Voucher.Sale.Mode == ModeDraw {
		return ErrDrawOnly
	}
	return l.checkOnSale(state)
}

func (l *Ledger) checkOnSale(state State) error {
	switch state {
	case StateOnSale:
		return nil
	case StateNotStarted:
		if l.notStarted == nil {
			l.notStarted = ErrNotStarted.With(Details{BeginTime: &l.Voucher.Sale.BeginTime})
		}
		return l.notStarted
	case StatePaused:
		return ErrPaused
	case StateSoldOut:
		return ErrSoldOut
	default:
		return ErrEnded
	}
}

func (l *Ledger) checkLimit(userID int64) error {
	var held, latest int64
	for _, h := range l.holdings[userID] {
		if h.Slot != 0 {
			held, latest = held+1, max(latest, h.OrderID)
		}
	}
	if limit := l.Voucher.PerUserLimit; limit != nil && held >= *limit {
		return ErrLimitReached.With(Details{OrderID: latest})
	}
	return nil
}

// sell makes the order of a buyer who was admitted.
func (l *Ledger) sell(b Buyer, payWithinSeconds *int64) {
	v := &l.Voucher
	slot := freeSlot(l.holdings[b.UserID])
	v.Tally.OrderCount++
	l.Created = append(l.Created, Order{
		ID: b.OrderID, UserID: b.UserID, VoucherID: v.ID, Amount: v.PayValue, Status: Unpaid,
		Slot: &slot, Ordinal: v.Tally.OrderCount, IdempotencyKey: b.Key, CreateTime: l.Now, UpdateTime: l.Now,
	})
	o := &l.Created[len(l.Created)-1]
	if o.Amount == 0 {
		o.Status = Paid
		l.issueCode(o)
	} else if payWithinSeconds != nil {
		o.PayDeadline = new(l.Now.Add(time.Duration(*payWithinSeconds) * time.Second))
		l.remind(o)
	}
	v.Tally.add(o, 1)
	l.addStock(-1)
	l.Hold(Holding{OrderID: o.ID, UserID: o.UserID, Slot: slot, Key: b.Key})
}

// freeSlot is the lowest one, so that two transactions that both missed an order would collide.
func freeSlot(held []Holding) int64 {
	taken := make([]bool, len(held)+1)
	for _, h := range held {
		if h.Slot > 0 && h.Slot <= int64(len(held)) {
			taken[h.Slot-1] = true
		}
	}
	return int64(slices.Index(taken, false)) + 1
}

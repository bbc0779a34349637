package model

import "time"

// Ledger is one voucher as a transaction sees it. The rules are its methods: they touch no store, and
// collect what the repository must write. A method that returns an error has changed nothing.
type Ledger struct {
	Voucher Voucher
	Now     time.Time // the database's clock
	Line    *Line     // nil unless the change is about entries

	Edited   bool // the voucher's terms, listing, control or window changed
	Created  []Order
	Changed  []*Order
	Codes    []IssuedCode
	Expiries []Expiry
	Payments []Payment
	Refunds  []Refund
	Settled  []int64 // orders whose own refund was paid out
	Events   []Event

	notStarted *Error // one serves a whole batch
	holdings   map[int64][]Holding
	changed    map[int64]*Order
}

// IssuedCode leads from a redeem code to its order.
type IssuedCode struct {
	Code    string
	OrderID int64
}

// Expiry is a reminder to look, at DueTime, at the orders of a voucher that were made at OrderTime.
// One serves a whole batch of purchases.
type Expiry struct {
	ID        int64
	VoucherID int64
	OrderTime time.Time
	Orders    int
	DueTime   time.Time
}

// move takes an order through one transition, and keeps stock, tally and history in step.
// It reports false, with no error, on a harmless repeat.
func (l *Ledger) move(o *Order, action Action, by Actor) (bool, error) {
	t := transitions[action]
	if t.repeatable && o.Status == t.to {
		return false, nil
	}
	if o.Status != t.from {
		return false, ErrWrongState.With(Details{Status: o.Status})
	}
	l.Voucher.Tally.add(o, -1)
	o.Status, o.UpdateTime = t.to, l.Now
	l.Voucher.Tally.add(o, 1)
	if !t.to.HoldsUnit() {
		o.Slot = nil
		l.addStock(1)
	}
	if l.changed == nil {
		l.changed = map[int64]*Order{}
	}
	if l.changed[o.ID] == nil {
		l.changed[o.ID] = o
		l.Changed = append(l.Changed, o)
	}
	l.record(action, by, o.ID, "")
	return true, nil
}

func (l *Ledger) addStock(n int64) {
	if l.Voucher.Type == Seckill {
		l.Voucher.Sale.Stock += n
	}
}

func (l *Ledger) record(action Action, by Actor, orderID int64, detail string) {
	l.Events = append(l.Events, Event{
		Action: action, Actor: by, Detail: detail, CreateTime: l.Now,
		ShopID: l.Voucher.ShopID, VoucherID: l.Voucher.ID, OrderID: orderID,
	})
}

// remind makes sure that an unpaid order is looked at when its time to pay runs out.
func (l *Ledger) remind(o *Order) {
	if o.PayDeadline == nil {
		return
	}
	if n := len(l.Expiries); n > 0 && l.Expiries[n-1].OrderTime.Equal(o.CreateTime) && l.Expiries[n-1].DueTime.Equal(*o.PayDeadline) {
		l.Expiries[n-1].Orders++
		return
	}
	l.Expiries = append(l.Expiries, Expiry{VoucherID: o.VoucherID, OrderTime: o.CreateTime, Orders: 1, DueTime: *o.PayDeadline})
}

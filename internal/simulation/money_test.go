package simulation

import (
	"cmp"
	"fmt"

	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func init() {
	operations = append(operations, []operation{
		{10, onOrder(notify, unpaid)}, {3, onOrder(notifyAgain)}, {7, onOrder(markPaid, unpaid)}, {4, onOrder(undoPayment, paid)},
		{5, onOrder(refundOrder, paid)}, {4, onOrder(completeRefund, refunding)}, {3, settle},
	}...)
	comparisons = append(comparisons, compareRefunds)
}

type notice struct {
	order       *order
	transaction string
	amount      int64
}

type refund struct {
	notice
	reason  string
	settled bool
}

// deliver sends a notice, and requires this outcome.
func (w *world) deliver(n notice, outcome string) {
	answer := w.site.Notify(n.order.id, n.transaction, n.amount)
	w.expect("notify "+outcome, ok, answer)
	require.Equal(w.t, outcome, apptest.Data[struct{ Outcome string }](answer).Outcome)
}

func notify(w *world, o *order) {
	n := notice{o, fmt.Sprint(w.shop, "-", len(w.notices)), max(1, o.amount+pick[int64](w, 0, 0, 0, 0, -1, 1))}
	w.notices = append(w.notices, n)
	reason := cmp.Or(when(o.status == cancelled, "late"), when(o.status != unpaid, "second_payment"), when(n.amount != o.amount, "wrong_amount"))
	if reason == "" {
		w.deliver(n, "paid")
		o.move(paid, "pay")
		o.transaction = n.transaction
		w.readCode(o)
		return
	}
	w.deliver(n, "refund_due")
	w.refunds, o.history = append(w.refunds, &refund{notice: n, reason: reason}), append(o.history, "owe_refund")
}

func notifyAgain(w *world, other *order) {
	if len(w.notices) == 0 {
		return
	}
	if n := pick(w, w.notices...); n.order != other && w.oneIn(3) {
		w.expect("notify", "TRANSACTION_CONFLICT", w.site.Notify(other.id, n.transaction, n.amount))
	} else {
		w.deliver(n, "duplicate")
	}
}

func markPaid(w *world, o *order) {
	key := pick(w, w.tills[0].key, w.manager)
	repeat := o.status == paid && o.paidAt == key
	if w.expect("pay", cmp.Or(when(o.status == unpaid || repeat, ok), "WRONG_STATE"), w.site.Act(o.id, "pay", key)) && !repeat {
		o.move(paid, "pay")
		o.paidAt = key
		w.readCode(o)
	}
}

func undoPayment(w *world, o *order) {
	want := cmp.Or(when(o.status != paid, "WRONG_STATE"), when(o.paidAt == "", "NOT_PAID_AT_TILL"), ok)
	if w.expect("undo payment", want, w.site.Act(o.id, "undo-payment", w.tills[0].key)) {
		o.move(unpaid, "undo_payment")
		o.paidAt, o.code, o.deadCode = "", "", o.code
	}
}

func refundOrder(w *world, o *order) {
	if w.expect("refund", cmp.Or(when(is(paid, refunding)(o), ok), "WRONG_STATE"), w.site.Act(o.id, "refund", w.manager)) && o.status == paid {
		w.startRefund(o)
	}
}

func (w *world) startRefund(o *order) {
	if o.move(refunding, "refund"); o.amount > 0 {
		w.refunds = append(w.refunds, &refund{notice: notice{o, o.transaction, o.amount}, reason: "order_refund"})
	}
}

func completeRefund(w *world, o *order) {
	want := cmp.Or(when(is(refunding, refunded)(o), ok), "WRONG_STATE")
	if w.expect("complete refund", want, w.site.Act(o.id, "complete-refund", w.manager)) && o.status == refunding {
		w.endRefund(o)
	}
}

func (w *world) endRefund(o *order) {
	o.move(refunded, "complete_refund")
	for _, r := range w.refunds {
		r.settled = r.settled || r.order == o && r.reason == "order_refund"
	}
}

// settle pays out a refund from the list, and says so twice.
func settle(w *world) {
	due := where(w.refunds, func(r *refund) bool { return !r.settled })
	if len(due) == 0 {
		return
	}
	r := pick(w, due...)
	listed := where(w.site.RefundsDue(w.manager), func(l apptest.Refund) bool { return l.OrderID == r.order.id && l.TransactionID == r.transaction })
	for range 2 {
		w.expect("settle", ok, w.site.SettleRefund(listed[0].ID, w.manager))
	}
	if r.reason == "order_refund" {
		w.endRefund(r.order)
	} else {
		r.settled, r.order.history = true, append(r.order.history, "settle_refund")
	}
}

func compareRefunds(w *world) (want, got any) {
	modelled, stored := map[apptest.Refund]int{}, map[apptest.Refund]int{}
	for _, r := range where(w.refunds, func(r *refund) bool { return !r.settled }) {
		modelled[apptest.Refund{OrderID: r.order.id, TransactionID: r.transaction, Amount: r.amount, Reason: r.reason}]++
	}
	for _, r := range w.site.RefundsDue(w.manager) {
		r.ID = 0
		stored[r]++
	}
	return modelled, stored
}

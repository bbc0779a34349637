package simulation

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func init() {
	operations = append(operations, []operation{{16, buy}, {4, rush}, {6, onOrder(cancel, unpaid)}, {2, outwait}}...)
	background = append(background, expire)
	comparisons = append(comparisons, compareOrders)
}

type status int64

const (
	unpaid status = iota + 1
	paid
	redeemed
	cancelled
	refunding
	refunded
)

var holding = []status{unpaid, paid, redeemed, refunding}

type order struct {
	id, shopper, key string
	voucher          *voucher
	amount           int64
	status           status
	history          []string

	expires, overdue bool
	paidAt           string // the key of the till that took the money
	transaction      string
	code, deadCode   string // a code dies with a payment that is undone
	usedIn           int64
	usedWith         string // the till's Idempotency-Key
}

func is(statuses ...status) func(*order) bool {
	return func(o *order) bool { return slices.Contains(statuses, o.status) }
}

func (o *order) move(to status, action string) {
	o.status, o.history = to, append(o.history, action)
}

// onOrder makes an operation of one that needs an order, and mostly gives it one in a status that suits it.
func onOrder(do func(*world, *order), suits ...status) func(*world) {
	return func(w *world) {
		if suitable := where(w.orders, is(suits...)); len(suitable) > 0 && !w.oneIn(4) {
			do(w, pick(w, suitable...))
		} else if len(w.orders) > 0 {
			do(w, pick(w, w.orders...))
		}
	}
}

// held is the orders that count against a shopper's limit.
func (v *voucher) held(shopper string) []*order {
	return where(v.orders, func(o *order) bool { return o.shopper == shopper && is(holding...)(o) })
}

// admits is what a new purchase is answered.
func (v *voucher) admits(shopper string) string {
	byState := map[string]string{"on_sale": ok, "not_started": "NOT_STARTED", "paused": "PAUSED", "sold_out": "SOLD_OUT"}
	return cmp.Or(
		when(v.delisted, "VOUCHER_NOT_FOUND"),
		when(v.limit > 0 && int64(len(v.held(shopper))) >= v.limit, "LIMIT_REACHED"),
		when(v.draw, "DRAW_ONLY"),
		byState[v.state()],
		"ENDED",
	)
}

func (w *world) purchase(v *voucher, shopper, key string) apptest.Answer {
	return w.site.Post(fmt.Sprint("/voucher-order/", when(v.seckill, "seckill/"), v.id), shopper, nil, "Idempotency-Key", key)
}

// sold adds an order that the service has made.
func (w *world) sold(v *voucher, shopper, id string) *order {
	o := &order{id: id, shopper: shopper, voucher: v, amount: v.price, expires: v.expires}
	if o.move(unpaid, "create"); v.price == 0 {
		o.status = paid
		w.readCode(o)
	}
	v.orders, w.orders = append(v.orders, o), append(w.orders, o)
	return o
}

func buy(w *world) {
	v, shopper, key := w.voucher(), pick(w, w.shoppers...), pick(w, "", "", "a", "b")
	answer := w.purchase(v, shopper, key)
	for _, o := range v.orders {
		if key != "" && o.key == key && o.shopper == shopper {
			if w.expect("buy again", cmp.Or(when(is(holding...)(o), ok), "ORDER_CANCELLED"), answer) {
				require.Equal(w.t, o.id, apptest.Data[string](answer))
			}
			return
		}
	}
	if w.expect("buy", v.admits(shopper), answer) {
		w.sold(v, shopper, apptest.Data[string](answer)).key = key
	}
}

// rush has every shopper buy at once. The answers must be right for some order of arrival: winners first is one.
func rush(w *world) {
	v := w.voucher()
	answers := apptest.AtOnce(len(w.shoppers), func(i int) apptest.Answer { return w.purchase(v, w.shoppers[i], "") })
	for _, won := range []bool{true, false} {
		for i, answer := range answers {
			if answer.Success == won && w.expect("rush", v.admits(w.shoppers[i]), answer) {
				w.sold(v, w.shoppers[i], apptest.Data[string](answer))
			}
		}
	}
}

func cancel(w *world, o *order) {
	path, caller := "/voucher-order/", pick(w, o.shopper, o.shopper, w.shoppers[0], w.manager)
	if caller == w.manager {
		path = "/admin/orders/"
	}
	want := cmp.Or(when(caller != o.shopper && caller != w.manager, "ORDER_NOT_FOUND"), when(is(unpaid, cancelled)(o), ok), "WRONG_STATE")
	if w.expect("cancel", want, w.site.Post(path+o.id+"/cancel", caller, nil)) && o.status == unpaid {
		o.move(cancelled, "cancel")
	}
}

// outwait lets the time to pay run out for all of a voucher's orders, paid ones too.
func outwait(w *world) {
	v := w.voucher()
	w.t.Logf("the time to pay for voucher %d runs out", v.id)
	w.site.RunOutTimeToPay(v.id)
	for _, o := range v.orders {
		o.overdue = o.expires
	}
}

func expire(w *world) bool {
	due := where(w.orders, func(o *order) bool { return o.status == unpaid && o.overdue })
	for _, o := range due {
		o.move(cancelled, "expire")
		w.seen["expire"]++
	}
	return len(due) > 0
}

func compareOrders(w *world) (want, got any) {
	type view struct {
		ID, TransactionID               string
		VoucherID, Amount, RedeemShopID int64
		Status                          status
		PaidAtTill                      bool
	}
	modelled, stored := map[string]view{}, map[string]view{}
	for _, o := range w.orders {
		modelled[o.id] = view{o.id, o.transaction, o.voucher.id, o.amount, o.usedIn, o.status, o.paidAt != ""}
	}
	for _, o := range apptest.Data[[]view](w.site.Get("/admin/orders?limit=1000", w.manager)) {
		stored[o.ID] = o
	}
	return modelled, stored
}

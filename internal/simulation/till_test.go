package simulation

import (
	"cmp"

	"github.com/stretchr/testify/require"
)

func init() {
	operations = append(operations, []operation{{12, onOrder(redeem, paid, redeemed)}, {4, onOrder(undoRedemption, redeemed)}}...)
}

type till struct {
	shop       int64
	key        string
	wrongCodes int
}

// mostWrongCodes stays under the service's limit, whose window depends on the clock.
const mostWrongCodes = 19

func (w *world) takes(at *till, v *voucher) bool {
	return at.shop == w.shop || v.everywhere || v.branch && at.shop == w.branch
}

// readCode has the shopper read the code of an order that has just been paid.
func (w *world) readCode(o *order) {
	o.code = w.site.Order(o.id, o.shopper).RedeemCode
	require.NotContains(w.t, []string{"", o.deadCode}, o.code)
}

// redeem mostly uses the order's code, and otherwise one whose payment was undone, or a guess.
func redeem(w *world, o *order) {
	at, key := pick(w, w.tills[0], w.tills[0], w.tills[1], w.tills[2]), pick(w, "", "a", "a")
	if at.wrongCodes == mostWrongCodes {
		return
	}
	v, code, wrong := o.voucher, o.code, o.code == "" || w.oneIn(8)
	if wrong {
		code = cmp.Or(o.deadCode, "0000-0000-0000")
		at.wrongCodes++
	}
	repeat := o.status == redeemed && key != "" && key == o.usedWith && at.shop == o.usedIn
	want := cmp.Or(
		when(wrong, "CODE_NOT_FOUND"),
		when(!w.takes(at, v), "WRONG_SHOP"),
		when(repeat, ok),
		when(o.status == redeemed, "ALREADY_REDEEMED"),
		when(o.status != paid, "WRONG_STATE"),
		when(v.use == future, "NOT_YET_VALID"),
		when(v.use == past, "NO_LONGER_VALID"),
		ok,
	)
	if w.expect("redeem", want, w.site.Redeem(code, at.key, "Idempotency-Key", key)) && !repeat {
		o.move(redeemed, "redeem")
		o.usedIn, o.usedWith = at.shop, key
	}
}

func undoRedemption(w *world, o *order) {
	at := pick(w, w.tills[0], w.tills[0], w.tills[1], w.tills[2])
	want := cmp.Or(
		when(at.shop != w.shop && at.shop != o.usedIn, "ORDER_NOT_FOUND"),
		when(o.status != redeemed, "WRONG_STATE"),
		when(at.shop != o.usedIn, "WRONG_SHOP"),
		ok,
	)
	if !w.expect("undo redemption", want, w.site.Act(o.id, "undo-redemption", at.key)) {
		return
	}
	o.move(paid, "undo_redemption")
	if o.usedIn = 0; o.voucher.voided {
		w.startRefund(o)
	}
}

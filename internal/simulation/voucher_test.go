package simulation

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func init() {
	operations = append(operations, []operation{{2, publish}, {5, edit}, {6, steer}, {4, restock}, {1, void}}...)
	comparisons = append(comparisons, compareVouchers)
}

// period is where the present stands in a window. Moving the window stands in for waiting.
type period struct{ begin, end string }

var (
	present = period{"2020-01-01", "2090-01-01"}
	past    = period{"2020-01-01", "2021-01-01"}
	future  = period{"2089-01-01", "2090-01-01"}
)

type voucher struct {
	id                  int64
	seckill, expires    bool
	price, limit, total int64 // a limit of 0 is none
	window, use         period
	everywhere, branch  bool

	delisted, paused, stopped, voided bool

	orders []*order
	entries
}

func (v *voucher) path() string { return fmt.Sprint("/admin/vouchers/", v.id) }

func (v *voucher) count(statuses ...status) int64 {
	return int64(len(where(v.orders, is(statuses...))))
}

func (v *voucher) stock() int64 {
	if !v.seckill {
		return 0
	}
	return v.total - v.count(holding...)
}

func (v *voucher) state() string {
	return cmp.Or(
		when(v.delisted, "delisted"),
		when(v.voided, "voided"),
		when(v.stopped, "stopped"),
		when(v.window == past || v.use == past, "ended"),
		when(v.paused, "paused"),
		when(v.window == future, "not_started"),
		when(v.seckill && !v.draw && (v.stock() == 0 || len(v.line) > 0), "sold_out"),
		"on_sale",
	)
}

// voucher mostly picks one that has not been stopped for good.
func (w *world) voucher() *voucher {
	if live := where(w.vouchers, func(v *voucher) bool { return !v.stopped }); len(live) > 0 && !w.oneIn(5) {
		return pick(w, live...)
	}
	return pick(w, w.vouchers...)
}

func publish(w *world) {
	v := &voucher{seckill: !w.oneIn(4), price: pick[int64](w, 500, 800, 800, 0), limit: pick[int64](w, 1, 2, 3), window: present, use: present, entries: newEntries(false)}
	terms := JSON{"perUserLimit": v.limit}
	if v.seckill {
		v.total = pick[int64](w, 1, 3, 5, 8)
		terms["stock"], terms["beginTime"], terms["endTime"] = v.total, present.begin, present.end
	} else if v.price > 0 && w.oneIn(2) {
		v.limit, terms["perUserLimit"] = 0, nil
	}
	if v.expires = w.oneIn(2); v.expires {
		terms["payWithinSeconds"] = 3600
	}
	if v.everywhere = w.oneIn(4); v.everywhere {
		terms["redeemShopIds"] = "all"
	} else if v.branch = w.oneIn(2); v.branch {
		terms["redeemShopIds"] = []int64{w.branch}
	}
	w.publish(v, terms)
}

func (w *world) publish(v *voucher, terms JSON) {
	body := JSON{"shopId": w.shop, "title": "Offer", "payValue": v.price, "actualValue": 1000}
	maps.Copy(body, terms)
	answer := w.site.Post("/voucher"+when(v.seckill, "/seckill"), owner, body)
	w.expect("publish", ok, answer)
	v.id = apptest.Data[int64](answer)
	w.vouchers = append(w.vouchers, v)
}

// edit sends back all that it read, with one term changed and a stock that must be ignored.
func edit(w *world) {
	v := w.voucher()
	edited, body := *v, apptest.Data[JSON](w.site.Get(v.path(), w.manager))
	switch pick(w, "price", "limit", "window", "use") {
	case "price":
		edited.price = pick[int64](w, 300, 900)
		body["payValue"] = edited.price
	case "limit":
		edited.limit = pick[int64](w, 1, 2, 3)
		body["perUserLimit"] = edited.limit
	case "window":
		if v.seckill {
			edited.window = pick(w, present, present, past, future)
			body["beginTime"], body["endTime"], body["stock"] = edited.window.begin, edited.window.end, 99
		}
	case "use":
		edited.use = pick(w, present, present, past, future)
		body["useBeginTime"], body["useEndTime"] = edited.use.begin, strings.Replace(edited.use.end, "-01-", "-06-", 1) // it outlasts the like window
	}
	lowered := edited.limit != v.limit && (v.limit == 0 || edited.limit < v.limit)
	want := cmp.Or(
		when(v.drawClosed() && edited.window != past, "DRAW_CLOSED"),
		when(v.draw && (edited.limit != 1 || edited.use == past && edited.window != past), "INVALID_INPUT"),
		when(lowered && len(v.orders) > 0, "LIMIT_LOWERED"),
		ok,
	)
	if w.expect("edit", want, w.site.Call(http.MethodPut, v.path(), w.manager, body)) {
		*v = edited
	}
}

func steer(w *world) {
	v := w.voucher()
	action := pick(w, "pause", "pause", "resume", "resume", "resume", "delist", "list", "list", "stop")
	if w.oneIn(2) {
		action = cmp.Or(when(v.delisted, "list"), when(v.paused, "resume"), action)
	}
	want := cmp.Or(when(v.stopped && (action == "pause" || action == "resume"), "STOPPED"), ok)
	if !w.expect(action, want, w.site.Post(v.path()+"/"+action, w.manager, nil)) {
		return
	}
	switch action {
	case "pause", "resume":
		v.paused = action == "pause"
	case "list", "delist":
		v.delisted = action == "delist"
	case "stop":
		v.stopped = true
	}
}

func restock(w *world) {
	v := w.voucher()
	w.restock(v, v.total+pick[int64](w, 0, 0, 0, 1), max(0, v.total+pick[int64](w, -2, -1, 0, 1, 2, 4)))
}

func (w *world) restock(v *voucher, expected, total int64) {
	want := cmp.Or(
		when(!v.seckill, "NO_STOCK"),
		when(total == v.total, ok),
		when(expected != v.total, "STOCK_CHANGED"),
		when(total < v.count(holding...), "STOCK_BELOW_SOLD"),
		when(total < v.total && v.drawClosed(), "DRAW_CLOSED"),
		ok,
	)
	if w.expect("restock", want, w.site.Post(v.path()+"/stock", w.manager, JSON{"expectedTotal": expected, "total": total})) {
		v.total = total
	}
}

func void(w *world) {
	type report struct {
		DryRun                         bool
		Cancelled, Refunding, Redeemed int64
	}
	v, dryRun := w.voucher(), w.oneIn(3)
	answer := w.site.Post(v.path()+"/void", w.manager, JSON{"dryRun": dryRun})
	w.expect("void", ok, answer)
	require.Equal(w.t, report{dryRun, v.count(unpaid), v.count(paid), v.count(redeemed)}, apptest.Data[report](answer))
	if dryRun {
		return
	}
	v.stopped, v.voided = true, true
	for _, o := range where(v.orders, is(unpaid)) {
		o.move(cancelled, "cancel")
	}
	for _, o := range where(v.orders, is(paid)) {
		w.startRefund(o)
	}
}

func compareVouchers(w *world) (want, got any) {
	type view struct {
		ID, PayValue, PerUserLimit, Stock, TotalStock, Waiting int64
		State                                                  string
	}
	var newestFirst []view
	for _, v := range w.vouchers {
		newestFirst = append([]view{{v.id, v.price, v.limit, v.stock(), v.total, int64(len(v.line)), v.state()}}, newestFirst...)
	}
	return newestFirst, apptest.Data[[]view](w.site.Get("/admin/vouchers?limit=1000", w.manager))
}

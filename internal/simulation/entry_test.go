package simulation

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func init() {
	operations = append(operations, []operation{{1, publishDraw}, {4, enter}, {2, leave}, {2, sellOut}, {3, closeDraw}, {3, freeUnit}}...)
	background = append(background, draw, handOut)
	comparisons = append(comparisons, compareEntries)
}

// entries is a voucher's waiting list or draw.
type entries struct {
	draw, drawn bool
	line        []string // the shoppers who wait, first in front
	served      map[string]*order
	tickets     map[string]string
	ranks       map[string]int
	lastRead    map[string]apptest.Entry
}

func newEntries(draw bool) entries {
	return entries{draw: draw, served: map[string]*order{}, tickets: map[string]string{}, ranks: map[string]int{}, lastRead: map[string]apptest.Entry{}}
}

func (v *voucher) drawClosed() bool { return v.draw && v.window == past }

func (v *voucher) lineOver() bool { return v.stopped || v.use == past || !v.draw && v.window == past }

func (v *voucher) entry(shopper string) apptest.Entry {
	e, place := apptest.Entry{Ticket: v.tickets[shopper], Rank: v.ranks[shopper]}, slices.Index(v.line, shopper)+1
	switch {
	case place == 0 && v.served[shopper] == nil:
		return apptest.Entry{}
	case place == 0:
		e.State, e.OrderID = "ordered", v.served[shopper].id
	case v.lineOver():
		e.State = "closed"
	case v.draw && !v.drawn:
		e.State = "entered"
	default:
		e.State, e.Place = "waiting", place
	}
	return e
}

// voucherThat mostly picks one that suits.
func (w *world) voucherThat(suits func(*voucher) bool) *voucher {
	if suitable := where(w.vouchers, suits); len(suitable) > 0 && !w.oneIn(5) {
		return pick(w, suitable...)
	}
	return w.voucher()
}

func publishDraw(w *world) {
	v := &voucher{seckill: true, price: pick[int64](w, 800, 800, 0), limit: 1, total: pick[int64](w, 1, 2), window: present, use: present, entries: newEntries(true)}
	w.publish(v, JSON{"mode": "draw", "stock": v.total, "beginTime": present.begin, "endTime": present.end})
	w.someEnter(v)
}

// sellOut takes a rush's free units away, so that a line can form.
func sellOut(w *world) {
	v := w.voucherThat(func(v *voucher) bool { return v.seckill && !v.draw && v.state() == "on_sale" })
	w.restock(v, v.total, v.count(holding...))
	w.someEnter(v)
}

// freeUnit frees one where somebody waits for it.
func freeUnit(w *world) {
	v := w.voucherThat(func(v *voucher) bool { return len(v.line) > 0 && !v.lineOver() })
	if orders := where(v.orders, is(unpaid)); len(orders) > 0 {
		cancel(w, pick(w, orders...))
	} else {
		w.restock(v, v.total, v.total+1)
	}
}

func (w *world) someEnter(v *voucher) {
	for _, shopper := range w.shoppers {
		if !w.oneIn(4) {
			w.enter(v, shopper)
		}
	}
}

func enter(w *world) {
	w.enter(w.voucherThat(func(v *voucher) bool { return v.draw || v.state() == "sold_out" }), pick(w, w.shoppers...))
}

func (w *world) enter(v *voucher, shopper string) {
	repeat := slices.Contains(v.line, shopper) || v.draw && v.served[shopper] != nil
	byState := map[string]string{"on_sale": cmp.Or(when(v.draw, ok), "UNITS_FREE"), "sold_out": ok, "not_started": "NOT_STARTED", "paused": "PAUSED"}
	want := cmp.Or(
		when(repeat, ok),
		when(!v.seckill || v.delisted, "VOUCHER_NOT_FOUND"),
		when(int64(len(v.held(shopper))) >= v.limit, "LIMIT_REACHED"),
		byState[v.state()],
		"ENDED",
	)
	answer := w.site.Enter(v.id, shopper)
	if !w.expect("enter", want, answer) {
		return
	}
	got := apptest.Data[apptest.Entry](answer)
	if !repeat {
		v.line, v.served[shopper] = append(v.line, shopper), nil
		v.tickets[shopper] = cmp.Or(v.tickets[shopper], got.Ticket)
	}
	require.Equal(w.t, v.entry(shopper), got)
	require.Equal(w.t, v.draw, got.Ticket != "")
}

func leave(w *world) {
	v, shopper := w.voucherThat(func(v *voucher) bool { return len(v.line) > 0 }), pick(w, w.shoppers...)
	want := cmp.Or(when(!v.seckill, "VOUCHER_NOT_FOUND"), when(v.served[shopper] != nil, "ALREADY_ORDERED"), ok)
	if w.expect("leave", want, w.site.Leave(v.id, shopper)) {
		v.line = where(v.line, func(other string) bool { return other != shopper })
	}
}

func closeDraw(w *world) {
	if open := where(w.vouchers, func(v *voucher) bool { return v.draw && !v.drawClosed() }); len(open) > 0 {
		v := pick(w, open...)
		w.expect("close", ok, w.site.Call(http.MethodPut, v.path(), w.manager, JSON{"beginTime": past.begin, "endTime": past.end}))
		v.window = past
	}
}

// draw orders the line by the published rule, from the seed and the tickets that the entrants were given.
func draw(w *world) bool {
	sha := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	due := where(w.vouchers, func(v *voucher) bool { return v.drawClosed() && !v.drawn })
	for _, v := range due {
		if v.drawn = true; len(v.line) == 0 {
			continue
		}
		require.Eventually(w.t, func() bool { return w.site.Draw(v.id).State == "drawn" }, time.Minute, 20*time.Millisecond)
		var tickets []string
		for _, shopper := range v.line {
			tickets = append(tickets, v.tickets[shopper])
		}
		slices.Sort(tickets)
		key := sha(w.site.Draw(v.id).Seed + strings.Join(tickets, ""))
		slices.SortFunc(v.line, func(a, b string) int { return cmp.Compare(sha(key+v.tickets[a]), sha(key+v.tickets[b])) })
		for i, shopper := range v.line {
			v.ranks[shopper] = i + 1
		}
		w.seen["draw"]++
	}
	return len(due) > 0
}

func handOut(w *world) (busy bool) {
	for _, v := range w.vouchers {
		halted := v.delisted || v.paused || v.lineOver() || v.window == future || v.draw && !v.drawn
		for !halted && len(v.line) > 0 && v.stock() > 0 {
			shopper := v.line[0]
			o := w.sold(v, shopper, w.site.AwaitOrder(v.id, shopper))
			o.expires, o.history = v.price > 0, append(o.history, "hand_out")
			v.line, v.served[shopper], busy = v.line[1:], o, true
			w.seen["hand out"+when(v.draw, " in a draw")]++
		}
	}
	return busy
}

// compareEntries reads those that should have changed. Reading all at each step would pass a shopper's rate limit.
func compareEntries(w *world) (want, got any) {
	var modelled, stored []apptest.Entry
	for _, v := range w.vouchers {
		for _, shopper := range where(w.shoppers, func(shopper string) bool { return v.entry(shopper) != v.lastRead[shopper] }) {
			v.lastRead[shopper] = apptest.Entry{}
			if answer := w.site.Get(fmt.Sprintf("/voucher/%d/entry", v.id), shopper); answer.Code != "ENTRY_NOT_FOUND" {
				v.lastRead[shopper] = apptest.Data[apptest.Entry](answer)
			}
			modelled, stored = append(modelled, v.entry(shopper)), append(stored, v.lastRead[shopper])
		}
	}
	return modelled, stored
}

package faults

import (
	"database/sql"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// The calls of honestSale that the doctors change.
const (
	annBuys = iota
	bobIsInDoubt
	bobLearns
	catIsTooLate
	annCancels
	catBuys
	bobPays
	firstID
	secondID
)

// honestSale has two units and three shoppers, the last of whom gets the unit that the first gives back.
func honestSale() (*history, *books) {
	const ann, bob, cat = 1, 2, 3
	h := &history{sales: map[int64]terms{1: {stock: 2, limit: 1}}, calls: []call{
		annBuys:      {action: buy, wish: 1, shopper: ann, order: 101, status: 200, outcome: ok},
		bobIsInDoubt: {action: buy, wish: 2, shopper: bob, status: 503, outcome: "OUTCOME_UNKNOWN"},
		bobLearns:    {action: buy, wish: 2, shopper: bob, order: 102, status: 200, outcome: "LIMIT_REACHED"},
		catIsTooLate: {action: buy, wish: 3, shopper: cat, status: 200, outcome: "SOLD_OUT"},
		annCancels:   {action: cancel, wish: 4, shopper: ann, order: 101, status: 200, outcome: ok},
		catBuys:      {action: buy, wish: 5, shopper: cat, order: 103, status: 200, outcome: ok},
		bobPays:      {action: pay, wish: 6, shopper: bob, order: 102, status: 200, outcome: "paid"},
		firstID:      {action: takeID, order: 201, status: 200, outcome: ok},
		secondID:     {action: takeID, order: 202, status: 200, outcome: ok},
	}}
	for n := range h.calls {
		start := time.Duration(n) * time.Second
		h.calls[n].voucher, h.calls[n].span = 1, span{start, start + time.Millisecond}
	}
	at := func(n int) time.Time { return began.Add(h.calls[n].from) }
	return h, &books{
		stocks: map[int64]stockRow{1: {left: 0, total: 2}},
		orders: map[int64]orderRow{
			101: {shopper: ann, voucher: 1, status: cancelled, created: at(annBuys), cancelled: sql.NullTime{Time: at(annCancels)}},
			102: {shopper: bob, voucher: 1, status: paid, created: at(bobIsInDoubt)},
			103: {shopper: cat, voucher: 1, status: unpaid, created: at(catBuys)},
		},
		payments: []paymentRow{{transaction: h.calls[bobPays].key(), order: 102}},
	}
}

func (b *books) edit(id int64, change func(*orderRow)) {
	row := b.orders[id]
	change(&row)
	b.orders[id] = row
}

type doctor struct {
	name   string
	change func(*history, *books)
	broken []promise
}

func expectBreaches(t *testing.T, honest func() (*history, *books), doctors []doctor) {
	for _, d := range doctors {
		t.Run(d.name, func(t *testing.T) {
			h, b := honest()
			d.change(h, b)
			found := check(*h, *b, time.Second)
			assert.ElementsMatch(t, d.broken, slices.Collect(maps.Keys(found)), "%v", found)
		})
	}
}

func TestCheckerCatchesADoctoredSale(t *testing.T) {
	expectBreaches(t, honestSale, []doctor{
		{"nothing is changed", func(*history, *books) {}, nil},
		{"an acknowledged order is rolled back", func(_ *history, b *books) {
			delete(b.orders, 103)
			b.stocks[1] = stockRow{left: 1, total: 2}
		}, []promise{ordersKept}},
		{"a refusal names an order that is not stored", func(h *history, _ *books) {
			h.calls[catIsTooLate].outcome, h.calls[catIsTooLate].order = "LIMIT_REACHED", 999
		}, []promise{ordersKept}},
		{"an order is stored although the service said that nothing was", func(h *history, _ *books) {
			h.calls[bobIsInDoubt].outcome = "UNAVAILABLE"
		}, []promise{ordersTold}},
		{"a stopping instance stores an order and does not answer", func(h *history, _ *books) {
			h.calls[catBuys].status, h.calls[catBuys].outcome = 0, notTaken
		}, []promise{ordersTold}},
		{"a unit is sold before it is given back", func(h *history, b *books) {
			b.edit(103, func(o *orderRow) { o.created = began.Add(h.calls[catIsTooLate].from) })
		}, []promise{noOversell}},
		{"a shopper gets a second order", func(h *history, b *books) {
			h.calls[catBuys].shopper = 2
			b.edit(103, func(o *orderRow) { o.shopper = 2 })
		}, []promise{withinLimit}},
		{"a cancellation returns no unit", func(h *history, b *books) {
			h.calls = slices.Delete(h.calls, catBuys, catBuys+1)
			delete(b.orders, 103)
		}, []promise{noLostStock}},
		{"a retried restock counts twice", func(_ *history, b *books) { b.stocks[1] = stockRow{left: 1, total: 3} }, []promise{noLostStock}},
		{"a retried publishing makes two sales", func(_ *history, b *books) { b.stocks[2] = stockRow{left: 2, total: 2} }, []promise{noLostStock}},
		{"an order's ID is given out again", func(h *history, _ *books) { h.calls[firstID].order = 103 }, []promise{freshIDs}},
		{"IDs go back", func(h *history, _ *books) { h.calls[secondID].order = 200 }, []promise{freshIDs}},
		{"a retry makes a second order", func(h *history, b *books) {
			h.calls[catBuys].wish, h.calls[catBuys].shopper = 1, 1
			b.edit(103, func(o *orderRow) { o.shopper = 1 })
		}, []promise{doubtsSettled}},
		{"an unknown outcome stays unknown", func(h *history, _ *books) {
			h.calls[catIsTooLate].status, h.calls[catIsTooLate].outcome = 503, "OUTCOME_UNKNOWN"
		}, []promise{doubtsSettled}},
		{"a payment is lost", func(_ *history, b *books) { b.payments = nil }, []promise{changesKept}},
		{"a payment is stored twice", func(_ *history, b *books) { b.payments = append(b.payments, b.payments[0]) }, []promise{changesKept}},
		{"an order is cancelled unasked", func(h *history, _ *books) {
			h.calls = slices.Delete(h.calls, annCancels, annCancels+1)
		}, []promise{changesKept}},
		{"a sale with units left is called sold out", func(h *history, b *books) {
			h.sales[1], b.stocks[1] = terms{stock: 3, limit: 1}, stockRow{left: 1, total: 3}
		}, []promise{honestRefusals}},
		{"an outage logs a shopper out", func(h *history, _ *books) {
			h.calls[catIsTooLate].status, h.calls[catIsTooLate].outcome = 401, "UNAUTHORIZED"
			h.losses = []loss{{since: time.Second, span: span{2 * time.Second, 3 * time.Second}}} // of newer logins only
		}, []promise{honestRefusals}},
		{"an answer is a 500", func(h *history, _ *books) {
			h.calls[catIsTooLate].status, h.calls[catIsTooLate].outcome = 500, "INTERNAL"
		}, []promise{honestRefusals}},
		{"an answer is late", func(h *history, _ *books) { h.calls[annBuys].to += time.Second }, []promise{promptAnswers}},
	})
}

// honestLine has one unit and two entrants. It goes to the first, who in a draw is not the first to enter.
func honestLine(kind line) (*history, *books) {
	tickets, first := []string{"", ""}, int64(1)
	h := &history{sales: map[int64]terms{1: {stock: 1, limit: 1, line: kind}}}
	if kind == draw {
		drawn := drawOrder("seed", []string{"a", "b"})
		tickets, first = []string{drawn[1], drawn[0]}, 2
		result := drawing{Seed: "seed", SeedHash: hash("seed"), tickets: drawn}
		h.drawings = map[int64][]drawing{1: {result, result}}
	}
	for n, ticket := range tickets {
		at := time.Duration(n) * time.Second
		h.calls = append(h.calls, call{
			action: enter, wish: int64(n + 1), shopper: int64(n + 1), voucher: 1, span: span{at, at + 1}, status: 200, outcome: ok, ticket: ticket,
		})
	}
	return h, &books{
		stocks:  map[int64]stockRow{1: {total: 1}},
		orders:  map[int64]orderRow{101: {shopper: first, voucher: 1, status: unpaid, created: began}},
		entries: map[holder]entryRow{{1, first}: {order: 101}, {1, 3 - first}: {}},
	}
}

func serveTheOther(_ *history, b *books) {
	b.edit(101, func(o *orderRow) { o.shopper = 3 - o.shopper })
	b.entries[holder{1, 1}], b.entries[holder{1, 2}] = b.entries[holder{1, 2}], b.entries[holder{1, 1}]
}

func TestCheckerCatchesADoctoredWaitingList(t *testing.T) {
	expectBreaches(t, func() (*history, *books) { return honestLine(waitingList) }, []doctor{
		{"nothing is changed", func(*history, *books) {}, nil},
		{"an acknowledged entry is lost", func(_ *history, b *books) { delete(b.entries, holder{1, 2}) }, []promise{entriesKept}},
		{"an entry is stored although the service said that nothing was", func(h *history, _ *books) {
			h.calls[1].status, h.calls[1].outcome = 503, "BUSY"
		}, []promise{entriesKept}},
		{"the second in line is served first", serveTheOther, []promise{linesServed}},
		{"a free unit is not handed out", func(h *history, b *books) {
			h.sales[1], b.stocks[1] = terms{stock: 1, restocked: 1, limit: 1, line: waitingList}, stockRow{left: 1, total: 2}
		}, []promise{linesServed}},
		{"a purchase jumps the line", func(h *history, b *books) {
			h.calls = append(h.calls, call{action: buy, wish: 3, shopper: 3, voucher: 1, order: 101, span: span{time.Minute, time.Minute}, status: 200, outcome: ok})
			b.edit(101, func(o *orderRow) { o.shopper = 3 })
			b.entries[holder{1, 1}] = entryRow{}
		}, []promise{linesServed}},
	})
}

func TestCheckerCatchesADoctoredDraw(t *testing.T) {
	expectBreaches(t, func() (*history, *books) { return honestLine(draw) }, []doctor{
		{"nothing is changed", func(*history, *books) {}, nil},
		{"it is never made", func(h *history, _ *books) { h.drawings = nil }, []promise{drawnOnce}},
		{"it is made again", func(h *history, _ *books) { h.drawings[1][1].DrawTime = "later" }, []promise{drawnOnce}},
		{"a ticket is left out", func(h *history, _ *books) {
			for n := range h.drawings[1] {
				h.drawings[1][n].tickets = h.drawings[1][n].tickets[:1]
			}
		}, []promise{drawnOnce}},
		{"the loser gets the unit", serveTheOther, []promise{linesServed}},
	})
}

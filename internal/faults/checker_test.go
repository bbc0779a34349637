package faults

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"sort"
	"time"
)

type promise string

const (
	ordersKept     promise = "no acknowledged order is missing"
	ordersTold     promise = "no order is stored behind its shopper's back"
	noOversell     promise = "nothing is oversold"
	withinLimit    promise = "no shopper is over the limit"
	noLostStock    promise = "no stock is lost"
	freshIDs       promise = "IDs never repeat or go back"
	doubtsSettled  promise = "a retry settles every unknown outcome"
	changesKept    promise = "payments and cancellations are stored as answered, once"
	entriesKept    promise = "entries are stored as answered"
	linesServed    promise = "free units go to those in line, in their order"
	drawnOnce      promise = "a draw is made once, by its rule"
	honestRefusals promise = "refusals are coded and true"
	promptAnswers  promise = "answers come within the deadline"
)

// breaches lists, for each promise that was broken, how.
type breaches map[promise][]string

type checker struct {
	history
	books
	found breaches
}

// check compares what the crowd was told with what the database holds.
func check(h history, b books, deadline time.Duration) breaches {
	k := checker{h, b, breaches{}}
	k.checkOrders()
	k.checkStock()
	k.checkIDs()
	k.checkDoubts()
	k.checkChanges()
	k.checkLines()
	k.checkAnswers(deadline)
	return k.found
}

func (k checker) require(holds bool, p promise, format string, args ...any) {
	if !holds {
		k.found[p] = append(k.found[p], fmt.Sprintf(format, args...))
	}
}

func (k checker) checkOrders() {
	doubted := k.doubtedWishes()
	wishOf, orderOf := map[int64]int64{}, map[int64]int64{}
	told := map[int64]bool{}
	for _, c := range k.calls {
		if c.action != buy || c.outcome != ok && c.outcome != "LIMIT_REACHED" && c.outcome != "ORDER_CANCELLED" {
			continue
		}
		row, stored := k.orders[c.order]
		k.require(stored && row.holder() == c.holder(), ordersKept, "%v, but that order is not theirs in the database", c)
		if c.outcome == "LIMIT_REACHED" {
			// Without a key, this is how a retry learns that the first try won.
			told[c.order] = told[c.order] || doubted[c.wish] && !k.sales[c.voucher].keyed
			continue
		}
		told[c.order] = true
		k.require(c.outcome == ok || row.status == cancelled, honestRefusals, "%v, but its status is %d", c, row.status)
		k.require(cmp.Or(wishOf[c.order], c.wish) == c.wish, freshIDs, "%v, as was wish %d", c, wishOf[c.order])
		k.require(cmp.Or(orderOf[c.wish], c.order) == c.order, doubtsSettled, "%v, after order %d", c, orderOf[c.wish])
		wishOf[c.order], orderOf[c.wish] = c.wish, c.order
	}
	for id, row := range k.orders {
		k.require(told[id] || k.entries[row.holder()].order == id, ordersTold, "order %d of shopper %d, voucher %d, key %q", id, row.shopper, row.voucher, row.key)
	}
}

func (k checker) checkStock() {
	bySale, byHolder := map[int64]holdings{}, map[holder]holdings{}
	for _, row := range k.orders {
		h := row.holder()
		bySale[row.voucher], byHolder[h] = bySale[row.voucher].add(row), byHolder[h].add(row)
	}
	for h, held := range byHolder {
		peak, _ := held.count()
		k.require(peak <= k.sales[h.voucher].limit, withinLimit, "shopper %d held %d of voucher %d", h.shopper, peak, h.voucher)
	}
	k.require(len(k.stocks) == len(k.sales), noLostStock, "%d sales were published and %d are stored", len(k.sales), len(k.stocks))
	ranOut := map[int64]bool{}
	for id, sale := range k.sales {
		total, row := sale.stock+sale.restocked, k.stocks[id]
		peak, last := bySale[id].count()
		k.require(peak <= total && row.left >= 0, noOversell, "voucher %d had %d units, %d held at once and %d left", id, total, peak, row.left)
		k.require(row.total == total && row.left+last == total, noLostStock, "voucher %d had %d units, with %d held and %+v", id, total, last, row)
		ranOut[id] = peak >= sale.stock
	}
	for _, c := range k.calls {
		if c.outcome == "SOLD_OUT" {
			k.require(ranOut[c.voucher], honestRefusals, "%v, but it never ran out", c)
		}
	}
}

// holdings are the times at which units were taken and given back.
type holdings []move

type move struct{ millis, units int64 }

func (h holdings) add(row orderRow) holdings {
	h = append(h, move{row.created.UnixMilli(), 1})
	if row.status == cancelled {
		h = append(h, move{row.cancelled.Time.UnixMilli(), -1})
	}
	return h
}

// count returns the most units held at once, so that a later cancellation hides no breach, and those held in the end.
func (h holdings) count() (peak, last int64) {
	slices.SortFunc(h, func(a, b move) int { return cmp.Or(cmp.Compare(a.millis, b.millis), cmp.Compare(a.units, b.units)) })
	for _, m := range h {
		last += m.units
		peak = max(peak, last)
	}
	return peak, last
}

// checkIDs looks at IDs taken straight from the orders' series: among orders, the primary key would hide a repeat.
func (k checker) checkIDs() {
	type mark struct {
		at      moment
		highest int64
	}
	marks, taken := []mark{{at: -1}}, map[int64]bool{}
	for _, c := range k.calls {
		if c.action != takeID || c.outcome != ok {
			continue
		}
		_, isOrder := k.orders[c.order]
		k.require(!taken[c.order] && !isOrder, freshIDs, "%v, which was given out twice", c)
		earlier := marks[sort.Search(len(marks), func(i int) bool { return marks[i].at >= c.from })-1]
		k.require(c.order > earlier.highest, freshIDs, "%v, after %d", c, earlier.highest)
		taken[c.order], marks = true, append(marks, mark{c.to, max(c.order, marks[len(marks)-1].highest)})
	}
}

func (k checker) checkDoubts() {
	open := map[int64]call{}
	for _, c := range k.calls {
		if c.doubtful() && c.action != takeID {
			open[c.wish] = c
		} else if c.final() && c.from >= open[c.wish].to {
			delete(open, c.wish)
		}
	}
	for _, c := range open {
		k.require(false, doubtsSettled, "%v", c)
	}
}

func (k checker) checkChanges() {
	payments := map[string]paymentRow{}
	for _, p := range k.payments {
		_, twice := payments[p.transaction]
		k.require(!twice, changesKept, "payment %s is stored twice", p.transaction)
		payments[p.transaction] = p
	}
	wasPaid, wasCancelled := map[int64]bool{}, map[int64]bool{}
	for _, c := range k.calls {
		status := k.orders[c.order].status
		switch {
		case c.action == cancel && c.outcome == ok:
			wasCancelled[c.order] = true
			k.require(status == cancelled, changesKept, "%v, but its status is %d", c, status)
		case c.action == cancel && c.outcome == "WRONG_STATE":
			k.require(status == paid, honestRefusals, "%v, but its status is %d", c, status)
		case c.action == pay && c.status == http.StatusOK:
			wasPaid[c.order] = true
			p := payments[c.key()]
			applied, owed := status == paid && p.refunds == 0, status == cancelled && p.refunds == 1
			asAnswered := applied && c.outcome != "refund_due" || owed && c.outcome != "paid"
			k.require(p.order == c.order && asAnswered, changesKept, "%v, but its status is %d, with %+v", c, status, p)
		}
	}
	for id, row := range k.orders {
		asked := row.status == unpaid || row.status == paid && wasPaid[id] ||
			row.status == cancelled && (wasCancelled[id] || k.sales[row.voucher].expires)
		k.require(asked, changesKept, "nobody asked for status %d of order %d", row.status, id)
	}
}

// verdicts are the answers with status 200 that each action can rightly get from the crowd's sales.
var verdicts = map[action][]string{
	buy:    {ok, "SOLD_OUT", "LIMIT_REACHED", "ORDER_CANCELLED"},
	pay:    {"paid", "duplicate", "refund_due"},
	cancel: {ok, "WRONG_STATE"},
	enter:  {ok, "UNITS_FREE", "LIMIT_REACHED"},
	takeID: {ok},
}

var outages = []string{"BUSY", "UNAVAILABLE", "OUTCOME_UNKNOWN"}

func (k checker) checkAnswers(deadline time.Duration) {
	for _, c := range k.calls {
		var expected bool
		switch c.status {
		case 0:
			expected = true
		case http.StatusOK:
			expected = slices.Contains(verdicts[c.action], c.outcome) || c.outcome == "ENDED" && k.sales[c.voucher].lasts != 0
		case http.StatusServiceUnavailable:
			expected = slices.Contains(outages, c.outcome)
		case http.StatusUnauthorized:
			expected = slices.ContainsFunc(k.losses, func(l loss) bool { return c.to >= l.from && c.login.overlaps(span{l.since, l.to}) })
		}
		if !expected {
			k.require(false, honestRefusals, "%v", c)
		}
		if c.length() > deadline && c.action != takeID {
			k.require(k.frozen(c), promptAnswers, "%v took %v", c, c.length())
		}
	}
}

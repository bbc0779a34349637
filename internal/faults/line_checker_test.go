package faults

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
)

// entrant is what the history says of one shopper in one line.
type entrant struct {
	span   // from their first request to its acknowledgement
	ticket string
}

func (k checker) checkLines() {
	firstSent, doubted := map[int64]moment{}, k.doubtedWishes()
	for _, c := range slices.Backward(k.calls) {
		if sent, known := firstSent[c.wish]; k.sales[c.voucher].line != noLine && (!known || c.from < sent) {
			firstSent[c.wish] = c.from
		}
	}
	entrants := map[holder]entrant{}
	for _, c := range k.calls {
		// A retry finds a shopper at the limit if their first try has been served meanwhile.
		served := c.outcome == "LIMIT_REACHED" && doubted[c.wish] && k.entries[c.holder()].order == c.order
		if c.action != enter || c.outcome != ok && !served {
			continue
		}
		_, stored := k.entries[c.holder()]
		k.require(stored, entriesKept, "%v, but there is no entry", c)
		if earlier, known := entrants[c.holder()]; known {
			k.require(earlier.ticket == c.ticket, entriesKept, "%v, with another ticket than before", c)
		} else {
			entrants[c.holder()] = entrant{span{firstSent[c.wish], c.to}, c.ticket}
		}
	}

	waitingSince := map[int64]moment{} // by voucher, of the first who still waits
	for who, row := range k.entries {
		e, known := entrants[who]
		k.require(known, entriesKept, "shopper %d was never told of their entry for voucher %d", who.shopper, who.voucher)
		if row.order != 0 {
			k.require(k.orders[row.order].holder() == who, ordersKept, "order %d of shopper %d's entry is not theirs", row.order, who.shopper)
		} else if since, found := waitingSince[who.voucher]; known && (!found || e.to < since) {
			waitingSince[who.voucher] = e.to
		}
	}
	for voucher := range waitingSince {
		k.require(k.stocks[voucher].left == 0, linesServed, "voucher %d has free units while shoppers wait", voucher)
	}
	overtakes := func(voucher int64, asked moment) bool {
		since, found := waitingSince[voucher]
		return found && asked > since && k.sales[voucher].line == waitingList
	}
	for who, e := range entrants {
		k.require(k.entries[who].order == 0 || !overtakes(who.voucher, e.from), linesServed, "shopper %d was served out of turn in voucher %d", who.shopper, who.voucher)
	}
	for _, c := range k.calls {
		if c.action == buy && c.outcome == ok && overtakes(c.voucher, firstSent[c.wish]) {
			k.require(false, linesServed, "%v, while others waited", c)
		}
	}
	k.checkDraws(entrants)
}

func (k checker) checkDraws(entrants map[holder]entrant) {
	owners := map[int64]map[string]holder{}
	for voucher, sale := range k.sales {
		if sale.line == draw {
			owners[voucher] = map[string]holder{}
		}
	}
	for who, e := range entrants {
		if owner, isDraw := owners[who.voucher]; isDraw {
			owner[e.ticket] = who
		}
	}
	for voucher, owner := range owners {
		seen := k.drawings[voucher]
		if k.require(len(seen) > 0, drawnOnce, "voucher %d was never drawn", voucher); len(seen) == 0 {
			continue
		}
		d := seen[0]
		k.require(reflect.DeepEqual(d, seen[len(seen)-1]), drawnOnce, "the draw of voucher %d changed", voucher)
		k.require(hash(d.Seed) == d.SeedHash, drawnOnce, "voucher %d was drawn with another seed", voucher)
		k.require(slices.Equal(d.tickets, drawOrder(d.Seed, slices.Collect(maps.Keys(owner)))), drawnOnce,
			"the draw of voucher %d is not that of the acknowledged tickets", voucher)
		var last time.Time
		for _, ticket := range d.tickets {
			served := time.Unix(math.MaxUint32, 0) // or not at all
			if row, found := k.orders[k.entries[owner[ticket]].order]; found {
				served = row.created
			}
			k.require(!served.Before(last), linesServed, "ticket %s was served out of turn in voucher %d", ticket, voucher)
			last = served
		}
	}
}

// drawOrder follows the published rule.
func drawOrder(seed string, tickets []string) []string {
	slices.Sort(tickets)
	key := hash(seed + strings.Join(tickets, ""))
	slices.SortFunc(tickets, func(a, b string) int { return strings.Compare(hash(key+a), hash(key+b)) })
	return tickets
}

func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

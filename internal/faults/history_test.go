package faults

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"
)

// moment is a time since the suite began.
type moment = time.Duration

const never = moment(math.MaxInt64)

var began = time.Now()

func now() moment { return time.Since(began) }

type span struct{ from, to moment }

func (s span) overlaps(other span) bool { return s.from <= other.to && other.from <= s.to }
func (s span) length() time.Duration    { return s.to - s.from }

type action string

const (
	buy    action = "buy"
	pay    action = "pay"
	cancel action = "cancel"
	enter  action = "enter"
	takeID action = "take an ID"
)

// What a call came to, besides the service's own codes and the outcomes of a payment.
const (
	ok       = "OK"
	noAnswer = "no answer"
	// notTaken is no answer from an instance that is stopping in good order, which must have stored nothing.
	notTaken = "not taken"
)

// call is one request and its answer.
type call struct {
	action action
	// wish numbers what the caller wanted. Retries and double clicks share it.
	wish     int64
	try      int
	instance int
	shopper  int64
	voucher  int64
	order    int64 // the ID in the request or in the answer
	login    span  // when the shopper's token was issued
	span
	status  int
	outcome string
	ticket  string
}

// holder is one shopper in one sale.
type holder struct{ voucher, shopper int64 }

func (c call) holder() holder { return holder{c.voucher, c.shopper} }

func (c call) String() string {
	return fmt.Sprintf("%s by shopper %d (wish %d, voucher %d, order %d, instance %d, %v to %v): %d %s",
		c.action, c.shopper, c.wish, c.voucher, c.order, c.instance, c.from, c.to, c.status, c.outcome)
}

// doubtful calls may or may not have been stored.
func (c call) doubtful() bool { return c.outcome == noAnswer || c.outcome == "OUTCOME_UNKNOWN" }

// final answers tell how things stand, so there is no reason to ask again.
func (c call) final() bool {
	return c.status != 0 && c.status != http.StatusUnauthorized && c.status != http.StatusTooManyRequests && c.status != http.StatusServiceUnavailable
}

// key is the Idempotency-Key of a purchase, or the transaction ID of a payment.
func (c call) key() string { return fmt.Sprintf("%s-%d-%d", c.action, c.voucher, c.wish) }

// terms are what staff published.
type terms struct {
	stock     int64
	restocked int64 // units added later
	limit     int64
	keyed     bool          // shoppers send an Idempotency-Key
	expires   bool          // unpaid orders do
	lasts     time.Duration // if it ends before the crowd leaves
	line      line
}

// line is how the shoppers of a sale queue for it.
type line int

const (
	noLine line = iota
	waitingList
	draw
)

// drawing is the public result of a draw.
type drawing struct {
	Seed, SeedHash, DrawTime string
	tickets                  []string // in drawn order
}

// loss is a time in which Redis was made to forget the logins issued since some moment.
type loss struct {
	since moment
	span
}

// freeze is a time in which an instance could not answer.
type freeze struct {
	instance int
	span
}

// history is all that the crowd was told, and what was done that excuses an answer.
type history struct {
	sales    map[int64]terms
	calls    []call              // in the order of their answers
	drawings map[int64][]drawing // as first seen, and in the end
	losses   []loss
	freezes  []freeze
}

// frozen reports whether a call waited for a frozen instance.
func (h history) frozen(c call) bool {
	return slices.ContainsFunc(h.freezes, func(f freeze) bool { return f.instance == c.instance && f.overlaps(c.span) })
}

func (h history) doubtedWishes() map[int64]bool {
	doubted := map[int64]bool{}
	for _, c := range h.calls {
		if c.doubtful() {
			doubted[c.wish] = true
		}
	}
	return doubted
}

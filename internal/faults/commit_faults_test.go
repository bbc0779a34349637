//go:build linux

package faults

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/stretchr/testify/require"
)

// commit is held up between its instance and the database.
type commit struct {
	wish    int64 // one of its purchases
	caught  moment
	release func()
}

// catchCommit waits for the instance to send the COMMIT of new orders in the main sale.
func (r *rig) catchCommit(i *instance) commit {
	caught := i.trapCommit(purchasesIn(r.crowd.mainSale()))
	r.await("a COMMIT of purchases", func() bool { return len(caught) > 0 })
	return <-caught
}

// purchasesIn knows new orders of a sale by their Idempotency-Keys.
func purchasesIn(voucher int64) func([]byte) (int64, bool) {
	key := regexp.MustCompile(fmt.Sprintf(`buy-%d-(\d+)'`, voucher))
	return func(sql []byte) (wish int64, found bool) {
		match := key.FindSubmatch(sql)
		if match == nil || bytes.Contains(sql, []byte("ON DUPLICATE KEY")) {
			return 0, false
		}
		wish, err := strconv.ParseInt(string(match[1]), 10, 64)
		return wish, err == nil
	}
}

// trapCommit holds up the next COMMIT that comes in one packet with the wanted writes.
func (i *instance) trapCommit(wanted func(sql []byte) (wish int64, found bool)) <-chan commit {
	caught, released := make(chan commit, 1), make(chan struct{})
	var trap func([]byte)
	trap = func(data []byte) {
		if !bytes.HasSuffix(data, []byte("COMMIT")) {
			return
		}
		if wish, found := wanted(data); found && i.database.requests.trap.CompareAndSwap(&trap, nil) {
			caught <- commit{wish, now(), sync.OnceFunc(func() { close(released) })}
			<-released
		}
	}
	i.database.requests.trap.Store(&trap)
	return caught
}

func (r *rig) firstAnswer(i *instance, c commit) call {
	return r.awaitCall("the answer to a purchase in flight", c.caught, func(made call) bool { return made.wish == c.wish && made.instance == i.number })
}

// wasStored waits for the shopper to learn the truth, and reports whether their order is the one in that very COMMIT.
func (r *rig) wasStored(c commit) bool {
	answer := r.awaitCall("the shopper to learn the truth", c.caught, func(made call) bool { return made.wish == c.wish && made.final() })
	return answer.outcome == ok && r.databases[0].orderCreated(answer.order).Before(began.Add(c.caught))
}

// An outage is what follows a cut: the link is back at once, or only after the shopper was told OUTCOME_UNKNOWN.
type outage bool

const (
	brief   outage = false
	lasting outage = true
)

func (r *rig) cut(i *instance, c commit, o outage) {
	i.database.Stop()
	if o == lasting {
		require.Equal(r.t, "OUTCOME_UNKNOWN", r.firstAnswer(i, c).outcome)
	}
	i.database.reset()
}

func cutBeforeCommit(o outage) func(*rig) {
	return func(r *rig) {
		i := r.anyInstance()
		c := r.catchCommit(i)
		time.Sleep(2 * time.Millisecond) // so that a second try has a later time
		r.cut(i, c, o)
		c.release()
		require.False(r.t, r.wasStored(c), "the COMMIT got through")
		r.expectRecovery()
	}
}

// cutDuringCommit cuts while the server is at work on the COMMIT. Either result is right.
func cutDuringCommit(r *rig) {
	i, db := r.anyInstance(), r.databases[0]
	c := r.catchCommit(i)
	resume := db.stallCommits()
	c.release()
	db.awaitStalledCommit()
	r.cut(i, c, brief)
	resume()
	r.t.Log("stored:", r.wasStored(c))
	r.expectRecovery()
}

func cutAfterCommit(o outage) func(*rig) {
	return func(r *rig) {
		i, db := r.anyInstance(), r.databases[0]
		c := r.catchCommit(i)
		orders := func() int64 {
			return db.number("SELECT order_count FROM seckill.tb_voucher WHERE id = ?", r.crowd.mainSale())
		}
		before := orders()
		i.database.replies.shut.Store(true)
		c.release()
		r.await("the COMMIT", func() bool { return orders() > before })
		r.cut(i, c, o)
		require.True(r.t, r.wasStored(c), "the COMMIT did not get through")
		r.expectRecovery()
	}
}

// delayCommitPastEnd has a shopper ask again after the sale's end, while the COMMIT of their order is still on its way.
func delayCommitPastEnd(r *rig) {
	i := r.anyInstance()
	shopper := &party{crowd: r.crowd, roams: true}
	r.await("a login", func() bool { return shopper.logIn(i.number, shopper.newShoppers()) })
	r.await("a purchase just before the end", func() bool {
		short := &shelf{terms: terms{stock: 1, limit: 1, keyed: true, lasts: time.Second}}
		r.crowd.publish(short)
		sale := short.current.Load()
		caught, start := i.trapCommit(purchasesIn(sale.id)), now()
		purchase := call{action: buy, shopper: shopper.first, voucher: sale.id, instance: i.number, wish: r.crowd.numbers.Add(1)}
		r.crowd.people.Go(func() { shopper.insist(purchase, sale, true) })
		r.awaitCall("the first answer", start, func(c call) bool { return c.wish == purchase.wish })
		if len(caught) == 0 {
			return false
		}
		c := <-caught
		r.awaitCall("the second answer", start, func(c call) bool { return c.wish == purchase.wish && c.try == 1 })
		c.release()
		r.t.Log("stored:", r.wasStored(c))
		return true
	})
	r.expectRecovery()
}

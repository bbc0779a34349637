//go:build linux

package faults

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite" // the embedded database is read as a file
)

// What the service promises with its default settings.
const (
	answerWithin = 1500 * time.Millisecond
	resumeWithin = 3 * time.Second
	unlockWithin = 5 * time.Second
)

// patience bounds the waits that nothing is promised about.
const patience = 90 * time.Second

// rig is one deployment with its crowd.
type rig struct {
	t    *testing.T // the running fault's, or else the deployment's
	dir  string
	dice *rand.Rand

	processes []*process
	instances []*instance
	databases []*mariadb
	redises   []*redisServer
	sentinels []*redisServer
	redisLink *link
	crowd     *crowd

	recovery time.Duration // the longest that the running fault kept an instance from selling after it ended
}

func newRig(t *testing.T) *rig {
	dir, err := os.MkdirTemp("", "seckill-faults-") //nolint:usetesting // it outlives a failure, and the database's user must reach it
	require.NoError(t, err)
	require.NoError(t, os.Chmod(dir, 0o711))
	r := &rig{t: t, dir: dir, dice: rand.New(rand.NewPCG(*seed, 0))}
	t.Cleanup(func() {
		for _, p := range r.processes {
			if p.running() {
				p.kill()
			}
		}
		if t.Failed() {
			t.Logf("seed %d; logs and data are in %s", *seed, dir)
		} else {
			assert.NoError(t, os.RemoveAll(dir))
		}
	})
	return r
}

func (r *rig) anyInstance() *instance { return r.instances[r.dice.IntN(len(r.instances))] }

func (r *rig) allBut(one *instance) []*instance {
	return slices.DeleteFunc(slices.Clone(r.instances), func(i *instance) bool { return i == one })
}

func (r *rig) await(what string, done func() bool) {
	r.t.Helper()
	for start := now(); !done(); time.Sleep(10 * time.Millisecond) {
		require.Less(r.t, now()-start, patience, "still waiting for %s", what)
	}
}

// awaitCall returns the first matching call that was answered after a moment.
func (r *rig) awaitCall(what string, since moment, matches func(call) bool) (found call) {
	r.t.Helper()
	calls := r.crowd.recorded()
	next := sort.Search(len(calls), func(n int) bool { return calls[n].to >= since })
	r.await(what, func() bool {
		for calls = r.crowd.recorded(); next < len(calls); next++ {
			if found = calls[next]; matches(found) {
				return true
			}
		}
		return false
	})
	return found
}

// awaitOutcome waits for an instance to give a purchase one of the outcomes.
func (r *rig) awaitOutcome(i *instance, since moment, outcomes ...string) call {
	r.t.Helper()
	return r.awaitCall(i.name+" to answer "+outcomes[0], since, func(c call) bool {
		return c.action == buy && c.instance == i.number && slices.Contains(outcomes, c.outcome)
	})
}

// expectSales requires each instance to make a new sale within some time of a moment.
func (r *rig) expectSales(instances []*instance, since moment, within time.Duration) {
	r.t.Helper()
	for _, i := range instances {
		sale := r.awaitCall(i.name+" to sell", since, func(c call) bool {
			// A retry may only have found its order.
			return c.action == buy && c.instance == i.number && c.voucher == r.crowd.mainSale() && c.outcome == ok && c.try == 0 && c.from >= since
		})
		r.recovery = max(r.recovery, sale.to-since)
		assert.LessOrEqual(r.t, sale.to-since, within+*slack, "%s was slow to sell again", i.name)
	}
}

// expectRecovery is called as a fault ends.
func (r *rig) expectRecovery() {
	r.t.Helper()
	r.expectSales(r.instances, now(), resumeWithin)
}

// expectRefusals waits for every instance to turn down a purchase that was sent after a moment, and lets the
// outage last long enough for clients to back off. The checker holds each answer to the deadline.
func (r *rig) expectRefusals(since moment) {
	r.t.Helper()
	time.Sleep(since + time.Duration(r.dice.IntN(1500))*time.Millisecond - now())
	for _, i := range r.instances {
		r.awaitCall(i.name+" to refuse", since, func(c call) bool {
			return c.action == buy && c.instance == i.number && c.from >= since && c.status == http.StatusServiceUnavailable
		})
	}
}

// losingLogins runs a fault that may cost the logins issued since a moment.
func (r *rig) losingLogins(since moment, fault func()) {
	r.crowd.losses = append(r.crowd.losses, loss{since, span{now(), never}})
	fault()
	r.crowd.losses[len(r.crowd.losses)-1].to = now()
}

// audit ends the sale and checks every copy of the database.
func (r *rig) audit(counts *report) {
	r.crowd.leave()
	assert.Empty(r.t, r.crowd.mishaps, "staff were refused")
	r.awaitLines()
	for _, i := range r.instances {
		i.stop()
	}
	var stored books
	for _, db := range r.copies() {
		var err error
		stored, err = readBooks(db)
		require.NoError(r.t, err)
		for promise, found := range check(r.crowd.history, stored, answerWithin+*slack) {
			r.t.Errorf("broken %d times: %s", len(found), promise)
			for _, breach := range found[:min(len(found), 5)] {
				r.t.Log(breach)
			}
		}
	}
	counts.addSale(stored, r.crowd.history)
	r.instances[0].run(*binary, "verify")
}

// awaitLines lets the last units be handed out, and looks at every draw again.
func (r *rig) awaitLines() {
	defer time.AfterFunc(patience, r.crowd.abandon).Stop()
	for voucher, sale := range r.crowd.sales {
		if sale.line == draw {
			r.crowd.watchDraw(voucher)
		}
		for sale.line != noLine && r.crowd.ctx.Err() == nil { // or else the checker finds a line that stands still
			var v struct{ Stock, Waiting int64 }
			if r.crowd.read(0, fmt.Sprint("/admin/vouchers/", voucher), &v) && (v.Waiting == 0 || v.Stock == 0 && !sale.expires) {
				break
			}
			time.Sleep(retryPause)
		}
	}
}

func (r *rig) copies() (copies []*sql.DB) {
	for _, m := range r.databases {
		if len(r.databases) > 1 {
			m.exec("SET wsrep_sync_wait = 1; SELECT 1 FROM seckill.tb_shop") // waits for the other nodes' writes
		}
		copies = append(copies, m.connect("seckill"))
	}
	if copies == nil {
		db, err := sql.Open("sqlite", filepath.Join(r.instances[0].dir, "data", "seckill.db"))
		require.NoError(r.t, err)
		r.t.Cleanup(func() { _ = db.Close() })
		copies = append(copies, db)
	}
	return copies
}

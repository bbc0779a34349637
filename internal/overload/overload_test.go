//go:build linux

package overload

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func (r *rig) endlessSale() int64 { return r.Sale(10_000_000, apptest.JSON{"perUserLimit": 1000}) }

const (
	commit       = 500 * time.Millisecond
	largestBatch = 500
	allowed      = largestBatch * float64(time.Second) / float64(commit) // orders a second
)

func TestTenTimesMoreThanTheDatabaseCanStore(t *testing.T) {
	t.Run("at a steady rate", func(t *testing.T) { rushSlowDatabase(t, commit*crowd/largestBatch/10) })
	t.Run("retrying without a pause", func(t *testing.T) { rushSlowDatabase(t, 0) })
}

// rushSlowDatabase has each connection send a purchase in every period.
func rushSlowDatabase(t *testing.T, period time.Duration) {
	const warmUp, span = 4 * time.Second, 15 * time.Second
	r := start(t)
	sale, tokens, key := r.endlessSale(), r.Shoppers(crowd), r.Key("owner", 0)
	// Every batch updates the voucher's row once, under its lock.
	_, err := r.db.Exec(fmt.Sprintf("CREATE TRIGGER slow BEFORE UPDATE ON tb_voucher FOR EACH ROW SET @slept = SLEEP(%f)", commit.Seconds()))
	require.NoError(t, err)
	stored := func() (orders int) {
		require.NoError(t, r.db.QueryRow("SELECT COUNT(*) FROM tb_voucher_order").Scan(&orders))
		return orders
	}

	callers, began := r.connect(crowd), time.Now()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	wait := each(callers, func(i int, c *caller) {
		for due := began.Add(period * time.Duration(i) / crowd); ctx.Err() == nil; due = due.Add(period) {
			time.Sleep(time.Until(due))
			c.ask(time.Now(), purchase(sale), tokens[i])
		}
	})
	time.Sleep(warmUp)
	before := stored()
	time.Sleep(span)
	rate := float64(stored()-before) / span.Seconds()
	r.assertStaffCanPause(sale, key)
	stop()
	elapsed, all := time.Since(began), wait()

	offered := float64(all.count()) / elapsed.Seconds()
	t.Logf("a second: %.0f offered, %.0f allowed by the database, %.0f stored (%.0f%%)", offered, allowed, rate, 100*rate/allowed)
	all.log(t, "shoppers")
	assert.Greater(t, offered, 9*allowed)
	assert.Greater(t, rate, 0.8*allowed)
	assert.Less(t, all.percentile("BUSY", 99), 1500*time.Millisecond)
	assert.InDelta(t, stored(), len(all["OK"]), float64(len(all["OUTCOME_UNKNOWN"])))
	r.assertMemory()
}

// saleBeside runs a real sale for as long as some nuisance lasts, and requires that 99 purchases in 100 succeed.
func (r *rig) saleBeside(nuisance func()) {
	const buyers = 100
	sale, tokens, key := r.endlessSale(), r.Shoppers(buyers), r.Key("owner", 0)
	ctx, stop := context.WithCancel(r.t.Context())
	defer stop()
	wait := each(r.connect(buyers), func(i int, c *caller) {
		for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			c.ask(time.Now(), purchase(sale), tokens[i])
		}
	})
	other := r.endlessSale()
	paused := make(chan struct{})
	go func() {
		defer close(paused)
		time.Sleep(5 * time.Second)
		r.assertStaffCanPause(other, key)
	}()
	nuisance()
	stop()
	<-paused
	all := wait()
	all.log(r.t, "real shoppers")
	assert.Greater(r.t, len(all["OK"]), all.count()*99/100)
	r.assertMemory()
}

func TestAMillionMadeUp(t *testing.T) {
	const million = 1_000_000
	for name, madeUp := range map[string]func(n int64, token string) (request, credential string){
		"vouchers": func(n int64, token string) (string, string) {
			return []string{purchase(n), fmt.Sprint("GET /voucher/", n)}[n%2], token
		},
		"tokens": func(n int64, _ string) (string, string) { return purchase(1), fmt.Sprint("token-", n) },
		"keys":   func(n int64, _ string) (string, string) { return "GET /admin/me", fmt.Sprint("sk_", n) },
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			tokens := r.Shoppers(crowd)
			r.saleBeside(func() {
				each(r.connect(crowd), func(i int, c *caller) {
					for n := int64(i); n < million; n += crowd {
						request, credential := madeUp(million+n, tokens[i])
						c.ask(time.Now(), request, credential)
					}
				})().log(t, "the flood")
			})
		})
	}
}

func TestTenThousandClientsThatStall(t *testing.T) {
	for name, text := range map[string]string{
		"in a long header": "GET /healthz HTTP/1.1\r\nHost: shop\r\nCookie: " + strings.Repeat("x", 11<<10),
		"in many headers":  "GET /healthz HTTP/1.1\r\nHost: shop\r\n" + manyHeaders(125),
		"in a huge body":   "POST /user/login HTTP/1.1\r\nHost: shop\r\nContent-Length: 1000000000\r\n\r\n" + strings.Repeat(" ", 8<<10),
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			r.saleBeside(func() {
				each(r.connect(crowd), func(_ int, c *caller) {
					_, _ = io.WriteString(c, text)
					_, _ = io.Copy(io.Discard, c) // until the service hangs up
				})()
			})
		})
	}
}

func manyHeaders(n int) string {
	var headers strings.Builder
	for i := range n {
		fmt.Fprintf(&headers, "H%d: %s\r\n", i, strings.Repeat("x", 80))
	}
	return headers.String()
}

func TestAClientThatNeverReadsIsDisconnected(t *testing.T) {
	c := start(t).connect(1)[0]
	require.NoError(t, c.SetWriteDeadline(time.Now().Add(time.Minute)))
	var err error
	for err == nil {
		_, err = io.WriteString(c, strings.Repeat("GET /healthz HTTP/1.1\r\nHost: shop\r\n\r\n", 100))
	}
	assert.ErrorContains(t, err, "reset by peer")
}

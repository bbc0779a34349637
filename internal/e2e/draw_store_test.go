package e2e

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// crowdIn enters n shoppers, who have no login, through the rules and the store but not over HTTP.
func crowdIn(t testing.TB, site *apptest.Site, id int64, n int) {
	t.Helper()
	const atOnce = 2000
	for first := 1; first <= n; first += atOnce {
		var userIDs []int64
		for userID := first; userID < first+atOnce && userID <= n; userID++ {
			userIDs = append(userIDs, int64(userID))
		}
		require.NoError(t, site.Servers[0].DB.WithLine(t.Context(), id, func(tx *repository.Tx, l *model.Ledger) error {
			err := tx.LoadEntrants(l, userIDs)
			for i := 0; err == nil && i < len(userIDs); i++ {
				_, err = l.Enter(userIDs[i])
			}
			return err
		}))
	}
}

func TestADrawThatWasCutShortIsFinishedWithTheSameResult(t *testing.T) {
	t.Parallel()
	const entrants = model.TicketsAPage + 1
	site := apptest.Start(t)
	db, id, shopper := site.Servers[0].DB, site.DrawSale(600, nil), site.Shopper()
	ticket := apptest.Data[apptest.Entry](site.Enter(id, shopper)).Ticket
	crowdIn(t, site, id, entrants-1)

	// An instance whose clock is ahead seals the draw, stores three parts, and freezes.
	change := func(rule func(*model.Ledger)) (ledger *model.Ledger) {
		require.NoError(t, db.WithLine(t.Context(), id, func(_ *repository.Tx, l *model.Ledger) error {
			ledger, l.Now = l, l.Voucher.Sale.EndTime
			rule(l)
			return nil
		}))
		return ledger
	}
	sealed := change(func(l *model.Ledger) { require.True(t, l.SealDraw()) })
	userIDs, err := db.Entrants(t.Context(), id)
	require.NoError(t, err)
	order := sealed.Shuffle(userIDs)
	change(func(l *model.Ledger) { l.ExtendLine(order, 3) })
	change(func(l *model.Ledger) { require.False(t, l.SealDraw(), "the lease still holds") })

	letLinesMove(site)
	halfway := site.Draw(id)
	assert.Equal(t, []any{"drawing", "", 0}, []any{halfway.State, halfway.Seed, halfway.Served})
	site.Get(fmt.Sprintf("/voucher/%d/draw/tickets", id), "").Refused(http.StatusOK, "NOT_DRAWN")
	site.Enter(id, site.Shopper()).Refused(http.StatusOK, "ENDED")
	site.Leave(id, shopper).Refused(http.StatusOK, "DRAW_IN_PROGRESS")
	site.AssertBalanced()

	site.Tamper("UPDATE tb_draw SET lease_end_time = '2020-01-01 00:00:00'")
	draw := site.AwaitWinners(id)
	assert.Equal(t, []int{entrants, 600, 2}, []int{draw.Tickets, draw.Served, draw.Pages})
	tickets := append(drawnTickets(site, id), apptest.Data[[]string](site.Get(fmt.Sprintf("/voucher/%d/draw/tickets?page=2", id), ""))...)
	require.Len(t, tickets, entrants)
	assert.Equal(t, ticket, tickets[site.Entry(id, shopper).Rank-1])

	// The frozen one wakes, and has nothing left to do.
	change(func(l *model.Ledger) { l.ExtendLine(order, 3) })
	assert.Equal(t, draw, site.Draw(id))
}

func TestVerifyFindsATamperedLineOrDraw(t *testing.T) {
	t.Parallel()
	site := apptest.StartOn(t, apptest.Config(t))
	const counts, turn, foreign, rule = "the counts of each waiting list", "entries are served", "a draw has no orders", "every draw follows"
	tamperings := []struct {
		promise, statement string
		id                 int64
	}{
		{promise: counts, statement: "UPDATE tb_seckill_voucher SET waiting = 9 WHERE voucher_id = %d"},
		{promise: counts, statement: "UPDATE tb_line SET gaps = 1, served = 0 WHERE voucher_id = %d"},
		{promise: turn, statement: "UPDATE tb_voucher_order SET user_id = 77 WHERE voucher_id = %d"},
		{promise: foreign, statement: "UPDATE tb_entry SET status = 3 WHERE status = 2 AND voucher_id = %d"},
		{promise: rule, statement: "UPDATE tb_draw SET seed = 'another' WHERE voucher_id = %d"},
		{promise: rule, statement: "UPDATE tb_line SET head = 2 WHERE voucher_id = %d"},
		{promise: rule, statement: "INSERT INTO tb_entry VALUES (%d, 77, 1, 0, 0)"},
	}
	for i := range tamperings {
		tamperings[i].id = site.DrawSale(1, nil)
		crowdIn(t, site, tamperings[i].id, 3)
		putVoucher(site, tamperings[i].id, JSON{"endTime": time.Now().Add(-time.Minute)}).OK()
	}
	for _, tampering := range tamperings {
		site.AwaitWinners(tampering.id)
	}
	site.AssertBalanced()

	for _, tampering := range tamperings {
		site.Tamper(fmt.Sprintf(tampering.statement, tampering.id))
	}
	verdict, err := site.Servers[0].DB.Verify(t.Context())
	require.NoError(t, err)
	for _, tampering := range tamperings {
		var breaches []int64
		for _, check := range verdict.Checks {
			if strings.HasPrefix(check.Promise, tampering.promise) {
				breaches = check.Breaches
			}
		}
		assert.Contains(t, breaches, tampering.id, tampering.statement)
	}
}

// BenchmarkDraw times 10,000 winners among a million, from the draw's end to the last winner's order.
// The memory is the peak of the whole process, with its instances, since it started.
//
//	go test ./internal/e2e -run '^$' -bench Draw -benchtime 1x
func BenchmarkDraw(b *testing.B) {
	const entrants, winners = 1_000_000, 10_000
	site := apptest.StartOn(b, apptest.Config(b))
	var id int64
	var last string
	for b.Loop() {
		b.StopTimer()
		id, last = site.DrawSale(winners, nil), site.Shopper()
		crowdIn(b, site, id, entrants-1)
		site.Enter(id, last).OK()
		b.StartTimer()
		site.CloseDraw(id)
		require.Equal(b, winners, site.AwaitWinners(id).Served)
	}
	if status, err := os.ReadFile("/proc/self/status"); err == nil {
		kilobytes, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
		require.NoError(b, err)
		b.ReportMetric(kilobytes*1024/1e6, "peak-MB")
	}
	for unit, read := range map[string]func(){"ms/place": func() { site.Entry(id, last) }, "ms/page": func() { drawnTickets(site, id) }} {
		const reads = 50
		began := time.Now()
		for range reads {
			read()
		}
		b.ReportMetric(time.Since(began).Seconds()*1000/reads, unit)
	}
	site.AssertBalanced()
}

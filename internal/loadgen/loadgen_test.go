package loadgen_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/loadgen"
)

func silent(string, int) func(int) { return func(int) {} }

func connect(t *testing.T, url string) *loadgen.Client {
	t.Helper()
	client, err := loadgen.Connect(t.Context(), url, apptest.OwnerKey)
	require.NoError(t, err)
	t.Cleanup(client.Close)
	return client
}

// meddle stands between the crowd and the service for the nth purchase, from 1. Sell makes that purchase.
type meddle func(n int64, w http.ResponseWriter, sell func(http.ResponseWriter))

// through serves the site under /api, as a proxy would.
func through(t *testing.T, site *apptest.Site, onPurchase meddle) string {
	service := http.StripPrefix("/api", site.Servers[0].Handler)
	var purchases atomic.Int64
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/voucher-order/") {
			onPurchase(purchases.Add(1), w, func(w http.ResponseWriter) { service.ServeHTTP(w, r) })
		} else {
			service.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/api/"
}

func TestALoadTestCountsEveryOrderAndStaysOutOfSight(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	var stages []string
	var left atomic.Int64
	report, err := connect(t, site.URLs[0]).Run(t.Context(), loadgen.Plan{Shoppers: 1100, Stock: 1010, Connections: 100},
		func(stage string, steps int) func(int) {
			stages = append(stages, stage)
			left.Add(int64(steps))
			return func(done int) { left.Add(-int64(done)) }
		})
	require.NoError(t, err)

	assert.NoError(t, report.Err())
	assert.Equal(t, map[string]int{"ORDERED": 1010, "SOLD_OUT": 90}, report.Outcomes)
	assert.Equal(t, loadgen.Orders{Acknowledged: 1010, Stored: 1010}, report.Orders, "over more than one page of orders")
	assert.Len(t, stages, 3)
	assert.Zero(t, left.Load(), "each bar reaches its end")

	assert.Empty(t, apptest.Data[[]apptest.Voucher](site.Get("/admin/vouchers", apptest.OwnerKey)))
	site.Get(fmt.Sprint("/voucher/", report.VoucherID), "").Refused(http.StatusNotFound, "VOUCHER_NOT_FOUND")
	namesake := site.Shopper()
	assert.Empty(t, apptest.Data[[]apptest.Order](site.Get("/voucher-order", namesake)), "a real account with a test shopper's external ID")
}

func TestTheCheckCatchesAnswersThatDisagreeWithTheBooks(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	first := httptest.NewRecorder()
	for _, c := range []struct {
		name     string
		second   func(w http.ResponseWriter, sell func(http.ResponseWriter))
		outcomes map[string]int
		orders   loadgen.Orders
		err      string
	}{
		{"an ID that is not stored", func(w http.ResponseWriter, _ func(http.ResponseWriter)) {
			fmt.Fprint(w, `{"success":true,"data":"12345"}`)
		}, map[string]int{"ORDERED": 2}, loadgen.Orders{Acknowledged: 2, Stored: 1, Lost: 1, StockLeft: 4}, "1 acknowledged orders are not stored"},
		{"one ID given twice", func(w http.ResponseWriter, _ func(http.ResponseWriter)) {
			fmt.Fprint(w, first.Body)
		}, map[string]int{"ORDERED": 2}, loadgen.Orders{Acknowledged: 2, Stored: 1, Lost: 1, StockLeft: 4}, "1 acknowledged orders are not stored"},
		{"a refusal of a stored order", func(w http.ResponseWriter, sell func(http.ResponseWriter)) {
			sell(httptest.NewRecorder())
			fmt.Fprint(w, `{"success":false,"code":"SOLD_OUT"}`)
		}, map[string]int{"ORDERED": 1, "SOLD_OUT": 1}, loadgen.Orders{Acknowledged: 1, Stored: 2, Untold: 1, StockLeft: 3}, "acknowledged to nobody"},
		{"a proxy's error page, which leaves the order in doubt", func(w http.ResponseWriter, sell func(http.ResponseWriter)) {
			sell(httptest.NewRecorder())
			http.Error(w, "<h1>Bad gateway</h1>", http.StatusBadGateway)
		}, map[string]int{"ORDERED": 1, "HTTP_502": 1}, loadgen.Orders{Acknowledged: 1, Stored: 2, Untold: 1, InDoubt: 1, StockLeft: 3}, ""},
		{"a dropped connection, which does too", func(_ http.ResponseWriter, sell func(http.ResponseWriter)) {
			sell(httptest.NewRecorder())
			panic(http.ErrAbortHandler)
		}, map[string]int{"ORDERED": 1, "NO_ANSWER": 1}, loadgen.Orders{Acknowledged: 1, Stored: 2, Untold: 1, InDoubt: 1, StockLeft: 3}, ""},
	} {
		url := through(t, site, func(n int64, w http.ResponseWriter, sell func(http.ResponseWriter)) {
			if n == 2 {
				c.second(w, sell)
				return
			}
			first = httptest.NewRecorder()
			sell(first)
			fmt.Fprint(w, first.Body)
		})
		report, err := connect(t, url).Run(t.Context(), loadgen.Plan{Shoppers: 2, Stock: 5, Connections: 1}, silent)
		require.NoError(t, err, c.name)
		assert.Equal(t, c.outcomes, report.Outcomes, c.name)
		assert.Equal(t, c.orders, report.Orders, c.name)
		assert.Equal(t, c.err == "", report.Balanced, c.name)
		if c.err != "" {
			assert.ErrorContains(t, report.Err(), c.err, c.name)
		}
	}
}

func TestARunThatSellsNothingFails(t *testing.T) {
	t.Parallel()
	url := through(t, apptest.Start(t), func(_ int64, w http.ResponseWriter, _ func(http.ResponseWriter)) { w.WriteHeader(http.StatusForbidden) })
	report, err := connect(t, url).Run(t.Context(), loadgen.Plan{Shoppers: 3, Stock: 3, Connections: 9}, silent)
	require.NoError(t, err)
	assert.ErrorContains(t, report.Err(), "no purchase succeeded")
	assert.Equal(t, 3, report.Connections)
}

// Only lower bounds are asserted, which a slow machine cannot break.
func TestAtAFixedRateAStallCountsAgainstEveryShopperWhoWasDue(t *testing.T) {
	t.Parallel()
	client := connect(t, through(t, apptest.Start(t), func(n int64, w http.ResponseWriter, sell func(http.ResponseWriter)) {
		if n == 1 {
			time.Sleep(500 * time.Millisecond)
		}
		sell(w)
	}))
	stalled, err := client.Run(t.Context(), loadgen.Plan{Shoppers: 10, Stock: 10, Connections: 1, Rate: 100}, silent)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, stalled.Latency.P50, 400.0)

	paced, err := client.Run(t.Context(), loadgen.Plan{Shoppers: 5, Stock: 5, Connections: 5, Rate: 10}, silent)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, paced.Seconds, 0.4)
}

func TestAnInterruptedRunStillTakesItsVoucherOffSale(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	ctx, interrupt := context.WithCancel(t.Context())
	url := through(t, site, func(int64, http.ResponseWriter, func(http.ResponseWriter)) { interrupt() })
	_, err := connect(t, url).Run(ctx, loadgen.Plan{Shoppers: 600, Stock: 600, Connections: 5, Rate: 1}, silent)
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "delisted", site.Voucher(1).State)
}

func TestAWrongURLOrKeyIsNamed(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	stranger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("Authorization"), "another server must not see the key")
		fmt.Fprint(w, "ok")
	}))
	defer stranger.Close()
	mute := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer mute.Close()

	for _, c := range []struct{ url, key, want string }{
		{mute.URL, apptest.OwnerKey, "cannot reach " + mute.URL},
		{stranger.URL, apptest.OwnerKey, "is not the URL of a seckill service"},
		{site.URLs[0] + "/wrong", apptest.OwnerKey, "is not the URL of a seckill service"},
		{strings.Replace(site.URLs[0], "http", "ftp", 1), apptest.OwnerKey, "such as http://"},
		{site.URLs[0] + "?key=1", apptest.OwnerKey, "such as http://"},
		{site.URLs[0], "sk_a-key-of-another-site", "did not accept the key"},
		{site.URLs[0], site.Key("sessions", 0), "needs an owner key"},
	} {
		_, err := loadgen.Connect(t.Context(), c.url, c.key)
		require.ErrorContains(t, err, c.want, c.url)
		assert.NotContains(t, err.Error(), c.key)
	}
	connect(t, " "+strings.TrimPrefix(site.URLs[0], "http://")+"/ ")
}

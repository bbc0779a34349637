package e2e

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

const purchaseAnswers = `seckill_answers_total{method="POST",outcome=%q,route="/voucher-order/seckill/:id"}`

func withMetrics(c *config.Config) { c.MetricsAddr = "127.0.0.1:0" }

// scrapeMetrics adds up each series over the instances.
func scrapeMetrics(t *testing.T, site *apptest.Site) map[string]float64 {
	series := map[string]float64{}
	for _, server := range site.Servers {
		for line := range strings.Lines(string(apptest.Connect(t, server.MetricsURL).Get("/metrics", "").Body)) {
			if name, text, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(name, "seckill_") {
				value, err := strconv.ParseFloat(text, 64)
				require.NoError(t, err, line)
				series[name] += value
			}
		}
	}
	return series
}

func TestMetricsTellWhatBecameOfASale(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t, withMetrics)
	sale, tokens := site.Sale(3, nil), site.Shoppers(5)
	for _, token := range append(tokens, "nobody") {
		site.Buy(sale, token)
	}

	assert.Subset(t, scrapeMetrics(t, site), map[string]float64{
		fmt.Sprintf(purchaseAnswers, "OK"):           3,
		fmt.Sprintf(purchaseAnswers, "SOLD_OUT"):     2,
		fmt.Sprintf(purchaseAnswers, "UNAUTHORIZED"): 1,

		`seckill_answer_seconds_count{method="POST",route="/voucher-order/seckill/:id"}`: 6,

		`seckill_batch_size_sum{queue="logins"}`:       6,
		`seckill_queue_depth{queue="purchases"}`:       0,
		`seckill_store_errors_total{store="database"}`: 0,
		`seckill_store_errors_total{store="redis"}`:    0,
		`seckill_lag_seconds{work="expiry"}`:           0,
	})
}

func TestCallersCannotAddSeriesToTheMetrics(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t, withMetrics)
	stray := func(from, to int) map[string]float64 {
		for i := from; i < to; i++ {
			site.Get(fmt.Sprint("/voucher/", i), "")
			site.Get(fmt.Sprint("/nowhere/", i), "")
			site.Call(fmt.Sprint("METHOD", i), "/healthz", "", nil)
		}
		return scrapeMetrics(t, site)
	}
	before := len(stray(1, 5))
	assert.Len(t, stray(5, 25), before)
}

func TestMetricsAndProfilesAreOnlyOnTheirOwnListener(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t, withMetrics)
	private := apptest.Connect(t, site.Servers[0].MetricsURL)
	for _, path := range []string{"/metrics", "/debug/pprof/heap"} {
		assert.Equal(t, http.StatusOK, private.Get(path, "").Status)
		site.Get(path, "").Refused(http.StatusNotFound, "NOT_FOUND")
	}
}

func TestARequestIDIsEchoedOnlyIfItIsSane(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	for sent, echoed := range map[string]string{"edge-7f3a": "edge-7f3a", "": "", "two words": "", "中文": "", strings.Repeat("x", 129): ""} {
		assert.Equal(t, echoed, site.Get("/healthz", "", "X-Request-ID", sent).Header.Get("X-Request-ID"))
	}
}

func TestAnOutageIsCountedInFullAndLoggedInShort(t *testing.T) {
	t.Parallel()
	if !teststore.Real() {
		t.Skip("needs a Redis that can be stopped: set " + teststore.MySQLVariable)
	}
	redis := teststore.StartRedis(t)
	site := apptest.Start(t, withMetrics, func(c *config.Config) { c.Redis.Addrs = []string{redis.Addr} })
	sale, token := site.Sale(1, nil), site.Shopper()
	redis.Kill()

	first := site.Buy(sale, token).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	require.NotEmpty(t, first.Header.Get("X-Request-ID"))
	assert.Contains(t, site.Console.String(), "request="+first.Header.Get("X-Request-ID"))
	answers := apptest.AtOnce(300, func(int) apptest.Answer { return site.Buy(sale, token) })
	assert.Equal(t, map[string]int{"UNAVAILABLE": 300}, apptest.Outcomes(answers))
	assert.Less(t, strings.Count(site.Console.String(), "request failed"), 100)
	series := scrapeMetrics(t, site)
	assert.EqualValues(t, 301, series[fmt.Sprintf(purchaseAnswers, "UNAVAILABLE")])
	assert.Positive(t, series[`seckill_store_errors_total{store="redis"}`])
}

package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
)

func TestAGreedyShopperIsLimitedAndNobodyElse(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	one := apptest.Connect(t, site.URLs[0])
	sale, tokens := site.Sale(2, nil), site.Shoppers(2)
	clicks := func() []apptest.Answer {
		return apptest.AtOnce(200, func(int) apptest.Answer { return one.Buy(sale, tokens[0]) })
	}
	require.Equal(t, map[string]int{"OK": 1, "LIMIT_REACHED": 199}, apptest.Outcomes(clicks()), "the usual JMeter plan")

	for rounds := 0; apptest.Outcomes(clicks())["RATE_LIMITED"] == 0; rounds++ {
		require.Less(t, rounds, 50)
	}
	one.Buy(sale, tokens[1]).OK()
}

func guessFrom(site *apptest.Site, headers ...string) apptest.Answer {
	return site.Post("/user/login", "", apptest.JSON{"phone": "13800000001", "code": "000000"}, headers...)
}

// useUpLogins stands in for the thousands of further tries of the one address that has tried so far.
func useUpLogins(t *testing.T, site *apptest.Site) {
	redis := site.Servers[0].Redis
	counters, err := redis.Keys(t.Context(), "seckill:quota:login-address:*").Result()
	require.NoError(t, err)
	require.Len(t, counters, 1)
	require.NoError(t, redis.Set(t.Context(), counters[0], 2400, time.Hour).Err())
}

func TestACallerWhoChangesTheForwardedAddressIsStillLimited(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	guessFrom(site, "X-Forwarded-For", "192.0.2.200").Refused(http.StatusOK, "WRONG_CODE")
	useUpLogins(t, site)
	for i := range 4 {
		claimed := fmt.Sprint("192.0.2.", i)
		answer := guessFrom(site, "X-Forwarded-For", claimed, "X-Real-IP", claimed).Refused(http.StatusTooManyRequests, "RATE_LIMITED")
		assert.NotEmpty(t, answer.Header.Get("Retry-After"))
	}
}

func TestBehindATrustedProxyEachCallerHasItsOwnLimit(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ first, same, other []string }{
		"what the caller adds is ignored": {
			[]string{"X-Forwarded-For", "192.0.2.1"}, []string{"X-Forwarded-For", "192.0.2.9, 192.0.2.1"}, []string{"X-Forwarded-For", "192.0.2.2"},
		},
		"an IPv6 network is one caller": {
			[]string{"X-Forwarded-For", "2001:db8:0:1::1"}, []string{"X-Forwarded-For", "2001:db8:0:1::2"}, []string{"X-Forwarded-For", "2001:db8:0:2::1"},
		},
		"no other header counts": {nil, []string{"X-Real-IP", "192.0.2.1"}, []string{"X-Forwarded-For", "192.0.2.1"}},
	} {
		t.Run(name, func(t *testing.T) {
			site := apptest.Start(t, func(c *config.Config) { c.TrustedProxies = []string{"127.0.0.1"} })
			guessFrom(site, c.first...).Refused(http.StatusOK, "WRONG_CODE")
			useUpLogins(t, site)
			guessFrom(site, c.same...).Refused(http.StatusTooManyRequests, "RATE_LIMITED")
			guessFrom(site, c.other...).Refused(http.StatusOK, "WRONG_CODE")
		})
	}
}

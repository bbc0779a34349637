package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/app"
	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/teststore"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

func TestTheCallsOfTheFirstStartAndOfTheREADMELeadToAnOrder(t *testing.T) {
	t.Parallel()
	needs(t, "sh", "curl")
	cfg := teststore.Config(t)
	cfg.TimeZone = nil // as in a container
	server := seckill(t, cfg)
	url, key := server.url(), server.prints(`(?m)^KEY=(\S+)$`)
	shell := func(script string) string {
		return launch(t, []string{"KEY=" + key, "no_proxy=*"}, "sh", "-ec", script).succeeds()
	}
	const order = `^\{"success":true,"data":"\d{18,19}"\}\s*$`

	assert.Regexp(t, order, shell(server.prints(`(?ms)^(URL=.*?\n)\n`)))

	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	calls := regexp.MustCompile("(?s)```sh\nURL=http://127.0.0.1:8081\n(.*?)```").FindSubmatch(readme)
	require.NotNil(t, calls)
	assert.Equal(t, firstOrder, string(calls[1]))
	assert.Regexp(t, order, shell("URL="+url+"\n"+string(calls[1])))

	server.terminate().succeeds()
	assert.NotContains(t, server.stderr.String(), key)
	again := seckill(t, cfg)
	apptest.Connect(t, again.url()).Get("/admin/me", key).OK()
	assert.Empty(t, again.stdout.String(), "the key is shown once")
}

func TestBothREADMEsHaveTheSameCommandsAndLinks(t *testing.T) {
	find := func(name, pattern string) []string {
		text, err := os.ReadFile("../../" + name)
		require.NoError(t, err)
		text = regexp.MustCompile(`(?m) +# .*$|README(\.zh-CN)?\.md`).ReplaceAll(text, nil)
		found := regexp.MustCompile(pattern).FindAllString(string(text), -1)
		require.NotEmpty(t, found)
		return found
	}
	const commands, links = "(?s)```sh\n.*?```", `\]\(.*?\)`
	assert.Equal(t, find("README.md", commands), find("README.zh-CN.md", commands))
	assert.ElementsMatch(t, find("README.md", links), find("README.zh-CN.md", links))
}

func TestOfInstancesThatStartAtOnceOnlyOneShowsAKey(t *testing.T) {
	t.Parallel()
	cfg := teststore.Config(t)
	a, b := seckill(t, cfg), seckill(t, cfg)
	const serving, refused = "msg=serving", "another server is using"
	got := []string{a.prints(serving + "|" + refused), b.prints(serving + "|" + refused)}
	if cfg.Embedded() {
		require.ElementsMatch(t, []string{serving, refused}, got)
	} else {
		require.Equal(t, []string{serving, serving}, got)
	}

	var keys [][]string
	require.Eventually(t, func() bool {
		keys = regexp.MustCompile(`KEY=(sk_\S+)`).FindAllStringSubmatch(a.stdout.String()+b.stdout.String(), -1)
		return keys != nil
	}, patience, 5*time.Millisecond)
	require.Len(t, keys, 1)
	for i, instance := range []*process{a, b} {
		if got[i] == serving {
			assert.Len(t, apptest.Data[[]apptest.JSON](apptest.Connect(t, instance.url()).Get("/admin/keys", keys[0][1])), 1)
		}
	}
}

// rush buys with each token, goes on when the service dies, and returns the IDs that shoppers were given.
func rush(site *apptest.Site, voucher int64, tokens []string, afterOrder func()) (acknowledged []string) {
	const connections = 40
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}
	defer client.CloseIdleConnections()
	buy := func(url, token string) (id string) {
		request, _ := http.NewRequest(http.MethodPost, fmt.Sprint(url, "/voucher-order/seckill/", voucher), nil)
		request.Header.Set("Authorization", token)
		response, err := client.Do(request)
		if err != nil {
			return ""
		}
		defer response.Body.Close()
		_ = json.NewDecoder(response.Body).Decode(&struct{ Data *string }{&id}) // half an answer is none
		return id
	}
	var mu sync.Mutex
	var crowd sync.WaitGroup
	for first := range connections {
		crowd.Go(func() {
			for i := first; i < len(tokens); i += connections {
				if id := buy(site.URLs[i%len(site.URLs)], tokens[i]); id != "" {
					mu.Lock()
					acknowledged = append(acknowledged, id)
					mu.Unlock()
					afterOrder()
				}
			}
		})
	}
	crowd.Wait()
	return acknowledged
}

func TestEveryAcknowledgedOrderOutlivesAKillInMidSale(t *testing.T) {
	t.Parallel()
	cfg := apptest.Config(t)
	site, instances := deploy(t, cfg)
	const stock = 1000
	voucher := site.Sale(stock, nil)
	var orders atomic.Int64
	acknowledged := rush(site, voucher, site.Shoppers(stock), func() {
		if orders.Add(1) == 100 {
			for _, instance := range instances {
				_ = instance.cmd.Process.Kill()
			}
		}
	})
	require.GreaterOrEqual(t, len(acknowledged), 100)
	require.Less(t, len(acknowledged), stock, "the kill came in mid-sale")
	for _, instance := range instances {
		instance.kill()
	}

	restarted := apptest.StartOn(t, cfg)
	defer restarted.AssertBalanced()
	restarted.Control(voucher, "pause").OK() // waits for any COMMIT that the dead had sent
	stored := restarted.OrderIDs(voucher)
	assert.Subset(t, stored, acknowledged)
	assert.EqualValues(t, stock-len(stored), restarted.Voucher(voucher).Stock)

	restarted.Control(voucher, "resume").OK()
	latecomer := apptest.Data[[]string](restarted.Post("/admin/sessions", apptest.OwnerKey, `{"externalIds":["latecomer"]}`))[0]
	assert.NotContains(t, stored, apptest.Data[string](restarted.Buy(voucher, latecomer)))
}

func TestSIGTERMAnswersThePurchasesInFlight(t *testing.T) {
	t.Parallel()
	needs(t)
	cfg := apptest.Config(t)
	server := seckill(t, cfg)
	site := apptest.Connect(t, server.url())
	voucher, tokens := site.Sale(100, nil), site.Shoppers(40)
	beside, err := app.Open(t.Context(), cfg, t.Output())
	require.NoError(t, err)
	defer beside.Close()

	// Purchases take their IDs and then wait for the lock that is held here, until the server has begun to stop.
	var inFlight int
	answers := make(chan []string, 1)
	_ = beside.DB.WithVoucher(t.Context(), voucher, func(*repository.Tx, *model.Ledger) error { // MySQL may end a slow holder
		go func() { answers <- rush(site, voucher, tokens, func() {}) }()
		for deadline := time.Now().Add(patience); inFlight == 0 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			inFlight = apptest.Data[int](site.Get("/admin/id-counts", apptest.OwnerKey))
		}
		server.terminate().prints("msg=draining")
		return nil
	})
	require.Positive(t, inFlight)
	acknowledged := <-answers
	server.succeeds()

	assert.GreaterOrEqual(t, len(acknowledged), inFlight)
	verdict, err := beside.DB.Verify(t.Context())
	require.NoError(t, err)
	assert.EqualValues(t, len(acknowledged), verdict.Orders, "no order was stored without an answer")
}

func TestTheLogHoldsNoTokenKeyOrFullPhone(t *testing.T) {
	t.Parallel()
	const phone = "13800138000"
	sender := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer sender.Close()
	cfg := apptest.Config(t)
	cfg.SMS, cfg.SMSSecret = sender.URL+"/send?password=of-the-sender", apptest.PaymentSecret
	server := seckill(t, cfg, "--log-level", "debug")
	site := apptest.Connect(t, server.url())

	token, key := site.Shopper(), site.Key("owner", 0)
	site.Buy(site.Sale(1, nil), token).OK()
	site.Get("/admin/orders?phone="+phone, key).OK()
	site.Get("/admin/me", token).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	site.Get("/user/me", key).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	site.Get("/no-route/"+token, "").Refused(http.StatusNotFound, "NOT_FOUND")
	site.Post("/user/login", "", apptest.JSON{"phone": phone, "code": "123456"}).Refused(http.StatusOK, "WRONG_CODE")
	site.Post("/user/code?phone="+phone, "", nil).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")

	server.prints("route=/user/code")
	server.kill()
	for _, secret := range []string{phone, token, key, apptest.OwnerKey, "of-the-sender", strings.TrimPrefix(cfg.SMSSecret, "whsec_")} {
		assert.NotContains(t, server.output(), secret)
	}
}

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

const webhookSecret = "whsec_YS13ZWJob29rLXNlY3JldC1mb3ItdGVzdHM="

type webhook struct {
	ID, Body string `json:"-"`
	Type     string
	Data     struct {
		ID                         json.Number
		OrderID, ExternalID, Phone string
		Expired                    bool
		Status, ShopID             int64
		PayDeadline                time.Time
	}
}

type failedDelivery struct {
	ID                       int64
	Events, Attempts         int
	Type, OrderID, LastError string
	CreateTime, NextTime     time.Time
}

// inbox is an operator's receiver. It checks every signature.
type inbox struct {
	url string

	mu           sync.Mutex
	tried, taken []webhook
}

func startInbox(t *testing.T, answer func(*http.Request, webhook) int) *inbox {
	verifier, err := standardwebhooks.NewWebhook(webhookSecret)
	require.NoError(t, err)
	in := &inbox{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the sender is shutting down
		}
		hook := webhook{ID: r.Header.Get("Webhook-Id"), Body: string(body)}
		assert.NoError(t, verifier.Verify(body, r.Header))
		assert.NoError(t, json.Unmarshal(body, &hook))
		assert.NoError(t, apptest.TheContract().CheckWebhook(body), hook.Body)
		in.add(&in.tried, hook)
		status := answer(r, hook)
		if status == http.StatusOK {
			in.add(&in.taken, hook)
		}
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	in.url = server.URL + "/hooks?token=url-secret"
	return in
}

func takeAll(*http.Request, webhook) int { return http.StatusOK }

func (in *inbox) configure(c *config.Config) { c.WebhookURL, c.WebhookSecret = in.url, webhookSecret }

func (in *inbox) add(list *[]webhook, hook webhook) {
	in.mu.Lock()
	defer in.mu.Unlock()
	*list = append(*list, hook)
}

func (in *inbox) read(list *[]webhook) []webhook {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(*list)
}

// drained waits until no delivery is stored, and returns what the receiver took.
func (in *inbox) drained(t *testing.T, site *apptest.Site) []webhook {
	t.Helper()
	awaitWebhooks(t, func() bool { return webhookLag(t, site) == 0 })
	return in.read(&in.taken)
}

func awaitWebhooks(t *testing.T, done func() bool) {
	t.Helper()
	require.Eventually(t, done, 2*time.Minute, 25*time.Millisecond)
}

func webhookLag(t *testing.T, site *apptest.Site) time.Duration {
	lag, err := site.Servers[0].DB.WebhookLag(t.Context())
	require.NoError(t, err)
	return lag
}

func failedDeliveries(site *apptest.Site) []failedDelivery {
	return apptest.Data[[]failedDelivery](site.Get("/admin/webhooks?limit=1000", owner))
}

func rushFor(site *apptest.Site, shoppers int) []string {
	voucher, tokens := site.Sale(shoppers, nil), site.Shoppers(shoppers)
	var orders []string
	for _, answer := range apptest.AtOnce(shoppers, func(i int) apptest.Answer { return site.Buy(voucher, tokens[i]) }) {
		orders = append(orders, apptest.Data[string](answer))
	}
	return orders
}

func ordersIn(hooks []webhook) (orders []string) {
	for _, hook := range hooks {
		orders = append(orders, hook.Data.ID.String())
	}
	return orders
}

func TestWebhooksTellEachStepOfAnOrdersLifeAndNeverItsCode(t *testing.T) {
	t.Parallel()
	in := startInbox(t, takeAll)
	site := apptest.Start(t, in.configure)
	shop, shopper := site.Shop(), site.Shopper()
	buy := func(terms JSON) string {
		terms["shopId"] = shop
		return apptest.Data[string](site.Buy(site.Sale(1, terms), shopper))
	}
	used, cancelled, free, expired := buy(JSON{}), buy(JSON{}), buy(JSON{"payValue": 0}), buy(JSON{"payWithinSeconds": 1})
	act := func(action string) { site.Post("/admin/orders/"+used+"/"+action, owner, nil).OK() }
	act("pay")
	act("undo-payment")
	site.Notify(used, "in-time", apptest.Price).OK()
	site.Notify(used, "in-time", apptest.Price).OK()
	codes := []string{site.Order(used, shopper).RedeemCode, site.Order(free, shopper).RedeemCode}
	site.Post("/admin/redemptions", owner, JSON{"code": codes[0]}).OK()
	site.Post("/admin/redemptions", owner, JSON{"code": codes[0]}).Refused(http.StatusConflict, "ALREADY_REDEEMED")
	act("undo-redemption")
	act("refund")
	act("complete-refund")
	site.Post("/voucher-order/"+cancelled+"/cancel", shopper, nil).OK()
	site.Notify(cancelled, "late", apptest.Price).OK()
	awaitWebhooks(t, func() bool { return site.Order(expired, shopper).Status == 4 })

	hooks := in.drained(t, site)
	due := hooks[slices.IndexFunc(hooks, func(hook webhook) bool { return hook.Type == "refund.due" })]
	for range 2 {
		site.Post(fmt.Sprintf("/admin/refunds/%s/settle", due.Data.ID), owner, nil).OK()
	}
	var told []string
	for _, hook := range in.drained(t, site) {
		d := hook.Data
		if d.OrderID == "" {
			told = append(told, fmt.Sprint(d.ID, " ", hook.Type, " ", d.Status))
		} else {
			told = append(told, d.OrderID+" "+hook.Type)
		}
		assert.Equal(t, []any{"shopper-1", shop}, []any{d.ExternalID, d.ShopID})
		assert.Equal(t, d.ID.String() == expired && hook.Type == "order.cancelled", d.Expired)
		for _, code := range codes {
			assert.NotContains(t, strings.ReplaceAll(hook.Body, "-", ""), strings.ReplaceAll(code, "-", ""))
		}
	}
	assert.ElementsMatch(t, []string{
		used + " order.created 1", used + " order.paid 2", used + " order.payment_undone 1", used + " order.paid 2", used + " order.redeemed 3",
		used + " order.redemption_undone 2", used + " order.refunding 5", used + " order.refunded 6",
		cancelled + " order.created 1", cancelled + " order.cancelled 4", cancelled + " refund.due", cancelled + " refund.settled",
		free + " order.created 2", free + " order.paid 2",
		expired + " order.created 1", expired + " order.cancelled 4",
	}, told)
}

func TestWebhooksOfARushArriveOnceEachFromAnyNumberOfInstances(t *testing.T) {
	t.Parallel()
	in := startInbox(t, takeAll)
	site := apptest.Start(t, in.configure)
	orders := rushFor(site, 200)
	assert.ElementsMatch(t, orders, ordersIn(in.drained(t, site)))
}

func TestWebhooksThatFailAreListedAndRetriedAloneUnderTheSameID(t *testing.T) {
	t.Parallel()
	var refused atomic.Pointer[string]
	var mended atomic.Bool
	in := startInbox(t, func(_ *http.Request, hook webhook) int {
		if refused.CompareAndSwap(nil, &hook.ID); *refused.Load() == hook.ID && !mended.Load() {
			return http.StatusInternalServerError
		}
		return http.StatusOK
	})
	site := apptest.Start(t, in.configure)
	orders := rushFor(site, 40)

	var failed []failedDelivery
	awaitWebhooks(t, func() bool {
		failed = failedDeliveries(site)
		return len(failed) == 1 && failed[0].Attempts >= 2 && failed[0].Events == 1 && len(in.read(&in.taken)) == len(orders)-1
	})
	assert.Equal(t, []any{1, "order.created", "the receiver answered 500"}, []any{failed[0].Events, failed[0].Type, failed[0].LastError})
	assert.ElementsMatch(t, orders, append(ordersIn(in.read(&in.taken)), failed[0].OrderID))
	assert.Greater(t, failed[0].NextTime.Sub(failed[0].CreateTime), 2*time.Second, "two waits, the second twice as long")
	assert.Greater(t, webhookLag(t, site), time.Second/2)

	mended.Store(true)
	assert.ElementsMatch(t, orders, ordersIn(in.drained(t, site)))
	bodies := map[string]string{}
	for _, hook := range in.read(&in.tried) {
		if earlier, retried := bodies[hook.ID]; retried {
			assert.Equal(t, earlier, hook.Body)
		}
		bodies[hook.ID] = hook.Body
	}
	assert.Len(t, bodies, len(orders))
	assert.NotContains(t, site.Console.String(), "url-secret")
}

func TestWebhooksWaitOutAReceiverThatHangsAndARestart(t *testing.T) {
	t.Parallel()
	cfg := apptest.Config(t)
	var orders []string
	hanging := startInbox(t, func(r *http.Request, _ webhook) int {
		<-r.Context().Done()
		return http.StatusGatewayTimeout
	})
	t.Run("the sale goes on", func(t *testing.T) {
		hanging.configure(&cfg)
		site := apptest.StartOn(t, cfg)
		orders = rushFor(site, 1)
		awaitWebhooks(t, func() bool { return len(hanging.read(&hanging.tried)) > 0 })
		orders = append(orders, rushFor(site, 50)...)
		assert.NotZero(t, webhookLag(t, site))
	})
	in := startInbox(t, takeAll)
	in.configure(&cfg)
	assert.ElementsMatch(t, orders, ordersIn(in.drained(t, apptest.StartOn(t, cfg))))
}

func TestWebhooksAreNotRecordedWhenOff(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	site.Notify(rushFor(site, 1)[0], "wrong", 1).OK()
	site.Post("/admin/refunds/1/settle", owner, nil).OK()
	assert.Zero(t, webhookLag(t, site))
	site.Post("/admin/webhooks/1/replay", owner, nil).Refused(http.StatusConflict, "NOT_CONFIGURED")
}

func TestWebhooksLeaveOutTestVouchersAndTestShoppers(t *testing.T) {
	t.Parallel()
	in := startInbox(t, takeAll)
	site := apptest.Start(t, in.configure)
	order := mixWithTestData(site)
	assert.Equal(t, []string{order}, ordersIn(in.drained(t, site)))
}

// mixWithTestData makes one real order. Whatever else a load test can buy is paid twice, so it has every kind of record.
func mixWithTestData(site *apptest.Site) (realOrder string) {
	terms := JSON{"test": true, "title": "load", "payValue": apptest.Price, "actualValue": 1, "stock": 9, "endTime": time.Now().Add(time.Hour)}
	testVoucher, voucher := apptest.Data[int64](site.Post("/voucher/seckill", owner, terms)), site.Sale(9, nil)
	tester := apptest.Data[[]string](site.Post("/admin/sessions", owner, JSON{"externalIds": []string{"a"}, "test": true}))[0]
	shopper := site.Shopper()
	for _, answer := range []apptest.Answer{site.Buy(testVoucher, tester), site.Buy(testVoucher, shopper), site.Buy(voucher, tester)} {
		if answer.Success {
			order := apptest.Data[string](answer)
			site.Notify(order, order+"-1", apptest.Price).OK()
			site.Notify(order, order+"-2", apptest.Price).OK()
		}
	}
	return apptest.Data[string](site.Buy(voucher, shopper))
}

func TestWebhooksThatWaitForARetryGoAtOnceWhenReplayed(t *testing.T) {
	t.Parallel()
	in := startInbox(t, takeAll)
	site := apptest.Start(t, in.configure)
	storeDelivery(t, site, "", time.Now().Add(time.Hour))
	replay := fmt.Sprintf("/admin/webhooks/%d/replay", failedDeliveries(site)[0].ID)
	site.Post(replay, owner, nil).OK()
	assert.Equal(t, "evt_stored", in.drained(t, site)[0].ID)
	assert.Empty(t, failedDeliveries(site))
	site.Post(replay, owner, nil).Refused(http.StatusNotFound, "WEBHOOK_NOT_FOUND")
}

func TestWebhooksOfAnInstanceThatDiedGoOnceItsClaimRunsOut(t *testing.T) {
	t.Parallel()
	in := startInbox(t, takeAll)
	site := apptest.Start(t, in.configure)
	until := time.Now().Add(time.Second).Truncate(time.Millisecond)
	storeDelivery(t, site, "a dead instance", until)
	assert.Len(t, in.drained(t, site), 1)
	assert.False(t, time.Now().Before(until))
}

func storeDelivery(t *testing.T, site *apptest.Site, claim string, due time.Time) {
	const hooks = `[{"id":"evt_stored","type":"order.created","time":"2027-01-11T02:00:00Z","order":{"id":"7","userId":1,"voucherId":1,"status":1}}]`
	teststore.Exec(t, site.Config, `INSERT INTO tb_webhook (events, topic, order_id, attempts, last_error, claim, create_time, due_time, webhooks)
		VALUES (1, 'order.created', 7, 12, 'the receiver answered 502', ?, ?, ?, ?)`, claim, time.Now().UTC(), due.UTC(), hooks)
}

func TestWebhooksCarryAPhoneOnlyWhenItsShopperMustBeTold(t *testing.T) {
	t.Parallel()
	in := startInbox(t, takeAll)
	site := apptest.Start(t, in.configure)
	login := phoneLogin{site, t}
	waiter := apptest.Data[string](login.try(aMobile, login.code(aMobile)))
	voucher := site.Sale(1, nil)
	first := site.Unpaid(voucher)
	site.Enter(voucher, waiter).OK()
	site.Act(first.ID, "cancel", owner).OK()
	site.AwaitOrder(voucher, waiter)

	phones := map[string]string{}
	for _, hook := range in.drained(t, site) {
		phones[hook.Type] += hook.Data.Phone
	}
	assert.Equal(t, map[string]string{"order.created": "", "order.cancelled": "", "order.handed_out": aMobile}, phones)
}

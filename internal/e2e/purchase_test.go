package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

func allBuy(site *apptest.Site, voucher int64, tokens []string) []apptest.Answer {
	return apptest.AtOnce(len(tokens), func(i int) apptest.Answer { return site.Buy(voucher, tokens[i]) })
}

func TestAThousandShoppersGetExactlyTheHundredStoredOrdersWhileOthersPublish(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	voucher, shoppers := site.Sale(100, JSON{"shopId": shop}), site.Shoppers(1000)
	const published = 20
	answers := apptest.AtOnce(published+len(shoppers), func(i int) apptest.Answer {
		if i < published {
			return site.Post("/voucher/seckill", owner, JSON{
				"shopId": shop, "title": "Next", "payValue": 1, "actualValue": 2, "stock": 7, "endTime": "2089-01-01",
			})
		}
		return site.Buy(voucher, shoppers[i-published])
	})

	purchases := answers[published:]
	require.Equal(t, map[string]int{"OK": 100, "SOLD_OUT": 900}, apptest.Outcomes(purchases))
	assert.ElementsMatch(t, apptest.Acknowledged(purchases), site.OrderIDs(voucher))
	stocks := map[int64]int{}
	for _, v := range apptest.Data[[]apptest.Voucher](site.Get(fmt.Sprint("/voucher/list/", shop), "")) {
		stocks[v.Stock]++
	}
	assert.Equal(t, map[int64]int{0: 1, 7: published}, stocks)
}

func TestOneTokenSent200TimesGetsOneOrderAndLeavesTheRestToOthers(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher, greedy := site.Sale(10, nil), site.Shopper()
	answers := allBuy(site, voucher, slices.Repeat([]string{greedy}, 200))
	require.Equal(t, map[string]int{"OK": 1, "LIMIT_REACHED": 199}, apptest.Outcomes(answers))
	order := apptest.Acknowledged(answers)[0]
	for _, answer := range answers {
		assert.True(t, answer.Success || answer.OrderID == order, "%s", answer.Body)
	}

	assert.Equal(t, map[string]int{"OK": 9}, apptest.Outcomes(allBuy(site, voucher, site.Shoppers(9))))
	assert.Len(t, site.OrderIDs(voucher), 10)
}

func TestALimitHoldsOverEveryTokenOfAShopper(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	tokens := apptest.Data[[]string](site.Post("/admin/sessions", owner, JSON{"externalIds": slices.Repeat([]string{"one account"}, 30)}))
	answers := allBuy(site, site.Sale(10, JSON{"perUserLimit": 3}), tokens)
	assert.Equal(t, map[string]int{"OK": 3, "LIMIT_REACHED": 27}, apptest.Outcomes(answers))
}

func TestTheLastUnitGoesToOneOfTwoShoppersWhoWaitForASlowDatabase(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher, shoppers := site.Sale(1, nil), site.Shoppers(2)
	answers := make(chan []apptest.Answer, 1)
	// An ID is taken after a purchase has seen the unit, and before it waits for the lock that is held here.
	_ = site.Servers[0].DB.WithVoucher(t.Context(), voucher, func(*repository.Tx, *model.Ledger) error { // MySQL may end a slow holder
		go func() { answers <- allBuy(site, voucher, shoppers) }()
		for range 100 {
			if apptest.Data[int](site.Get("/admin/id-counts", owner)) >= len(shoppers) {
				break
			}
			time.Sleep(5 * time.Millisecond)
		}
		return nil
	})
	assert.Equal(t, map[string]int{"OK": 1, "SOLD_OUT": 1}, apptest.Outcomes(<-answers))
}

func TestAnIdempotencyKeyNamesOneOrderOfOneShopperAndVoucher(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher, shopper := site.Sale(3, JSON{"perUserLimit": 2}), site.Shopper()
	buy := func(voucher int64, token, key string) apptest.Answer {
		return site.Buy(voucher, token, "Idempotency-Key", key)
	}

	copies := apptest.Acknowledged(apptest.AtOnce(20, func(int) apptest.Answer { return buy(voucher, shopper, "cart-a") }))
	require.Len(t, site.OrderIDs(voucher), 1)
	order := site.OrderIDs(voucher)[0]
	assert.Equal(t, slices.Repeat([]string{order}, 20), copies)

	assert.NotEqual(t, order, apptest.Data[string](buy(voucher, shopper, "CART-A")), "keys differ by case")
	assert.NotEqual(t, order, apptest.Data[string](buy(voucher, site.Shopper(), "cart-a")))
	assert.NotEqual(t, order, apptest.Data[string](buy(site.Sale(1, nil), shopper, "cart-a")))

	buy(voucher, shopper, "cart-b").Refused(http.StatusOK, "LIMIT_REACHED")
	assert.Equal(t, order, apptest.Data[string](buy(voucher, shopper, "cart-a")), "at the limit and sold out")
	site.Post("/voucher-order/"+order+"/cancel", shopper, nil).OK()
	assert.Equal(t, order, buy(voucher, shopper, "cart-a").Refused(http.StatusOK, "ORDER_CANCELLED").OrderID)
	assert.Equal(t, "Idempotency-Key", buy(voucher, shopper, strings.Repeat("k", 129)).Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
	assert.EqualValues(t, 1, site.Voucher(voucher).Stock)
}

func TestEachRefusalOfAPurchaseHasACodeAndBothLanguages(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shopper, holder := site.Shopper(), site.Shopper()
	held := func(stock int, then func(voucher int64)) int64 {
		voucher := site.Sale(stock, nil)
		site.Buy(voucher, holder).OK()
		then(voucher)
		return voucher
	}
	after := func(action string) int64 { return held(2, func(id int64) { site.Control(id, action).OK() }) }
	ended := held(2, func(id int64) {
		site.Call(http.MethodPut, fmt.Sprint("/admin/vouchers/", id), owner, JSON{"beginTime": "2020-01-01", "endTime": "2020-01-02"}).OK()
	})
	early := site.Sale(1, JSON{"beginTime": "2088-01-01 10:00", "endTime": "2089-01-01"})
	soldOut, paused, stopped := held(1, func(int64) {}), after("pause"), after("stop")

	for _, c := range []struct {
		voucher                int64
		token                  string
		status                 int
		code, english, chinese string
	}{
		{early, shopper, 200, "NOT_STARTED", "The sale has not started", "秒杀尚未开始"},
		{ended, shopper, 200, "ENDED", "The sale has ended", "秒杀已经结束"},
		{stopped, shopper, 200, "ENDED", "The sale has ended", "秒杀已经结束"},
		{paused, shopper, 200, "PAUSED", "The sale is paused", "秒杀已暂停"},
		{soldOut, shopper, 200, "SOLD_OUT", "Sold out", "库存不足"},
		{soldOut, holder, 200, "LIMIT_REACHED", "You already hold as many as one shopper may", "不能重复下单"},
		{after("delist"), shopper, 404, "VOUCHER_NOT_FOUND", "There is no such voucher", "优惠券不存在"},
		{site.Ordinary(nil), shopper, 404, "VOUCHER_NOT_FOUND", "There is no such voucher", "优惠券不存在"},
		{999, shopper, 404, "VOUCHER_NOT_FOUND", "There is no such voucher", "优惠券不存在"},
		{soldOut, "", 401, "UNAUTHORIZED", "Log in, and send your token in the Authorization header", "请先登录"},
	} {
		for language, want := range map[string]string{"": c.english, "en-GB,zh;q=0.8": c.english, "zh-CN,zh;q=0.9,en;q=0.8": c.chinese, "fr,en;q=0.1,zh-TW;q=0.5": c.chinese} {
			assert.Equal(t, want, site.Buy(c.voucher, c.token, "Accept-Language", language).Refused(c.status, c.code).ErrorMsg, language)
		}
	}
	assert.Contains(t, string(site.Buy(early, shopper).Body), `"beginTime":"2088-01-01T10:00:00+08:00"`)
	for _, voucher := range []int64{ended, stopped, paused, soldOut} {
		assert.Contains(t, site.OrderIDs(voucher), site.Buy(voucher, holder).Refused(http.StatusOK, "LIMIT_REACHED").OrderID)
	}
}

func TestOrdersAreMadeOnlyInsideTheWindowAsItOpensAndCloses(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shopper, begin := site.Shopper(), time.Now().Add(300*time.Millisecond).Truncate(time.Millisecond)
	voucher := site.Sale(1000, JSON{"beginTime": begin, "perUserLimit": 1000})
	// buyWhile returns the first other answer. The tests' databases share this machine's clock.
	buyWhile := func(code string, until time.Time) apptest.Answer {
		for ; ; time.Sleep(10 * time.Millisecond) {
			sent := time.Now()
			if answer := site.Buy(voucher, shopper); answer.Code != code {
				return answer
			}
			require.True(t, sent.Before(until), "the edge came %v late", sent.Sub(until))
		}
	}
	buyWhile("NOT_STARTED", begin).OK()
	end := time.Now().Add(300 * time.Millisecond).Truncate(time.Millisecond)
	site.Call(http.MethodPut, fmt.Sprint("/admin/vouchers/", voucher), owner, JSON{"endTime": end}).OK()
	buyWhile("", end).Refused(http.StatusOK, "ENDED")

	for _, order := range apptest.Data[[]struct{ CreateTime time.Time }](site.Get("/voucher-order?limit=1000", shopper)) {
		assert.WithinRange(t, order.CreateTime, begin, end.Add(-time.Millisecond))
	}
}

func TestRedisGoingBackInTimeAfterASellOutSellsNoMoreAndRepeatsNoID(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	redis, ctx := site.Servers[0].Redis, t.Context()
	voucher, next, shoppers := site.Sale(10, nil), site.Sale(100, nil), site.Shoppers(20)
	site.Buy(voucher, shoppers[0]).OK()
	older, err := redis.HGetAll(ctx, "idworker:order").Result()
	require.NoError(t, err)
	allBuy(site, voucher, shoppers[1:])
	sold := site.OrderIDs(voucher)
	require.Len(t, sold, 10)

	for _, goBack := range []func() error{
		func() error { return redis.HSet(ctx, "idworker:order", older).Err() },
		func() error { return redis.FlushAll(ctx).Err() },
	} {
		require.NoError(t, goBack())
		shoppers = site.Shoppers(10)
		assert.Equal(t, map[string]int{"SOLD_OUT": 10}, apptest.Outcomes(allBuy(site, voucher, shoppers)))
		later := apptest.Acknowledged(allBuy(site, next, shoppers))
		require.Len(t, later, 10)
		sold = append(sold, later...)
	}
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(sold))), 30)
}

func TestAShopperReadsBackOnlyTheirOwnOrdersByIDsThatABrowserKeepsWhole(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher, shopper, other := site.Sale(5, nil), site.Shopper(), site.Shopper()
	site.Buy(voucher, other).OK()
	id := apptest.Data[any](site.Buy(voucher, shopper)) // a number would be a float64, as in JavaScript

	listed := apptest.Data[[]JSON](site.Get("/voucher-order", shopper))
	require.Len(t, listed, 1)
	assert.Equal(t, id, listed[0]["id"])
	order := site.Order(fmt.Sprint(id), shopper)
	assert.Equal(t, []int64{voucher, apptest.Price, 1}, []int64{order.VoucherID, order.Amount, order.Status})
	site.Get(fmt.Sprint("/voucher-order/", id), other).Refused(http.StatusNotFound, "ORDER_NOT_FOUND")
}

func TestOtherServicesTakeDecodeAndCountIDsOverHTTP(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	var ids []string
	for range 4 {
		ids = append(ids, apptest.Data[[]string](site.Post("/admin/ids", owner, JSON{"prefix": "invoice", "count": 3}))...)
	}
	assert.Len(t, ids, 12)
	assert.IsIncreasing(t, ids)

	days := map[string]int{}
	for _, id := range ids {
		taken := apptest.Data[struct{ Time time.Time }](site.Get("/admin/ids/"+id, owner)).Time
		assert.WithinDuration(t, time.Now(), taken, 10*time.Minute)
		days[taken.UTC().Format(time.DateOnly)]++
	}
	for day, count := range days {
		assert.Equal(t, count, apptest.Data[int](site.Get("/admin/id-counts?prefix=invoice&day="+day, owner)))
	}
	assert.Zero(t, apptest.Data[int](site.Get("/admin/id-counts", owner)), "orders have a series of their own")
}

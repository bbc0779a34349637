// Package e2e tests the running service over HTTP, on whichever stores teststore gives it.
package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

type JSON = apptest.JSON

const owner = apptest.OwnerKey

func TestAVoucherGoesFromPublishingToTheTill(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop, branch := site.Shop(), site.Shop()
	voucher := site.Sale(100, JSON{"shopId": shop, "redeemShopIds": []int64{branch}})
	site.Call(http.MethodPut, fmt.Sprint("/admin/vouchers/", voucher), owner, JSON{"title": "代金券 🍜"}).OK()

	shoppers := site.Shoppers(1000)
	answers := apptest.AtOnce(len(shoppers), func(i int) apptest.Answer { return site.Buy(voucher, shoppers[i]) })
	require.Equal(t, map[string]int{"OK": 100, "SOLD_OUT": 900}, apptest.Outcomes(answers))
	listed := apptest.Data[[]apptest.Voucher](site.Get(fmt.Sprint("/voucher/list/", shop), ""))
	assert.Equal(t, []string{"代金券 🍜", "sold_out"}, []string{listed[0].Title, listed[0].State})

	var order, winner string
	for i, answer := range answers {
		if answer.Success {
			order, winner = apptest.Data[string](answer), shoppers[i]
		}
	}
	assert.Equal(t, order, site.Buy(voucher, winner).Refused(http.StatusOK, "LIMIT_REACHED").OrderID)
	assert.JSONEq(t, `{"outcome":"paid"}`, string(site.Notify(order, "first", apptest.Price).OK().Data))
	assert.JSONEq(t, `{"outcome":"refund_due"}`, string(site.Notify(order, "second", apptest.Price).OK().Data))
	site.Post("/admin/redemptions", site.Key("cashier", branch), JSON{"code": site.Order(order, winner).RedeemCode}).OK()
	assert.Equal(t, branch, site.Order(order, winner).RedeemShopID)

	stats := apptest.Data[struct{ Unpaid, Redeemed, Revenue int }](site.Get(fmt.Sprintf("/admin/vouchers/%d/stats", voucher), owner))
	assert.Equal(t, []int{99, 1, apptest.Price}, []int{stats.Unpaid, stats.Redeemed, stats.Revenue})
	assert.Len(t, apptest.Data[[]JSON](site.Get("/admin/orders/"+order+"/history", owner)), 4)
}

func TestAnUnpaidOrderExpiresAndItsShopperMayBuyAgain(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher, shopper := site.Sale(1, JSON{"payWithinSeconds": 1}), site.Shopper()
	order := apptest.Data[string](site.Buy(voucher, shopper))
	require.Eventually(t, func() bool { return site.Order(order, shopper).Status == 4 }, 30*time.Second, 50*time.Millisecond)
	assert.NotEqual(t, order, apptest.Data[string](site.Buy(voucher, shopper)))
}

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

func TestAPaymentAfterExpiryIsOwedBackAndTheNextBuyerKeepsTheUnit(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher := site.Sale(1, JSON{"payWithinSeconds": 3600})
	late := site.Unpaid(voucher)
	site.RunOutTimeToPay(voucher)
	site.AwaitNoneUnpaid(voucher)
	next := site.Unpaid(voucher)

	assert.Equal(t, "refund_due", site.Notify(late.ID, "late", apptest.Price).Outcome())
	assert.Equal(t, []string{"create", "expire", "owe_refund"}, site.History(late.ID))
	assert.Equal(t, []string{"create"}, site.History(next.ID))
	due := site.RefundsDue(owner)
	require.Len(t, due, 1)
	assert.Equal(t, apptest.Refund{ID: due[0].ID, Amount: apptest.Price, OrderID: late.ID, TransactionID: "late", Reason: "late"}, due[0])
}

func TestCopiesOfANoticeThatRaceTheExpiryChangeAnOrderOnce(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher := site.Sale(20, JSON{"payWithinSeconds": 3600})
	var orders []string
	for _, shopper := range site.Shoppers(20) {
		orders = append(orders, apptest.Data[string](site.Buy(voucher, shopper)))
	}
	site.RunOutTimeToPay(voucher)
	// The orders' notices are spread over a turn of the expiry loop, so that some come just as it runs.
	answers := apptest.AtOnce(10*len(orders), func(i int) apptest.Answer {
		time.Sleep(time.Duration(i/10) * 12 * time.Millisecond)
		return site.Notify(orders[i/10], orders[i/10], apptest.Price)
	})
	for i, order := range orders {
		outcomes, history := paymentOutcomes(answers[10*i:10*i+10]), []string{"create", "expire", "owe_refund"}
		if outcomes["paid"] > 0 {
			history = []string{"create", "pay"}
		}
		assert.Equal(t, 9, outcomes["duplicate"])
		assert.Equal(t, history, site.History(order))
	}
}

func TestAnOrderThatExpiresWhileItsSaleIsClosedSellsNothing(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	for closing, refusal := range closings {
		voucher := site.Sale(1, JSON{"payWithinSeconds": 3600, "beginTime": "2020-01-01"})
		order := site.Unpaid(voucher)
		closeSale(site, voucher, closing)
		site.RunOutTimeToPay(voucher)
		site.AwaitNoneUnpaid(voucher)
		assert.Equal(t, refusal, site.Buy(voucher, order.Token).Code, closing)
		assert.EqualValues(t, 1, site.Voucher(voucher).Stock, closing)
		assert.NotEqual(t, "on_sale", site.Voucher(voucher).State, closing)
	}
}

func TestOrdersThatFellDueWhileTheServiceWasDownExpireOnce(t *testing.T) {
	t.Parallel()
	const orders = 600 // more than one transaction expires
	cfg := apptest.Config(t)
	var voucher int64
	var kept apptest.Ticket
	require.True(t, t.Run("before the restart", func(t *testing.T) {
		site := apptest.StartOn(t, cfg)
		voucher = site.Sale(orders+1, JSON{"payWithinSeconds": 3600})
		kept = site.Paid(voucher)
		site.Fill(voucher, orders)
	}))
	down := apptest.Connect(t)
	down.Config = cfg
	down.RunOutTimeToPay(voucher)

	site := apptest.StartOn(t, cfg)
	site.AwaitNoneUnpaid(voucher)
	assert.EqualValues(t, orders, site.Voucher(voucher).Stock)
	assert.Equal(t, []string{"create", "pay"}, site.History(kept.ID))
	for _, order := range apptest.Data[[]apptest.Order](site.Get("/admin/orders?status=4&limit=20", owner)) {
		assert.Equal(t, []string{"create", "expire"}, site.History(order.ID))
	}
	site.AssertBalanced()
}

func TestTheStockAddsUpWhenAllThatMovesItHappensAtOnce(t *testing.T) {
	t.Parallel()
	const stock, restocks = 10, 15
	site := apptest.Start(t)
	voucher, shoppers := site.Sale(stock, JSON{"payWithinSeconds": 1}), site.Shoppers(20)
	answers := apptest.AtOnce(len(shoppers)+1, func(i int) (last apptest.Answer) {
		for round := range restocks {
			time.Sleep(100 * time.Millisecond) // so that the first orders expire among the later ones
			if i == len(shoppers) {
				last = site.Post(fmt.Sprintf("/admin/vouchers/%d/stock", voucher), owner, JSON{"expectedTotal": stock + round, "total": stock + round + 1}).OK()
			} else if last = site.Buy(voucher, shoppers[i]); last.Success && i%2 == 0 {
				site.Post("/voucher-order/"+apptest.Data[string](last)+"/cancel", shoppers[i], nil).OK()
			} else if last.Success && i%5 == 0 {
				site.Notify(apptest.Data[string](last), fmt.Sprint(i, "-", round), apptest.Price).OK()
			}
		}
		return last
	})
	for _, answer := range answers {
		assert.Equal(t, http.StatusOK, answer.Status)
	}
	site.AwaitNoneUnpaid(voucher)
	v := site.Voucher(voucher)
	assert.EqualValues(t, stock+restocks, v.TotalStock)
	assert.Equal(t, v.TotalStock, v.Stock+site.Stats(voucher).Paid)
}

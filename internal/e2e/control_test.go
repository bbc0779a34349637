package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// closings are the ways to close a sale, each with what a buyer is then told.
var closings = map[string]string{"pause": "PAUSED", "stop": "ENDED", "delist": "VOUCHER_NOT_FOUND", "endTime": "ENDED", "useEndTime": "ENDED"}

func closeSale(site *apptest.Site, voucher int64, closing string) {
	if closing == "endTime" || closing == "useEndTime" {
		site.Call(http.MethodPut, fmt.Sprint("/admin/vouchers/", voucher), owner, JSON{closing: "2021-01-01"}).OK()
	} else {
		site.Control(voucher, closing).OK()
	}
}

func TestClosingASaleHoldsOnEveryInstanceByTheTimeItIsAnswered(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shoppers := site.Shoppers(8)
	for closing, refusal := range closings {
		voucher := site.Sale(1_000_000, JSON{"perUserLimit": 1000, "beginTime": "2020-01-01"})
		selling, closed := make(chan struct{}, len(shoppers)), make(chan int64, 1)
		go func() {
			for range shoppers {
				<-selling
			}
			defer close(closed)
			closeSale(site, voucher, closing)
			closed <- site.Stats(voucher).Orders
		}()
		last := apptest.AtOnce(len(shoppers), func(i int) apptest.Answer {
			answer := site.Buy(voucher, shoppers[i])
			for selling <- struct{}{}; answer.Success; {
				time.Sleep(5 * time.Millisecond) // within the shopper's rate limit
				answer = site.Buy(voucher, shoppers[i])
			}
			return answer
		})
		assert.Equal(t, map[string]int{refusal: len(shoppers)}, apptest.Outcomes(last), closing)
		assert.Equal(t, <-closed, site.Stats(voucher).Orders, closing)
	}
}

func TestSavingBackAnOldCopyOfAVoucherMovesNeitherTimesNorStock(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	voucher := site.Sale(5, JSON{"shopId": shop, "endTime": "2090-01-11", "useEndTime": "2090-02-01", "redeemShopIds": []int64{site.Shop()}})
	path, manager, want := fmt.Sprint("/admin/vouchers/", voucher), site.Key("manager", shop), site.Voucher(voucher)
	for range 3 {
		read := string(site.Get(path, manager).OK().Data)
		site.Unpaid(voucher)
		site.Call(http.MethodPut, path, manager, read).OK()
		want.Stock--
		assert.Equal(t, want, site.Voucher(voucher))
	}
	assert.Len(t, apptest.Data[[]JSON](site.Get(fmt.Sprint("/admin/audit?voucherId=", voucher), owner)), 1, "only the publishing")
}

func TestARetriedPurchaseOrRestockHappensOnce(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher, shopper := site.Sale(10, JSON{"perUserLimit": 5}), site.Shopper()
	purchases := apptest.AtOnce(8, func(int) apptest.Answer { return site.Buy(voucher, shopper, "Idempotency-Key", "cart-1") })
	restocks := apptest.AtOnce(8, func(int) apptest.Answer {
		return site.Post(fmt.Sprintf("/admin/vouchers/%d/stock", voucher), owner, JSON{"expectedTotal": 10, "total": 15})
	})
	for i := range purchases {
		assert.Equal(t, apptest.Data[string](purchases[0]), apptest.Data[string](purchases[i]))
		restocks[i].OK()
	}
	assert.EqualValues(t, 14, site.Voucher(voucher).Stock)
}

type voidReport struct{ Cancelled, Refunding, Redeemed int64 }

func voidSale(site *apptest.Site, voucher int64, dryRun bool) voidReport {
	return apptest.Data[voidReport](site.Post(fmt.Sprintf("/admin/vouchers/%d/void", voucher), owner, JSON{"dryRun": dryRun}))
}

func TestAVoidDoesWhatItsDryRunSaid(t *testing.T) {
	t.Parallel()
	const unpaid = 600 // more than one transaction voids
	site := apptest.Start(t)
	voucher := site.Sale(1000, nil)
	paid, used := site.Paid(voucher), site.Paid(voucher)
	site.Redeem(used.RedeemCode, owner).OK()
	site.Fill(voucher, unpaid)

	assert.Equal(t, "dryRun", site.Post(fmt.Sprintf("/admin/vouchers/%d/void?dryRun=true", voucher), owner, nil).Field)
	assert.Equal(t, voidReport{unpaid, 1, 1}, voidSale(site, voucher, true))
	assert.Equal(t, "on_sale", site.Voucher(voucher).State)
	assert.Equal(t, voidReport{unpaid, 1, 1}, voidSale(site, voucher, false))
	assert.Equal(t, voidReport{0, 0, 1}, voidSale(site, voucher, false))

	site.Buy(voucher, site.Shopper()).Refused(http.StatusOK, "ENDED")
	site.Control(voucher, "resume").Refused(http.StatusConflict, "STOPPED")
	site.Redeem(paid.RedeemCode, owner).Refused(http.StatusConflict, "WRONG_STATE")
	assert.Len(t, site.RefundsDue(owner), 1)

	site.Act(used.ID, "undo-redemption", owner).OK()
	assert.Equal(t, used.ID, site.RefundsDue(owner)[0].OrderID, "its code is of no use now, so its money is owed")
}

func TestAVoidThatWasCutShortTakesNoMoneyAndCanBeResumed(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher := site.Sale(10, nil)
	done, paid, unpaid := site.Paid(voucher), site.Paid(voucher), site.Unpaid(voucher)
	// What a crash leaves after the first part.
	site.Act(done.ID, "refund", owner).OK()
	require.NoError(t, site.Servers[0].DB.WithVoucher(t.Context(), voucher, func(_ *repository.Tx, l *model.Ledger) error {
		return l.Steer(model.ActionVoid, model.Key{Name: "owner"})
	}))

	site.Redeem(paid.RedeemCode, owner).Refused(http.StatusConflict, "VOIDED")
	site.Act(unpaid.ID, "pay", owner).Refused(http.StatusConflict, "VOIDED")
	assert.Equal(t, "refund_due", site.Notify(unpaid.ID, "during", apptest.Price).Outcome())

	assert.Equal(t, voidReport{1, 1, 0}, voidSale(site, voucher, true))
	assert.Equal(t, voidReport{1, 1, 0}, voidSale(site, voucher, false))
	var owedFor []string
	for _, refund := range site.RefundsDue(owner) {
		owedFor = append(owedFor, refund.OrderID)
	}
	assert.ElementsMatch(t, []string{done.ID, paid.ID, unpaid.ID}, owedFor)
}

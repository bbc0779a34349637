package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/width"

	"github.com/seckill/seckill/internal/apptest"
)

func TestOfTillsAtOnceOneRedeemsAndTheOthersAreToldWhenAndWhere(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	order := site.Paid(site.Sale(1, JSON{"redeemShopIds": "all"}))
	var shops []int64
	var tills []string
	for i := range 8 {
		shops = append(shops, apptest.Data[int64](site.Post("/shop", owner, JSON{"name": fmt.Sprint("Branch ", i)})))
		tills = append(tills, site.Key("cashier", shops[i]))
	}
	redeem := func(i int) apptest.Answer {
		return site.Redeem(order.RedeemCode, tills[i], "Idempotency-Key", "receipt-1")
	}
	answers := apptest.AtOnce(len(tills), redeem)
	require.Equal(t, map[string]int{"OK": 1, "ALREADY_REDEEMED": 7}, apptest.Outcomes(answers))

	type use struct {
		UseTime  time.Time
		ShopID   int64
		ShopName string
	}
	winner := slices.IndexFunc(answers, func(a apptest.Answer) bool { return a.Success })
	want := use{apptest.Data[use](answers[winner]).UseTime, shops[winner], fmt.Sprint("Branch ", winner)}
	for _, answer := range slices.Delete(answers, winner, winner+1) {
		var told use
		require.NoError(t, json.Unmarshal(answer.Body, &told))
		assert.Equal(t, want, told)
	}
	redeem(winner).OK()
	site.Redeem(order.RedeemCode, tills[winner], "Idempotency-Key", "receipt-2").Refused(http.StatusConflict, "ALREADY_REDEEMED")
	assert.Equal(t, []string{"create", "pay", "redeem"}, site.History(order.ID))
}

func TestACodeIsFoundHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	order := site.Paid(site.Sale(1, nil))
	site.Tamper("UPDATE tb_voucher_order SET redeem_code = '01AB01CD01EF'", "UPDATE tb_redeem_code SET code = '01AB01CD01EF'")
	for _, typed := range []string{"01AB-01CD-01EF", "01ab01cd01ef", " OIAB olcd–oLef\r\n", width.Widen.String("01AB-01CD-01EF")} {
		assert.Equal(t, order.ID, apptest.Data[apptest.Order](site.Post("/admin/redemptions/lookup", owner, JSON{"code": typed})).ID)
	}
	for _, typed := range []string{"", "01AB-01CD", strings.Repeat("A", 5000)} {
		assert.Equal(t, "code", site.Redeem(typed, owner).Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
	}
	assert.Equal(t, []string{"create", "pay"}, site.History(order.ID), "a look-up uses nothing")
}

func TestGuessingCodesShutsOutThatKeyAlone(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	order, guesser := site.Paid(site.Sale(1, JSON{"shopId": shop})), site.Key("cashier", shop)
	lookUp := func(code string, i int) apptest.Answer {
		return site.Post("/admin/redemptions/lookup", guesser, JSON{"code": code}, "X-Forwarded-For", fmt.Sprint("192.0.2.", i))
	}
	right := apptest.AtOnce(40, func(i int) apptest.Answer { return lookUp(order.RedeemCode, i) })
	assert.Equal(t, map[string]int{"OK": 40}, apptest.Outcomes(right), "right codes are not counted")
	wrong := apptest.AtOnce(40, func(i int) apptest.Answer { return lookUp(fmt.Sprintf("%012d", i), i) })
	assert.Equal(t, map[string]int{"CODE_NOT_FOUND": 20, "RATE_LIMITED": 20}, apptest.Outcomes(wrong))

	limited := site.Redeem(order.RedeemCode, guesser).Refused(http.StatusTooManyRequests, "RATE_LIMITED")
	assert.NotEmpty(t, limited.Header.Get("Retry-After"))
	site.Redeem(order.RedeemCode, site.Key("cashier", shop)).OK()
}

func TestAShopThatTakesAVoucherLearnsOnlyWhatItsTillNeeds(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	branch := site.Shop()
	voucher, manager := site.Sale(2, JSON{"redeemShopIds": []int64{branch}}), site.Key("manager", branch)
	order, unpaid := site.Paid(voucher), site.Unpaid(voucher)
	site.Get("/admin/orders/"+order.ID, manager).Refused(http.StatusNotFound, "ORDER_NOT_FOUND")
	site.Act(unpaid.ID, "pay", manager).Refused(http.StatusNotFound, "ORDER_NOT_FOUND")
	site.Post("/admin/redemptions", manager, JSON{"code": order.RedeemCode, "shopId": site.Voucher(voucher).ShopID}).Refused(http.StatusForbidden, "FORBIDDEN")

	shown := []apptest.Answer{
		site.Post("/admin/redemptions/lookup", manager, JSON{"code": order.RedeemCode}),
		site.Redeem(order.RedeemCode, manager),
		site.Get("/admin/orders/"+order.ID, manager),
	}
	site.Get("/admin/orders/"+order.ID+"/history", manager).Refused(http.StatusForbidden, "FORBIDDEN")
	site.Act(order.ID, "refund", manager).Refused(http.StatusForbidden, "FORBIDDEN")
	for _, answer := range append(shown, site.Act(order.ID, "undo-redemption", manager)) {
		assert.NotRegexp(t, "externalId|transactionId|redeemCode", string(answer.OK().Data))
	}
	assert.Empty(t, apptest.Data[[]JSON](site.Get("/admin/orders", manager)))

	type line struct{ Action, Actor, Detail string }
	assert.Equal(t, []line{{"undo_redemption", "manager", ""}, {"redeem", "manager", fmt.Sprint("shopId ", branch)}},
		apptest.Data[[]line](site.Get(fmt.Sprint("/admin/audit?voucherId=", voucher), manager)), "what its own staff did")
}

func TestOnlyAnOwnerChoosesTheShopsThatTakeAVoucher(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop, branch := site.Shop(), site.Shop()
	voucher, manager := site.Sale(1, JSON{"shopId": shop}), site.Key("manager", shop)
	order, path := site.Paid(voucher), fmt.Sprint("/admin/vouchers/", voucher)
	inBranch := JSON{"code": order.RedeemCode, "shopId": branch}

	site.Post("/voucher", manager, JSON{"shopId": shop, "title": "t", "payValue": 1, "actualValue": 2, "redeemShopIds": "all"}).Refused(http.StatusForbidden, "FORBIDDEN")
	site.Call(http.MethodPut, path, manager, JSON{"redeemShopIds": "all"}).Refused(http.StatusForbidden, "FORBIDDEN")
	site.Call(http.MethodPut, path, owner, JSON{"redeemShopIds": []int64{branch + 1}}).Refused(http.StatusBadRequest, "INVALID_INPUT")
	site.Post("/admin/redemptions", owner, inBranch).Refused(http.StatusConflict, "WRONG_SHOP")

	site.Call(http.MethodPut, path, owner, JSON{"redeemShopIds": []int64{branch}}).OK()
	assert.Equal(t, branch, apptest.Data[apptest.Order](site.Post("/admin/redemptions", owner, inBranch)).RedeemShopID)
}

func TestARefundAndARedemptionAtOnceNeverBothSucceed(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher := site.Sale(10, nil)
	for range 10 {
		order := site.Paid(voucher)
		answers := apptest.AtOnce(2, func(i int) apptest.Answer {
			if i == 0 {
				return site.Act(order.ID, "refund", owner)
			}
			return site.Redeem(order.RedeemCode, owner)
		})
		assert.Equal(t, map[string]int{"OK": 1, "WRONG_STATE": 1}, apptest.Outcomes(answers))
	}
}

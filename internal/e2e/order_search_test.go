package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func TestABrowserFindsItsOwnOrderAndAnothersLooksAbsent(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher, shoppers := site.Sale(1, nil), site.Shoppers(2)
	// Like JavaScript, this reads a number as a float.
	id := fmt.Sprint(apptest.Data[any](site.Buy(voucher, shoppers[0])))
	assert.Equal(t, id, apptest.Data[[]JSON](site.Get("/voucher-order", shoppers[0]))[0]["id"])
	assert.Equal(t, id, site.Order(id, shoppers[0]).ID)

	absent := site.Get("/voucher-order/1", shoppers[1]).Refused(http.StatusNotFound, "ORDER_NOT_FOUND").Body
	assert.Equal(t, absent, site.Get("/voucher-order/"+id, shoppers[1]).Body)
	assert.Equal(t, absent, site.Post("/voucher-order/"+id+"/cancel", shoppers[1], nil).Body)
}

func TestOrdersAreFoundByEachFilter(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	first, second, elsewhere := site.Sale(9, JSON{"shopId": shop}), site.Sale(9, JSON{"shopId": shop}), site.Sale(9, nil)
	a, b, c := site.Unpaid(first), site.Paid(second), site.Paid(elsewhere)
	site.Tamper(
		fmt.Sprint("UPDATE tb_user SET phone = '13800000001' WHERE id = ", a.UserID),
		fmt.Sprint("UPDATE tb_user SET external_id = 'Ann+1@example.com' WHERE id = ", b.UserID),
		"UPDATE tb_voucher_order SET create_time = '2026-03-01 15:59:59.5' WHERE id = "+a.ID, // the end of that day in Shanghai
	)
	for query, want := range map[string][]string{
		"":                                   {a.ID, b.ID, c.ID},
		fmt.Sprint("voucherId=", second):     {b.ID},
		fmt.Sprint("shopId=", shop):          {a.ID, b.ID},
		"status=2":                           {b.ID, c.ID},
		fmt.Sprint("status=2&shopId=", shop): {b.ID},
		fmt.Sprint("userId=", c.UserID):      {c.ID},
		"phone=+86%20138-0000-0001":          {a.ID},
		"phone=13800000002":                  nil,
		"externalId=" + url.QueryEscape("Ann+1@example.com"): {b.ID},
		"externalId=" + url.QueryEscape("ann+1@example.com"): nil,
		"from=2026-03-01&to=2026-03-01":                      {a.ID},
		"from=2026-03-02":                                    {b.ID, c.ID},
	} {
		assert.ElementsMatch(t, want, orderIDs(site.Get("/admin/orders?"+query, owner)), query)
	}
	for query, field := range map[string]string{"status=7": "status", "cursor=x": "cursor", "limit=0": "limit", "phone=12": "phone", "from=2026-03-02&to=2026-02-01": "to"} {
		assert.Equal(t, field, site.Get("/admin/orders?"+query, owner).Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
	}

	manager := site.Key("manager", shop)
	assert.Empty(t, orderIDs(site.Get(fmt.Sprint("/admin/orders?voucherId=", elsewhere), manager)))
	for _, list := range []string{"orders", "refunds", "vouchers", "audit"} {
		site.Get(fmt.Sprintf("/admin/%s?shopId=%d", list, site.Voucher(elsewhere).ShopID), manager).Refused(http.StatusForbidden, "FORBIDDEN")
	}
}

func TestPagesOfOrdersMissAndRepeatNoneWhileMoreAreSold(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	vouchers := []int64{site.Sale(100, JSON{"shopId": shop}), site.Sale(100, JSON{"shopId": shop}), site.Sale(100, JSON{"shopId": shop})}
	for i, n := range []int{20, 3, 9, 1, 12, 15} {
		site.Fill(vouchers[i%3], n) // in batches, so many share a time
	}
	site.Tamper("UPDATE tb_voucher_order SET create_time = (SELECT create_time FROM tb_shop) WHERE id % 3 = 0") // and across vouchers

	for _, key := range []string{owner, site.Key("manager", shop)} {
		want := orderIDs(site.Get("/admin/orders?limit=1000", owner))
		require.GreaterOrEqual(t, len(want), 60)
		var paged []string
		for cursor, more := "", true; more; more = cursor != "" {
			page := site.Get("/admin/orders?limit=7&cursor="+cursor, key)
			paged, cursor = append(paged, orderIDs(page)...), page.NextCursor
			site.Unpaid(vouchers[0])
		}
		assert.Equal(t, want, paged)
	}
}

func TestSalesOverTimeCountEachOrderInItsStep(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher := site.Sale(9, nil)
	path := fmt.Sprintf("/admin/vouchers/%d/stats", voucher)
	assert.Contains(t, string(site.Get(path, owner).OK().Data), `"sales":[]`)
	for _, made := range []string{"00:10.5", "00:50.5", "00:50.5", "20:00.5"} {
		site.Tamper("UPDATE tb_voucher_order SET create_time = '2026-03-01 02:" + made + "' WHERE id = " + site.Unpaid(voucher).ID)
	}
	// Two batches of one millisecond may commit out of ID order.
	site.Tamper("UPDATE tb_voucher_order SET ordinal = 5 - ordinal WHERE ordinal IN (2, 3)")

	type step struct {
		Time   time.Time
		Orders int
	}
	stats := apptest.Data[struct {
		StepSeconds int
		Sales       []step
	}](site.Get(path, owner))
	assert.Equal(t, 60, stats.StepSeconds)
	assert.Len(t, stats.Sales, 21)
	var busy []string
	for _, s := range slices.DeleteFunc(stats.Sales, func(s step) bool { return s.Orders == 0 }) {
		busy = append(busy, s.Time.Format("15:04 ")+strconv.Itoa(s.Orders))
	}
	assert.Equal(t, []string{"10:00 3", "10:20 1"}, busy)
}

func TestTheHistoryNamesWhoDidEachThingEvenAfterTheirKeyIsRevoked(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	order := site.Paid(site.Sale(1, JSON{"shopId": shop}))
	key := apptest.Data[apptest.NewKey](site.Post("/admin/keys", owner, JSON{"name": "小王", "role": "cashier", "shopId": shop}))
	site.Redeem(order.RedeemCode, key.Key).OK()
	site.Call(http.MethodDelete, fmt.Sprint("/admin/keys/", key.ID), owner, nil).OK()
	site.Act(order.ID, "undo-redemption", owner).OK()

	type line struct {
		Actor string
		KeyID int64
	}
	assert.Equal(t, []line{{"shopper", 0}, {"payment", 0}, {"小王", key.ID}, {"SECKILL_ADMIN_KEY", 0}},
		apptest.Data[[]line](site.Get("/admin/orders/"+order.ID+"/history", owner)))
}

func orderIDs(page apptest.Answer) (ids []string) {
	for _, order := range apptest.Data[[]apptest.Order](page) {
		ids = append(ids, order.ID)
	}
	return ids
}

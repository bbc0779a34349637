package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

// soldOutRush is a rush of one unit, which its holder bought, with shoppers waiting in the order given.
type soldOutRush struct {
	*apptest.Site
	id            int64
	holder, order string
	waiters       []string
}

func sellOutWithLine(site *apptest.Site, waiters int, terms JSON) soldOutRush {
	r := soldOutRush{Site: site, id: site.Sale(1, terms), holder: site.Shopper(), waiters: site.Shoppers(waiters)}
	r.order = apptest.Data[string](site.Buy(r.id, r.holder))
	for _, waiter := range r.waiters {
		site.Enter(r.id, waiter).OK()
	}
	return r
}

func (r soldOutRush) cancel() { r.Post("/voucher-order/"+r.order+"/cancel", r.holder, nil).OK() }

func setTotalStock(site *apptest.Site, id, total int64) apptest.Answer {
	return site.Post(fmt.Sprintf("/admin/vouchers/%d/stock", id), owner, JSON{"expectedTotal": site.Voucher(id).TotalStock, "total": total})
}

func putVoucher(site *apptest.Site, id int64, fields JSON) apptest.Answer {
	return site.Call(http.MethodPut, fmt.Sprint("/admin/vouchers/", id), owner, fields)
}

// letLinesMove returns once a unit freed after the call was handed out: any line that could move has had its turn.
func letLinesMove(site *apptest.Site) {
	witness := sellOutWithLine(site, 1, nil)
	witness.cancel()
	site.AwaitOrder(witness.id, witness.waiters[0])
}

func timeToPay(site *apptest.Site, order, token string) time.Duration {
	times := apptest.Data[struct{ CreateTime, PayDeadline time.Time }](site.Get("/voucher-order/"+order, token))
	return times.PayDeadline.Sub(times.CreateTime)
}

func TestAFreedUnitGoesToTheFirstInLine(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	ways := map[string]func(soldOutRush){
		"cancelled": soldOutRush.cancel,
		"restocked": func(r soldOutRush) { setTotalStock(site, r.id, 2).OK() },
		"refunded": func(r soldOutRush) {
			for _, action := range []string{"pay", "refund", "complete-refund"} {
				site.Post("/admin/orders/"+r.order+"/"+action, owner, nil).OK()
			}
		},
	}
	for way, free := range ways {
		r := sellOutWithLine(site, 2, nil)
		free(r)
		site.Buy(r.id, site.Shopper()).Refused(http.StatusOK, "SOLD_OUT")
		site.Buy(r.id, r.waiters[1]).Refused(http.StatusOK, "SOLD_OUT")

		order := site.Order(site.AwaitOrder(r.id, r.waiters[0]), r.waiters[0])
		assert.Equal(t, []int64{r.id, apptest.Price, 1}, []int64{order.VoucherID, order.Amount, order.Status}, way)
		assert.Equal(t, 12*time.Hour, timeToPay(site, order.ID, r.waiters[0]), way)
		assert.Equal(t, apptest.Entry{State: "waiting", Place: 1}, site.Entry(r.id, r.waiters[1]), way)
		history := apptest.Data[[]struct{ Action, Actor string }](site.Get("/admin/orders/"+order.ID+"/history", owner))
		assert.Equal(t, []struct{ Action, Actor string }{{"create", "system"}, {"hand_out", "system"}}, history, way)
		site.Notify(order.ID, order.ID, apptest.Price).OK()
		assert.NotEmpty(t, site.Order(order.ID, r.waiters[0]).RedeemCode, way)
	}
}

func TestAUnitThatNobodyPaysForMovesDownTheLine(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	r := sellOutWithLine(site, 2, nil)
	putVoucher(site, r.id, JSON{"payWithinSeconds": 1}).OK()
	r.cancel()

	site.AwaitOrder(r.id, r.waiters[1])
	first := site.Entry(r.id, r.waiters[0]).OrderID
	assert.Equal(t, time.Second, timeToPay(site, first, r.waiters[0]))
	assert.EqualValues(t, 4, site.Order(first, r.waiters[0]).Status)
}

func TestAFreeVoucherFromTheLineIsReadyToUse(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	r := sellOutWithLine(site, 1, JSON{"payValue": 0})
	setTotalStock(site, r.id, 2).OK()
	assert.NotEmpty(t, site.Order(site.AwaitOrder(r.id, r.waiters[0]), r.waiters[0]).RedeemCode)
}

func TestTheSiteIsToldOfAnOrderFromTheLine(t *testing.T) {
	t.Parallel()
	in := startInbox(t, takeAll)
	site := apptest.Start(t, in.configure)
	r := sellOutWithLine(site, 1, nil)
	r.cancel()
	order := site.AwaitOrder(r.id, r.waiters[0])
	told := slices.DeleteFunc(in.drained(t, site), func(hook webhook) bool { return hook.Type != "order.handed_out" })
	require.Len(t, told, 1)
	assert.Equal(t, []string{order, "shopper-2"}, []string{told[0].Data.ID.String(), told[0].Data.ExternalID})
	assert.NotZero(t, told[0].Data.PayDeadline)
}

func TestUnitsBeyondTheLineAreSoldAsUsual(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	r := sellOutWithLine(site, 2, nil)
	setTotalStock(site, r.id, 4).OK()
	site.AwaitOrder(r.id, r.waiters[1])
	assert.Equal(t, "on_sale", site.Voucher(r.id).State)
	site.Buy(r.id, site.Shopper()).OK()
	assert.Equal(t, "sold_out", site.Voucher(r.id).State)
}

func TestNothingIsHandedOutWhileASaleIsNotRunning(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	rushes := map[string]soldOutRush{}
	for _, halt := range []string{"pause", "delist", "stop", "end"} {
		r := sellOutWithLine(site, 1, JSON{"beginTime": time.Now().Add(-time.Hour)})
		if rushes[halt] = r; halt == "end" {
			putVoucher(site, r.id, JSON{"endTime": time.Now().Add(-time.Minute)}).OK()
		} else {
			site.Control(r.id, halt).OK()
		}
		r.cancel()
	}
	letLinesMove(site)
	for halt, state := range map[string]string{"pause": "waiting", "delist": "waiting", "stop": "closed", "end": "closed"} {
		r := rushes[halt]
		assert.Equal(t, state, site.Entry(r.id, r.waiters[0]).State, halt)
		assert.EqualValues(t, 1, site.Voucher(r.id).Stock, halt)
	}

	for halt, undo := range map[string]string{"pause": "resume", "delist": "list"} {
		r := rushes[halt]
		site.Control(r.id, undo).OK()
		site.Buy(r.id, site.Shopper()).Refused(http.StatusOK, "SOLD_OUT")
		site.AwaitOrder(r.id, r.waiters[0])
	}
}

func TestACrowdGetsAPlaceEachAndIsServedInThatOrder(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	r, shoppers := sellOutWithLine(site, 1, nil), site.Shoppers(200)
	answers := apptest.AtOnce(2*len(shoppers), func(i int) apptest.Answer { return site.Enter(r.id, shoppers[i/2]) })
	line := slices.Concat(r.waiters, make([]string, len(shoppers)))
	for i, shopper := range shoppers {
		entry := apptest.Data[apptest.Entry](answers[2*i])
		require.Equal(t, entry, apptest.Data[apptest.Entry](answers[2*i+1]), "entering twice")
		line[entry.Place-1] = shopper
	}
	require.NotContains(t, line, "")

	seed := rand.Uint64()
	t.Log("seed", seed)
	random := rand.New(rand.NewPCG(seed, 0))
	for total := int64(21); total <= 41; total += 20 {
		leavers := slices.DeleteFunc(slices.Clone(line), func(string) bool { return random.IntN(3) > 0 })
		left := apptest.AtOnce(len(leavers), func(i int) apptest.Answer { return site.Leave(r.id, leavers[i]) })
		require.Equal(t, len(leavers), apptest.Outcomes(left)["OK"])
		site.Get(fmt.Sprintf("/voucher/%d/entry", r.id), leavers[0]).Refused(http.StatusNotFound, "ENTRY_NOT_FOUND")
		line = append(slices.DeleteFunc(line, func(s string) bool { return slices.Contains(leavers, s) }), leavers[0])
		require.Equal(t, len(line), apptest.Data[apptest.Entry](site.Enter(r.id, leavers[0])).Place, "whoever comes back goes to the end")

		setTotalStock(site, r.id, total).OK()
		site.AwaitOrder(r.id, line[19])
		for i, answer := range apptest.AtOnce(len(line), func(i int) apptest.Answer { return site.Get(fmt.Sprintf("/voucher/%d/entry", r.id), line[i]) }) {
			entry := apptest.Data[apptest.Entry](answer)
			require.Equal(t, i < 20, entry.State == "ordered")
			require.Equal(t, max(0, i-19), entry.Place)
		}
		line = line[20:]
	}
}

func TestAShopperWhoWasServedMayWaitAgainWithinTheLimit(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	r := sellOutWithLine(site, 1, JSON{"perUserLimit": 2})
	waiter := r.waiters[0]
	setTotalStock(site, r.id, 2).OK()
	first := site.AwaitOrder(r.id, waiter)
	assert.Equal(t, first, site.Leave(r.id, waiter).Refused(http.StatusOK, "ALREADY_ORDERED").OrderID)

	assert.Equal(t, apptest.Entry{State: "waiting", Place: 1}, apptest.Data[apptest.Entry](site.Enter(r.id, waiter)))
	r.cancel()
	second := site.AwaitOrder(r.id, waiter)
	assert.NotEqual(t, first, second)
	assert.Equal(t, second, site.Enter(r.id, waiter).Refused(http.StatusOK, "LIMIT_REACHED").OrderID)
}

func TestAnEntryThatCannotBeMadeIsRefusedWithACode(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shopper, hour := site.Shopper(), func(n int) time.Time { return time.Now().Add(time.Duration(n) * time.Hour) }
	site.Enter(site.Sale(1, nil), shopper).Refused(http.StatusOK, "UNITS_FREE")
	site.Enter(site.Ordinary(nil), shopper).Refused(http.StatusNotFound, "VOUCHER_NOT_FOUND")
	site.Enter(999_999, shopper).Refused(http.StatusNotFound, "VOUCHER_NOT_FOUND")
	r := sellOutWithLine(site, 1, nil)
	assert.Equal(t, r.order, site.Enter(r.id, r.holder).Refused(http.StatusOK, "LIMIT_REACHED").OrderID)
	site.Leave(r.id, shopper).OK()

	for _, mode := range []string{"rush", "draw"} {
		early := site.Enter(site.Sale(1, JSON{"mode": mode, "beginTime": hour(1), "endTime": hour(2)}), shopper)
		assert.Contains(t, string(early.Refused(http.StatusOK, "NOT_STARTED").Body), "beginTime")
		site.Enter(site.Sale(1, JSON{"mode": mode, "beginTime": hour(-2), "endTime": hour(-1)}), shopper).Refused(http.StatusOK, "ENDED")
		id := site.Sale(1, JSON{"mode": mode})
		site.Control(id, "pause").OK()
		site.Enter(id, shopper).Refused(http.StatusOK, "PAUSED")
		site.Control(id, "stop").OK()
		site.Enter(id, shopper).Refused(http.StatusOK, "ENDED")
		site.Control(id, "delist").OK()
		site.Enter(id, shopper).Refused(http.StatusNotFound, "VOUCHER_NOT_FOUND")
	}
}

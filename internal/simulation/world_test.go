package simulation

import (
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/seckill/seckill/internal/apptest"
)

const owner = apptest.OwnerKey

// world is the model: one shop with its vouchers, two other shops' tills, and a few shoppers.
type world struct {
	t    *rapid.T
	site *apptest.Site
	seen map[string]int

	shop, branch int64
	manager      string
	tills        []*till // of the shop, its branch and a stranger
	shoppers     []string

	vouchers []*voucher
	orders   []*order
	notices  []notice
	refunds  []*refund
}

func newWorld(t *rapid.T, site *apptest.Site, seen map[string]int) *world {
	w := &world{t: t, site: site, seen: seen, shop: site.Shop(), branch: site.Shop(), shoppers: site.Shoppers(4)}
	w.manager = site.Key("manager", w.shop)
	for _, shop := range []int64{w.shop, w.branch, site.Shop()} {
		w.tills = append(w.tills, &till{shop: shop, key: site.Key("cashier", shop)})
	}
	publish(w)
	return w
}

// compare waits only when the service has background work to do. All else holds once it is answered.
func (w *world) compare() {
	deadline := time.Now()
	for busy := true; busy; {
		busy = false
		for _, work := range background {
			if work(w) {
				busy, deadline = true, time.Now().Add(30*time.Second)
			}
		}
	}
	for _, comparison := range comparisons {
		want, got := comparison(w)
		for !assert.ObjectsAreEqual(want, got) && time.Now().Before(deadline) {
			time.Sleep(20 * time.Millisecond)
			want, got = comparison(w)
		}
		require.Equal(w.t, want, got)
	}
}

// compareLives reads what is too much to read after every step.
func (w *world) compareLives() {
	for _, o := range w.orders {
		var history []string
		for _, event := range apptest.Data[[]struct{ Action string }](w.site.Get("/admin/orders/"+o.id+"/history", w.manager)) {
			history = append(history, event.Action)
		}
		require.Equal(w.t, o.history, history)
		assert.Equal(w.t, o.status == paid || o.status == redeemed, w.site.Order(o.id, o.shopper).RedeemCode != "", "shows its code")
	}
	for _, v := range w.vouchers {
		type stats struct{ Orders, Unpaid, Paid, Redeemed, Cancelled, Refunding, Refunded, Revenue int64 }
		want := stats{
			v.count(unpaid, paid, redeemed, cancelled, refunding, refunded),
			v.count(unpaid), v.count(paid), v.count(redeemed), v.count(cancelled), v.count(refunding), v.count(refunded), 0,
		}
		for _, o := range where(v.orders, is(paid, redeemed)) {
			want.Revenue += o.amount
		}
		require.Equal(w.t, want, apptest.Data[stats](w.site.Get(fmt.Sprint(v.path(), "/stats"), w.manager)))
	}
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

// when is the refusal if the condition holds, for cmp.Or to take the first of.
func when(condition bool, refusal string) string {
	if condition {
		return refusal
	}
	return ""
}

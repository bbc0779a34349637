package browser

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/model"
)

type fault int32

const (
	none           fault = iota
	cut                  // nothing gets through
	answerLost           // a purchase is made, and its connection breaks
	outcomeUnknown       // a purchase is made, and answered as if its COMMIT had gone unanswered
)

// line is the network between a tab and the service, which it serves under a prefix.
type line struct {
	URL              string
	fault, purchases atomic.Int32
}

func newLine(t *testing.T, site *apptest.Site) *line {
	target, err := url.Parse(site.URLs[0])
	require.NoError(t, err)
	service, l := httputil.NewSingleHostReverseProxy(target), &line{}
	proxy := httptest.NewServer(http.StripPrefix("/deals", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		now := fault(l.fault.Load())
		if now == cut {
			panic(http.ErrAbortHandler)
		}
		if now == none || !strings.HasPrefix(r.URL.Path, "/voucher-order/seckill/") {
			service.ServeHTTP(w, r)
			return
		}
		service.ServeHTTP(httptest.NewRecorder(), r)
		l.purchases.Add(1)
		if now == answerLost {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(http.StatusServiceUnavailable)
		_ = json.NewEncoder(w).Encode(JSON{"success": false, "code": model.ErrOutcomeUnknown.Code, "errorMsg": model.ErrOutcomeUnknown.English})
	})))
	t.Cleanup(proxy.Close)
	l.URL = proxy.URL + "/deals"
	return l
}

func (l *line) set(f fault) { l.fault.Store(int32(f)) }

// The limit would allow more orders, so only the page keeps it to one.
func TestAMashedPurchaseWithNoClearAnswerSettlesAsOneOrder(t *testing.T) {
	for name, trouble := range map[string]fault{"answer lost": answerLost, "outcome unknown": outcomeUnknown} {
		t.Run(name, func(t *testing.T) {
			site := start(t)
			sale, token, network := site.Sale(20, JSON{"perUserLimit": 20}), site.Shopper(), newLine(t, site)
			shopper := shopperTab(t, network.URL, token)

			x, y := shopper.locate("Buy now")
			network.set(trouble)
			for range 8 {
				shopper.do(chromedp.MouseClickXY(x, y))
			}
			shopper.see("Confirming your order")
			shopper.do(chromedp.Reload())
			shopper.see("Confirming your order", "19 of 20 left")
			network.set(none)

			shopper.see("Pay ¥80 at the till")
			shopper.seeNo("Confirming your order")
			assert.Greater(t, network.purchases.Load(), int32(1))
			assert.EqualValues(t, 19, site.Voucher(sale).Stock)
			assert.Equal(t, shopper.read(".pass code"), apptest.Data[[]apptest.Order](site.Get("/voucher-order", token))[0].ID)
		})
	}
}

func TestTheConsoleSaysWhenItsConnectionIsLostAndRecoversByItself(t *testing.T) {
	site := start(t)
	sale, network := site.Sale(5, nil), newLine(t, site)
	staff := staffTab(t, network.URL, apptest.OwnerKey)
	staff.visit("vouchers/", sale)
	staff.see("Stock left 5 / 5")

	network.set(cut)
	order := site.Unpaid(sale)
	staff.see("The service cannot be reached. Trying again", "Stock left 5 / 5")
	staff.click("Orders")
	staff.see("This page keeps trying")

	network.set(none)
	staff.see(order.ID)
	staff.seeNo("cannot be reached")
}

package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/config"
)

func TestTheCountdownRunsOnTheServicesClock(t *testing.T) {
	site := start(t)
	site.Sale(1, JSON{"beginTime": time.Now().Add(30 * time.Minute)})
	shopper := newTab(t)
	_, err := chromedp.Call(shopper.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `var minutesFast = 300; const trueNow = Date.now; Date.now = () => trueNow() + minutesFast * 60_000;`,
	})
	require.NoError(t, err)
	shopper.open(site.URLs[0])
	shopper.see("Starts in 00:2", "Not yet")

	// Half an hour later the button is ready, though the service has not been heard to say so.
	shopper.until("let time pass", `minutesFast += 30`)
	shopper.see("Buy now")
}

func TestOnlyAListedSiteHandsOverItsShopper(t *testing.T) {
	blank := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html><body>") })
	listed, stranger := httptest.NewServer(blank), httptest.NewServer(blank)
	t.Cleanup(listed.Close)
	t.Cleanup(stranger.Close)
	site := start(t, func(c *config.Config) { c.CORSOrigins, c.SMS = []string{listed.URL}, "" })
	order := site.Paid(site.Sale(1, nil))
	shopper, ownOrder := newTab(t), site.URLs[0]+"/#/orders/"+order.ID

	shopper.open(stranger.URL)
	shopper.handOver(ownOrder, order.Token)
	shopper.see("SECKILL_CORS_ORIGINS")
	shopper.open(listed.URL)
	shopper.handOver(ownOrder, order.Token)
	shopper.see(order.RedeemCode)

	shopper.click("Log out")
	shopper.see("Log in to see your orders")
	site.Get("/user/me", order.Token).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	shopper.click("Log in")
	shopper.see("where you have your account")
}

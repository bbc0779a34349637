package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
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

func TestMoneyIsReadAsPeopleTypeIt(t *testing.T) {
	const refused = -1
	for currency, amounts := range map[string]map[string]int{
		"CNY": {
			"80": 8000, "0": 0, " 19.9 ": 1990, "1.15": 115, ".5": 50, "¥1,280.50": 128050, "８０元": 8000, "80。5": 8050, "cny 80": 8000,
			"": refused, "80,50": refused, "1.280": refused, "-1": refused, "1e3": refused, "8 0": refused, "$80": refused,
		},
		"JPY": {"1,280": 1280, "¥80": 80, "80.5": refused},
	} {
		t.Run(currency, func(t *testing.T) {
			site := start(t, func(c *config.Config) { c.Currency = currency })
			b := newTab(t)
			b.open(site.URLs[0])
			b.see("Nothing on offer yet")
			for typed, want := range amounts {
				script := fmt.Sprintf(`import(new URL('../lib/money.js', document.scripts[0].src)).then((m) => m.parseMoney(%q) ?? %d)`, typed, refused)
				got, err := chromedp.Run(b.ctx, chromedp.Evaluate[int](script, chromedp.EvalAwaitPromise))
				require.NoError(t, err)
				assert.Equal(t, want, got, "%q", typed)
			}
		})
	}
}

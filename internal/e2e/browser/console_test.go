package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
)

func TestAManagerSteersASaleAndSettlesItsRefunds(t *testing.T) {
	site := start(t)
	shop := site.Shop()
	sale := site.Sale(5, JSON{"shopId": shop, "payWithinSeconds": 1000})
	paid, unpaid, published := site.Paid(sale), site.Unpaid(sale), site.Voucher(sale)
	staff := staffTab(t, site.URLs[0], site.Key("manager", shop))
	assert.Equal(t, "VouchersOrdersTillRefundsShopsActivity", staff.read("nav"))

	staff.click("100 for 80")
	staff.confirm("Pause", "Go back")
	assert.Equal(t, "on_sale", site.Voucher(sale).State)
	staff.confirm("Pause", "Pause")
	assert.Equal(t, "paused", site.Voucher(sale).State)
	staff.confirm("Resume", "Resume")

	staff.click("Restock")
	staff.fill("New total", "1")
	staff.click("Set the total")
	staff.see("cannot be less than what is sold")
	staff.fill("New total", "9")
	staff.click("Set the total")
	staff.see("Stock left 7 / 9")

	staff.click("Edit")
	staff.fill("Title", "Renamed")
	staff.click("Save")
	staff.see("Stock left 7 / 9", "Renamed", "1,000 seconds")
	assert.Equal(t, published.EndTime, site.Voucher(sale).EndTime)

	staff.confirm("Stop", "Stop")
	assert.Equal(t, "stopped", site.Voucher(sale).State)
	staff.confirm("Void", "Void the sale")
	staff.see("1 cancelled, 1 to refund")
	assert.EqualValues(t, 4, site.Order(unpaid.ID, unpaid.Token).Status)

	staff.click("Refunds")
	staff.see(paid.ID)
	staff.confirm("Mark as paid back", "Mark as paid back")
	staff.see("You owe nothing")
	assert.EqualValues(t, 6, site.Order(paid.ID, paid.Token).Status)
}

func TestAnOrderIsFoundRefundedAndExported(t *testing.T) {
	site := start(t)
	sale := site.Sale(30, nil)
	paid, unpaid := site.Paid(sale), site.Unpaid(sale)
	for range 25 {
		site.Unpaid(sale)
	}
	staff := staffTab(t, site.URLs[0], apptest.OwnerKey)
	downloads := t.TempDir()
	_, err := chromedp.CallBrowser(staff.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: downloads, BrowserContextID: chromedp.FromContext(staff.ctx).BrowserContextID,
	})
	require.NoError(t, err)

	staff.click("Orders")
	staff.click("Older →")
	staff.see(paid.ID, unpaid.ID)
	staff.choose("Status", "2")
	staff.click("Search")
	staff.seeNo(unpaid.ID)
	staff.click("Export")
	staff.choose("Format", "csv")
	staff.click("Download")
	staff.until("see the dialog close", `!document.querySelector('dialog')`)
	var files []string
	require.Eventually(t, func() bool {
		files, _ = filepath.Glob(filepath.Join(downloads, "orders-*.csv"))
		return len(files) == 1
	}, patience, 50*time.Millisecond)
	exported, err := os.ReadFile(files[0])
	require.NoError(t, err)
	assert.Contains(t, string(exported), paid.ID)
	assert.NotContains(t, string(exported), unpaid.ID)

	staff.fill("Order number", " "+unpaid.ID[:9]+" "+unpaid.ID[9:])
	staff.click("Search")
	staff.see(unpaid.ID)

	staff.do(chromedp.Evaluate[chromedp.Void](`history.back()`))
	staff.click(paid.ID)
	staff.see("Payment provider")
	staff.confirm("Refund", "Refund")
	staff.see("Refund started")
	assert.EqualValues(t, 5, site.Order(paid.ID, paid.Token).Status)
}

func TestAnOwnerManagesKeysAndFailedWebhooks(t *testing.T) {
	receiver := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(receiver.Close)
	site := start(t, func(c *config.Config) { c.WebhookURL, c.WebhookSecret = receiver.URL, apptest.PaymentSecret })
	shop := site.Shop()
	site.Unpaid(site.Sale(1, JSON{"shopId": shop}))
	staff := staffTab(t, site.URLs[0], apptest.OwnerKey)

	staff.click("Keys")
	staff.click("Make a key")
	staff.fill("Who it is for", "Front till")
	staff.click("Make it")
	key := staff.read("[name=secret]")
	assert.Contains(t, string(site.Get("/admin/me", key).OK().Data), fmt.Sprintf(`"role":"cashier","shopId":%d`, shop))
	staff.click("Close")
	staff.confirm("Revoke", "Revoke")
	site.Get("/admin/me", key).Refused(http.StatusUnauthorized, "UNAUTHORIZED")

	staff.click("Webhooks")
	staff.see("order.created", "answered 404")
	staff.click("Send now")
	staff.see("Sending it again")
}

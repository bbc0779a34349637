package browser

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
)

func TestAnOrdinaryVoucherIsPublishedWithoutStockAndBought(t *testing.T) {
	site := start(t)
	site.Shop()
	staff := staffTab(t, site.URLs[0], apptest.OwnerKey)
	staff.click("Publish a voucher")
	staff.click("Voucher")
	staff.seeNo("Ends")
	staff.fill("Title", "50 for 45")
	staff.fill("Price", "45")
	staff.fill("Worth", "50")
	staff.click("Publish")
	staff.see("The first order starts the chart")

	shopper := shopperTab(t, site.URLs[0], site.Shopper())
	shopper.click("Buy now")
	shopper.see("Pay ¥45 at the till")
}

func TestAnEditAsksAgainAboutAnOddPrice(t *testing.T) {
	site := start(t)
	sale := site.Sale(1, nil)
	staff := staffTab(t, site.URLs[0], apptest.OwnerKey)
	staff.visit("vouchers/", sale, "/edit")
	for doubt, amounts := range map[string][2]string{
		"more than the voucher is worth": {"800", "100"},
		"larger than those in the title": {"8000", "10000"},
		"The price was ¥80":              {"8", "10"},
	} {
		staff.fill("Price", amounts[0])
		staff.fill("Worth", amounts[1])
		staff.click("Save")
		staff.see(doubt)
		staff.click("Go back")
	}
	assert.EqualValues(t, apptest.Price, site.Voucher(sale).PayValue)
}

func TestAServiceWithNoZoneTakesTimesInTheBrowsers(t *testing.T) {
	site := start(t, func(c *config.Config) { c.TimeZone = nil })
	sale := site.Sale(1, nil)
	staff := staffTab(t, site.URLs[0], apptest.OwnerKey)
	_, err := chromedp.Call(staff.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/Lima"})
	require.NoError(t, err)

	staff.visit("vouchers/", sale, "/edit")
	staff.see("Times are in America/Lima")
	staff.choose("Ends", "2088-01-11T10:00")
	staff.click("Save")
	staff.see("Jan 11, 2088, 10:00")
	assert.Equal(t, time.Date(2088, 1, 11, 15, 0, 0, 0, time.UTC), site.Voucher(sale).EndTime.UTC())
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

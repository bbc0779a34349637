package browser

import (
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func TestAVoucherIsPublishedBoughtPaidAndRedeemed(t *testing.T) {
	site := start(t)
	staff := staffTab(t, site.URLs[0], apptest.OwnerKey)
	staff.see("No vouchers yet")
	staff.click("Publish a voucher")
	staff.click("Go to shops")
	staff.click("Add a shop")
	staff.fill("Name", "Noodle house")
	staff.click("Save")
	staff.see("Edit")

	staff.visit("vouchers/new")
	staff.see("Times are in Asia/Shanghai")
	staff.fill("Title", "Dinner for two")
	staff.fill("Price", "8.05")
	staff.fill("Worth", "100")
	staff.fill("Stock", "5")
	staff.choose("Ends", "2088-01-11T10:00")
	staff.click("Publish")
	staff.see("Is this price right?", "91% off")
	staff.click("Go back")
	staff.fill("Price", "80,50")
	staff.click("Publish")
	staff.see("Write an amount of CNY like 1280.00")
	staff.fill("Price", "￥８０.５")
	staff.click("Publish")
	staff.see("Stock left 5 / 5")
	vouchers := apptest.Data[[]apptest.Voucher](site.Get("/admin/vouchers", apptest.OwnerKey))
	require.Len(t, vouchers, 1)
	assert.EqualValues(t, 8050, vouchers[0].PayValue)
	assert.Equal(t, time.Date(2088, 1, 11, 2, 0, 0, 0, time.UTC), vouchers[0].EndTime.UTC())

	shopper := newTab(t)
	shopper.open(site.URLs[0])
	shopper.click("Buy now")
	shopper.fill("Phone", "138 0013 8000")
	shopper.click("Send code")
	shopper.see("printed in the terminal")
	shopper.fill("Code", regexp.MustCompile(`Login code for \S+: (\d+)`).FindStringSubmatch(site.Console.String())[1])
	shopper.click("Log in")
	shopper.see("Pay ¥80.50 at the till")
	staff.see("Stock left 4 / 5", "At most 1 in 1 second")

	orderID, unpaidQR := shopper.read(".pass code"), await[string](shopper, "see a QR code", qrPath)
	staff.click("Till")
	staff.scan(orderID)
	staff.see("To pay ¥80.50")
	staff.confirm("Mark as paid", "Mark as paid")
	shopper.see("Show this at the till")
	assert.NotEqual(t, unpaidQR, await[string](shopper, "see a QR code", qrPath))

	staff.scan(shopper.read(".pass code"))
	staff.see("Ready to redeem", "Worth ¥100")
	staff.click("Redeem")
	staff.see("Undo redemption")
	shopper.seeNo("Show this at the till")
	assert.EqualValues(t, 3, apptest.Data[apptest.Order](site.Get("/admin/orders/"+orderID, apptest.OwnerKey)).Status)
}

const qrPath = `document.querySelector('.qr path').getAttribute('d')`

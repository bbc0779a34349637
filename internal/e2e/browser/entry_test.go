package browser

import (
	"testing"

	"github.com/seckill/seckill/internal/apptest"
)

func TestAShopperWaitsInLineAndGetsAnOrder(t *testing.T) {
	site := start(t)
	sale := site.Sale(1, nil)
	holder, ahead := site.Unpaid(sale), site.Shopper()
	site.Enter(sale, ahead).OK()
	shopper := shopperTab(t, site.URLs[0], site.Shopper())

	shopper.click("Join waiting list")
	shopper.see("You are number 2 in line")
	shopper.confirm("Give up my place", "Give it up")
	site.Leave(sale, ahead).OK()
	shopper.click("Join waiting list")
	shopper.see("You are number 1 in line")

	site.Act(holder.ID, "cancel", apptest.OwnerKey).OK()
	shopper.see("Your turn came")
	shopper.click("View my order")
	shopper.see("Pay within")
	shopper.confirm("Cancel this order", "Cancel the order")
	shopper.see("Cancelled")
}

func TestADrawIsPublishedEnteredAndShownWithItsSeed(t *testing.T) {
	site := start(t)
	site.Shop()
	staff := staffTab(t, site.URLs[0], apptest.OwnerKey)
	staff.click("Publish a voucher")
	staff.click("Draw")
	staff.fill("Title", "A year of beans")
	staff.fill("Price", "0")
	staff.fill("Worth", "960")
	staff.click("Publish")
	staff.click("Yes, it is right")
	staff.see("In the draw 0")
	draw, token := apptest.Data[[]apptest.Voucher](site.Get("/admin/vouchers", apptest.OwnerKey))[0].ID, site.Shopper()

	shopper := shopperTab(t, site.URLs[0], token)
	shopper.click("Enter the draw")
	shopper.see("You are in the draw")
	shopper.see(site.Entry(draw, token).Ticket, site.Draw(draw).SeedHash)

	shopper.see(site.CloseDraw(draw).Seed, "Closed early", "Your turn came")
	shopper.click("View my order")
	shopper.see("Show this at the till")
}

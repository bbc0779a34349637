package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/model"
)

func TestACashierHasOnlyTheTillAndNeedsNoMouse(t *testing.T) {
	site := start(t)
	shop := site.Shop()
	sale := site.Sale(5, JSON{"shopId": shop})
	first, second, elsewhere := site.Paid(sale), site.Paid(sale), site.Paid(site.Sale(1, nil))
	key := apptest.Data[apptest.NewKey](site.Post("/admin/keys", apptest.OwnerKey, JSON{"name": "Front", "role": "cashier", "shopId": shop}))

	till := staffTab(t, site.URLs[0], key.Key)
	assert.Equal(t, "Till", till.read("nav"))
	till.visit("keys")
	till.see("There is no such page")
	till.click("Till")

	till.scan(elsewhere.RedeemCode)
	till.see("not valid in this shop")

	// A scan that arrives while Redeem has the focus must not press it.
	till.scan(strings.ToLower(second.RedeemCode))
	till.see("Ready to redeem", second.ID)
	till.do(chromedp.KeyEvent("\t\t"))
	till.until("reach Redeem", `document.activeElement.textContent === 'Redeem'`)
	till.scan(first.RedeemCode)
	till.see(first.ID)
	till.do(chromedp.KeyEvent("\t\t\r"))
	till.see("Undo redemption")
	assert.EqualValues(t, 3, site.Order(first.ID, first.Token).Status)
	assert.EqualValues(t, 2, site.Order(second.ID, second.Token).Status)

	till.scan(first.RedeemCode)
	till.see("Already used")
	till.confirm("Undo redemption", "Undo redemption")
	till.see("Ready to redeem")
	assert.EqualValues(t, 2, site.Order(first.ID, first.Token).Status)

	site.Call(http.MethodDelete, fmt.Sprint("/admin/keys/", key.ID), apptest.OwnerKey, nil).OK()
	till.click("Redeem")
	till.fill("Your key", key.Key)
	till.click("Sign in")
	till.see("This key is unknown or was revoked")
}

func TestARefusalThatComesAfterTheNextScanIsStillShown(t *testing.T) {
	site := start(t)
	sale := site.Sale(2, nil)
	used, next := site.Paid(sale), site.Paid(sale)
	till := staffTab(t, site.URLs[0], apptest.OwnerKey)
	till.click("Till")
	till.scan(used.RedeemCode)
	till.see("Ready to redeem")
	site.Redeem(used.RedeemCode, apptest.OwnerKey).OK()

	// In one script, so that no answer can come between the two.
	till.until("press Redeem and scan on", fmt.Sprintf(`(([scan, redeem]) => {
		redeem.requestSubmit();
		scan.elements.code.value = %q;
		scan.requestSubmit();
		return true;
	})(document.forms)`, next.RedeemCode))
	till.see(next.ID)
	assert.Equal(t, model.ErrAlreadyRedeemed.English, till.read(".toast.bad"))
}

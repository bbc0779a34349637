package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/seckill/seckill/internal/apptest"
)

func TestHostileTextStaysTextOnEveryScreenOfAPhoneInChinese(t *testing.T) {
	site := start(t)
	hostile := `"><img src=x onerror=alert(1)><script>` + strings.Repeat("W", 25)
	shop := apptest.Data[int64](site.Post("/shop", apptest.OwnerKey, JSON{"name": hostile, "address": hostile}))
	sale := site.Sale(5, JSON{"shopId": shop, "title": hostile, "subTitle": hostile, "rules": hostile})
	key := apptest.Data[apptest.NewKey](site.Post("/admin/keys", apptest.OwnerKey, JSON{"name": hostile, "role": "owner"})).Key
	token := apptest.Data[[]string](site.Post("/admin/sessions", key, JSON{"externalIds": []string{hostile}}))[0]
	order := apptest.Data[string](site.Buy(sale, token))
	site.Notify(order, "first", apptest.Price).OK()
	site.Notify(order, hostile, apptest.Price).OK()

	staff, shopper := staffTab(t, site.URLs[0], key), shopperTab(t, site.URLs[0], token)
	for b, screens := range map[*tab][]string{
		shopper: {"", fmt.Sprint("voucher/", sale), "orders", fmt.Sprint("shop/", shop), "orders/" + order},
		staff: {
			"vouchers", fmt.Sprint("vouchers/", sale), fmt.Sprintf("vouchers/%d/edit", sale),
			"orders", "orders/" + order, "refunds", "shops", "activity", "keys",
		},
	} {
		b.do(chromedp.EmulateViewport(360, 740))
		b.click("中文")
		b.see("退出")
		for _, screen := range screens {
			b.visit(screen)
			b.until("see the text on "+screen, fmt.Sprintf(`document.querySelector('main').textContent.includes(%q)`, hostile))
			b.assertFitsItsWidth()
			b.until("find no planted element", `!document.body.querySelector('img, script')`)
		}
	}

	staff.visit("till")
	staff.scan(site.Order(order, token).RedeemCode)
	staff.see("可以核销", hostile)
	staff.assertFitsItsWidth()
	staff.scan("0000-0000-0000")
	staff.see("核销码不存在")
}

package e2e

import (
	"fmt"
	"regexp"
	"time"

	"github.com/seckill/seckill/internal/apptest"
)

// accessRules has one row for each route: who gets in, and a request that succeeds for them.
// All that the requests name belongs to the walk's own shop and its own shopper.
var accessRules = map[string]accessRule{
	"GET /healthz":      {everyone, bare},
	"GET /docs":         {everyone, bare},
	"GET /openapi.yaml": {everyone, bare},
	"GET /openapi.json": {everyone, bare},
	"GET /readyz":       {everyone, bare},

	"GET /":             {everyone, bare},
	"POST /":            {everyone, bare},
	"GET /console":      {everyone, bare},
	"GET /assets/*file": {everyone, func(*walk) visit { return visit{id: "current/lib/base.css"} }},
	"GET /site":         {everyone, bare},

	"POST /user/code":      {everyone, func(w *walk) visit { return visit{query: "phone=" + w.newPhone()} }},
	"POST /user/login":     {everyone, (*walk).loginCode},
	"GET /user/me":         {anyShopper, bare},
	"POST /user/logout":    {anyShopper, bare},
	"POST /admin/sessions": {theOwner | sessionsKey, sending(JSON{"externalIds": []string{"someone"}})},

	"GET /shop/:id":    {everyone, (*walk).ownShop},
	"POST /shop":       {theOwner, sending(JSON{"name": "Branch"})},
	"PUT /shop":        {ownManagers, func(w *walk) visit { return visit{body: JSON{"id": w.shop, "name": "Renamed"}} }},
	"GET /admin/shops": {anyTill, bare},

	"GET /shop/of/type":            {everyone, func(*walk) visit { return visit{query: "typeId=1"} }},
	"GET /shop/of/name":            {everyone, bare},
	"GET /shop-type/list":          {everyone, bare},
	"POST /admin/shop-types":       {theOwner, sending(JSON{"name": "Food"})},
	"PUT /admin/shop-types/:id":    {theOwner, (*walk).shopType},
	"DELETE /admin/shop-types/:id": {theOwner, (*walk).shopType},

	"GET /voucher/:id":                {everyone, (*walk).sale},
	"GET /voucher/list/:id":           {everyone, (*walk).ownShop},
	"POST /voucher":                   {ownManagers, publishing(JSON{})},
	"POST /voucher/seckill":           {ownManagers, publishing(JSON{"stock": 1, "endTime": "2099-01-01"})},
	"GET /admin/vouchers":             {anyManager, bare},
	"GET /admin/vouchers/:id":         {ownManagers, (*walk).sale},
	"PUT /admin/vouchers/:id":         {ownManagers, saleWith(JSON{"title": "Edited"})},
	"GET /admin/vouchers/:id/stats":   {ownManagers, (*walk).sale},
	"POST /admin/vouchers/:id/list":   {ownManagers, (*walk).sale},
	"POST /admin/vouchers/:id/delist": {ownManagers, (*walk).sale},
	"POST /admin/vouchers/:id/pause":  {ownManagers, (*walk).sale},
	"POST /admin/vouchers/:id/resume": {ownManagers, (*walk).sale},
	"POST /admin/vouchers/:id/stop":   {ownManagers, (*walk).sale},
	"POST /admin/vouchers/:id/stock":  {ownManagers, saleWith(JSON{"expectedTotal": walkStock, "total": walkStock + 1})},
	"POST /admin/vouchers/:id/void":   {ownManagers, saleWith(JSON{"dryRun": false})},

	"POST /voucher-order/seckill/:id": {anyShopper, (*walk).sale},
	"POST /voucher-order/:id":         {anyShopper, func(w *walk) visit { return visit{id: w.Ordinary(JSON{"shopId": w.shop})} }},
	"GET /voucher-order":              {anyShopper, bare},
	"GET /voucher-order/:id":          {ownShopper, orderAfter("pay")},
	"GET /voucher-order/:id/qr":       {ownShopper, orderAfter("pay")},
	"POST /voucher-order/:id/cancel":  {ownShopper, orderAfter()},

	"POST /voucher/:id/entry":       {anyShopper, openDraw("")},
	"GET /voucher/:id/entry":        {anyShopper, openDraw("ENTRY_NOT_FOUND")},
	"DELETE /voucher/:id/entry":     {anyShopper, openDraw("")},
	"GET /voucher/:id/draw":         {everyone, openDraw("")},
	"GET /voucher/:id/draw/tickets": {everyone, openDraw("NOT_DRAWN")},

	"GET /admin/orders":             {anyManager, bare},
	"GET /admin/orders/:id":         {ownTills, orderAfter("pay")},
	"GET /admin/orders/:id/history": {ownManagers, orderAfter("pay")},
	"POST /admin/orders/:id/cancel": {ownManagers, orderAfter()},

	"POST /payments/notify":               {everyone, (*walk).signedNotice},
	"POST /admin/orders/:id/pay":          {ownTills, orderAfter()},
	"POST /admin/orders/:id/undo-payment": {ownTills, orderAfter("pay")},

	"POST /admin/redemptions/lookup":         {ownTills, (*walk).redeemCode},
	"POST /admin/redemptions":                {ownTills, (*walk).redeemCode},
	"POST /admin/orders/:id/undo-redemption": {ownTills, (*walk).redeemedOrder},

	"POST /admin/orders/:id/refund":          {ownManagers, orderAfter("pay")},
	"POST /admin/orders/:id/complete-refund": {ownManagers, orderAfter("pay", "refund")},
	"GET /admin/refunds":                     {anyManager, bare},
	"POST /admin/refunds/:id/settle":         {ownManagers, (*walk).refundDue},

	"GET /admin/audit":            {anyManager, bare},
	"GET /admin/exports/orders":   {anyManager, bare},
	"GET /admin/exports/payments": {anyManager, bare},
	"GET /admin/exports/refunds":  {anyManager, bare},

	"GET /admin/webhooks":             {theOwner, bare},
	"POST /admin/webhooks/:id/replay": {theOwner, func(*walk) visit { return visit{id: 1, refusal: "NOT_CONFIGURED"} }},

	"GET /admin/me":          {anyTill | sessionsKey, bare},
	"GET /admin/keys":        {theOwner, bare},
	"POST /admin/keys":       {theOwner, sending(JSON{"name": "spare", "role": "owner"})},
	"DELETE /admin/keys/:id": {theOwner, func(w *walk) visit { return visit{id: w.spareKey().ID} }},

	"POST /admin/ids":      {theOwner, bare},
	"GET /admin/ids/:id":   {theOwner, orderAfter()},
	"GET /admin/id-counts": {theOwner, bare},
}

const walkStock = 5

func bare(*walk) visit { return visit{} }

func sending(body JSON) func(*walk) visit {
	return func(*walk) visit { return visit{body: body} }
}

func publishing(body JSON) func(*walk) visit {
	return func(w *walk) visit {
		body["shopId"], body["title"], body["payValue"], body["actualValue"] = w.shop, "New", 1, 2
		return visit{body: body}
	}
}

func saleWith(body JSON) func(*walk) visit {
	return func(w *walk) visit { return visit{id: w.sale().id, body: body} }
}

func openDraw(refusal string) func(*walk) visit {
	return func(w *walk) visit { return visit{id: w.DrawSale(walkStock, JSON{"shopId": w.shop}), refusal: refusal} }
}

// orderAfter names a new order to which the owner has done these things.
func orderAfter(actions ...string) func(*walk) visit {
	return func(w *walk) visit { return visit{id: w.order(actions...).ID} }
}

func (w *walk) ownShop() visit { return visit{id: w.shop} }

func (w *walk) shopType() visit {
	return visit{id: apptest.Data[int64](w.Post("/admin/shop-types", owner, JSON{"name": "Food"}))}
}

func (w *walk) sale() visit { return visit{id: w.Sale(walkStock, JSON{"shopId": w.shop})} }

func (w *walk) redeemCode() visit { return visit{body: JSON{"code": w.order("pay").RedeemCode}} }

func (w *walk) redeemedOrder() visit {
	order := w.order("pay")
	w.Redeem(order.RedeemCode, owner).OK()
	return visit{id: order.ID}
}

func (w *walk) refundDue() visit {
	order := w.order("cancel")
	w.Notify(order.ID, order.ID, order.Amount).OK()
	return visit{id: w.RefundsDue(owner)[0].ID}
}

func (w *walk) signedNotice() visit {
	body := fmt.Sprintf(`{"orderId":%q,"transactionId":%[1]q,"amount":%d}`, w.order().ID, apptest.Price)
	return visit{body: body, headers: w.Sign(body, time.Now())}
}

func (w *walk) newPhone() string {
	w.phones++
	return fmt.Sprintf("138%08d", w.phones)
}

func (w *walk) loginCode() visit {
	phone := w.newPhone()
	w.Post("/user/code?phone="+phone, "", nil).OK()
	codes := regexp.MustCompile(`Login code for .*: (\d+)`).FindAllStringSubmatch(w.Console.String(), -1)
	return visit{body: JSON{"phone": phone, "code": codes[len(codes)-1][1]}}
}

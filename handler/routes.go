package handler

import "github.com/seckill/seckill/model"

// route lists every route with who may call it. Which shop a key may act for is the service's to check.
func (h *Handler) route() {
	anyone, shopper := h.anyone, h.shopper
	visitor := h.anyone // shoppers too: the service checks the login on the way to the voucher's batch
	owner := h.staff(model.RoleOwner)
	manager := h.staff(model.RoleOwner, model.RoleManager)
	till := h.staff(model.RoleOwner, model.RoleManager, model.RoleCashier)
	site := h.staff(model.RoleOwner, model.RoleSessions)
	anyKey := h.staff(model.RoleOwner, model.RoleManager, model.RoleCashier, model.RoleSessions)

	h.GET("/healthz", anyone(h.alive))
	h.GET("/readyz", anyone(h.ready))
	h.GET("/site", anyone(h.shared(h.site)))
	h.routePages()
	h.routeReference()

	h.POST("/user/code", anyone(h.sendCode))
	h.POST("/user/login", anyone(h.login))
	h.GET("/user/me", shopper(h.me))
	h.POST("/user/logout", shopper(h.logout))
	h.POST("/admin/sessions", site(h.openSessions))

	h.GET("/shop/:id", anyone(h.shop))
	h.POST("/shop", owner(h.createShop))
	h.PUT("/shop", manager(h.editShop))
	h.GET("/admin/shops", till(h.shops))
	h.GET("/shop/of/type", anyone(searching(h.shopsOfType)))
	h.GET("/shop/of/name", anyone(searching(h.shopsNamed)))

	h.GET("/shop-type/list", anyone(h.shopTypes))
	h.POST("/admin/shop-types", owner(h.createShopType))
	h.PUT("/admin/shop-types/:id", owner(h.editShopType))
	h.DELETE("/admin/shop-types/:id", owner(h.deleteShopType))

	h.GET("/voucher/:id", anyone(h.realVoucher(h.shared(h.listedVoucher))))
	h.GET("/voucher/list/:id", anyone(h.realSeller(h.shared(h.listedVouchers))))
	h.POST("/voucher", manager(h.publish(model.Ordinary)))
	h.POST("/voucher/seckill", manager(h.publish(model.Seckill)))
	h.GET("/admin/vouchers", manager(h.vouchers))
	h.GET("/admin/vouchers/:id", manager(h.voucher))
	h.PUT("/admin/vouchers/:id", manager(h.editVoucher))
	h.GET("/admin/vouchers/:id/stats", manager(h.stats))
	h.POST("/admin/vouchers/:id/list", manager(h.steer(model.ActionList)))
	h.POST("/admin/vouchers/:id/delist", manager(h.steer(model.ActionDelist)))
	h.POST("/admin/vouchers/:id/pause", manager(h.steer(model.ActionPause)))
	h.POST("/admin/vouchers/:id/resume", manager(h.steer(model.ActionResume)))
	h.POST("/admin/vouchers/:id/stop", manager(h.steer(model.ActionStop)))
	h.POST("/admin/vouchers/:id/stock", manager(h.restock))
	h.POST("/admin/vouchers/:id/void", manager(h.void))

	h.POST("/voucher-order/seckill/:id", visitor(h.buy(model.Seckill)))
	h.POST("/voucher-order/:id", visitor(h.buy(model.Ordinary)))
	h.GET("/voucher-order", shopper(h.ownOrders))
	h.GET("/voucher-order/:id", shopper(h.ownOrder))
	h.GET("/voucher-order/:id/qr", shopper(h.ownOrderQR))
	h.POST("/voucher-order/:id/cancel", shopper(h.cancelOwnOrder))

	h.POST("/voucher/:id/entry", visitor(h.enter))
	h.GET("/voucher/:id/entry", visitor(h.standing))
	h.DELETE("/voucher/:id/entry", visitor(h.leave))
	h.GET("/voucher/:id/draw", anyone(h.realVoucher(h.shared(h.draw))))
	h.GET("/voucher/:id/draw/tickets", anyone(h.realVoucher(h.tickets())))

	h.GET("/admin/orders", manager(h.searchOrders))
	h.GET("/admin/orders/:id", till(onOrder(h.service.Order)))
	h.GET("/admin/orders/:id/history", manager(h.orderHistory))
	h.POST("/admin/orders/:id/cancel", manager(onOrder(h.service.CancelOrder)))

	h.POST("/payments/notify", anyone(h.receivePayment))
	h.POST("/admin/orders/:id/pay", till(h.markPaid))
	h.POST("/admin/orders/:id/undo-payment", till(onOrder(h.service.UndoPayment)))

	h.POST("/admin/redemptions/lookup", till(h.lookUpCode))
	h.POST("/admin/redemptions", till(h.redeem))
	h.POST("/admin/orders/:id/undo-redemption", till(onOrder(h.service.UndoRedemption)))

	h.POST("/admin/orders/:id/refund", manager(onOrder(h.service.Refund)))
	h.POST("/admin/orders/:id/complete-refund", manager(onOrder(h.service.CompleteRefund)))
	h.GET("/admin/refunds", manager(h.refunds))
	h.POST("/admin/refunds/:id/settle", manager(h.settleRefund))

	h.GET("/admin/audit", manager(h.audit))
	h.GET("/admin/exports/orders", manager(h.exportOrders))
	h.GET("/admin/exports/payments", manager(h.exportPayments))
	h.GET("/admin/exports/refunds", manager(h.exportRefunds))

	h.GET("/admin/webhooks", owner(h.failedWebhooks))
	h.POST("/admin/webhooks/:id/replay", owner(h.replayWebhooks))

	h.GET("/admin/me", anyKey(h.ownKey))
	h.GET("/admin/keys", owner(h.keys))
	h.POST("/admin/keys", owner(h.createKey))
	h.DELETE("/admin/keys/:id", owner(h.revokeKey))

	h.POST("/admin/ids", owner(h.nextIDs))
	h.GET("/admin/ids/:id", owner(h.decodeID))
	h.GET("/admin/id-counts", owner(h.countIDs))
}

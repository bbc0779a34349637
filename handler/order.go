package handler

import (
	"context"

	"github.com/seckill/seckill/model"
)

// ownOrderView is the only view with the redeem code.
type ownOrderView struct {
	model.OrderDetail
	RedeemCode string `json:"redeemCode,omitzero"`
}

func viewOwnOrder(order model.OrderDetail) ownOrderView {
	order.ExternalID = ""
	view := ownOrderView{OrderDetail: order}
	if order.RedeemCode != "" && (order.Status == model.Paid || order.Status == model.Redeemed) {
		view.RedeemCode = model.FormatRedeemCode(order.RedeemCode)
	}
	return view
}

func (h *Handler) ownOrder(c *call) error {
	order, err := h.service.OwnOrder(c.ctx(), c.userID, c.id)
	return c.reply(viewOwnOrder(order), err)
}

func (h *Handler) ownOrders(c *call) error {
	q := c.query()
	voucherID := q.id("voucherId")
	return list(c, q, viewOwnOrder, func(paging model.Paging) (model.Page[model.OrderDetail], error) {
		return h.service.OwnOrders(c.ctx(), c.userID, voucherID, paging)
	})
}

func (h *Handler) cancelOwnOrder(c *call) error {
	order, err := h.service.CancelOwnOrder(c.ctx(), c.userID, c.id)
	return c.reply(viewOwnOrder(order), err)
}

// onOrder serves a staff route that needs only the order's ID, and answers the order.
func onOrder(use func(context.Context, model.Key, int64) (model.OrderDetail, error)) serve {
	return func(c *call) error { return c.reply(use(c.ctx(), c.key, c.id)) }
}

func (q *query) orderFilter() model.OrderFilter {
	q.checkPhonePlus()
	return model.OrderFilter{
		VoucherID:  q.id("voucherId"),
		ShopID:     q.id("shopId"),
		UserID:     q.id("userId"),
		Status:     model.Status(q.number("status", int64(model.Unpaid), int64(model.Refunded))),
		Phone:      param(q, "phone", model.ParsePhone),
		ExternalID: q.call.Query("externalId"),
		Period:     q.period(),
	}
}

func (h *Handler) searchOrders(c *call) error {
	q := c.query()
	filter := q.orderFilter()
	return list(c, q, asIs, func(paging model.Paging) (model.Page[model.OrderDetail], error) {
		return h.service.SearchOrders(c.ctx(), c.key, filter, paging)
	})
}

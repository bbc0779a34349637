package handler

import "github.com/seckill/seckill/model"

func (h *Handler) orderHistory(c *call) error {
	return c.reply(h.service.OrderHistory(c.ctx(), c.key, c.id))
}

func (h *Handler) audit(c *call) error {
	q := c.query()
	shopID, voucherID := q.id("shopId"), q.id("voucherId")
	return list(c, q, asIs, func(paging model.Paging) (model.Page[model.Event], error) {
		return h.service.Audit(c.ctx(), c.key, shopID, voucherID, paging)
	})
}

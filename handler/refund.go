package handler

import "github.com/seckill/seckill/model"

func (h *Handler) refunds(c *call) error {
	q := c.query()
	shopID, settled := q.id("shopId"), q.flag("settled")
	return list(c, q, asIs, func(paging model.Paging) (model.Page[model.Refund], error) {
		return h.service.Refunds(c.ctx(), c.key, shopID, settled, paging)
	})
}

func (h *Handler) settleRefund(c *call) error {
	return c.done(h.service.SettleRefund(c.ctx(), c.key, c.id))
}

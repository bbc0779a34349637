package handler

import "github.com/seckill/seckill/model"

func (h *Handler) buy(kind model.VoucherType) serve {
	return func(c *call) error {
		return c.replyOrderID(h.service.Buy(c.Request.Context(), c.visit(), kind, c.idempotencyKey()))
	}
}

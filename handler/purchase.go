package handler

import "github.com/seckill/seckill/model"

func (h *Handler) buy(kind model.VoucherType) serve {
	return func(c *call) error {
		id, err := h.service.Buy(c.Request.Context(), c.arrived, c.id, model.Buyer{UserID: c.userID, Type: kind, Key: c.idempotencyKey()})
		return c.replyOrderID(id, err)
	}
}

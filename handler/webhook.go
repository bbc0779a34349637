package handler

import "github.com/seckill/seckill/model"

func (h *Handler) failedWebhooks(c *call) error {
	return list(c, c.query(), asIs, func(paging model.Paging) (model.Page[model.Delivery], error) {
		return h.service.FailedWebhooks(c.ctx(), paging)
	})
}

func (h *Handler) replayWebhooks(c *call) error {
	return c.done(h.service.ReplayWebhooks(c.ctx(), c.id))
}

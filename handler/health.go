package handler

import "github.com/seckill/seckill/model"

// Drain makes /readyz fail, so that load balancers send no more, and closes each connection after its next answer.
func (h *Handler) Drain() { h.draining.Store(true) }

func (h *Handler) alive(c *call) error { return c.done(nil) }

func (h *Handler) ready(c *call) error {
	if h.draining.Load() {
		return model.ErrUnavailable
	}
	return c.done(nil)
}

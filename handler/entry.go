package handler

func (h *Handler) enter(c *call) error {
	return c.reply(h.service.Enter(c.Request.Context(), c.visit()))
}

func (h *Handler) standing(c *call) error {
	return c.reply(h.service.Standing(c.Request.Context(), c.visit()))
}

func (h *Handler) leave(c *call) error {
	return c.done(h.service.Leave(c.Request.Context(), c.visit()))
}
